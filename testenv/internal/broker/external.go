package broker

import (
	"bytes"
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kmsg"
	"github.com/twmb/franz-go/pkg/kversion"

	"verifydocs/internal/blame"
	"verifydocs/internal/model"
	"verifydocs/testenv/internal/driver"
	"verifydocs/testenv/internal/wait"
)

// ValidateExternal reports KAFKA_* variables, and files that they name, that cannot work.
func ValidateExternal() error {
	_, _, err := externalEndpoint("")
	return err
}

// externalEndpoint is the address with the SASL and TLS settings of the KAFKA_* variables, and any client certificate.
func externalEndpoint(address string) (e driver.Endpoint, certificate []byte, err error) {
	e = driver.Endpoint{
		Bootstrap: address, CAFile: os.Getenv("KAFKA_CA_FILE"),
		Username: os.Getenv("KAFKA_USERNAME"), Password: os.Getenv("KAFKA_PASSWORD"),
	}
	protocol := strings.ToUpper(os.Getenv("KAFKA_SECURITY_PROTOCOL"))
	if protocol == "" && e.Username+e.Password+e.CAFile != "" {
		return e, nil, fmt.Errorf("KAFKA_USERNAME, KAFKA_PASSWORD and KAFKA_CA_FILE need KAFKA_SECURITY_PROTOCOL")
	}
	if !slices.Contains([]string{"", "PLAINTEXT", "SSL", "SASL_PLAINTEXT", "SASL_SSL"}, protocol) {
		return e, nil, fmt.Errorf("KAFKA_SECURITY_PROTOCOL is %q; use PLAINTEXT, SSL, SASL_PLAINTEXT or SASL_SSL", protocol)
	}
	e.TLS = strings.HasSuffix(protocol, "SSL")
	if strings.HasPrefix(protocol, "SASL") {
		e.Mechanism = strings.ToUpper(cmp.Or(os.Getenv("KAFKA_SASL_MECHANISM"), "PLAIN"))
		if !slices.Contains([]string{"PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512"}, e.Mechanism) {
			return e, nil, fmt.Errorf("KAFKA_SASL_MECHANISM is %q; use PLAIN, SCRAM-SHA-256 or SCRAM-SHA-512", e.Mechanism)
		}
		if e.Username == "" || e.Password == "" {
			return e, nil, fmt.Errorf("%s needs KAFKA_USERNAME and KAFKA_PASSWORD", protocol)
		}
	}
	if err = ResolveCA(&e, "KAFKA_CA_FILE"); err == nil {
		certificate, err = identity(e)
	}
	return e, certificate, err
}

// ResolveCA checks the endpoint's CA file, and makes its path good from any directory.
func ResolveCA(e *driver.Endpoint, variable string) (err error) {
	if _, err = e.TLSConfig(); err == nil && e.CAFile != "" {
		e.CAFile, err = filepath.Abs(e.CAFile)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", variable, err)
	}
	return nil
}

// Connect joins a broker that someone else runs. Its version is a guess from the APIs that it offers.
// A client certificate is copied to the directory scratch, which must be private.
func Connect(ctx context.Context, address, scratch string) (*Broker, error) {
	endpoint, certificate, err := externalEndpoint(address)
	if certificate != nil {
		endpoint.Identity = filepath.Join(scratch, "identity.pem")
		err = os.WriteFile(endpoint.Identity, certificate, 0o600)
	}
	if err != nil {
		return nil, err
	}
	b, err := newBroker(model.ExternalBroker, endpoint, func(context.Context) {}).connect(ctx)
	if err != nil {
		return nil, fmt.Errorf("cannot use the broker at %s: %w", endpoint.Bootstrap, err)
	}
	if err := b.mayJoinGroups(ctx); err != nil {
		b.Close(ctx)
		return nil, err
	}
	if reply, err := b.apiVersions(ctx); err == nil {
		b.Version = kversion.FromApiVersionsResponse(reply).VersionGuess()
		b.AtLeast = kversion.FromString(b.Version) == nil
	}
	return b, nil
}

// mayJoinGroups returns an error if the ACLs deny this user the run's groups. It sends a heartbeat for a group that
// does not exist, which changes nothing. Without this check, a client under test would be the first to be denied, and
// its claim would fail. Topics need no such check, since our own requests use them first.
func (b *Broker) mayJoinGroups(ctx context.Context) error {
	request := kmsg.NewPtrHeartbeatRequest()
	request.Group, request.MemberID = PrivateName(), "nobody"
	reply, err := request.RequestWith(ctx, b.Client)
	if err == nil {
		err = kerr.ErrorForCode(reply.ErrorCode)
	}
	if !wait.Denied(err) {
		return nil
	}
	return &blame.Unavailable{
		Reason: fmt.Sprintf("the broker at %s lets this user join no group: %v", b.Endpoint.Bootstrap, err),
		Remedy: "allow Read on the groups whose names begin with " + prefix,
	}
}

// identity is the client certificate of the KAFKA_* variables, or nil. It is one PEM text, of the chain and a
// PKCS #8 key, since that is the only form that every client reads.
func identity(e driver.Endpoint) ([]byte, error) {
	certFile, keyFile := os.Getenv("KAFKA_CERT_FILE"), os.Getenv("KAFKA_KEY_FILE")
	switch {
	case certFile == "" && keyFile == "":
		return nil, nil
	case certFile == "":
		return nil, errors.New("KAFKA_KEY_FILE needs KAFKA_CERT_FILE")
	case !e.TLS:
		return nil, errors.New("KAFKA_CERT_FILE needs KAFKA_SECURITY_PROTOCOL to be SSL or SASL_SSL")
	}
	chain, err := readPEM(certFile)
	if err != nil {
		return nil, fmt.Errorf("KAFKA_CERT_FILE: %w", err)
	}
	keyFile = cmp.Or(keyFile, certFile)
	key, err := readPEM(keyFile)
	if err != nil {
		return nil, fmt.Errorf("KAFKA_KEY_FILE: %w", err)
	}
	if bytes.Contains(key, []byte("BEGIN ENCRYPTED")) || bytes.Contains(key, []byte("4,ENCRYPTED")) {
		return nil, fmt.Errorf("KAFKA_KEY_FILE: %s has a passphrase; openssl pkey writes a copy with none", keyFile)
	}
	pair, err := tls.X509KeyPair(chain, key)
	if err == nil {
		key, err = x509.MarshalPKCS8PrivateKey(pair.PrivateKey)
	}
	if err != nil {
		return nil, fmt.Errorf("KAFKA_CERT_FILE and KAFKA_KEY_FILE: %s and %s are not a PEM certificate and its key: %w",
			certFile, keyFile, err)
	}
	var text []byte
	for _, certificate := range pair.Certificate {
		text = append(text, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate})...)
	}
	return append(text, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})...), nil
}

func readPEM(path string) ([]byte, error) {
	text, err := os.ReadFile(path)
	return bytes.TrimPrefix(text, []byte("\uFEFF")), err
}
