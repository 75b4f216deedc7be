package broker

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/twmb/franz-go/pkg/kmsg"
	"github.com/twmb/franz-go/pkg/kversion"

	"verifydocs/testenv/internal/driver"
)

// ExternalEndpoint is the address with the SASL and TLS settings of the KAFKA_* variables.
func ExternalEndpoint(address string) (driver.Endpoint, error) {
	e := driver.Endpoint{Bootstrap: address, CAFile: os.Getenv("KAFKA_CA_FILE"), Username: os.Getenv("KAFKA_USERNAME"), Password: os.Getenv("KAFKA_PASSWORD")}
	protocol := strings.ToUpper(os.Getenv("KAFKA_SECURITY_PROTOCOL"))
	if protocol == "" && e.Username+e.Password+e.CAFile != "" {
		return e, fmt.Errorf("KAFKA_USERNAME, KAFKA_PASSWORD and KAFKA_CA_FILE need KAFKA_SECURITY_PROTOCOL")
	}
	if !slices.Contains([]string{"", "PLAINTEXT", "SSL", "SASL_PLAINTEXT", "SASL_SSL"}, protocol) {
		return e, fmt.Errorf("KAFKA_SECURITY_PROTOCOL is %q; use PLAINTEXT, SSL, SASL_PLAINTEXT or SASL_SSL", protocol)
	}
	e.TLS = strings.HasSuffix(protocol, "SSL")
	if strings.HasPrefix(protocol, "SASL") {
		e.Mechanism = strings.ToUpper(cmp.Or(os.Getenv("KAFKA_SASL_MECHANISM"), "PLAIN"))
		if !slices.Contains([]string{"PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512"}, e.Mechanism) {
			return e, fmt.Errorf("KAFKA_SASL_MECHANISM is %q; use PLAIN, SCRAM-SHA-256 or SCRAM-SHA-512", e.Mechanism)
		}
		if e.Username == "" || e.Password == "" {
			return e, fmt.Errorf("%s needs KAFKA_USERNAME and KAFKA_PASSWORD", protocol)
		}
	}
	return e, ResolveCA(&e, "KAFKA_CA_FILE")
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
func Connect(ctx context.Context, endpoint driver.Endpoint) (*Broker, error) {
	b, err := newBroker(External, endpoint, func(context.Context) {}).connect(ctx)
	if err != nil {
		return nil, fmt.Errorf("cannot use the broker at %s: %w", endpoint.Bootstrap, err)
	}
	request := kmsg.NewPtrApiVersionsRequest()
	request.ClientSoftwareName, request.ClientSoftwareVersion = "verify-docs", "1"
	b.Version = "unknown"
	if reply, err := request.RequestWith(ctx, b.Client); err == nil {
		b.Version = kversion.FromApiVersionsResponse(reply).VersionGuess()
	}
	return b, nil
}
