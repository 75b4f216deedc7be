package topic

import (
	"maps"

	"verifydocs/internal/results"
)

// Presets are the settings that we gave a Kafka topic, less those that the scenario replaced.
func (t *Topic) Presets() results.Presets {
	ours := t.compactionSettings()
	maps.DeleteFunc(ours, func(name, _ string) bool { _, replaced := t.settings[name]; return replaced })
	return results.Presets{Software: t.Scene.Kafka.Name, Role: results.AsTopic, Settings: ours}
}
