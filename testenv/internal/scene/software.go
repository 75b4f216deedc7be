package scene

// Software is what results say about the clients that a scenario ran.
type Software struct {
	// Versions name the clients, in any order and with repeats.
	Versions []string
}
