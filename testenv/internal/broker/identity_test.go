package broker_test

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/testenv/internal/broker"
)

// certified is a certificate and its key.
type certified struct {
	certificate *x509.Certificate
	key         *ecdsa.PrivateKey
}

// certify makes a certificate for loopback. With no issuer, it is a CA.
func certify(t *testing.T, name string, issuer *certified) *certified {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	require.NoError(t, err)
	c := &certified{key: key, certificate: &x509.Certificate{
		Subject: pkix.Name{CommonName: name}, IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
		NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().Add(time.Hour),
		IsCA: issuer == nil, BasicConstraintsValid: true, KeyUsage: x509.KeyUsageDigitalSignature,
	}}
	if issuer == nil {
		issuer, c.certificate.KeyUsage = c, x509.KeyUsageCertSign
	}
	der, err := x509.CreateCertificate(rand.Reader, c.certificate, issuer.certificate, key.Public(), issuer.key)
	require.NoError(t, err)
	c.certificate, err = x509.ParseCertificate(der)
	require.NoError(t, err)
	return c
}

func block(kind string, der []byte) string {
	return string(pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}))
}

func (c *certified) pem() string { return block("CERTIFICATE", c.certificate.Raw) }

func (c *certified) pkcs8() string {
	der, _ := x509.MarshalPKCS8PrivateKey(c.key)
	return block("PRIVATE KEY", der)
}

// sec1 is the key as openssl ecparam writes it, which Java cannot read.
func (c *certified) sec1() string {
	der, _ := x509.MarshalECPrivateKey(c.key)
	return block("EC PRIVATE KEY", der)
}

func save(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "file")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func TestClientCertificatesAreCheckedBeforeTheRun(t *testing.T) {
	ours, other := certify(t, "ours", nil), certify(t, "other", nil)
	cert, key := save(t, ours.pem()), save(t, ours.sec1())
	fromWindows := func(text string) string { return save(t, "\uFEFF"+strings.ReplaceAll(text, "\n", "\r\n")) }
	for name, test := range map[string]struct{ protocol, cert, key, want string }{
		"two files":     {"SSL", cert, key, ""},
		"one file":      {"SSL", save(t, ours.pkcs8()+ours.pem()), "", ""},
		"from Windows":  {"SSL", fromWindows(ours.pem()), fromWindows(ours.pkcs8()), ""},
		"no TLS":        {"", cert, key, "needs KAFKA_SECURITY_PROTOCOL to be SSL"},
		"only a key":    {"SSL", "", key, "KAFKA_KEY_FILE needs KAFKA_CERT_FILE"},
		"no key":        {"SSL", cert, "", "are not a PEM certificate and its key"},
		"another's key": {"SSL", cert, save(t, other.pkcs8()), "does not match"},
		"no such file":  {"SSL", cert, key + "x", "KAFKA_KEY_FILE: open " + key},
		"a passphrase":  {"SSL", cert, save(t, block("ENCRYPTED PRIVATE KEY", []byte("x"))), "has a passphrase"},
	} {
		t.Run(name, func(t *testing.T) {
			for name, value := range map[string]string{
				"SECURITY_PROTOCOL": test.protocol, "CERT_FILE": test.cert, "KEY_FILE": test.key,
				"USERNAME": "", "PASSWORD": "", "CA_FILE": "",
			} {
				t.Setenv("KAFKA_"+name, value)
			}
			if err := broker.ValidateExternal(); test.want == "" {
				assert.NoError(t, err)
			} else {
				assert.ErrorContains(t, err, test.want)
			}
		})
	}
}
