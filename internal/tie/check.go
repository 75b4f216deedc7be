package tie

import (
	"cmp"
	"slices"

	"verifydocs/internal/model"
	"verifydocs/internal/value"
)

// Lack is why a scenario does not have a term.
type Lack int

// The ways to lack a term.
const (
	// Absent is a term that no step has.
	Absent Lack = iota + 1
	// OutOfOrder is one that the steps have only before an earlier term, or only as often as the title had it already.
	OutOfOrder
	// OnlySetUp is one that set-up has, where a later step has a rival that the title does not name.
	OnlySetUp
	// NotTheResult is a value that goes with an outcome, and is not in the step that asserts it.
	NotTheResult
	// Upstaged is a bare "reads", where the steps first assert something more particular that the title does not name.
	Upstaged
	// Contradicted is a negated outcome that a step asserts of the same records.
	Contradicted
)

// Tie is a term of a title, and its place in a scenario.
type Tie struct {
	Term
	// Place is where the scenario has the term. If there is a Lack, it is the place that the lack is about, if any.
	Place Place
	Lack  Lack
}

// checker is the state of checking one scenario.
type checker struct {
	search
	steps []model.Step
	ties  []Tie
	// matches has, for each of the ties that is a value, what was found.
	matches []match
}

// Check finds each of a title's terms in a scenario.
func Check(terms []Term, s Scenario, clients model.Clients) []Tie {
	c := &checker{search: search{s.fields(), clients}, steps: s.Steps, matches: make([]match, len(terms))}
	for _, t := range terms {
		c.ties = append(c.ties, Tie{Term: t, Place: Place{Step: -1}, Lack: Absent})
	}
	results := c.tieOutcomes()
	for i, t := range terms {
		if t.Outcome == nil && !slices.Contains(results, i) {
			c.tieValue(i)
		}
	}
	for i, t := range c.ties {
		if t.Outcome == nil && t.Lack == 0 && c.matches[i].role != "" {
			c.checkRivals(i)
		}
	}
	return c.ties
}

// tieValue gives a value the first free place that keeps the title's order. Set-up comes last. A client or a setting
// may share a place, since a sentence may well name one twice, but a number needs its own.
func (c *checker) tieValue(i int) {
	t, found := &c.ties[i], c.find(c.ties[i].Term)
	if len(found) == 0 {
		return
	}
	t.Place, t.Lack = found[0].Place, OutOfOrder
	found = slices.DeleteFunc(found, func(m match) bool {
		return t.Kind == value.Number && m.series != "" && c.taken(m.Place) || c.outOfOrder(i, m)
	})
	cost := func(m match) int {
		switch {
		case c.taken(m.Place):
			return 2
		case m.role != "" && c.steps[m.Step].Stage == model.Given && c.unnamedRival(i, m, m.Step) != nil:
			return 1
		}
		return 0
	}
	if len(found) > 0 {
		c.matches[i] = slices.MinFunc(found, func(a, b match) int { return cost(a) - cost(b) })
		t.Place, t.Lack = c.matches[i].Place, 0
	}
}

func (c *checker) taken(p Place) bool {
	return slices.ContainsFunc(c.ties, func(t Tie) bool { return t.Lack == 0 && t.Place == p })
}

func (c *checker) outOfOrder(i int, m match) bool {
	return m.series != "" && slices.ContainsFunc(c.matches[:i], func(earlier match) bool {
		return earlier.series == m.series && compare(m.Place, earlier.Place) < 0
	})
}

func compare(a, b Place) int {
	return cmp.Or(a.Step-b.Step, int(a.Part-b.Part), a.Row-b.Row, a.Column-b.Column, a.Start-b.Start)
}

// checkRivals unties a client or a setting that may stand where the title should name another: one in set-up, or one
// that the title has twice and the steps once.
func (c *checker) checkRivals(i int) {
	t, m := &c.ties[i], c.matches[i]
	if rival := c.unnamedRival(i, m, m.Step); rival != nil && c.steps[m.Step].Stage == model.Given {
		t.Place, t.Lack = *rival, OnlySetUp
	}
	shared := slices.ContainsFunc(c.matches[:i], func(earlier match) bool { return earlier == m })
	if shared && c.unnamedRival(i, m, -1) != nil {
		t.Place, t.Lack = m.Place, OutOfOrder
	}
}

// unnamedRival finds, after some step, another value in a match's role that no term of the title names.
func (c *checker) unnamedRival(i int, m match, after int) *Place {
	for _, rival := range c.rivals(m, c.ties[i].Term) {
		named := slices.ContainsFunc(c.ties, func(t Tie) bool {
			return t.Outcome == nil && slices.ContainsFunc(c.find(t.Term), func(m match) bool { return m.Place == rival })
		})
		if rival.Step > after && !named {
			return &rival
		}
	}
	return nil
}
