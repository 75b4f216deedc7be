package steps

import (
	"context"

	"verifydocs/internal/history"
	"verifydocs/testenv"
)

// hold is a way in which a consumer can be held.
type hold struct {
	// held and free are what a step says when it is, and when it is not.
	held, free string
	// judge returns nil when it is, and otherwise what the consumer does instead.
	judge func(history.History, string) error
}

var (
	atBarrier   = hold{"waits", "does not wait", history.History.Waits}
	noPartition = hold{"holds no partition", "holds a partition", history.History.Idle}
)

// hold is the one that the step is about, and whether the step says that the consumer is held.
func (c *call) hold() (_ hold, held bool) {
	h := atBarrier
	if c.has("share") {
		h = noPartition
	}
	return h, c.arg("state") == h.held
}

func heldPhrase() *phrase {
	return &phrase{
		usage: `it|"NAME" waits | does not wait | holds no partition | holds a partition`, example: "it waits",
		meaning: "One that waits is held at a gap or an open transaction: records lie past its position, and it polls, " +
			"gets none of them, and has no error. One that does not wait has got past all its records, or failed at " +
			"them. One that holds no partition has joined its group, which has " +
			"settled and given it nothing.",
		pattern: `(?:it|` + theConsumer + `) (?P<state>waits|does not wait|(?P<share>holds (?:no|a) partition))`,
		about:   ofConsumer, run: judgeHeld, yields: true,
		spoil: func(c *call) []spoiled {
			h, held := c.hold()
			return []spoiled{{step: c.respell("state", map[bool]string{true: h.free, false: h.held}[held])}}
		},
		plan: func(p *plan, c *call) error {
			p.asksConsumers(c)
			if c.has("share") {
				return whileRunning(testenv.ConsumerSpec.VetShare)(p, c)
			}
			return whileRunning(nil)(p, c)
		},
	}
}

func judgeHeld(_ context.Context, w *World, c *call) error {
	a, expected := c.actor(), "it "+c.arg("state")
	if err := w.soundFor(a, expected); err != nil {
		return err
	}
	h, held := c.hold()
	if !held && !c.has("share") {
		return w.verdict(c, expected, w.history().DoesNotWait(a.who))
	}
	instead := h.judge(w.history(), a.who)
	m := mismatch{expected: expected, observed: "it " + h.held, account: a.label + " " + h.held}
	if instead != nil {
		m.observed, m.account = instead.Error(), a.label+" was not held: "+instead.Error()
	}
	return w.compare(held == (instead == nil), m)
}
