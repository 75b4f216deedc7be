package testenv

import "slices"

// Clients are the names and versions of its clients, and of the model of a registry if that was asked anything.
func (s *Session) Clients() []string {
	clients := append([]string{}, slices.Compact(slices.Sorted(slices.Values(s.scene.Versions)))...)
	return append(clients, s.scene.Registry.Used()...)
}
