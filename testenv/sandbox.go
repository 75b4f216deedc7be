package testenv

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/twmb/franz-go/pkg/kfake"

	"verifydocs/testenv/internal/dekaf"
	"verifydocs/testenv/internal/dekaf/control"
)

// SandboxOptions configure [ServeSandbox].
type SandboxOptions struct {
	// Port is the Kafka port. Zero takes any free one.
	Port int
	// TLS serves SASL_SSL and an HTTPS registry.
	TLS bool
	// SkipMidDocument makes topics skip the document that a fetch starts
	// inside, as Dekaf did before July 2026, unless a topic says otherwise.
	SkipMidDocument bool
}

// sandboxDetails is the line that a sandbox prints once it is ready.
type sandboxDetails struct {
	Bootstrap string `json:"bootstrap"`
	Registry  string `json:"registry"`
	Control   string `json:"control"`
	Username  string `json:"username"`
	Password  string `json:"password"`
	CA        string `json:"ca,omitempty"`
}

// ServeSandbox serves the Dekaf model and its control routes on loopback until
// ctx ends, and then returns nil. Once it is ready it writes one line of JSON,
// with addresses and credentials, to stdout, and hints to stderr.
func ServeSandbox(ctx context.Context, o SandboxOptions, stdout, stderr io.Writer) error {
	if o.Port < 0 || o.Port > 65535 {
		return fmt.Errorf("the port must be from 1 to 65535, or 0 for any, not %d", o.Port)
	}
	groups, err := kfake.NewCluster(kfake.NumBrokers(1))
	if err != nil {
		return fmt.Errorf("starting the embedded broker: %w", err)
	}
	defer groups.Close()
	model, err := dekaf.Start(dekaf.Options{Upstream: groups.ListenAddrs()[0], Port: o.Port, TLS: o.TLS})
	if err != nil {
		return err
	}
	defer model.Close()
	controlURL, stop, err := serveLoopback(control.Handler(model, dekaf.TopicOptions{SkipMidDocument: o.SkipMidDocument}))
	if err != nil {
		return fmt.Errorf("starting the control routes: %w", err)
	}
	defer stop()

	e := model.Endpoint(o.TLS)
	details := sandboxDetails{
		Bootstrap: e.Bootstrap,
		Registry:  e.Registry,
		Control:   controlURL,
		Username:  e.Username,
		Password:  e.Password,
	}
	if o.TLS {
		if details.CA, err = saveCA(e.CA); err != nil {
			return fmt.Errorf("saving the CA certificate: %w", err)
		}
		defer os.Remove(details.CA)
	}
	details.hint(stderr)
	if err := json.NewEncoder(stdout).Encode(details); err != nil {
		return err
	}
	<-ctx.Done()
	return nil
}

func saveCA(pem []byte) (path string, err error) {
	file, err := os.CreateTemp("", "verify-docs-sandbox-*.pem")
	if err != nil {
		return "", err
	}
	_, err = file.Write(pem)
	if err = errors.Join(err, file.Close()); err != nil {
		os.Remove(file.Name())
	}
	return file.Name(), err
}

func (d sandboxDetails) hint(w io.Writer) {
	security := "security.protocol=SASL_PLAINTEXT"
	if d.CA != "" {
		security = "security.protocol=SASL_SSL ssl.ca.location=" + d.CA
	}
	fmt.Fprintf(w, `Serving a model of Dekaf, in memory. Stop it with Ctrl-C.

Create a topic and write to it:
  curl -X PUT %[1]s/topics/orders
  curl %[1]s/topics/orders/documents --data-binary '{"id":"a","value":"one"}'

Stage an event (flush, hand-off, recover, split, reset or expire):
  curl -X POST %[1]s/topics/orders/hand-off

Connect a consumer, with the username and password from standard output:
  bootstrap.servers=%[2]s sasl.mechanism=PLAIN %[3]s

As on Dekaf, the Java client must be 4.3 or older, and franz-go needs
kgo.MaxVersions(kversion.V4_3_0()).

`, d.Control, d.Bootstrap, security)
}
