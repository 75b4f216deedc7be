package testenv

import (
	"context"

	"github.com/twmb/franz-go/pkg/kadm"

	"verifydocs/testenv/internal/driver"
)

// WrapDrivers puts something between each consumer or producer and its driver, in all sessions from now on.
// wrap gets the context of the step that starts it.
func (e *Env) WrapDrivers(wrap func(context.Context, driver.Driver) driver.Driver) {
	e.wrapDriver = wrap
}

// Admin asks the session's Kafka broker.
func (s *Session) Admin() *kadm.Client { return s.kafka.Admin() }
