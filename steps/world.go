package steps

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/cucumber/godog"

	"verifydocs/internal/claims"
	"verifydocs/internal/results"
	"verifydocs/testenv"
)

// maxRecords is how many delivered records a result keeps.
const maxRecords = 50

// World is the state of one running scenario.
type World struct {
	session  *testenv.Session
	scenario *claims.Scenario
	timeout  time.Duration
	result   *results.Scenario
	next     int // index of the step that runs next
	skipped  *testenv.Unavailable
	// observed is what the current step saw, for the report.
	observed string

	topic     *testenv.Topic
	consumer  *testenv.Consumer
	reader    *actor // of consumer
	read      []testenv.Record
	handedOff bool
	timeline  []results.Moment
	actors    []*actor
	decoded   []testenv.Field
	decoder   *actor
	recipe    recipe
	example   *example
	reply     reply
}

// actor is something that a step calls "it", and whose errors a step must expect.
type actor struct {
	// failure is its error so far. With refused, it did not even accept its input.
	failure func() (text string, refused bool)
	// settle returns once it has failed, or has shown that it will not.
	settle   func(context.Context) error
	expected bool
}

// unexpected is the actor's failure as a step's error, unless a step has expected it.
func (a *actor) unexpected(wanted string) error {
	switch text, refused := a.failure(); {
	case text == "" || a.expected:
		return nil
	case refused:
		return errors.New(text)
	default:
		return &mismatch{wanted, "an error: " + text}
	}
}

func (w *World) it() *actor { return w.actors[len(w.actors)-1] }

// mismatch is a failed assertion. Every other error is a fault in the set-up.
type mismatch struct{ expected, observed string }

func (m *mismatch) Error() string {
	return fmt.Sprintf("expected %s, observed %s", m.expected, m.observed)
}

// compare records what was observed, and fails unless it is as expected.
func (w *World) compare(holds bool, expected, observed string) error {
	if w.observed = observed; !holds {
		return &mismatch{expected, observed}
	}
	return nil
}

// NewWorld prepares a scenario. Its steps are written to result, whose Steps must
// mirror the scenario's. Each step gets timeout to finish.
func NewWorld(session *testenv.Session, scenario *claims.Scenario, result *results.Scenario, timeout time.Duration) *World {
	return &World{session: session, scenario: scenario, result: result, timeout: timeout}
}

// Register gives godog the vocabulary.
func (w *World) Register(sc *godog.ScenarioContext) {
	var current *godog.Step
	sc.StepContext().Before(func(ctx context.Context, step *godog.Step) (context.Context, error) {
		current = step
		return ctx, nil
	})
	for _, p := range phrases() {
		sc.Step(p.regexp, func(ctx context.Context) error {
			return w.step(ctx, call{w.scenario.Steps[w.next], p, p.regexp.FindStringSubmatch(current.Text)})
		})
	}
}

// Skipped is why the scenario could not go on, if it turned out that it could not run.
func (w *World) Skipped() *testenv.Unavailable { return w.skipped }

func (w *World) within(ctx context.Context, timeout time.Duration, f func(context.Context) error) error {
	ctx, unbind := w.session.Bind(ctx)
	defer unbind()
	ctx, cancel := context.WithTimeoutCause(ctx, timeout, fmt.Errorf("%w after %s", testenv.ErrTimeout, timeout))
	defer cancel()
	return f(ctx)
}

func (w *World) step(ctx context.Context, c call) error {
	record := &w.result.Steps[w.next]
	w.next++
	w.observed = ""
	err := w.within(ctx, w.timeout, func(ctx context.Context) error { return c.phrase.run(ctx, w, c) })
	if err == nil && w.last() {
		for _, a := range w.actors {
			err = errors.Join(err, a.unexpected("no error"))
		}
	}
	asserts := c.phrase.spoil != nil
	if asserts && errors.Is(err, testenv.ErrTimeout) {
		err = &mismatch{c.Text, err.Error()}
	}
	// Silence or an error from a dead broker or driver proves nothing.
	if asserts || err != nil {
		if dead := w.within(ctx, min(w.timeout, 30*time.Second), w.session.Check); dead != nil {
			err, asserts = dead, false
		}
	}
	if ctx.Err() != nil {
		err = &testenv.Unavailable{Reason: "the run was interrupted"}
	}
	record.Observed = w.session.Redact(w.observed)
	w.trace(c)
	if err == nil {
		record.Status = results.Passed
	} else if !errors.As(err, &w.skipped) {
		record.Status, w.result.Failure = results.Failed, w.failure(c, err, asserts)
	}
	return err
}

func (w *World) last() bool { return w.next == len(w.scenario.Steps) }

func (w *World) failure(c call, err error, asserts bool) *results.Failure {
	f := &results.Failure{Line: c.Line, Step: c.Keyword + " " + c.Text}
	if m, ok := errors.AsType[*mismatch](err); ok && asserts {
		f.Assertion, f.Expected, f.Observed = true, w.session.Redact(m.expected), w.session.Redact(m.observed)
	} else {
		f.Message = w.session.Redact(err.Error())
	}
	if w.example != nil {
		f.PageLine = w.example.blamed
	}
	return f
}

// trace keeps what the report's pictures are drawn from.
func (w *World) trace(c call) {
	moment := results.Moment{Step: c.Text, Position: -1}
	if w.consumer != nil {
		seen := w.consumer.Seen()
		moment.Position, w.result.Records = seen.Position, nil
		for _, r := range seen.Records[:min(len(seen.Records), maxRecords)] {
			w.result.Records = append(w.result.Records, results.Record{Value: r.Number, Partition: r.Partition, Offset: r.Offset})
		}
	}
	var onModel bool
	if w.topic != nil {
		moment.Latest, onModel = w.topic.Advertised()
	}
	if onModel {
		w.timeline = append(w.timeline, moment)
	}
	if w.handedOff {
		w.result.Timeline = w.timeline
	}
}
