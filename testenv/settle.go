package testenv

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"verifydocs/internal/history"
	"verifydocs/testenv/internal/driver"
	"verifydocs/testenv/internal/wait"
)

// remeasure is how soon a wait asks again what the topics hold, which a producer, a program or the broker may change.
const remeasure = 100 * time.Millisecond

// Settle waits until the goal, such as [history.History.AtRest], returns nil. The history may lag behind the broker and
// the clients, so the goal must still hold after the topics are measured and the drivers have reported all that they
// have seen. A fault of a driver also ends the wait. At the deadline, the error wraps the goal's last error.
func (s *Session) Settle(ctx context.Context, goal func(history.History) error) error {
	var unmet error
	reached := func(h history.History) bool {
		unmet = nil
		if _, fault := h.Fault(); fault == nil {
			unmet = goal(h)
		}
		return unmet == nil
	}
	for began := time.Now(); ; {
		before := reached(s.History())
		if err := s.measureTopics(ctx, s.awaited(unmet)); err != nil && (before || ctx.Err() == nil) {
			return err
		}
		if before && reached(s.History()) {
			if err := s.pingDrivers(ctx); err != nil || reached(s.History()) {
				return err
			}
		}
		brief, cancel := context.WithTimeout(ctx, wait.Pause(began, remeasure))
		_, _ = s.Await(brief, reached)
		cancel()
		switch awaited := s.awaited(unmet); {
		case ctx.Err() == nil:
		case unmet == nil:
			return context.Cause(ctx)
		case awaited == nil:
			return fmt.Errorf("%w: %w", context.Cause(ctx), unmet)
		default:
			return fmt.Errorf("%w: %w%s", context.Cause(ctx), unmet, awaited.driver.Tail())
		}
	}
}

// rest returns once all the session's consumers and producers are at rest.
func (s *Session) rest(ctx context.Context) error {
	var who []string
	for _, in := range s.instances {
		who = append(who, in.who)
	}
	return s.Settle(ctx, func(h history.History) error { return h.AtRest(who...) })
}

// awaited is the consumer or producer that a goal's error names as not at rest, or nil.
func (s *Session) awaited(unmet error) *instance {
	if busy, is := errors.AsType[*history.NotAtRest](unmet); is {
		for _, in := range slices.Backward(s.instances) {
			if in.who == busy.Who {
				return in
			}
		}
	}
	return nil
}

// measureTopics measures the topics of the instances that run, and that of one whose records are still awaited.
func (s *Session) measureTopics(ctx context.Context, awaited *instance) error {
	measured := map[*Topic]bool{}
	for _, in := range s.instances {
		if measured[in.topic] || in.ended.Load() && in != awaited {
			continue
		}
		measured[in.topic] = true
		if err := in.topic.Measure(ctx); err != nil {
			return err
		}
	}
	return nil
}

// pingDrivers returns once all that the drivers had seen at the call is in the history.
func (s *Session) pingDrivers(ctx context.Context) error {
	for _, in := range s.instances {
		if err := in.call(ctx, driver.Request{Op: driver.Ping}); err != nil {
			return err
		}
	}
	return nil
}
