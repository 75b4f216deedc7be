package testenv

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"verifydocs/testenv/internal/broker"
	"verifydocs/testenv/internal/dekaf"
	"verifydocs/testenv/internal/driver"
)

// kafka is the run's broker.
func (e *Env) kafka(ctx context.Context) (*broker.Broker, error) {
	return shared(ctx, e, "kafka", func(ctx context.Context) (b *broker.Broker, err error) {
		modes := []string{e.options.Kafka}
		if cmp.Or(e.options.Kafka, "auto") == "auto" {
			modes = []string{"container", "local", "embedded"}
		}
		for _, mode := range modes {
			if b, err = e.startKafka(ctx, mode); err == nil {
				e.notify("Kafka: using %s (%s)", mode, strings.TrimPrefix(b.Name+" "+b.Version, mode+" "))
				return b, nil
			}
			if ctx.Err() != nil {
				break
			}
			e.notify("Kafka: cannot use %s: %v", mode, err)
			e.mu.Lock()
			e.noRealKafka = unavailable(err)
			e.mu.Unlock()
		}
		return nil, err
	})
}

func (e *Env) startKafka(ctx context.Context, mode string) (*broker.Broker, error) {
	start := func(ctx context.Context, _ string) (*broker.Broker, error) { return broker.StartEmbedded(ctx) }
	switch mode {
	case "embedded":
	case "container":
		if _, err := broker.Docker(ctx); err != nil {
			return nil, err
		}
		image := cmp.Or(e.options.KafkaImage, broker.DefaultImage)
		e.notify("Kafka: starting the image %s, which is pulled if it is not here", image)
		start = func(ctx context.Context, _ string) (*broker.Broker, error) { return broker.StartContainer(ctx, image) }
	case "local":
		app, err := e.box.Build(ctx, broker.App)
		if err != nil {
			return nil, err
		}
		start = func(ctx context.Context, dir string) (*broker.Broker, error) { return broker.StartLocal(ctx, app, dir) }
	default:
		endpoint, err := broker.ExternalEndpoint(mode)
		if err != nil {
			return nil, err
		}
		start = func(ctx context.Context, _ string) (*broker.Broker, error) { return broker.Connect(ctx, endpoint) }
	}
	return launch(ctx, e, "Kafka", start)
}

// needRealKafka explains why a scenario that must not run on the embedded broker cannot run.
func (e *Env) needRealKafka() error {
	e.mu.Lock()
	defer e.mu.Unlock()
	why := cmp.Or(e.noRealKafka, &Unavailable{"the embedded broker was asked for", "verify-docs --kafka local"})
	return &Unavailable{fmt.Sprintf("it needs a real Kafka, and %s", why.Reason), why.Remedy}
}

// model is the Dekaf model, with the broker that keeps its groups.
type model struct {
	server   *dekaf.Server
	upstream *broker.Broker
	caFile   string
}

func (m *model) Alive() bool           { return m.upstream.Alive() }
func (m *model) Close(context.Context) { m.server.Close() }

func (m *model) endpoint(tls bool) driver.Endpoint {
	at := m.server.Endpoint(tls)
	e := driver.Endpoint{Bootstrap: at.Bootstrap, Registry: at.Registry, Mechanism: "PLAIN", Username: at.Username, Password: at.Password, TLS: tls}
	if tls {
		e.CAFile = m.caFile
	}
	return e
}

func (e *Env) model(ctx context.Context) (*model, error) {
	return shared(ctx, e, "dekaf", func(ctx context.Context) (*model, error) {
		upstream, err := e.upstream(ctx)
		if err != nil {
			return nil, err
		}
		return launch(ctx, e, "Dekaf model", func(_ context.Context, dir string) (*model, error) {
			server, err := dekaf.Start(dekaf.Options{Upstream: upstream.Endpoint.Bootstrap})
			if err != nil {
				return nil, err
			}
			m := &model{server, upstream, filepath.Join(dir, "ca.pem")}
			if err := os.WriteFile(m.caFile, server.Endpoint(true).CA, 0o644); err != nil {
				server.Close()
				return nil, err
			}
			return m, nil
		})
	})
}

// upstream keeps the model's groups. That is never someone else's broker.
func (e *Env) upstream(ctx context.Context) (*broker.Broker, error) {
	if e.options.external() {
		return shared(ctx, e, "upstream", broker.StartEmbedded)
	}
	return e.kafka(ctx)
}
