package topic

import (
	"maps"

	"verifydocs/internal/model"
)

// Presets are the settings that we gave a Kafka topic, less those that the scenario replaced.
func (t *Topic) Presets() model.Presets {
	ours := t.compactionSettings()
	maps.DeleteFunc(ours, func(name, _ string) bool { _, replaced := t.settings[name]; return replaced })
	return model.Presets{Software: t.Scene.Kafka.Name, Role: model.AsTopic, Settings: ours}
}
