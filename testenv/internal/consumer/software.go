package consumer

import (
	"verifydocs/testenv/internal/client"
	"verifydocs/testenv/internal/driver"
	"verifydocs/testenv/internal/topic"
)

// noteSoftware keeps, for the results, which client a consumer or producer runs, and what we set on it.
func noteSoftware(t *topic.Topic, use client.Use, d driver.Driver) {
	t.Scene.Versions = append(t.Scene.Versions, use.Label(d.Version(use.Client.Name)))
	t.Scene.NotePresets(use.Presets())
}
