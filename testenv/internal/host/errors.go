package host

import "verifydocs/testenv/blame"

// These go once their callers use package blame.
type (
	Unavailable = blame.Unavailable
	Misuse      = blame.Misuse
)

var (
	Cannot        = blame.Cannot
	Misused       = blame.Misused
	AsUnavailable = blame.AsUnavailable
	ErrTimeout    = blame.ErrTimeout
)
