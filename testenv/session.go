package testenv

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/twmb/franz-go/pkg/kerr"
	"golang.org/x/sync/errgroup"

	"verifydocs/testenv/internal/broker"
	"verifydocs/testenv/internal/dekaf"
	"verifydocs/testenv/internal/driver"
	"verifydocs/testenv/internal/wait"
)

// Needs is what a scenario will use.
type Needs struct {
	Kafka, Dekaf bool
	// RealKafka keeps it off the embedded broker.
	RealKafka bool
	// Live says that it only reads a topic with data, so a live endpoint can stand in for the model.
	Live     bool
	Clients  []Client
	Examples []Example
}

// ClientNames are the names that results will give its clients.
func (n Needs) ClientNames() []string {
	var names []string
	for _, c := range n.Clients {
		names = append(names, c.Name)
	}
	for _, x := range n.Examples {
		names = append(names, x.clientNames()...)
	}
	return names
}

// JVM names a client JVM that it needs, or is empty.
func (n Needs) JVM() string {
	for _, c := range n.Clients {
		if c.JVM != "" {
			return c.JVM
		}
	}
	if slices.ContainsFunc(n.Examples, Example.UsesSpark) {
		return "PySpark"
	}
	return ""
}

// Serial is true when no two such scenarios can run at once.
func (n Needs) Serial() bool { return slices.ContainsFunc(n.Clients, Client.isStream) }

// Session is one scenario's share of an Env. Only one goroutine may use it.
type Session struct {
	env     *Env
	id, dir string
	// broker is nil in a live session, and model unless Dekaf topics are needed.
	broker, upstream *broker.Broker
	model            *model
	label            string
	drivers          map[string]driver.Driver
	versions         map[string]bool
	secrets          []string

	serial    int
	groups    []string
	consumers []*Consumer
	// cleanups run last first.
	cleanups []func(context.Context) error
}

// Open starts, in parallel, whatever the scenario needs that is not running yet.
// Its error is an *Unavailable.
func (e *Env) Open(ctx context.Context, needs Needs) (*Session, error) {
	s := &Session{env: e, id: "verify-docs-" + strings.ToLower(rand.Text()[:12]), drivers: map[string]driver.Driver{}, versions: map[string]bool{}}
	if needs.Serial() {
		select {
		case e.stream <- struct{}{}:
		case <-ctx.Done():
			return nil, unavailable(context.Cause(ctx))
		}
		s.later(func(context.Context) error { <-e.stream; return nil })
	}
	if err := s.open(ctx, needs); err != nil {
		_ = s.Close(ctx)
		return nil, unavailable(err)
	}
	return s, nil
}

func (s *Session) open(ctx context.Context, needs Needs) (err error) {
	var starting errgroup.Group
	for _, c := range needs.Clients {
		starting.Go(func() error { _, err := c.start(s.env, ctx); return err })
	}
	versions := make([][]string, len(needs.Examples))
	for i, x := range needs.Examples {
		starting.Go(func() (err error) { versions[i], err = s.env.prepare(ctx, x); return err })
	}
	if !needs.Live || !s.env.options.Live {
		starting.Go(func() error { return s.openBrokers(ctx, needs) })
	}
	if err := starting.Wait(); err != nil {
		return err
	}
	for _, c := range needs.Clients {
		// Asked for again, because a driver can be killed while a new broker starts.
		if s.drivers[c.Word], err = c.start(s.env, ctx); err != nil {
			return err
		}
		s.versions[c.Name+" "+s.drivers[c.Word].Version(c.Name)] = true
	}
	for _, version := range slices.Concat(versions...) {
		s.versions[version] = true
	}
	if s.dir, err = s.env.scratch("scenario"); err == nil {
		s.later(func(context.Context) error { return os.RemoveAll(s.dir) })
		s.later(s.removeGroups)
	}
	return err
}

func (s *Session) openBrokers(ctx context.Context, needs Needs) (err error) {
	if needs.Kafka || needs.RealKafka {
		if s.broker, err = s.env.kafka(ctx); err != nil {
			return err
		}
		if needs.RealKafka && s.broker.Name == broker.Embedded {
			return s.env.needRealKafka()
		}
		if at := s.broker.Endpoint; len(needs.Examples) > 0 && needs.Kafka && (at.TLS || at.Mechanism != "") {
			return &Unavailable{"examples get none of your credentials, so they cannot reach a broker with SASL or TLS", "verify-docs --kafka local"}
		}
		s.label = s.broker.Name + " " + s.broker.Version
		s.secrets = append(s.secrets, s.broker.Endpoint.Password)
	}
	if needs.Dekaf {
		if s.model, err = s.env.model(ctx); err != nil {
			return err
		}
		s.upstream, s.label = s.model.upstream, "dekaf-model "+dekaf.Version
		s.secrets = append(s.secrets, s.model.endpoint(false).Password)
	}
	return nil
}

func (s *Session) later(cleanup func(context.Context) error) {
	s.cleanups = append(s.cleanups, cleanup)
}

// name makes a name that nothing else has.
func (s *Session) name() string {
	s.serial++
	return fmt.Sprintf("%s-%d", s.id, s.serial)
}

// Group is the private name of the group that the scenario calls name.
func (s *Session) Group(name string) string {
	group := s.id + "-" + name
	if !slices.Contains(s.groups, group) {
		s.groups = append(s.groups, group)
	}
	return group
}

func (s *Session) brokers() []*broker.Broker {
	return slices.Compact(slices.DeleteFunc([]*broker.Broker{s.broker, s.upstream}, func(b *broker.Broker) bool { return b == nil }))
}

// Bind returns a context that also ends, with the cause, when the session's broker dies.
func (s *Session) Bind(ctx context.Context) (context.Context, func()) {
	ctx, cancel := context.WithCancel(ctx)
	unbinds := []func(){cancel}
	for _, b := range s.brokers() {
		var unbind func()
		ctx, unbind = b.Bind(ctx)
		unbinds = append(unbinds, unbind)
	}
	return ctx, func() {
		for _, unbind := range unbinds {
			unbind()
		}
	}
}

// Check returns an error when the broker or a driver is dead. Whatever was
// observed before a failed check says nothing about a client.
func (s *Session) Check(ctx context.Context) error {
	for _, b := range s.brokers() {
		if err := b.Check(ctx); err != nil {
			return err
		}
	}
	for _, c := range s.consumers {
		if err := c.check(ctx); err != nil {
			return err
		}
	}
	return nil
}

// Broker is the name and version of what served the scenario's topics.
func (s *Session) Broker() string { return s.label }

// Clients are the names and versions of its clients.
func (s *Session) Clients() []string {
	return append([]string{}, slices.Sorted(maps.Keys(s.versions))...)
}

// Redact hides the session's credentials in text.
func (s *Session) Redact(text string) string {
	for _, secret := range s.secrets {
		if secret != "" {
			text = strings.ReplaceAll(text, secret, "[hidden]")
		}
	}
	return text
}

// Close stops the session's consumers and examples, and removes its topics and groups.
func (s *Session) Close(ctx context.Context) error {
	var errs []error
	for _, cleanup := range slices.Backward(s.cleanups) {
		errs = append(errs, cleanup(ctx))
	}
	return errors.Join(errs...)
}

// removeGroups matters on an external broker. Ours are thrown away whole.
func (s *Session) removeGroups(ctx context.Context) error {
	if s.broker == nil || s.broker.Name != broker.External || len(s.groups) == 0 {
		return nil
	}
	// A member that has just left can still be listed, so the group is not empty at once.
	return wait.Poll(ctx, func() error {
		replies, err := s.broker.Admin().DeleteGroups(ctx, s.groups...)
		for _, reply := range replies {
			if reply.Err != nil && !errors.Is(reply.Err, kerr.GroupIDNotFound) {
				err = fmt.Errorf("remove the group %s: %w", reply.Group, reply.Err)
			}
		}
		return err
	})
}
