package testenv

import (
	"cmp"
	"context"
	"errors"
	"os"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"verifydocs/internal/blame"
	"verifydocs/internal/model"
	"verifydocs/internal/shell"
	"verifydocs/internal/versions"
	"verifydocs/testenv/internal/broker"
	"verifydocs/testenv/internal/client"
	"verifydocs/testenv/internal/dekaf"
	"verifydocs/testenv/internal/driver"
	"verifydocs/testenv/internal/host"
)

// serialClients is the queue for scenarios with a client that can run only one consumer at a time.
var serialClients = Pace{Queue: "serial clients", Workers: 1}

// Open starts, in parallel, whatever the scenario needs that is not running yet.
// Its error is a *blame.Unavailable, which a *blame.OutOfRange or a *BrokenDriver may wrap.
func (e *Env) Open(ctx context.Context, needs Needs) (*Session, error) {
	s := &Session{env: e, needs: needs, id: broker.PrivateName(), drivers: map[string]driver.Driver{}}
	if !needs.Kafka && !needs.Dekaf {
		s.server.Name = model.NoBroker
	}
	err := s.open(ctx)
	if err == nil {
		return s, nil
	}
	_ = s.Close(ctx, time.Minute)
	_, broken := errors.AsType[*BrokenDriver](err)
	if _, outside := errors.AsType[*blame.OutOfRange](err); outside || broken {
		return nil, err
	}
	return nil, blame.AsUnavailable(err)
}

func (s *Session) open(ctx context.Context) error {
	if err := s.env.options.validate("Options.Kafka"); err != nil {
		return err
	}
	if name := s.needs.foreignAddress(); name != "" && !s.env.options.TrustDocs {
		return blame.Needs("its setting "+name+" would lead the client to a broker that the run did not start",
			shell.Again("trust-docs", "")).Or("remove that row")
	}
	done, err := s.env.takeTurn(ctx, s.needs)
	if err != nil {
		return err
	}
	s.removals = append(s.removals, func(context.Context) error { done(); return nil })
	if slices.ContainsFunc(s.needs.Clients, Client.Serial) {
		release, err := s.env.acquire(ctx, serialClients)
		if err != nil {
			return err
		}
		s.onClose(release)
	}
	releases, err := s.startParts(ctx)
	if err != nil {
		return err
	}
	if s.dir, err = s.env.host.Scratch("scenario"); err != nil {
		return err
	}
	s.stops = append(s.stops, func(context.Context) error { return os.RemoveAll(s.dir) })
	if err := s.checkLimits(releases); err != nil {
		return err
	}
	return s.checkBroker(ctx)
}

// startParts starts the servers and the drivers, and installs what the examples depend on. It returns the releases of
// all clients, and of the libraries that they run on, for checking the scenario's limits.
func (s *Session) startParts(ctx context.Context) (releases []model.Software, err error) {
	h, repo := s.env.host, s.env.options.repository()
	var starting errgroup.Group
	for _, c := range s.needs.drivenClients() {
		starting.Go(func() error { _, err := client.Start(ctx, h, c, repo); return err })
	}
	exampleClients := make([][]model.Software, len(s.needs.Examples))
	libraries := make([][]model.Software, len(s.needs.Examples))
	for i, x := range s.needs.Examples {
		starting.Go(func() (err error) { exampleClients[i], libraries[i], err = x.Prepare(ctx, h); return err })
	}
	if !s.live() {
		starting.Go(func() error { return s.startServers(ctx) })
	}
	if err := starting.Wait(); err != nil {
		return nil, err
	}
	s.clients = slices.Concat(exampleClients...)
	releases = slices.Concat(s.clients, slices.Concat(libraries...))
	for _, c := range s.needs.drivenClients() {
		// The driver is asked for again, because it may have been killed while the broker was starting.
		if s.drivers[c.Word], err = client.Start(ctx, h, c, repo); err != nil {
			return nil, err
		}
		releases = append(releases, s.drivers[c.Word].Releases(c.Name)...)
	}
	for _, c := range s.needs.Clients {
		// If the client's release or settings depend on the kind of topic, newInstance adds it to the results.
		if _, differs := c.OnDekaf(); !differs || !s.needs.Dekaf {
			s.clients = append(s.clients, s.release(c))
		}
	}
	return releases, nil
}

// release is the name and version that the client's shared driver reports.
func (s *Session) release(c Client) model.Software { return s.drivers[c.Word].Releases(c.Name)[0] }

func (s *Session) startServers(ctx context.Context) (err error) {
	if s.needs.Kafka || s.needs.RealKafka {
		if s.needs.hasOwnBrokers() {
			err = s.startOwnBrokers(ctx)
		} else {
			s.kafka, err = s.env.kafkaFor(ctx, s.needs)
		}
		if err != nil {
			return err
		}
		s.server = model.Software{Name: s.kafka.Name, Version: s.kafka.Version}
		s.brokers, s.secrets = append(s.brokers, s.kafka), append(s.secrets, s.kafka.Endpoint.Password)
	}
	if s.needs.Dekaf {
		if s.dekaf, err = host.Once(ctx, s.env.host, "dekaf", s.env.startDekaf); err != nil {
			return err
		}
		s.server = model.Software{Name: model.DekafModel, Version: dekaf.Version}
		s.brokers = slices.Compact(append(s.brokers, s.dekaf.upstream))
		s.secrets = append(s.secrets, s.dekaf.Endpoint(false).Password)
	}
	return nil
}

// kafkaFor gives the broker on which a scenario may run, or says why there is none.
func (e *Env) kafkaFor(ctx context.Context, needs Needs) (*broker.Broker, error) {
	get := e.kafka
	if needs.mayUseSharedNames() && !e.options.TrustDocs {
		get = e.disposableKafka
	}
	kafka, err := get(ctx)
	switch {
	case err != nil:
		return nil, err
	case needs.RealKafka && kafka.Name == model.EmbeddedBroker:
		why := *cmp.Or(e.Fallback(), broker.NeedsLocal("the embedded broker was asked for"))
		why.Reason = "it needs a real Kafka, and " + why.Reason
		return nil, &why
	case needs.Kafka && len(needs.Examples) > 0 && (kafka.Endpoint.TLS || kafka.Endpoint.Mechanism != ""):
		return nil, &blame.Unavailable{
			Reason: "examples get none of your credentials, so they cannot reach a broker with SASL or TLS",
			Remedy: "leave out --trust-docs",
		}
	}
	return kafka, nil
}

// checkBroker returns an error if a client cannot connect to the Kafka broker, or needs a protocol that it lacks.
func (s *Session) checkBroker(ctx context.Context) error {
	if !s.needs.Kafka {
		return nil
	}
	for _, c := range s.needs.Clients {
		if err := c.Reaches(s.kafka.Endpoint, s.release(c).Version); err != nil {
			return err
		}
	}
	aboutKafka := func(l versions.Limit) bool { return l.Name == kafkaName }
	if !s.needs.consumerProtocol() || slices.ContainsFunc(s.needs.Limits, aboutKafka) {
		return nil
	}
	if has, err := s.kafka.HasConsumerProtocol(ctx); err != nil || has {
		return err
	}
	return &blame.Unavailable{
		Reason: "it uses group.protocol=consumer (KIP-848), which this broker lacks",
		Remedy: `run it on Kafka 4.0 or later, or give its Rule the line "Versions: kafka since 4.0"`,
	}
}
