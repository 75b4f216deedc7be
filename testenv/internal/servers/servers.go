// Package servers chooses and starts what serves a run's topics: a Kafka broker, and the Dekaf model.
package servers

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"

	"verifydocs/testenv/internal/broker"
	"verifydocs/testenv/internal/dekaf"
	"verifydocs/testenv/internal/driver"
	"verifydocs/testenv/internal/host"
)

// Servers starts each on first use. It is safe for concurrent use.
type Servers struct {
	Host    *host.Host
	Options Options
	// noRealKafka is why auto fell back to the embedded broker.
	noRealKafka atomic.Pointer[host.Unavailable]
}

// Kafka is the broker that the options name, which may be one that someone else runs.
func (s *Servers) Kafka(ctx context.Context) (*broker.Broker, error) {
	if !s.Options.external() {
		return s.Disposable(ctx)
	}
	return host.Shared(ctx, s.Host, "external", func(ctx context.Context) (*broker.Broker, error) {
		return s.firstOf(ctx, s.Options.Kafka)
	})
}

// Disposable is a broker that the run starts, and that holds nothing but what the run put there.
func (s *Servers) Disposable(ctx context.Context) (*broker.Broker, error) {
	return host.Shared(ctx, s.Host, "kafka", func(ctx context.Context) (*broker.Broker, error) {
		switch {
		case s.Options.external():
			s.Host.Notify("Kafka: starting another broker, to keep examples and the names in settings off yours")
		case s.Host.Chosen("kafka"):
			return s.firstOf(ctx, "local")
		case cmp.Or(s.Options.Kafka, "auto") != "auto":
			return s.firstOf(ctx, s.Options.Kafka)
		}
		return s.firstOf(ctx, "container", "local", "embedded")
	})
}

// firstOf gives the first of these kinds of broker that works.
func (s *Servers) firstOf(ctx context.Context, modes ...string) (*broker.Broker, error) {
	var failure error
	for _, mode := range modes {
		b, err := s.startKafka(ctx, mode)
		if err == nil {
			if b.Name == broker.Embedded && failure != nil {
				s.fellBack(host.AsUnavailable(failure))
			}
			s.Host.Notify("Kafka: using %s (%s)", mode, strings.TrimPrefix(b.Name+" "+b.Version, mode+" "))
			return b, nil
		}
		if failure = err; ctx.Err() != nil {
			break
		}
		s.Host.Notify("Kafka: cannot use %s: %v", mode, err)
	}
	return nil, failure
}

func (s *Servers) startKafka(ctx context.Context, mode string) (*broker.Broker, error) {
	start := func(ctx context.Context, _ string) (*broker.Broker, error) { return broker.StartEmbedded(ctx) }
	switch mode {
	case "embedded":
	case "container":
		container, err := broker.PrepareContainer(ctx, s.Host.Box, s.Options.KafkaImage)
		if err != nil {
			return nil, err
		}
		return host.Timed(ctx, s.Host, "Kafka", container.Start)
	case "local":
		app, err := s.Host.Build(ctx, broker.App)
		if err != nil {
			return nil, err
		}
		start = func(ctx context.Context, dir string) (*broker.Broker, error) { return broker.StartLocal(ctx, app, dir) }
	default:
		start = func(ctx context.Context, dir string) (*broker.Broker, error) { return broker.Connect(ctx, mode, dir) }
	}
	return host.Launch(ctx, s.Host, "Kafka", start)
}

func (s *Servers) fellBack(why *host.Unavailable) {
	s.noRealKafka.Store(why)
	if s.Options.FellBack != nil {
		s.Options.FellBack(why)
	}
}

// Fallback is why auto fell back to the embedded broker, or nil.
func (s *Servers) Fallback() *host.Unavailable { return s.noRealKafka.Load() }

// NoRealKafka explains why a scenario that must not run on the embedded broker cannot run.
func (s *Servers) NoRealKafka() error {
	asked := &host.Unavailable{Reason: "the embedded broker was asked for", Remedy: "verify-docs --kafka local"}
	why := cmp.Or(s.noRealKafka.Load(), asked)
	return &host.Unavailable{Reason: "it needs a real Kafka, and " + why.Reason, Remedy: why.Remedy}
}

// Model is the Dekaf model, with the broker that keeps its groups.
type Model struct {
	Server   *dekaf.Server
	Upstream *broker.Broker
	CAFile   string
}

// Alive is false once the broker that keeps its groups is dead.
func (m *Model) Alive() bool { return m.Upstream.Alive() }

// Close stops the model.
func (m *Model) Close(context.Context) { m.Server.Close() }

// Endpoint is how to reach the model, with or without TLS.
func (m *Model) Endpoint(tls bool) driver.Endpoint {
	at := m.Server.Endpoint(tls)
	e := driver.Endpoint{Bootstrap: at.Bootstrap, Registry: at.Registry, TLS: tls, Dekaf: true,
		Mechanism: "PLAIN", Username: at.Username, Password: at.Password}
	if tls {
		e.CAFile = m.CAFile
	}
	return e
}

// Model is the run's Dekaf model.
func (s *Servers) Model(ctx context.Context) (*Model, error) {
	return host.Shared(ctx, s.Host, "dekaf", func(ctx context.Context) (*Model, error) {
		upstream, err := s.upstream(ctx)
		if err != nil {
			return nil, err
		}
		return host.Launch(ctx, s.Host, "Dekaf model", func(_ context.Context, dir string) (*Model, error) {
			server, err := dekaf.Start(dekaf.Options{Upstream: upstream.Endpoint.Bootstrap})
			if err != nil {
				return nil, err
			}
			m := &Model{server, upstream, filepath.Join(dir, "ca.pem")}
			if err := os.WriteFile(m.CAFile, server.Endpoint(true).CA, 0o644); err != nil {
				server.Close()
				return nil, err
			}
			return m, nil
		})
	})
}

// upstream keeps the model's groups. That is never someone else's broker.
func (s *Servers) upstream(ctx context.Context) (*broker.Broker, error) {
	if s.Options.external() {
		return host.Shared(ctx, s.Host, "upstream", broker.StartEmbedded)
	}
	return s.Disposable(ctx)
}
