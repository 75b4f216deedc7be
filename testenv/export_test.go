package testenv

import (
	"github.com/twmb/franz-go/pkg/kadm"

	"verifydocs/testenv/internal/driver"
)

// WrapDrivers puts something between each consumer or producer and its driver, in all sessions from now on.
// wrap is called on each session's own goroutine.
func (e *Env) WrapDrivers(wrap func(driver.Driver) driver.Driver) { e.wrapDriver = wrap }

// Admin asks the session's Kafka broker.
func (s *Session) Admin() *kadm.Client { return s.kafka.Admin() }
