package steps

import (
	"context"
	"fmt"
	"time"

	"verifydocs/internal/blame"
	"verifydocs/internal/history"
	"verifydocs/internal/model"
	"verifydocs/testenv"
)

// world is one pass over a scenario's steps: the dry run, which has no session, or the real run.
type world struct {
	// Plan is what this pass has found. Only the dry run's is used.
	Plan
	session *testenv.Session
	timeout time.Duration
	calls   []*call

	// These are what the steps have made so far. A step that names nothing means the last of its kind.
	topics       []*topic
	participants []*participant // in the order of their last start
	groups       map[string]*group
	lastGroup    string
	avroRecords  []*avroRecord
	lastReading  *reading
	setup        setup
	// settingsBlocks wait for a consumer to take them.
	settingsBlocks []*settingsBlock
	pictures       pictures

	// skipped is why the scenario could not go on if the machine or a driver is to blame, and fault if its feature is.
	skipped *blame.Unavailable
	fault   *model.Problem
}

// newWorld prepares the run of a planned scenario, into which it writes what happens. Each step gets timeout to finish.
func newWorld(session *testenv.Session, plan *Plan, timeout time.Duration) *world {
	w := &world{session: session, timeout: timeout, groups: map[string]*group{}}
	w.scenario, w.dryRun = plan.scenario, plan.dryRun
	for i := range w.scenario.Steps {
		c := &call{world: w, step: &w.scenario.Steps[i], index: i}
		if !c.step.UserDefined {
			c.definition = match(c.step.Text)
		}
		if c.definition != nil && c.definition.phrase.Asserts {
			c.traits = asserts
		}
		w.calls = append(w.calls, c)
	}
	return w
}

// call is one step in one pass, with what its function has noted.
type call struct {
	*world
	step       *model.Step
	definition *definition
	index      int

	traits trait
	// topic, group and subjects are what the step is about. group is by the scenario's name for it.
	topic    *topic
	group    string
	subjects []*participant
	// readers are the consumers that must have read all that they can, even after an error or a change to their topic.
	readers []*participant
	// published has the numbers of the records that it publishes.
	published []int
	// point is what an assertion waits for beyond rest. It returns nil once that has come, or can come no more.
	point func(history.History) error

	refusal    error
	unresolved bool

	// observed is what the step saw, for the report, and observedRows the same for each row of its table.
	observed     string
	observedRows map[string]string
}

// trait is a set of facts about a step, on which its wait for rest and the other steps depend.
type trait int

const (
	asserts         trait = 1 << iota
	readOnly              // it is allowed in a @live scenario
	skipsConsumers        // it does not wait for the consumers to be at rest
	skipsPrograms         // it may come while a started program is still busy
	publishes             // it gives a topic records
	starts                // it starts or restarts its subject
	ends                  // after it, the program that is its subject runs no more
	asksConsumers         // it asks what some consumer has read or holds
	expectsError          // it says that its subject fails
	countsRecords         // it judges a program by the record numbers that it prints
	checksOutput          // it is one of the "it prints" steps
	checksAllOutput       // it looks at a program's output from the start, and not from the last such step
	expectsSilence        // it would pass for a program that has printed nothing yet
	expectsExactly        // it wants some lines of output and no others
)

// is reports whether the step has any of these traits.
func (c *call) is(t trait) bool { return c.traits&t != 0 }

func (c *call) isLast() bool { return c.index == len(c.calls)-1 }

type callKey struct{}

// at gives the context in which a definition's function runs as step i.
func (w *world) at(ctx context.Context, i int) context.Context {
	return context.WithValue(ctx, callKey{}, w.calls[i])
}

// perform calls the function of step i, without godog.
func (w *world) perform(ctx context.Context, i int) error {
	c := w.calls[i]
	if c.step.UserDefined {
		return awaitUserStep(w.at(ctx, i))
	}
	return c.definition.invoke(w.at(ctx, i), c.step)
}

// awaitUserStep stands for a step that a user has defined in Go, which may look at what any consumer has read.
func awaitUserStep(ctx context.Context) error {
	c := begin(ctx, readOnly, skipsPrograms)
	c.ask(c.withRole(aConsumer)...)
	return c.act(ctx, nothing)
}

// begin is the first call of a step's function. It gives the step that the context is for, with these traits.
func begin(ctx context.Context, traits ...trait) *call {
	c := ctx.Value(callKey{}).(*call)
	for _, t := range traits {
		c.traits |= t
	}
	c.refuseIf(c.Needs.Live && !c.is(readOnly),
		"a @live scenario can only fetch and ask the registry, so it cannot use this step")
	return c
}

// act is the last call of a step's function. In the dry run it only returns any refusal. In the real run it waits
// for rest, does the action within the step's time, and writes the result into the scenario. A step can be refused
// there too, since only then do its placeholders have their values.
func (c *call) act(ctx context.Context, action func(context.Context) error) error {
	if c.session == nil {
		return c.refusal
	}
	err := c.refusal
	if err == nil {
		err = c.within(ctx, c.timeout, c.awaitRest)
	}
	if err == nil {
		err = c.within(ctx, c.timeout, action)
	}
	err = c.explainTimeout(err)
	if err == nil && c.isLast() {
		for _, p := range c.withRole(aProgram) {
			p.program.Watch(ctx) // one that still runs gets the time to crash
		}
	}
	// Silence or an error from a dead broker or driver proves nothing.
	if c.is(asserts) || err != nil {
		if dead := c.within(ctx, min(c.timeout, 30*time.Second), c.session.Check); dead != nil {
			err = dead
		}
	}
	err = c.rootCause(err)
	if ctx.Err() != nil {
		err = blame.Cannot("the run was interrupted")
	}
	c.step.Observed, c.step.ObservedRows = c.session.Redact(c.observed), c.observedRows
	c.noteForPictures(ctx, err != nil || c.isLast())
	if err != nil {
		c.recordError(err)
		return &redacted{c.session.Redact(err.Error()), err}
	}
	c.step.Status = model.Passed
	return nil
}

// direct is act for a step that tells its subject to do something, unless that has an error which no step expected.
func (c *call) direct(ctx context.Context, action func(context.Context) error) error {
	return c.act(ctx, func(ctx context.Context) error {
		if err := c.unexpectedError(c.subjects[0]); err != nil {
			return err
		}
		return action(ctx)
	})
}

// check is act for an assertion that an error of its subject would contradict.
func (c *call) check(ctx context.Context, expected string, judge func(context.Context) error) error {
	return c.act(ctx, func(ctx context.Context) error {
		if err := c.subjectError(expected); err != nil {
			return err
		}
		return judge(ctx)
	})
}

// nothing is the action of a step that only takes notes.
func nothing(context.Context) error { return nil }

func (w *world) within(ctx context.Context, timeout time.Duration, f func(context.Context) error) error {
	ctx, unbind := w.session.Bind(ctx)
	defer unbind()
	ctx, cancel := context.WithTimeoutCause(ctx, timeout, fmt.Errorf("%w after %s", blame.ErrTimeout, timeout))
	defer cancel()
	return f(ctx)
}

func (w *world) history() history.History { return w.session.History() }

// record adds to a participant's history what only the steps know.
func (w *world) record(p *participant, what history.What) {
	w.session.Record(history.Event{Who: p.who, What: what})
}

// privateGroup is the run's own name for a group of the scenario. No group stays none.
func (w *world) privateGroup(name string) string {
	if name == "" {
		return ""
	}
	return w.session.Group(name)
}
