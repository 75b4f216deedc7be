package steps

import (
	"context"

	"verifydocs/internal/history"
)

// heldPhrase completes an assertion that a consumer is held in some way, or that it is not.
// is returns nil when it is, and otherwise what the consumer does instead.
func heldPhrase(p phrase, held, free string, is func(history.History, string) error) *phrase {
	p.pattern, p.about = `(?:it|`+theConsumer+`) (?P<state>`+held+`|`+free+`)`, ofConsumer
	opposite, planMore := map[string]string{held: free, free: held}, p.plan
	p.spoil = func(c *call) []spoiled { return []spoiled{{step: c.respell("state", opposite[c.arg("state")])}} }
	p.plan = func(p *plan, c *call) error {
		p.asksConsumers(c)
		if err := whileRunning(nil)(p, c); err != nil || planMore == nil {
			return err
		}
		return planMore(p, c)
	}
	p.run = func(_ context.Context, w *World, c *call) error {
		a, expected := c.actor(), "it "+c.arg("state")
		if err := w.soundFor(a, expected); err != nil {
			return err
		}
		instead := is(w.history(), a.who)
		m := mismatch{expected: expected, observed: "it " + held, account: a.label + " " + held}
		if instead != nil {
			m.observed, m.account = instead.Error(), a.label+" was not held: "+instead.Error()
		}
		return w.compare((instead == nil) == (c.arg("state") == held), m)
	}
	return &p
}
