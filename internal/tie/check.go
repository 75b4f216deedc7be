package tie

import (
	"cmp"
	"slices"

	"verifydocs/internal/model"
	"verifydocs/internal/page"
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

// Match is a term of a title, or a cell of a table's row, and its place in a scenario.
type Match struct {
	Term
	// Column is the column of Examples that gives it to the scenario, if one does.
	Column string
	// Place is where the scenario has the term. If there is a Lack, it is the place that the lack is about, if any.
	Place Place
	Lack  Lack
}

// checker is the state of checking one scenario.
type checker struct {
	fields  []field
	steps   []model.Step
	clients model.Clients
	names   []string // of the clients
	matches []Match
	// hits has, for each of the matches that is a value, what was found.
	hits []hit
}

// Check finds each of a title's terms in a scenario.
func Check(terms []Term, s *model.Scenario, clients model.Clients) []Match {
	c := &checker{
		fields: fieldsOf(s), steps: s.Steps, clients: clients, names: clients.Names(), hits: make([]hit, len(terms)),
	}
	for _, t := range terms {
		c.matches = append(c.matches, Match{Term: t, Place: Place{Step: -1}, Lack: Absent})
	}
	results := c.tieOutcomes()
	for i, t := range terms {
		if t.Outcome == nil && !slices.Contains(results, i) {
			c.tieValue(i)
		}
	}
	for i, t := range c.matches {
		if t.Outcome == nil && t.Lack == 0 && c.hits[i].role != "" {
			c.checkRivals(i)
		}
	}
	return c.matches
}

// tieValue gives a value the first free place that keeps the title's order. Set-up comes last. A client or a setting
// may share a place, since a sentence may well name one twice, but a number needs its own.
func (c *checker) tieValue(i int) {
	t, found := &c.matches[i], c.find(c.matches[i].Term)
	if len(found) == 0 {
		return
	}
	t.Place, t.Lack = found[0].Place, OutOfOrder
	found = slices.DeleteFunc(found, func(m hit) bool {
		return t.Kind == Number && m.series != "" && c.taken(m.Place) || c.outOfOrder(i, m)
	})
	cost := func(m hit) int {
		switch {
		case c.taken(m.Place):
			return 2
		case m.role != "" && c.steps[m.Step].Stage == model.Given && c.unnamedRival(i, m, m.Step) != nil:
			return 1
		}
		return 0
	}
	if len(found) > 0 {
		c.hits[i] = slices.MinFunc(found, func(a, b hit) int { return cost(a) - cost(b) })
		t.Place, t.Lack = c.hits[i].Place, 0
	}
}

func (c *checker) taken(p Place) bool {
	return slices.ContainsFunc(c.matches, func(t Match) bool { return t.Lack == 0 && t.Place == p })
}

func (c *checker) outOfOrder(i int, m hit) bool {
	return m.series != "" && slices.ContainsFunc(c.hits[:i], func(earlier hit) bool {
		return earlier.series == m.series && compare(m.Place, earlier.Place) < 0
	})
}

func compare(a, b Place) int {
	return cmp.Or(a.Step-b.Step, int(a.Part-b.Part), a.Row-b.Row, a.Column-b.Column, a.Start-b.Start)
}

// checkRivals unties a client or a setting that may stand where the title should name another: one in set-up, or one
// that the title has twice and the steps once.
func (c *checker) checkRivals(i int) {
	t, m := &c.matches[i], c.hits[i]
	if rival := c.unnamedRival(i, m, m.Step); rival != nil && c.steps[m.Step].Stage == model.Given {
		t.Place, t.Lack = *rival, OnlySetUp
	}
	shared := slices.ContainsFunc(c.hits[:i], func(earlier hit) bool { return earlier == m })
	if shared && c.unnamedRival(i, m, -1) != nil {
		t.Place, t.Lack = m.Place, OutOfOrder
	}
}

// unnamedRival finds, after some step, another value in a hit's role that no term of the title names.
func (c *checker) unnamedRival(i int, m hit, after int) *Place {
	for _, rival := range c.rivals(m, c.matches[i].Term) {
		named := slices.ContainsFunc(c.matches, func(t Match) bool {
			return t.Outcome == nil && slices.ContainsFunc(c.find(t.Term), func(m hit) bool { return m.Place == rival })
		})
		if rival.Step > after && !named {
			return &rival
		}
	}
	return nil
}

// assertion is an outcome that a step asserts.
type assertion struct {
	Outcome
	step int
}

func (a assertion) place() Place { return Place{Part: StepText, Step: a.step, Range: a.Words} }

// stepVerbs are the words by which a step names a verb, where they are not the verb's own.
var stepVerbs = map[string]Verb{"wait": Waits, "fail": Fails, "decodes to": Reads}

// assertions lists the outcomes of the steps, as their phrases have them.
func (c *checker) assertions() (all []assertion) {
	for i, step := range c.steps {
		verb := step.Argument("verb")
		if verb == "" || !step.Asserts {
			continue
		}
		o := Outcome{Verb: cmp.Or(stepVerbs[verb], Verb(verb)), Words: page.Range(step.Arguments["verb"])}
		if not := step.Arguments["not"]; not.Start < not.End {
			o.Negated, o.Words = true, page.Range{Start: min(o.Words.Start, not.Start), End: max(o.Words.End, not.End)}
		}
		all = append(all, assertion{o, i})
	}
	return all
}

// proves reports whether an assertion says what an outcome does. To start in one place is not to start in another.
func (a assertion) proves(o *Outcome) bool {
	if o.Negated && o.Verb.IsStart() {
		return a.Verb.IsStart() && a.Verb != o.Verb
	}
	return a.Verb == o.Verb && a.Negated == o.Negated
}

// tieOutcomes ties the title's outcomes, and the values that go with them. It lists those values.
func (c *checker) tieOutcomes() (results []int) {
	all, from := c.assertions(), 0
	for i, t := range c.matches {
		if t.Outcome == nil {
			continue
		}
		object := slices.IndexFunc(c.matches, func(v Match) bool { return v.Outcome == nil && v.Range == t.Outcome.Object })
		if t.Outcome.Negated { // what does not happen has no moment, and so no order
			c.tieNegation(&c.matches[i], object, all)
			continue
		}
		if !c.tieOutcome(&c.matches[i], from, object, all) {
			continue
		}
		if from = c.matches[i].Place.Step; object >= 0 {
			results = append(results, object)
			c.matches[object].Place, c.matches[object].Lack = c.matches[i].Place, NotTheResult
			if place := c.findIn(from, object); place != nil {
				c.matches[object].Place, c.matches[object].Lack = *place, 0
			}
		}
	}
	c.checkUnnamed(all)
	return results
}

// tieOutcome gives an outcome its best assertion from some step on, and reports whether there is one. The object is
// the index of the value that goes with it, or -1.
func (c *checker) tieOutcome(t *Match, from, object int, all []assertion) bool {
	fitting := slices.DeleteFunc(slices.Clone(all), func(a assertion) bool { return !a.proves(t.Outcome) })
	if len(fitting) == 0 {
		return false
	}
	t.Place, t.Lack = fitting[0].place(), OutOfOrder
	if fitting = slices.DeleteFunc(fitting, func(a assertion) bool { return a.step < from }); len(fitting) == 0 {
		return false
	}
	best := slices.MinFunc(fitting, func(a, b assertion) int { return c.cost(a, object, all) - c.cost(b, object, all) })
	t.Place, t.Lack = best.place(), 0
	return true
}

// tieNegation ties a negated outcome, unless the steps assert at the same point that it happens to its records.
func (c *checker) tieNegation(t *Match, object int, all []assertion) {
	if !c.tieOutcome(t, 0, -1, all) || object < 0 {
		return
	}
	for _, a := range all {
		if a.Verb == t.Outcome.Verb && !a.Negated && c.together(a.step, t.Place.Step) && c.findIn(a.step, object) != nil {
			t.Place, t.Lack = a.place(), Contradicted
		}
	}
}

// together reports whether no action comes between two steps.
func (c *checker) together(a, b int) bool {
	return !slices.ContainsFunc(c.steps[min(a, b):max(a, b)], func(step model.Step) bool { return !step.Asserts })
}

// cost ranks the assertions that could serve an outcome: the one with its value, then a free one, then one under Then.
func (c *checker) cost(a assertion, object int, all []assertion) int {
	switch {
	case object >= 0 && c.findIn(a.step, object) == nil:
		return 3
	case c.taken(a.place()):
		return 2
	case c.steps[a.step].Stage != model.Then && slices.ContainsFunc(all, func(later assertion) bool {
		return later.step > a.step && later.Verb == a.Verb && c.steps[later.step].Stage == model.Then
	}) && !c.namedAgain(a.Verb):
		return 1
	}
	return 0
}

// namedAgain reports whether the title has a verb more than once.
func (c *checker) namedAgain(verb Verb) bool {
	is := func(t Match) bool { return t.Outcome != nil && t.Outcome.Verb == verb }
	return slices.ContainsFunc(c.matches[slices.IndexFunc(c.matches, is)+1:], is)
}

// findIn finds one of the title's values in a step.
func (c *checker) findIn(step, i int) *Place {
	for _, m := range c.find(c.matches[i].Term) {
		if m.Step == step {
			return &m.Place
		}
	}
	return nil
}

// checkUnnamed unties an outcome that may stand where the title should name another, which is asserted under Then.
func (c *checker) checkUnnamed(all []assertion) {
	var unnamed []assertion
	namesResult := false
	for _, a := range all {
		if c.steps[a.step].Stage == model.Then && c.taken(a.place()) {
			namesResult = true
		} else if c.steps[a.step].Stage == model.Then {
			unnamed = append(unnamed, a)
		}
	}
	for i := range c.matches {
		t := &c.matches[i]
		for _, a := range unnamed {
			switch {
			case t.Outcome == nil || t.Lack != 0:
			case a.step > t.Place.Step && c.steps[t.Place.Step].Stage != model.Then &&
				(!namesResult || !a.Negated && t.Outcome.Object.End == 0):
				t.Place, t.Lack = a.place(), OnlySetUp
			case a.Negated:
			case slices.ContainsFunc(c.matches[:i], func(earlier Match) bool { return earlier.Place == t.Place }):
				t.Lack = OutOfOrder
			case c.upstages(a, t):
				t.Place, t.Lack = a.place(), Upstaged
			}
		}
	}
}

// upstages reports whether an assertion is the real result, where a title only says "reads". A consumer that skips,
// loses or repeats some records also reads others, so that "reads" would pass in the place of any of these.
func (c *checker) upstages(a assertion, t *Match) bool {
	o := t.Outcome
	return o.Verb == Reads && !o.Negated && o.Object.End == 0 && a.step < t.Place.Step &&
		a.Verb.TakesRecords() && a.Verb != Reads && c.together(a.step, t.Place.Step)
}
