package testenv

import (
	"slices"

	"verifydocs/internal/model"
	"verifydocs/testenv/internal/scene"
)

// Clients are the names and versions of its clients, and of the model of a registry if that was asked anything.
func (s *Session) Clients() []string {
	clients := append([]string{}, slices.Compact(slices.Sorted(slices.Values(s.scene.Versions)))...)
	return append(clients, s.scene.Registry.Used()...)
}

// Presets are the settings that we chose for its clients, topics, examples and broker. needs are those that it
// was opened with.
func (s *Session) Presets(needs Needs) []model.Presets {
	all := scene.Software{Presets: slices.Clone(s.scene.Presets)}
	for _, x := range needs.Examples {
		for _, p := range x.Presets() {
			all.NotePresets(p)
		}
	}
	if s.scene.Kafka != nil {
		all.NotePresets(s.scene.Kafka.Presets())
	}
	if s.scene.Model != nil { // it leaves its groups to that broker
		all.NotePresets(s.scene.Model.Upstream.Presets())
	}
	return all.Presets
}
