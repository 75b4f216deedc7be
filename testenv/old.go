package testenv

import "verifydocs/testenv/blame"

// Unavailable goes once testkit has switched.
type Unavailable = blame.Unavailable
