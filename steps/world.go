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
	// Plan collects what the steps need, and their faults. The real run fills one too, for checkGroups.
	Plan
	session *testenv.Session
	timeout time.Duration
	calls   []*call

	// These are what the steps have made so far. A step that gives no name means the last one of its kind.
	topics       []*topic
	participants []*participant // in the order of their last start
	groups       map[string]*group
	lastGroup    string
	avroRecords  []*avroRecord
	lastReading  *reading
	diagnosis    *diagnosis
	setup        setup
	replicas     replicas
	// settingsBlocks are blocks of settings that the next consumers to start will take.
	settingsBlocks []*settingsBlock
	pictures       pictures

	// When the scenario stops without a verdict, one of these says why: unavailable if the machine or a driver is to
	// blame, and fault if the feature is.
	unavailable *blame.Unavailable
	fault       *model.Problem
}

// newWorld prepares a pass over a scenario. The real run writes its results into the scenario, and gives each step
// timeout to finish.
func newWorld(session *testenv.Session, plan *Plan, timeout time.Duration) *world {
	w := &world{session: session, timeout: timeout, groups: map[string]*group{}}
	w.scenario, w.dryRun = plan.scenario, plan.dryRun
	for i := range w.scenario.Steps {
		c := &call{world: w, step: &w.scenario.Steps[i], index: i}
		if !c.step.UserDefined {
			c.definition = definitionOf(c.step)
		}
		if c.definition != nil && c.definition.Asserts {
			c.traits = asserts
		}
		w.calls = append(w.calls, c)
	}
	return w
}

// call is one step in one pass. The step's function notes here whom the step is about and what it waits for.
type call struct {
	*world
	step       *model.Step
	definition *definition
	index      int

	traits trait
	// topic, group and subjects are what the step is about. group is the name that the feature uses.
	topic    *topic
	group    string
	subjects []*participant
	// readers are the consumers whose records the step depends on. They must catch up first, even after an error or a
	// change to their topic.
	readers []*participant
	// published has the numbers of the records that it publishes.
	published []int
	// paths are those under the root that it names, and dependencies are those of them that are to be built.
	paths, dependencies []string
	// point is a condition that an assertion waits for once the scenario is at rest, such as an error or a line of
	// output. It returns nil when the wait is over, which includes when the condition can no longer come true.
	point func(history.History) error

	// refusal is why the step cannot run. gaveUp says that it also names something that does not exist.
	refusal error
	gaveUp  bool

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

// at returns the context in which a definition's function runs as step i.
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

// awaitUserStep runs before a step that a user has defined in Go. Such a step may look at what any consumer has read,
// so they must all catch up.
func awaitUserStep(ctx context.Context) error {
	c := begin(ctx, readOnly, skipsPrograms)
	c.asksAbout(c.withRole(aConsumer)...)
	return c.act(ctx, noAction)
}

// begin is the first call of a step's function. It returns the step that the context is for, and adds these traits to
// it.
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

// direct is act for a step that tells its subject to do something. It fails first if the subject has had an error that
// no step expected.
func (c *call) direct(ctx context.Context, action func(context.Context) error) error {
	return c.act(ctx, func(ctx context.Context) error {
		if err := c.unexpectedError(c.subjects[0]); err != nil {
			return err
		}
		return action(ctx)
	})
}

// check is act for an assertion. If its subject has had an error that no step expected, the assertion fails with that.
func (c *call) check(ctx context.Context, expected string, judge func(context.Context) error) error {
	return c.act(ctx, func(ctx context.Context) error {
		if err := c.subjectError(expected); err != nil {
			return err
		}
		return judge(ctx)
	})
}

// noAction is the action of a step that only changes the world's notes.
func noAction(context.Context) error { return nil }

// within calls f with a context that ends after the timeout, or with the session.
func (w *world) within(ctx context.Context, timeout time.Duration, f func(context.Context) error) error {
	ctx, unbind := w.session.Bind(ctx)
	defer unbind()
	ctx, cancel := context.WithTimeoutCause(ctx, timeout, fmt.Errorf("%w after %s", blame.ErrTimeout, timeout))
	defer cancel()
	return f(ctx)
}

func (w *world) history() history.History { return w.session.History() }

// record adds an event to a participant's history. It is for what only the steps know, such as that an error was
// expected.
func (w *world) record(p *participant, what history.What) {
	w.session.Record(history.Event{Who: p.who, What: what})
}

// privateGroup turns the feature's name for a group into the one on the broker, which no other scenario shares. An
// empty name stays empty.
func (w *world) privateGroup(name string) string {
	if name == "" {
		return ""
	}
	return w.session.Group(name)
}
