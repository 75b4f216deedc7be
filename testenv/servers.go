package testenv

import (
	"cmp"
	"context"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"

	"verifydocs/internal/blame"
	"verifydocs/internal/model"
	"verifydocs/testenv/internal/broker"
	"verifydocs/testenv/internal/dekaf"
	"verifydocs/testenv/internal/driver"
	"verifydocs/testenv/internal/host"
)

// kafka is the broker that the options name, which may be one that someone else runs.
func (e *Env) kafka(ctx context.Context) (*broker.Broker, error) {
	if !e.options.external() {
		return e.disposableKafka(ctx)
	}
	return host.Once(ctx, e.host, "external", func(ctx context.Context) (*broker.Broker, error) {
		return e.firstKafka(ctx, e.options.Kafka)
	})
}

// disposableKafka is a broker that the run starts, and that holds nothing but what the run put there.
func (e *Env) disposableKafka(ctx context.Context) (*broker.Broker, error) {
	return host.Once(ctx, e.host, "kafka", func(ctx context.Context) (*broker.Broker, error) {
		switch {
		case e.options.external():
			e.host.Notify("Kafka: starting another broker, to keep examples and the names in settings off yours")
		case e.host.Chosen(kafkaName):
			return e.firstKafka(ctx, "local")
		case cmp.Or(e.options.Kafka, "auto") != "auto":
			return e.firstKafka(ctx, e.options.Kafka)
		}
		return e.firstKafka(ctx, "container", "local", "embedded")
	})
}

// firstKafka tries these values of Options.Kafka in order, and returns the first broker that starts.
func (e *Env) firstKafka(ctx context.Context, modes ...string) (*broker.Broker, error) {
	var failure error
	for _, mode := range modes {
		b, err := e.startKafka(ctx, mode)
		if err == nil {
			if b.Name == model.EmbeddedBroker && failure != nil {
				e.fallback.Store(blame.AsUnavailable(failure))
			}
			e.host.Notify("Kafka: using %s (%s)", mode, strings.TrimPrefix(b.Name+" "+b.Version, mode+" "))
			return b, nil
		}
		if failure = err; ctx.Err() != nil {
			break
		}
		e.host.Notify("Kafka: cannot use %s: %v", mode, err)
	}
	return nil, failure
}

func (e *Env) startKafka(ctx context.Context, mode string) (*broker.Broker, error) {
	start := func(ctx context.Context, dir string) (*broker.Broker, error) { return broker.Connect(ctx, mode, dir) }
	switch mode {
	case "embedded":
		return host.Timed(ctx, e.host, "Kafka", broker.StartEmbedded)
	case "container":
		container, err := broker.PrepareContainer(ctx, e.host.Box, e.options.KafkaImage)
		if err != nil {
			return nil, err
		}
		return host.Timed(ctx, e.host, "Kafka", container.Start)
	case "local":
		app, err := e.host.Build(ctx, broker.App)
		if err != nil {
			return nil, err
		}
		start = func(ctx context.Context, dir string) (*broker.Broker, error) { return broker.StartLocal(ctx, app, dir) }
	}
	return host.Launch(ctx, e.host, "Kafka", start)
}

// dekafModel is the Dekaf model, with the broker that keeps its groups.
type dekafModel struct {
	*dekaf.Server
	upstream *broker.Broker
	caFile   string
}

// Alive is false once the broker that keeps its groups is dead.
func (m *dekafModel) Alive() bool { return m.upstream.Alive() }

// Close stops the model.
func (m *dekafModel) Close(context.Context) { m.Server.Close() }

// endpoint is how to reach the model, with or without TLS.
func (m *dekafModel) endpoint(tls bool) driver.Endpoint {
	at := m.Endpoint(tls)
	e := driver.Endpoint{
		Bootstrap: at.Bootstrap, Registry: at.Registry, TLS: tls, Dekaf: true,
		Mechanism: "PLAIN", Username: at.Username, Password: at.Password,
	}
	if tls {
		e.CAFile = m.caFile
	}
	return e
}

// startDekaf starts the model. The broker that keeps its groups is never someone else's.
func (e *Env) startDekaf(ctx context.Context) (_ *dekafModel, err error) {
	m := &dekafModel{}
	if e.options.external() {
		m.upstream, err = host.Once(ctx, e.host, "upstream", broker.StartEmbedded)
	} else {
		m.upstream, err = e.disposableKafka(ctx)
	}
	if err != nil {
		return nil, err
	}
	return host.Launch(ctx, e.host, "Dekaf model", func(_ context.Context, dir string) (*dekafModel, error) {
		if m.Server, err = dekaf.Start(dekaf.Options{Upstream: m.upstream.Endpoint.Bootstrap}); err != nil {
			return nil, err
		}
		m.caFile = filepath.Join(dir, "ca.pem")
		if err := os.WriteFile(m.caFile, m.Endpoint(true).CA, 0o644); err != nil {
			m.Server.Close()
			return nil, err
		}
		return m, nil
	})
}

// serveLoopback serves HTTP on a free port, until stop is called.
func serveLoopback(handler http.Handler) (url string, stop func(), err error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", nil, err
	}
	server := &http.Server{Handler: handler, ReadHeaderTimeout: time.Minute}
	go func() { _ = server.Serve(listener) }()
	return "http://" + listener.Addr().String(), func() { _ = server.Close() }, nil
}
