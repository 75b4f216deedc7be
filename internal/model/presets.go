package model

import (
	"maps"
	"slices"
)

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
