package scene

import (
	"reflect"
	"slices"

	"verifydocs/internal/model"
)

// Software is what results say about the software that a scenario ran.
type Software struct {
	// Versions name the clients, in any order and with repeats.
	Versions []string
	// Presets are what we set on its clients and topics, in the order of their first use.
	Presets []model.Presets
}

// NotePresets adds to Presets, unless they have these already or there is no setting in them.
func (s *Software) NotePresets(p model.Presets) {
	same := func(other model.Presets) bool { return reflect.DeepEqual(p, other) }
	if len(p.Settings) > 0 && !slices.ContainsFunc(s.Presets, same) {
		s.Presets = append(s.Presets, p)
	}
}
