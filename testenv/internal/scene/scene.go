// Package scene is what the topics, consumers and programs of one scenario share:
// its servers and drivers, its private names, its history, and what to tidy at its end.
package scene

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"verifydocs/internal/history"
	"verifydocs/testenv/internal/broker"
	"verifydocs/testenv/internal/driver"
	"verifydocs/testenv/internal/host"
	"verifydocs/testenv/internal/registry"
	"verifydocs/testenv/internal/servers"
)

// Scene belongs to one goroutine. Only its Log may be used by others.
type Scene struct {
	*history.Log
	Software
	Host *host.Host
	// Dir is scratch space, which goes with the scene.
	Dir string
	// Kafka and Model are nil unless the scenario needs them.
	Kafka *broker.Broker
	Model *servers.Model
	// Registry is nil until there is a Kafka topic.
	Registry *registry.Model
	// Drivers are by the client's word.
	Drivers map[string]driver.Driver
	// WrapDriver, if set, stands between each consumer or producer and its driver. Tests delay events with it.
	WrapDriver func(driver.Driver) driver.Driver
	// Programs is set once an example or script has started, which may write to a topic at any time.
	Programs bool
	// Serial is the last consumer started of a client that runs one at a time.
	Serial string

	id      string
	serial  int
	groups  []string
	secrets []string
	// clients are the lives of its consumers and producers.
	clients []Client
	// stops and removals are for Close.
	stops, removals []func(context.Context) error
}

// New returns a scene that has nothing in it yet.
func New(h *host.Host) *Scene {
	s := &Scene{Log: new(history.Log), Host: h, Drivers: map[string]driver.Driver{}, id: broker.PrivateName()}
	s.Remove(s.removeGroups)
	return s
}

// Name makes a name that nothing else has, on any broker.
func (s *Scene) Name() string { return s.id + "-" + s.Who("") }

// Who makes a name for the history, such as "consumer 2".
func (s *Scene) Who(kind string) string {
	s.serial++
	return strings.TrimSpace(fmt.Sprint(kind, " ", s.serial))
}

// Group is the private name of the group that the scenario calls name.
func (s *Scene) Group(name string) string {
	group := s.id + "-" + name
	if !slices.Contains(s.groups, group) {
		s.groups = append(s.groups, group)
	}
	return group
}

func (s *Scene) brokers() (all []*broker.Broker) {
	if s.Kafka != nil {
		all = append(all, s.Kafka)
	}
	if s.Model != nil {
		all = append(all, s.Model.Upstream)
	}
	return slices.Compact(all)
}

// Bind returns a context that also ends, with the cause, when the scene's broker dies.
func (s *Scene) Bind(ctx context.Context) (context.Context, func()) {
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

// Check returns an error when a broker or a driver is dead. Whatever was
// observed before a failed check says nothing about a client.
func (s *Scene) Check(ctx context.Context) error {
	for _, b := range s.brokers() {
		if err := b.Check(ctx); err != nil {
			return err
		}
	}
	err := s.sync(ctx)
	if _, fault := s.History().Fault(); fault != nil && fault.Kind != history.Refused {
		return errors.New(fault.Text)
	}
	return err
}

// Hide adds secrets to those that Redact hides.
func (s *Scene) Hide(secrets ...string) { s.secrets = append(s.secrets, secrets...) }

// Redact hides the scene's credentials in text.
func (s *Scene) Redact(text string) string {
	for _, secret := range s.secrets {
		if secret != "" {
			text = strings.ReplaceAll(text, secret, "[hidden]")
		}
	}
	return text
}

// OnExternalBroker reports whether what the scene leaves behind would outlast the run.
func (s *Scene) OnExternalBroker() bool { return s.Kafka != nil && s.Kafka.Name == broker.External }
