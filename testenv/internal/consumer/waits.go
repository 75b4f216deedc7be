package consumer

import (
	"context"
	"fmt"
	"time"

	"verifydocs/internal/history"
)

// judge returns nil once a goal is reached, and otherwise what the consumer still lacks.
type judge func(h history.History, who string) error

// remeasure is how often a wait asks again what the topic holds, while a program may be writing to it.
const remeasure = 200 * time.Millisecond

// reached is the judge's word, unless an error has ended the matter.
func (c *Consumer) reached(h history.History, goal judge) error {
	if _, fault := h.Fault(); fault != nil || h.Unexpected(c.Who) != nil {
		return nil
	}
	return goal(h, c.Who)
}

// until returns once the goal is reached, on the topic as last measured.
func (c *Consumer) until(ctx context.Context, what string, goal judge) error {
	h, err := c.scene.Await(ctx, func(h history.History) bool { return c.reached(h, goal) == nil })
	if err != nil {
		why := fmt.Sprint(c.reached(h, goal))
		return fmt.Errorf("waiting for %s, since %s: %w%s", what, why, err, c.link.driver.Tail())
	}
	return nil
}

// await returns once the goal holds of a history that is whole: the topic has been measured,
// and every driver has reported what it had seen.
func (c *Consumer) await(ctx context.Context, what string, goal judge) error {
	for stale := true; ; stale = c.scene.Programs {
		if stale {
			if err := c.topic.Measure(ctx); err != nil {
				return err
			}
		}
		if c.reached(c.scene.History(), goal) == nil {
			if err := c.scene.Sync(ctx); err != nil || c.reached(c.scene.History(), goal) == nil {
				return err
			}
		}
		if err := c.awhile(ctx, what, goal); err != nil {
			return err
		}
	}
}

// awhile is until, cut short when it is time to measure again.
func (c *Consumer) awhile(ctx context.Context, what string, goal judge) error {
	deadline, bounded := ctx.Deadline()
	if !c.scene.Programs || bounded && time.Until(deadline) < 5*remeasure {
		return c.until(ctx, what, goal)
	}
	brief, cancel := context.WithTimeout(ctx, remeasure)
	defer cancel()
	if err := c.until(brief, what, goal); ctx.Err() != nil {
		return err
	}
	return nil
}

// AwaitEnd returns once the consumer has caught up, or the client has failed.
func (c *Consumer) AwaitEnd(ctx context.Context) error {
	return c.await(ctx, "it to catch up", history.History.CaughtUp)
}

// AwaitFailure returns once the client has failed, or has shown that it will not.
func (c *Consumer) AwaitFailure(ctx context.Context) error {
	return c.await(ctx, "an error", history.History.PastFailing)
}

// AwaitFall returns once the position in partition 0 has moved backward, or the consumer has stopped or failed.
func (c *Consumer) AwaitFall(ctx context.Context) error {
	return c.until(ctx, "the position to move backward", func(h history.History, who string) error {
		if _, fell := h.Fall(who); fell || !h.Running(who) {
			return nil
		}
		return fmt.Errorf("it stays at %d", h.Position(who, 0))
	})
}
