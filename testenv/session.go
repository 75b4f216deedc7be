package testenv

import (
	"context"
	"errors"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"verifydocs/internal/blame"
	"verifydocs/internal/history"
	"verifydocs/internal/model"
	"verifydocs/internal/secret"
	"verifydocs/testenv/internal/broker"
	"verifydocs/testenv/internal/driver"
)

// Session is one scenario's share of an Env: its private topics, groups and consumers, and the history of what they
// did. Only its Log is safe for concurrent use.
type Session struct {
	history.Log
	env   *Env
	needs Needs
	// dir is a temporary directory that Close removes.
	dir string

	// kafka and dekaf are nil unless the scenario needs them, and registry is nil until there is a Kafka topic.
	kafka    *broker.Broker
	dekaf    *dekafModel
	registry *registryModel
	// cluster is nil unless the scenario has it, and kafka is then its steady broker. disturbed says that a step has
	// acted on it. replicated has each of its topics with replicas, by name and by id.
	cluster    *broker.Cluster
	disturbed  bool
	replicated sync.Map
	// brokers are those on which the session depends: kafka, and the one that keeps dekaf's groups.
	brokers []*broker.Broker
	// drivers are shared with other sessions. The key is the client's Word.
	drivers map[string]driver.Driver

	// id is the prefix of each private name, and lastNumber is the number in the last name that newName made.
	id         string
	lastNumber int
	groups     []string
	// secrets are the credentials of its servers, and rootPaths is the pattern of WithoutRoot, once that is called.
	secrets   []string
	rootPaths *regexp.Regexp
	// instances are all the consumers and producers that have started.
	instances []*instance
	// hasPrograms is set once there is an example or script, which may write to a topic at any time.
	hasPrograms bool

	// server, clients and presets are for the results.
	server  model.Software
	clients []model.Software
	presets []model.Presets

	// stops and removals are the clean-up tasks. Close runs the stops, which end clients and programs, and then the
	// removals, which delete topics. Each list runs newest first.
	stops, removals []func(context.Context) error
}

func (s *Session) live() bool { return s.needs.Live && s.env.options.Live }

// onExternalBroker reports whether what the session leaves behind would outlast the run.
func (s *Session) onExternalBroker() bool {
	return s.kafka != nil && s.kafka.Name == model.ExternalBroker
}

// newName numbers a prefix, as in "consumer 2".
func (s *Session) newName(prefix string) string {
	s.lastNumber++
	return prefix + strconv.Itoa(s.lastNumber)
}

// privateName makes a name that nothing else has, on any broker.
func (s *Session) privateName() string { return s.newName(s.id + "-") }

// Group is the private name of the group that the scenario calls name.
func (s *Session) Group(name string) string {
	group := s.id + "-" + name
	if !slices.Contains(s.groups, group) {
		s.groups = append(s.groups, group)
	}
	return group
}

// Bootstrap is the address of the session's Kafka broker, if it has one.
func (s *Session) Bootstrap() string {
	if s.kafka == nil {
		return ""
	}
	return s.kafka.Endpoint.Bootstrap
}

// KafkaDefault is the value that the broker's release gives one of its settings. The session must have Needs.Kafka.
func (s *Session) KafkaDefault(ctx context.Context, name string) (string, error) {
	return s.kafka.Default(ctx, name)
}

// ExpireCommits returns once the broker has expired the commits of a group that has no members.
// The session must have Needs.Kafka.
func (s *Session) ExpireCommits(ctx context.Context, group string) error {
	return s.kafka.ExpireCommits(ctx, group)
}

// Bind returns a context that also ends, with the cause, when the session's broker dies.
func (s *Session) Bind(ctx context.Context) (context.Context, func()) {
	ctx, cancel := context.WithCancel(ctx)
	for _, b := range s.brokers {
		var unbind func()
		ctx, unbind = b.Bind(ctx)
		context.AfterFunc(ctx, unbind)
	}
	return ctx, cancel
}

// Check returns a *blame.Unavailable when a broker or a driver is dead. Whatever was
// observed before a failed check says nothing about a client.
func (s *Session) Check(ctx context.Context) error {
	for _, b := range s.brokers {
		if err := b.Check(ctx); err != nil {
			return blame.AsUnavailable(err)
		}
	}
	err := s.pingDrivers(ctx)
	if _, fault := s.History().Fault(); fault != nil && fault.Kind != history.Refused {
		return &blame.Unavailable{Reason: fault.Text}
	}
	return err
}

// Redact makes what the scenario has observed fit to be shown. It hides the session's credentials and the values of
// PassEnv, and writes {root} for the repository's directory if an example was led there.
func (s *Session) Redact(text string) string {
	if slices.ContainsFunc(s.needs.Examples, func(x Example) bool { return x.UsesRoot }) {
		text = s.WithoutRoot(text)
	}
	return s.needs.Redact(secret.HideThese(text, s.secrets...))
}

// Describe writes into a scenario's result which broker and clients it ran on, and the settings that we chose for them.
func (s *Session) Describe(result *model.Scenario) {
	byText := func(a, b model.Software) int { return strings.Compare(a.String(), b.String()) }
	clients := slices.Compact(slices.SortedFunc(slices.Values(s.clients), byText))
	if s.registry != nil && s.registry.asked.Load() {
		version := driver.ModuleVersion("github.com/twmb/franz-go/pkg/sr")
		clients = append(clients, model.Software{Name: model.RegistryModel, Version: version})
	}
	result.Broker, result.Clients = s.server, clients
	for _, x := range s.needs.Examples {
		s.notePresets(x.Presets()...)
	}
	for _, b := range s.brokers {
		s.notePresets(b.Presets())
	}
	result.Presets = s.presets
}

// notePresets adds presets to the results, in the order of their first use. It skips empty and repeated ones.
func (s *Session) notePresets(presets ...model.Presets) {
	for _, p := range presets {
		same := func(other model.Presets) bool { return reflect.DeepEqual(p, other) }
		if len(p.Settings) > 0 && !slices.ContainsFunc(s.presets, same) {
			s.presets = append(s.presets, p)
		}
	}
}

// onClose adds a stop that neither waits nor fails.
func (s *Session) onClose(stop func()) {
	s.stops = append(s.stops, func(context.Context) error { stop(); return nil })
}

// closeGrace is how long the stops may take after a Ctrl-C. The removals then get as long again.
const closeGrace = 5 * time.Second

// Close stops the session's consumers and examples, and removes its topics and groups. Each task gets the whole of the
// limit, so that one which hangs takes no time from the others. If ctx ends, Close still tries them all, within
// closeGrace.
func (s *Session) Close(ctx context.Context, limit time.Duration) error {
	stops, removals, groups := s.stops, s.removals, s.groups
	s.stops, s.removals, s.groups = nil, nil, nil
	if s.onExternalBroker() && len(groups) > 0 {
		removals = slices.Insert(removals, 0, func(ctx context.Context) error { return s.kafka.RemoveGroups(ctx, groups) })
	}
	if s.disturbed {
		s.disturbed, stops = false, append(stops, s.mendCluster)
	}
	return errors.Join(runBackward(ctx, stops, limit), runBackward(ctx, removals, limit))
}

func runBackward(ctx context.Context, tasks []func(context.Context) error, limit time.Duration) error {
	all, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(closeGrace, cancel) })()
	var errs []error
	for _, task := range slices.Backward(tasks) {
		one, cancel := context.WithTimeoutCause(all, limit, blame.ErrTimeout)
		errs = append(errs, task(one))
		cancel()
	}
	return errors.Join(errs...)
}
