package client

import (
	"cmp"
	"time"
)

// holdingLinger is the shortest linger that a scenario can count on to outlast its steps.
const holdingLinger = 5 * time.Second

// Lingers reports whether the scenario gives a producer a linger that holds its records back.
// A shorter one is waited out.
func (u Use) Lingers() bool {
	text := cmp.Or(u.setting("linger.ms"), u.setting("queue.buffering.max.ms"))
	withUnit, _ := time.ParseDuration(text)
	milliseconds, _ := time.ParseDuration(text + "ms")
	return cmp.Or(withUnit, milliseconds) >= holdingLinger
}
