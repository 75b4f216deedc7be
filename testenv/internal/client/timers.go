package client

import (
	"cmp"
	"strings"
	"time"
)

// holdingLinger is the shortest linger that a scenario can count on to outlast its steps.
const holdingLinger = 5 * time.Second

// Lingers reports whether the scenario gives a producer a linger that holds its records back.
// A shorter one is waited out.
func (u Use) Lingers() bool {
	return duration(cmp.Or(u.setting("linger.ms"), u.setting("queue.buffering.max.ms"))) >= holdingLinger
}

// givesUp reports whether the scenario gives a query a time-out for its planned records that a step can wait out.
func (u Use) givesUp() bool {
	for name, value := range u.Settings {
		if strings.EqualFold(name, "kafkaConsumer.pollTimeoutMs") {
			return duration(value) > 0 && duration(value) < time.Minute
		}
	}
	return false
}

// AutoCommitEvery is the interval that the scenario sets, or else the longest that any client has by default.
func (u Use) AutoCommitEvery() time.Duration {
	return cmp.Or(duration(u.setting("auto.commit.interval.ms")), 5*time.Second)
}

// duration reads a setting that has a unit, or is in milliseconds. It is 0 for any other text.
func duration(text string) time.Duration {
	withUnit, _ := time.ParseDuration(text)
	milliseconds, _ := time.ParseDuration(text + "ms")
	return cmp.Or(withUnit, milliseconds)
}
