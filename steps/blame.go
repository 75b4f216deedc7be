package steps

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"verifydocs/internal/history"
	"verifydocs/internal/model"
	"verifydocs/testenv"
)

// mismatch is a failed assertion: the software did something else than the step says.
type mismatch struct {
	expected, observed string
	// account is the observation as a clause, such as "librdkafka read 21-30".
	account string
	rows    []model.Difference
}

func (m *mismatch) Error() string {
	return fmt.Sprintf("expected %s, observed %s", m.expected, m.observed)
}

// mishap is an error that no step expects. It belongs to the step that started the actor, and is no failed assertion.
type mishap struct {
	actor *actor
	error history.Error
}

func (m *mishap) Error() string {
	if m.error.Kind.Observed() {
		return fmt.Sprintf("%s failed, and no step expects that: %s", m.actor.label, m.error.Text)
	}
	return fmt.Sprintf("%s: %s", m.actor.label, m.error.Text)
}

// compare records what was observed, and fails unless it is as expected.
func (w *World) compare(holds bool, m mismatch) error {
	w.observed = m.observed
	if !holds {
		return &m
	}
	return nil
}

// sound returns the actor's error, unless a step has expected it.
func (w *World) sound(a *actor) error {
	if e := w.history().Unexpected(a.who); e != nil && a.who != "" {
		return &mishap{a, *e}
	}
	return nil
}

// soundFor is sound in an assertion about the actor, which an error of its own contradicts.
func (w *World) soundFor(a *actor, expected string) error {
	e := w.history().Unexpected(a.who)
	if e == nil || e.Kind != history.Own {
		return w.sound(a)
	}
	return &mismatch{expected: expected, observed: "an error: " + e.Text, account: a.label + " failed: " + e.Text}
}

// explainTimeout says who was late, by the scenario's name for it. An assertion has failed if that was its own subject.
func (w *World) explainTimeout(c *call, err error) error {
	if _, ours := errors.AsType[*testenv.Unavailable](err); ours || !errors.Is(err, testenv.ErrTimeout) {
		return err
	}
	text, late := err.Error(), w.restless(err)
	for _, a := range w.plan.actors {
		if late != nil && a.who != "" {
			text = strings.ReplaceAll(text, a.who+" ", a.label+" ")
		}
	}
	if !c.asserts() || late != nil && !slices.Contains(c.actors, late) {
		return errors.New(text)
	}
	if late != nil && late.role == aConsumer {
		records, _ := w.history().Unchecked(late.who)
		text = fmt.Sprintf("read %s, then: %s", formatNumbers(history.Numbers(records)), text)
	}
	return &mismatch{expected: c.Text, observed: text}
}

// rootCause is what ends the scenario after this step, which gave err. An error that no step is going to
// expect comes before a failed assertion about someone else, which it may well have caused.
func (w *World) rootCause(c *call, err error) error {
	_, failed := errors.AsType[*mismatch](err)
	if err != nil && !failed {
		return err
	}
	for _, a := range w.plan.actors {
		m, _ := errors.AsType[*mishap](w.sound(a))
		if m == nil {
			continue
		}
		judgedNow := failed && slices.Contains(c.actors, a)
		judgedLater := a.judged != nil && a.judged.index > c.index && (!failed || a.mayFail)
		if !m.error.Kind.Observed() || !judgedNow && !judgedLater {
			return m
		}
	}
	return err
}

// blame puts an error down to the machine, to the feature, or to the page.
func (w *World) blame(c *call, err error) {
	m, isMishap := errors.AsType[*mishap](err)
	if isMishap {
		c = m.actor.action
	}
	_, misused := errors.AsType[*testenv.Misuse](err)
	switch {
	case errors.As(err, &w.skipped):
	case misused || isMishap && m.error.Kind == history.Refused:
		w.fault = &model.Problem{Path: w.plan.scenario.File, Line: c.Line}
		w.fault.Reason, w.fault.Detail, _ = strings.Cut(w.session.Redact(err.Error()), "\n")
		c.Explain(w.fault)
	case isMishap && !m.error.Kind.Observed():
		w.skipped = &testenv.Unavailable{Reason: err.Error()}
	default:
		w.plan.scenario.Steps[c.index].Status, w.plan.scenario.Failure = model.Failed, w.failure(c, err)
	}
}

func (w *World) failure(c *call, err error) *model.Failure {
	f := &model.Failure{Line: c.Line, Step: c.Keyword + " " + c.Text}
	show := func(text string) string {
		for _, a := range c.actors {
			if a.program != nil && a.who != "" {
				var line int
				text, line = a.program.relocate(text)
				f.PageLine = cmp.Or(f.PageLine, line)
			}
		}
		return w.session.Redact(text)
	}
	m, asserted := errors.AsType[*mismatch](err)
	if !asserted {
		f.Message = show(err.Error())
		if m, ok := errors.AsType[*mishap](err); ok {
			f.Account = show(m.actor.label + " failed: " + m.error.Text)
		}
		return f
	}
	f.Assertion, f.Expected, f.Observed, f.Account = true, show(m.expected), show(m.observed), show(m.account)
	for _, row := range m.rows {
		row.Expected, row.Observed = show(row.Expected), show(row.Observed)
		f.Particulars = &model.Particulars{Differing: append(f.Rows(), row)}
	}
	return f
}
