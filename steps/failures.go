package steps

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"verifydocs/internal/blame"
	"verifydocs/internal/history"
	"verifydocs/internal/model"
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

// unexpected is a participant's error that no step expects. It is not a failed assertion, and is reported at the step
// that started the participant.
type unexpected struct {
	participant *participant
	error       history.Error
}

func (u *unexpected) Error() string {
	if u.error.Kind.Observed() {
		return fmt.Sprintf("%s failed, and no step expects that: %s", u.participant.label, u.error.Text)
	}
	return fmt.Sprintf("%s: %s", u.participant.label, u.error.Text)
}

// redacted is a step's error without the session's secrets, as godog may print it.
type redacted struct {
	text  string
	cause error
}

func (r *redacted) Error() string { return r.text }
func (r *redacted) Unwrap() error { return r.cause }

// compare records what the step's subject did, such as "read" "21-30", and fails unless the assertion holds.
func (c *call) compare(holds bool, expected, did, observed string) error {
	account := c.label() + " " + did + " " + observed
	return c.assert(holds, mismatch{expected: expected, observed: observed, account: account})
}

// failIf fails the assertion unless instead, which says what its subject did in place of what was expected, is nil.
func (c *call) failIf(expected string, instead error) error {
	m := mismatch{expected: expected, observed: expected}
	if instead != nil {
		m.observed, m.account = instead.Error(), history.Account(c.label(), instead)
	}
	return c.assert(instead == nil, m)
}

// assert records what was observed, and fails unless the assertion holds.
func (c *call) assert(holds bool, m mismatch) error {
	c.observed = m.observed
	if !holds {
		return &m
	}
	return nil
}

// unexpectedError returns the participant's error, unless a step has expected it.
func (w *world) unexpectedError(p *participant) error {
	if e := w.history().Unexpected(p.who); e != nil && p.who != "" {
		return &unexpected{p, *e}
	}
	return nil
}

// subjectError returns the first unexpected error of an assertion's subjects. If the software itself gave it, it
// counts as a failed assertion.
func (c *call) subjectError(expected string) error {
	for _, p := range c.subjects {
		switch e := c.history().Unexpected(p.who); {
		case e == nil:
		case e.Kind == history.Own:
			return &mismatch{expected: expected, observed: "an error: " + e.Text, account: p.label + " failed: " + e.Text}
		default:
			return &unexpected{p, *e}
		}
	}
	return nil
}

// explainTimeout turns a timeout into a failed assertion, unless the step asserts nothing or the participant that was
// late is not its subject.
func (c *call) explainTimeout(err error) error {
	if _, unavailable := errors.AsType[*blame.Unavailable](err); unavailable || !errors.Is(err, blame.ErrTimeout) {
		return err
	}
	text := err.Error()
	notAtRest, known := errors.AsType[*history.NotAtRest](err)
	i := slices.IndexFunc(c.participants, func(p *participant) bool { return known && p.who == notAtRest.Who })
	if !c.is(asserts) || i >= 0 && !slices.Contains(c.subjects, c.participants[i]) {
		return errors.New(text)
	}
	if i >= 0 && c.participants[i].role == aConsumer {
		records, _ := c.history().Unchecked(notAtRest.Who)
		text = fmt.Sprintf("read %s, then: %s", numbersOf(records), text)
	}
	if len(c.subjects) == 0 {
		return &mismatch{expected: c.step.Text, observed: text}
	}
	return &mismatch{expected: c.step.Text, observed: text, account: c.label() + " ran out of time: " + text}
}

// rootCause picks the error that ends the scenario after this step, which returned err. It prefers a participant's
// error that no later step will judge to a failed assertion about someone else, which that error may have caused.
func (c *call) rootCause(err error) error {
	_, failed := errors.AsType[*mismatch](err)
	if err != nil && !failed {
		return err
	}
	for _, p := range c.participants {
		u, found := errors.AsType[*unexpected](c.unexpectedError(p))
		judgedNow := failed && slices.Contains(c.subjects, p)
		judgedLater := c.comesLater(p, asserts) && (!failed || p.planned.mayFail)
		if found && (!u.error.Kind.Observed() || !judgedNow && !judgedLater) {
			return u
		}
	}
	return err
}

// recordError decides who is to blame for an error. If it is the machine or the feature, the scenario has not run.
// Otherwise it has failed.
func (c *call) recordError(err error) {
	u, isUnexpected := errors.AsType[*unexpected](err)
	if isUnexpected {
		c = u.participant.startedBy
	}
	_, misused := errors.AsType[*blame.Misuse](err)
	switch {
	case errors.As(err, &c.unavailable):
	case misused || isUnexpected && u.error.Kind == history.Refused:
		c.fault = &model.Problem{Path: c.scenario.File, Line: c.step.Line}
		c.fault.Reason, c.fault.Detail, _ = strings.Cut(c.session.Redact(err.Error()), "\n")
		c.step.Explain(c.fault)
	case isUnexpected && !u.error.Kind.Observed():
		c.unavailable = &blame.Unavailable{Reason: err.Error()}
	default:
		c.step.Status, c.scenario.Failure = model.Failed, c.failure(err)
	}
}

func (c *call) failure(err error) *model.Failure {
	f := &model.Failure{Line: c.step.Line, Step: c.step.Keyword + " " + c.step.Text}
	show := func(text string) string {
		for _, p := range c.subjects {
			if p.role == aProgram && p.who != "" {
				var line int
				text, line = p.program.relocate(text)
				f.PageLine = cmp.Or(f.PageLine, line)
			}
		}
		return c.session.Redact(text)
	}
	m, asserted := errors.AsType[*mismatch](err)
	if !asserted {
		f.Message = show(err.Error())
		if u, ok := errors.AsType[*unexpected](err); ok {
			f.Account = show(u.participant.label + " failed: " + u.error.Text)
		}
		return f
	}
	f.Assertion, f.Expected, f.Observed, f.Account = true, show(m.expected), show(m.observed), show(m.account)
	if f.Expected != m.expected || f.Observed != m.observed { // Redaction must not undo an Observed: line.
		unredacted := model.Scenario{Name: c.scenario.Name, Status: model.Failed,
			Failure: &model.Failure{Assertion: true, Expected: m.expected, Observed: m.observed}}
		f.Pinned = len(c.scenario.Claim.Pins) > 0 && c.scenario.Claim.Expects(&unredacted)
	}
	for _, row := range m.rows {
		row.Expected, row.Observed = show(row.Expected), show(row.Observed)
		f.Differing = append(f.Differing, row)
	}
	return f
}
