package driver

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"net"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/sasl/plain"
	"github.com/twmb/franz-go/pkg/sasl/scram"
)

// Endpoint says how to reach a broker, in terms that each client family translates.
type Endpoint struct {
	Bootstrap string
	Registry  string
	TLS       bool
	CAFile    string // the system's roots when empty
	Mechanism string // PLAIN, SCRAM-SHA-256, SCRAM-SHA-512, or empty for no SASL
	Username  string
	Password  string
}

// fetchWait is how long a broker may hold a fetch. At the default, half a second,
// every consumer would wait that long to learn that it has caught up, and again to close.
const fetchWait = 25 * time.Millisecond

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

// Librdkafka gives the connection and speed settings for librdkafka and kcat.
func (e Endpoint) Librdkafka() map[string]string {
	props := map[string]string{
		"bootstrap.servers":      e.Bootstrap,
		"security.protocol":      e.protocol(),
		"fetch.wait.max.ms":      strconv.FormatInt(fetchWait.Milliseconds(), 10),
		"fetch.error.backoff.ms": "20",
		"heartbeat.interval.ms":  "100",
	}
	if e.Mechanism != "" {
		props["sasl.mechanisms"], props["sasl.username"], props["sasl.password"] = e.Mechanism, e.Username, e.Password
	}
	if e.CAFile != "" {
		props["ssl.ca.location"] = e.CAFile
	}
	return props
}

// Java gives the connection and speed settings for the Java client, Spark and Flink.
func (e Endpoint) Java() map[string]string {
	props := map[string]string{
		"bootstrap.servers":     e.Bootstrap,
		"security.protocol":     e.protocol(),
		"fetch.max.wait.ms":     strconv.FormatInt(fetchWait.Milliseconds(), 10),
		"retry.backoff.ms":      "20",
		"heartbeat.interval.ms": "100",
		"metric.reporters":      "",
	}
	if e.Mechanism != "" {
		module := "scram.ScramLoginModule"
		if e.Mechanism == "PLAIN" {
			module = "plain.PlainLoginModule"
		}
		escape := strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace
		props["sasl.mechanism"] = e.Mechanism
		props["sasl.jaas.config"] = fmt.Sprintf(`org.apache.kafka.common.security.%s required username="%s" password="%s";`,
			module, escape(e.Username), escape(e.Password))
	}
	if e.CAFile != "" {
		props["ssl.truststore.type"], props["ssl.truststore.location"] = "PEM", e.CAFile
	}
	return props
}

// TLSConfig trusts CAFile, or the system's roots.
func (e Endpoint) TLSConfig() (*tls.Config, error) {
	config := &tls.Config{}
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

// Client makes a franz-go client with the connection and speed settings, then opts.
func (e Endpoint) Client(opts ...kgo.Opt) (*kgo.Client, error) {
	return e.client(func(conn net.Conn) net.Conn { return conn }, opts...)
}

// client passes each connection, above TLS, through wrap.
func (e Endpoint) client(wrap func(net.Conn) net.Conn, opts ...kgo.Opt) (*kgo.Client, error) {
	tcp := &net.Dialer{Timeout: 10 * time.Second}
	dial := tcp.DialContext
	if e.TLS {
		config, err := e.TLSConfig()
		if err != nil {
			return nil, err
		}
		dial = (&tls.Dialer{NetDialer: tcp, Config: config}).DialContext
	}
	base := []kgo.Opt{
		kgo.SeedBrokers(strings.Split(e.Bootstrap, ",")...),
		kgo.FetchMaxWait(fetchWait),
		kgo.MetadataMinAge(10 * time.Millisecond),
		kgo.RetryBackoffFn(func(int) time.Duration { return 20 * time.Millisecond }),
		kgo.HeartbeatInterval(100 * time.Millisecond),
		kgo.DisableClientMetrics(),
		kgo.Dialer(func(ctx context.Context, network, host string) (net.Conn, error) {
			conn, err := dial(ctx, network, host)
			if err != nil {
				return nil, err
			}
			return wrap(conn), nil
		}),
	}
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
