package steps

import (
	"context"
	"fmt"
	"time"

	"github.com/cucumber/godog"

	"verifydocs/internal/history"
	"verifydocs/internal/model"
	"verifydocs/testenv"
)

// World is one running scenario. Its plan says whom each step means, and its session's history what has happened.
type World struct {
	session *testenv.Session
	plan    *plan
	timeout time.Duration
	next    int // index of the step that runs next
	// observed is what the current step saw, for the report.
	observed string
	pictures pictures

	skipped *testenv.Unavailable
	fault   *model.Problem
}

// NewWorld prepares a scenario. What happens is written into it. Each step gets timeout to finish.
func NewWorld(session *testenv.Session, scenario *model.Scenario, timeout time.Duration) *World {
	return &World{session: session, plan: newPlan(scenario), timeout: timeout}
}

// Register gives godog the vocabulary.
func (w *World) Register(sc *godog.ScenarioContext) {
	for _, p := range phrases() {
		sc.Step(p.regexp, func(ctx context.Context) error {
			w.next++
			return w.step(ctx, w.plan.calls[w.next-1])
		})
	}
}

// Skipped is why the scenario could not go on, if the machine or a driver is to blame.
func (w *World) Skipped() *testenv.Unavailable { return w.skipped }

// Fault is why the scenario could not go on, if its feature is to blame.
func (w *World) Fault() *model.Problem { return w.fault }

func (w *World) history() history.History { return w.session.History() }

// group is the run's own name for a group of the scenario. No group stays none.
func (w *World) group(name string) string {
	if name == "" {
		return ""
	}
	return w.session.Group(name)
}

func (w *World) isLast(c *call) bool { return c.index == len(w.plan.calls)-1 }

// begin notes that the step has started a life of its actor, to which any error of that life belongs.
func (c *call) begin(who string) { c.actor().who, c.actor().action = who, c }

func (w *World) within(ctx context.Context, timeout time.Duration, f func(context.Context) error) error {
	ctx, unbind := w.session.Bind(ctx)
	defer unbind()
	ctx, cancel := context.WithTimeoutCause(ctx, timeout, fmt.Errorf("%w after %s", testenv.ErrTimeout, timeout))
	defer cancel()
	return f(ctx)
}

func (w *World) step(ctx context.Context, c *call) error {
	w.observed = ""
	err := w.within(ctx, w.timeout, func(ctx context.Context) error { return w.awaitRest(ctx, c) })
	if err == nil {
		err = w.within(ctx, w.timeout, func(ctx context.Context) error { return c.phrase.run(ctx, w, c) })
	}
	w.recordUpset(c)
	err = w.explainTimeout(c, err)
	if err == nil && w.isLast(c) {
		w.watchPrograms(ctx)
	}
	// Silence or an error from a dead broker or driver proves nothing.
	if c.asserts() || err != nil {
		if dead := w.within(ctx, min(w.timeout, 30*time.Second), w.session.Check); dead != nil {
			err = dead
		}
	}
	err = w.rootCause(c, err)
	if ctx.Err() != nil {
		err = &testenv.Unavailable{Reason: "the run was interrupted"}
	}
	w.plan.scenario.Steps[c.index].Observed = w.session.Redact(w.observed)
	w.draw(ctx, c, err != nil || w.isLast(c))
	if err == nil {
		w.plan.scenario.Steps[c.index].Status = model.Passed
	} else {
		w.blame(c, err)
	}
	return err
}
