package scene

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"verifydocs/internal/history"
)

// Client is one life of a consumer or a producer.
type Client struct {
	Who   string
	Topic interface{ Measure(context.Context) error }
	// Ended reports whether the life is over.
	Ended func() bool
	// Ping returns once all that its driver had seen is in the history.
	Ping func(context.Context) error
	// Tail is the end of its driver's log, ready to append to a message.
	Tail func() string
}

// Join adds a client, whose topic and driver the scene then keeps track of.
func (s *Scene) Join(c Client) { s.clients = append(s.clients, c) }

// remeasure is how often a wait asks again what the topics hold, which a producer, a program or the broker may change.
const remeasure = 100 * time.Millisecond

// Rest returns once all the scene's consumers and producers are at rest.
func (s *Scene) Rest(ctx context.Context) error {
	var who []string
	for _, c := range s.clients {
		who = append(who, c.Who)
	}
	return s.Settle(ctx, func(h history.History) error { return h.AtRest(who...) })
}

// Settle returns once the goal gives nil for a history that is whole. So it must hold both before and after the topics
// are measured and the drivers have reported all that they have seen. A fault of a driver also ends the wait.
func (s *Scene) Settle(ctx context.Context, goal func(history.History) error) error {
	var lacking error
	reached := func(h history.History) bool {
		lacking = nil
		if _, fault := h.Fault(); fault == nil {
			lacking = goal(h)
		}
		return lacking == nil
	}
	for {
		before := reached(s.History())
		if err := s.measure(ctx, lacking); err != nil && (before || ctx.Err() == nil) {
			return err
		}
		if before && reached(s.History()) {
			if err := s.sync(ctx); err != nil || reached(s.History()) {
				return err
			}
		}
		brief, cancel := context.WithTimeout(ctx, remeasure)
		_, _ = s.Await(brief, reached)
		cancel()
		if ctx.Err() != nil && lacking == nil {
			return context.Cause(ctx)
		} else if ctx.Err() != nil {
			return fmt.Errorf("%w: %w%s", context.Cause(ctx), lacking, s.tail(lacking))
		}
	}
}

// restless is the client that keeps the scene from resting, if the error names one.
func restless(lacking error) string {
	if unrest, is := errors.AsType[*history.Unrest](lacking); is {
		return unrest.Who
	}
	return ""
}

// measure brings up to date the topics of the clients that run, and that of one whose records are still awaited.
func (s *Scene) measure(ctx context.Context, lacking error) error {
	measured := map[any]bool{}
	for _, c := range s.clients {
		if measured[c.Topic] || c.Ended() && c.Who != restless(lacking) {
			continue
		}
		measured[c.Topic] = true
		if err := c.Topic.Measure(ctx); err != nil {
			return err
		}
	}
	return nil
}

// sync returns once all that the drivers had seen at the call is in the history.
func (s *Scene) sync(ctx context.Context) error {
	for _, c := range s.clients {
		if err := c.Ping(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (s *Scene) tail(lacking error) string {
	for _, c := range slices.Backward(s.clients) {
		if c.Who == restless(lacking) {
			return c.Tail()
		}
	}
	return ""
}
