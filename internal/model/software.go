package model

import (
	"maps"
	"slices"
	"strings"
)

// Software is a broker or a client, at the version that it gave while it ran.
// Results store it as one text, such as "kcat 1.7.1 (librdkafka 2.16.0)".
type Software struct {
	Name, Version string
	// Note is a library that it runs on, or a setting that changes how it behaves.
	Note string
}

// The names of brokers.
const (
	ApacheKafka    = "apache-kafka"
	ExternalBroker = "external"
	EmbeddedBroker = "embedded"
	DekafLive      = "dekaf-live"
	DekafModel     = "dekaf-model"
	// NoBroker is recorded for a scenario that uses no broker. Its claim can be verified, since no model took part.
	NoBroker = "none"
)

// RegistryModel names our stand-in for a schema registry. A scenario that used it lists it among its clients.
const RegistryModel = "registry-model"

// IsRealBroker reports whether the broker is known to be real. An unknown or missing name counts as a model.
func (s Software) IsRealBroker() bool {
	return slices.Contains([]string{ApacheKafka, ExternalBroker, DekafLive, NoBroker}, s.Name)
}

// Models names the models that the claim's scenarios ran on or asked, each once.
func (c *Claim) Models() (names []string) {
	for _, s := range c.Counted() {
		if s.Ran() && !s.Broker.IsRealBroker() {
			names = append(names, s.Broker.Name)
		}
		if s.Ran() && slices.ContainsFunc(s.Clients, func(client Software) bool { return client.Name == RegistryModel }) {
			names = append(names, RegistryModel)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (s Software) String() string {
	switch {
	case s.Note != "":
		return s.Name + " " + s.Version + " (" + s.Note + ")"
	case s.Version != "":
		return s.Name + " " + s.Version
	}
	return s.Name
}

// MarshalText gives the stored form.
func (s Software) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads the stored form.
func (s *Software) UnmarshalText(text []byte) error {
	*s = Software{}
	s.Name, s.Version, _ = strings.Cut(string(text), " ")
	version, note, _ := strings.Cut(s.Version, " (")
	if note, closed := strings.CutSuffix(note, ")"); closed && note != "" {
		s.Version, s.Note = version, note
	}
	return nil
}

// Presets are the settings that we gave one piece of software in a scenario, in that software's own words.
// They hold no address and no credential.
type Presets struct {
	// Software is a name from the scenario's clients or broker.
	Software string `json:"software"`
	Role     string `json:"role"`
	// Settings have an empty value for a flag or an option that takes none.
	Settings map[string]string `json:"settings"`
}

// The roles in which software gets presets.
const (
	AsConsumer = "consumer"
	AsProducer = "producer"
	AsDecoder  = "decoder"
	AsExample  = "example"
	AsBroker   = "broker"
	AsTopic    = "topic"
)

// Pairs gives the settings in order, each as NAME=VALUE, or as NAME where it has no value.
func (p Presets) Pairs() (pairs []string) {
	for _, name := range slices.Sorted(maps.Keys(p.Settings)) {
		if value := p.Settings[name]; value != "" {
			name += "=" + value
		}
		pairs = append(pairs, name)
	}
	return pairs
}
