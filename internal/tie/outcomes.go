package tie

import (
	"slices"
	"strings"

	"verifydocs/internal/model"
	"verifydocs/internal/page"
	"verifydocs/internal/value"
)

// assertion is an outcome that a step asserts.
type assertion struct {
	value.Outcome
	step int
}

func (a assertion) place() Place { return Place{Part: StepText, Step: a.step, Range: a.Words} }

// decodes is how a step says that a decoder reads a record.
const decodes = "decodes to"

// assertions lists the outcomes of the steps. A step says one in the same words as a sentence does.
func (c *checker) assertions() (all []assertion) {
	for i, step := range c.steps {
		if !step.Asserts {
			continue
		}
		words := ownWords(step.Text)
		for _, o := range value.Outcomes(words, nil) {
			all = append(all, assertion{o, i})
		}
		if at := strings.Index(words, decodes); at >= 0 {
			reads := value.Outcome{Verb: value.Reads, Words: page.Range{Start: at, End: at + len(decodes)}}
			all = append(all, assertion{reads, i})
		}
	}
	return all
}

// proves reports whether an assertion says what an outcome does. To start in one place is not to start in another.
func (a assertion) proves(o *value.Outcome) bool {
	if o.Negated && o.Verb.IsStart() {
		return a.Verb.IsStart() && a.Verb != o.Verb
	}
	return a.Verb == o.Verb && a.Negated == o.Negated
}

// tieOutcomes ties the title's outcomes, and the values that go with them. It lists those values.
func (c *checker) tieOutcomes() (results []int) {
	all, from := c.assertions(), 0
	for i, t := range c.ties {
		if t.Outcome == nil {
			continue
		}
		object := slices.IndexFunc(c.ties, func(v Tie) bool { return v.Outcome == nil && v.Range == t.Outcome.Object })
		if t.Outcome.Negated { // what does not happen has no moment, and so no order
			c.tieNegation(&c.ties[i], object, all)
			continue
		}
		if !c.tieOutcome(&c.ties[i], from, object, all) {
			continue
		}
		if from = c.ties[i].Place.Step; object >= 0 {
			results = append(results, object)
			c.ties[object].Place, c.ties[object].Lack = c.ties[i].Place, NotTheResult
			if place := c.findIn(from, object); place != nil {
				c.ties[object].Place, c.ties[object].Lack = *place, 0
			}
		}
	}
	c.checkUnnamed(all)
	return results
}

// tieOutcome gives an outcome its best assertion from some step on, and reports whether there is one. The object is
// the index of the value that goes with it, or -1.
func (c *checker) tieOutcome(t *Tie, from, object int, all []assertion) bool {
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
func (c *checker) tieNegation(t *Tie, object int, all []assertion) {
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
func (c *checker) namedAgain(verb value.Verb) bool {
	is := func(t Tie) bool { return t.Outcome != nil && t.Outcome.Verb == verb }
	return slices.ContainsFunc(c.ties[slices.IndexFunc(c.ties, is)+1:], is)
}

// findIn finds one of the title's values in a step.
func (c *checker) findIn(step, i int) *Place {
	for _, m := range c.find(c.ties[i].Term) {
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
	for i := range c.ties {
		t := &c.ties[i]
		for _, a := range unnamed {
			switch {
			case t.Outcome == nil || t.Lack != 0:
			case a.step > t.Place.Step && c.steps[t.Place.Step].Stage != model.Then &&
				(!namesResult || !a.Negated && t.Outcome.Object.End == 0):
				t.Place, t.Lack = a.place(), OnlySetUp
			case a.Negated:
			case slices.ContainsFunc(c.ties[:i], func(earlier Tie) bool { return earlier.Place == t.Place }):
				t.Lack = OutOfOrder
			case c.upstages(a, t):
				t.Place, t.Lack = a.place(), Upstaged
			}
		}
	}
}

// upstages reports whether an assertion is the real result, where a title only says "reads". A consumer that skips,
// loses or repeats some records also reads others, so that "reads" would pass in the place of any of these.
func (c *checker) upstages(a assertion, t *Tie) bool {
	o := t.Outcome
	return o.Verb == value.Reads && !o.Negated && o.Object.End == 0 && a.step < t.Place.Step &&
		slices.Contains([]value.Verb{value.Skips, value.Loses, value.Repeats}, a.Verb) && c.together(a.step, t.Place.Step)
}
