package driver

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"net"
	"os"
	"strings"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kversion"
	"github.com/twmb/franz-go/pkg/sasl/plain"
	"github.com/twmb/franz-go/pkg/sasl/scram"
)

// Endpoint says how to reach a broker, in terms that each client family translates.
type Endpoint struct {
	Bootstrap string
	Registry  string
	TLS       bool
	CAFile    string // the system's roots when empty
	Identity  string // a PEM file with the client's certificates and PKCS #8 key, or empty
	Mechanism string // PLAIN, SCRAM-SHA-256, SCRAM-SHA-512, or empty for no SASL
	Username  string
	Password  string
	// Dekaf is true for a live Dekaf and for our model of it. Both close the connection on ApiVersions above version 4.
	Dekaf bool
}

// FetchWait is how long a broker may hold a fetch. At the default, half a second,
// every consumer would wait that long to learn that it has caught up, and again to close.
const FetchWait = 100 * time.Millisecond

func (e Endpoint) protocol() string {
	switch {
	case e.Mechanism != "" && e.TLS:
		return "SASL_SSL"
	case e.Mechanism != "":
		return "SASL_PLAINTEXT"
	case e.TLS:
		return "SSL"
	}
	return "PLAINTEXT"
}

// Librdkafka gives the address and credentials for librdkafka and kcat.
func (e Endpoint) Librdkafka() map[string]string {
	props := map[string]string{"bootstrap.servers": e.Bootstrap, "security.protocol": e.protocol()}
	if e.Mechanism != "" {
		props["sasl.mechanisms"], props["sasl.username"], props["sasl.password"] = e.Mechanism, e.Username, e.Password
	}
	if e.CAFile != "" {
		props["ssl.ca.location"] = e.CAFile
	}
	if e.Identity != "" {
		props["ssl.certificate.location"], props["ssl.key.location"] = e.Identity, e.Identity
	}
	return props
}

// Java gives the address and credentials for the Java client, Spark and Flink.
func (e Endpoint) Java() map[string]string {
	props := map[string]string{"bootstrap.servers": e.Bootstrap, "security.protocol": e.protocol()}
	if e.Mechanism != "" {
		module := "scram.ScramLoginModule"
		if e.Mechanism == "PLAIN" {
			module = "plain.PlainLoginModule"
		}
		escape := strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace
		props["sasl.mechanism"] = e.Mechanism
		props["sasl.jaas.config"] = fmt.Sprintf(
			`org.apache.kafka.common.security.%s required username="%s" password="%s";`,
			module, escape(e.Username), escape(e.Password))
	}
	if e.CAFile != "" {
		props["ssl.truststore.type"], props["ssl.truststore.location"] = "PEM", e.CAFile
	}
	if e.Identity != "" {
		props["ssl.keystore.type"], props["ssl.keystore.location"] = "PEM", e.Identity
	}
	return props
}

// TLSConfig trusts CAFile, or the system's roots, and presents any Identity.
func (e Endpoint) TLSConfig() (*tls.Config, error) {
	config := &tls.Config{}
	if e.Identity != "" {
		pair, err := tls.LoadX509KeyPair(e.Identity, e.Identity)
		if err != nil {
			return nil, err
		}
		config.Certificates = []tls.Certificate{pair}
	}
	if e.CAFile == "" {
		return config, nil
	}
	pem, err := os.ReadFile(e.CAFile)
	if err != nil {
		return nil, err
	}
	if config.RootCAs = x509.NewCertPool(); !config.RootCAs.AppendCertsFromPEM(pem) {
		return nil, fmt.Errorf("%s: no PEM certificate in it", e.CAFile)
	}
	return config, nil
}

// Client makes a franz-go client for our own requests, with the connection and speed settings, then opts.
func (e Endpoint) Client(opts ...kgo.Opt) (*kgo.Client, error) {
	if e.Dekaf {
		opts = append(opts, kgo.MaxVersions(kversion.V4_3_0()))
	}
	speed := []kgo.Opt{
		kgo.FetchMaxWait(FetchWait),
		kgo.MetadataMinAge(10 * time.Millisecond),
		kgo.RetryBackoffFn(func(int) time.Duration { return 20 * time.Millisecond }),
		kgo.HeartbeatInterval(100 * time.Millisecond),
		kgo.DisableClientMetrics(),
	}
	return e.BareClient(e.Dial, append(speed, opts...)...)
}

// Dial connects to one of the endpoint's brokers, over TLS if the endpoint uses it.
func (e Endpoint) Dial(ctx context.Context, network, address string) (net.Conn, error) {
	tcp := &net.Dialer{Timeout: 10 * time.Second}
	if !e.TLS {
		return tcp.DialContext(ctx, network, address)
	}
	config, err := e.TLSConfig()
	if err != nil {
		return nil, err
	}
	return (&tls.Dialer{NetDialer: tcp, Config: config}).DialContext(ctx, network, address)
}

// BareClient makes a franz-go client that connects through dial. Unlike Client, it adds no speed settings to opts.
func (e Endpoint) BareClient(
	dial func(ctx context.Context, network, address string) (net.Conn, error), opts ...kgo.Opt,
) (*kgo.Client, error) {
	if _, err := e.TLSConfig(); err != nil {
		return nil, err
	}
	base := []kgo.Opt{kgo.SeedBrokers(strings.Split(e.Bootstrap, ",")...), kgo.Dialer(dial)}
	switch e.Mechanism {
	case "PLAIN":
		base = append(base, kgo.SASL(plain.Auth{User: e.Username, Pass: e.Password}.AsMechanism()))
	case "SCRAM-SHA-256":
		base = append(base, kgo.SASL(scram.Auth{User: e.Username, Pass: e.Password}.AsSha256Mechanism()))
	case "SCRAM-SHA-512":
		base = append(base, kgo.SASL(scram.Auth{User: e.Username, Pass: e.Password}.AsSha512Mechanism()))
	}
	return kgo.NewClient(append(base, opts...)...)
}
