package claims

import (
	"cmp"
	"slices"

	"verifydocs/internal/feature"
	"verifydocs/internal/results"
	"verifydocs/internal/value"
)

// cellsTried is how many other cells of its column stand in for a cell.
const cellsTried = 2

// Lie is a claim with other words in the place of one mark.
type Lie struct {
	Mark results.Mark // as the page has it
	Line int          // of the mark, in the feature
	Text string
	// Scenarios are those that run with the other words.
	Scenarios []*Scenario
	// Input is true when the words fill a step that is no assertion. The changed sentence may then be true.
	Input bool
	// Equivalent is the reason in an "# equivalent:" comment above a step or row that they fill.
	Equivalent string
}

// Lies lists the lies about a claim: each mark's other meanings or, without any, a changed number, setting or
// client. Words that would make a step undefined, or a scenario one that cannot run, are no lie.
func (c *Claim) Lies(runs func(*Scenario) bool) (lies []Lie) {
	for i, m := range c.Marks {
		if slices.ContainsFunc(c.Marks[:i], func(other Mark) bool { return other.Range == m.Range }) {
			continue // marks of the same words change together
		}
		for _, texts := range c.otherWords(m) {
			for _, text := range texts {
				if lie, ok := c.lie(m, text, runs); ok {
					lies = append(lies, lie)
					break
				}
			}
		}
	}
	return lies
}

// otherWords lists what a mark could say instead. Of each inner list, the first that runs is enough.
func (c *Claim) otherWords(m Mark) (choices [][]string) {
	var said [][]string // the values that the claim has for this name, or that an earlier choice has
	for _, other := range c.Marks {
		if other.Name == m.Name {
			said = append(said, c.valuesOf(m.Name, other.Text))
		}
	}
	isNew := func(values ...string) bool {
		return !slices.ContainsFunc(said, func(old []string) bool { return slices.Equal(old, values) })
	}
	add := func(text string, values ...string) {
		if isNew(values...) {
			choices, said = append(choices, []string{text}), append(said, values)
		}
	}
	meanings := c.Meanings(m.Name)
	for _, meaning := range meanings {
		add(meaning.Text, meaning.Values...)
	}
	switch {
	case len(meanings) > 0:
		return choices
	case value.IsClient(m.Text, c.file.clients):
		return [][]string{slices.DeleteFunc(slices.Clone(c.file.clients), func(name string) bool { return !isNew(name) })}
	}
	for _, row := range c.file.Claims {
		for _, cell := range row.Marks {
			if row.Rule == c.Rule && cell.Name == m.Name && len(choices) < cellsTried {
				add(cell.Text, cell.Text)
			}
		}
	}
	other, plausible := value.Other(m.Text, !c.asserted(m.Name))
	if plausible || len(choices) == 0 {
		add(other, other)
	}
	return choices
}

// asserted reports whether a name fills some assertion.
func (c *Claim) asserted(name string) bool {
	return slices.ContainsFunc(c.Scenarios, func(s *Scenario) bool {
		return slices.ContainsFunc(s.Uses, func(use feature.Use) bool { return use.Mark.Name == name && use.Asserts })
	})
}

func (c *Claim) lie(m Mark, text string, runs func(*Scenario) bool) (lie Lie, ok bool) {
	marks := slices.Clone(c.Marks)
	var changed []Mark
	for i := range marks {
		if marks[i].Range == m.Range {
			marks[i].Text = text
			changed = append(changed, marks[i])
		}
	}
	told := c.resolveMarks(changed)
	scenarios, binding := c.bindWith(marks)
	lie = Lie{Mark: c.resolveMarks([]Mark{m})[0], Line: m.Line, Text: text}
	for _, s := range scenarios {
		uses := filter(s.Uses, func(use feature.Use) bool { return slices.Contains(told, use.Mark) })
		if len(uses) == 0 {
			continue
		}
		if !runs(s) {
			return lie, false
		}
		lie.Scenarios = append(lie.Scenarios, s)
		for _, use := range uses {
			reason := s.Steps[use.Step].Equivalent
			if use.Row >= 0 {
				reason = s.Steps[use.Step].EquivalentRows[use.Key]
			}
			lie.Input, lie.Equivalent = lie.Input || !use.Asserts, cmp.Or(lie.Equivalent, reason)
		}
	}
	return lie, len(lie.Scenarios) > 0 && len(binding.Problems) == 0
}
