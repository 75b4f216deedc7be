package testenv

import (
	"context"
	"errors"
	"os"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"verifydocs/internal/history"
	"verifydocs/testenv/internal/broker"
	"verifydocs/testenv/internal/client"
	"verifydocs/testenv/internal/dekaf"
	"verifydocs/testenv/internal/example"
	"verifydocs/testenv/internal/host"
	"verifydocs/testenv/internal/scene"
)

// Session is one scenario's share of an Env. Only one goroutine may use it.
type Session struct {
	scene *scene.Scene
	live  bool
	label string
}

// Open starts, in parallel, whatever the scenario needs that is not running yet.
// Its error is an *Unavailable, which an *OutOfRange may wrap.
func (e *Env) Open(ctx context.Context, needs Needs) (*Session, error) {
	s := &Session{scene: scene.New(e.host), live: needs.Live && e.servers.Options.Live}
	if needs.Serial() {
		select {
		case e.serial <- struct{}{}:
		case <-ctx.Done():
			return nil, host.AsUnavailable(context.Cause(ctx))
		}
		s.scene.Later(func(context.Context) error { <-e.serial; return nil })
	}
	err := s.open(ctx, e, needs)
	if err == nil {
		err = s.vetReleases(ctx, e, needs)
	}
	if err == nil {
		return s, nil
	}
	_ = s.Close(ctx, time.Minute)
	if _, outside := errors.AsType[*OutOfRange](err); outside {
		return nil, err
	}
	return nil, host.AsUnavailable(err)
}

func (s *Session) open(ctx context.Context, e *Env, needs Needs) error {
	if name := needs.foreignAddress(); name != "" && !e.servers.Options.TrustDocs {
		return &Unavailable{
			Reason: "its setting " + name + " would lead the client to a broker that the run did not start",
			Remedy: "remove that row, or run with --trust-docs",
		}
	}
	var starting errgroup.Group
	for _, c := range needs.releases() {
		starting.Go(func() error { _, err := client.Start(ctx, e.host, c); return err })
	}
	versions := make([][]string, len(needs.Examples))
	for i, x := range needs.Examples {
		starting.Go(func() (err error) { versions[i], err = example.Prepare(ctx, e.host, x); return err })
	}
	if !s.live {
		starting.Go(func() error { return s.openServers(ctx, e, needs) })
	}
	if err := starting.Wait(); err != nil {
		return err
	}
	s.scene.Versions = slices.Concat(versions...)
	for _, c := range needs.releases() {
		// Asked for again, because a driver can be killed while a new broker starts.
		d, err := client.Start(ctx, e.host, c)
		if err != nil {
			return err
		}
		s.scene.Drivers[c.Word] = d
	}
	for _, c := range needs.Clients {
		// What depends on the topic is named when a consumer starts.
		if _, differs := c.OnDekaf(); !differs || !needs.Dekaf {
			s.scene.Versions = append(s.scene.Versions, c.Name+" "+s.scene.Drivers[c.Word].Version(c.Name))
		}
	}
	dir, err := e.host.Scratch("scenario")
	if err == nil {
		s.scene.Dir = dir
		s.scene.Later(func(context.Context) error { return os.RemoveAll(dir) })
	}
	return err
}

func (s *Session) openServers(ctx context.Context, e *Env, needs Needs) error {
	if needs.Kafka || needs.RealKafka {
		choose := e.servers.Kafka
		if needs.bringsNames() && !e.servers.Options.TrustDocs {
			choose = e.servers.Disposable
		}
		kafka, err := choose(ctx)
		switch {
		case err != nil:
			return err
		case needs.RealKafka && kafka.Name == broker.Embedded:
			return e.servers.NoRealKafka()
		case needs.Kafka && len(needs.Examples) > 0 && (kafka.Endpoint.TLS || kafka.Endpoint.Mechanism != ""):
			return &Unavailable{
				Reason: "examples get none of your credentials, so they cannot reach a broker with SASL or TLS",
				Remedy: "leave out --trust-docs",
			}
		}
		s.scene.Kafka, s.label = kafka, kafka.Name+" "+kafka.Version
		s.scene.Hide(kafka.Endpoint.Password)
	}
	if needs.Dekaf {
		model, err := e.servers.Model(ctx)
		if err != nil {
			return err
		}
		s.scene.Model, s.label = model, "dekaf-model "+dekaf.Version
		s.scene.Hide(model.Endpoint(false).Password)
	}
	return nil
}

// History is all that has happened in the session so far.
func (s *Session) History() history.History { return s.scene.History() }

// Record adds to the history what only the caller knows, such as that a step has judged some records.
func (s *Session) Record(events ...history.Event) { s.scene.Record(events...) }

// Group is the private name of the group that the scenario calls name.
func (s *Session) Group(name string) string { return s.scene.Group(name) }

// Bind returns a context that also ends, with the cause, when the session's broker dies.
func (s *Session) Bind(ctx context.Context) (context.Context, func()) { return s.scene.Bind(ctx) }

// Check returns an error when the broker or a driver is dead. Whatever was
// observed before a failed check says nothing about a client.
func (s *Session) Check(ctx context.Context) error {
	if err := s.scene.Check(ctx); err != nil {
		return host.AsUnavailable(err)
	}
	return nil
}

// Broker is the name and version of what served the scenario's topics.
func (s *Session) Broker() string { return s.label }

// Redact hides the session's credentials in text.
func (s *Session) Redact(text string) string { return s.scene.Redact(text) }

// Close stops the session's consumers and examples, and removes its topics and groups. Each may take as long
// as the limit. If ctx ends, it still does all that, within a few seconds.
func (s *Session) Close(ctx context.Context, limit time.Duration) error {
	return s.scene.Close(ctx, limit)
}
