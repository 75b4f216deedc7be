package testenv

import (
	"fmt"
	"net"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"verifydocs/testenv/internal/broker"
	"verifydocs/testenv/internal/driver"
)

// Options say what an Env runs on. The zero value chooses a broker by itself.
type Options struct {
	// Kafka says which broker scenarios use:
	//
	//	"auto" or ""  "container" if it works, or else "local"
	//	"container"   Apache Kafka in Docker
	//	"local"       Apache Kafka on this machine's JDK
	//	"embedded"    a model of Kafka in this process, which needs nothing installed
	//	"HOST:PORT"   a broker that is running, with its SASL and TLS settings from the KAFKA_* variables
	//
	// If "auto" finds neither, scenarios run on the embedded broker, but those that use it do not count as passed.
	Kafka string
	// KafkaImage is the container's image, in place of the pinned one.
	KafkaImage string
	// TrustDocs lets examples, own clients and settings reach brokers that the run did not start, with any names.
	TrustDocs bool
	// With are the releases to run in place of the pinned ones, as [Choose] gives them.
	With []Choice
	// Live sends sessions that need a topic with data to the endpoint in the DEKAF_* variables.
	Live bool
	// Root is the directory of the repository, for {root} and for dependencies that are paths. The default is the
	// working directory.
	Root string
	// PassEnv names the variables that reach examples and own clients. Their values are redacted.
	PassEnv []string
	// DriverTimeout is how long the driver of an own client may take to become ready. The default is a minute.
	DriverTimeout time.Duration
	// Progress, if set, gets a line for each download and start, from any goroutine.
	Progress func(line string)
}

func (o Options) external() bool {
	return !slices.Contains([]string{"", "auto", "container", "local", "embedded"}, o.Kafka)
}

// choosesKafka reports whether With can choose the broker's release, which it can only for a local one.
func (o Options) choosesKafka() bool {
	return o.Kafka == "local" || o.KafkaImage == "" && (o.Kafka == "" || o.Kafka == "auto")
}

// Set is the name that results give to the releases in With. It is empty when all are the pinned ones.
func (o Options) Set() string {
	names := make([]string, len(o.With))
	for i, c := range o.With {
		names[i] = c.String()
	}
	return strings.Join(names, " ")
}

// Validate reports options, and the variables that they rely on, that cannot work. It names them by their flags.
func (o Options) Validate() error { return o.validate("--kafka") }

// validate is Validate with another name for the Kafka option. Its errors never show that option's value, which may
// hold a password.
func (o Options) validate(kafkaOption string) error {
	if o.external() {
		if !isAddress(o.Kafka) {
			return fmt.Errorf("%s must be auto, container, local, embedded or HOST:PORT", kafkaOption)
		}
		if err := broker.ValidateExternal(); err != nil {
			return err
		}
	}
	if o.Live {
		_, _, err := liveEndpoint()
		return err
	}
	return nil
}

// isAddress reports whether list is HOST:PORT, or several of those with commas between them.
func isAddress(list string) bool {
	for address := range strings.SplitSeq(list, ",") {
		host, port, err := net.SplitHostPort(address)
		n, _ := strconv.ParseUint(port, 10, 16)
		if err != nil || host == "" || strings.ContainsAny(host, "/@ ") || n == 0 || port != strconv.FormatUint(n, 10) {
			return false
		}
	}
	return true
}

// liveEndpoint reads the DEKAF_* variables.
func liveEndpoint() (e driver.Endpoint, topic string, err error) {
	var unset []string
	need := func(name string) string {
		if os.Getenv(name) == "" {
			unset = append(unset, name)
		}
		return os.Getenv(name)
	}
	e = driver.Endpoint{
		Bootstrap: need("DEKAF_BOOTSTRAP"), Registry: strings.TrimSuffix(need("DEKAF_REGISTRY"), "/"),
		Mechanism: "PLAIN", Username: need("DEKAF_USERNAME"), Password: need("DEKAF_PASSWORD"),
		TLS: true, CAFile: os.Getenv("DEKAF_CA_FILE"), Dekaf: true,
	}
	topic = need("DEKAF_TOPIC")
	if len(unset) > 0 {
		return e, topic, fmt.Errorf("--live needs %s", strings.Join(unset, ", "))
	}
	if !isAddress(e.Bootstrap) {
		return e, topic, fmt.Errorf("DEKAF_BOOTSTRAP must be HOST:PORT")
	}
	registry, err := url.Parse(e.Registry)
	if err != nil || registry.Scheme != "https" || registry.Host == "" || registry.User != nil {
		return e, topic, fmt.Errorf("DEKAF_REGISTRY must be an https URL without credentials in it")
	}
	return e, topic, broker.ResolveCA(&e, "DEKAF_CA_FILE")
}
