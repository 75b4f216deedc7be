package history

// These go once steps has switched.
type (
	Upset  = TopicChanged
	Unrest = NotAtRest
)
