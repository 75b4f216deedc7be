package claims

import (
	"cmp"
	"slices"

	"verifydocs/internal/results"
	"verifydocs/internal/tie"
	"verifydocs/internal/value"
)

// cellsTried is how many other cells of its column stand in for a cell.
const cellsTried = 2

// Lie is a claim with other words in the place of one tie, in its sentence and in its steps alike.
type Lie struct {
	Tie  results.Tie // as the page has it
	Line int         // of the title or the row of Examples, in the feature
	Text string
	// Scenarios are those that run with the other words.
	Scenarios []*Scenario
	// Input is true when the words are in a step that is no assertion. The changed sentence may then be true.
	Input bool
	// Equivalent is the reason in an "# equivalent:" comment above a step or row that has them.
	Equivalent string
}

// Lies lists the lies about a claim: for each tie, another number, setting, client, outcome or cell. Words that
// would make a step undefined, or a scenario one that cannot run, are no lie.
func (c *Claim) Lies(runs func(*Scenario) bool) (lies []Lie) {
	var told []results.Tie
	for _, s := range c.Scenarios {
		for _, t := range s.Ties {
			if slices.Contains(told, s.resultOf(t)) {
				continue
			}
			told = append(told, s.resultOf(t))
			for _, texts := range s.otherWords(t) {
				for _, text := range texts {
					if lie, ok := c.lie(s.resultOf(t), text, runs); ok {
						lies = append(lies, lie)
						break
					}
				}
			}
		}
	}
	return lies
}

// otherWords lists what a tie's place could say instead. Of each inner list, the first that runs is enough.
func (s *Scenario) otherWords(t Tie) (choices [][]string) {
	c := s.Claim
	if client, ok := c.file.clients.Named(t.Text); ok {
		return [][]string{slices.DeleteFunc(c.file.clients.Names(), func(name string) bool {
			other, _ := c.file.clients.Named(name)
			return client.Covers(other) || len(other.Runs) > 1 || len(c.Occurrences(name)) > 0
		})}
	}
	for _, row := range c.file.Claims {
		if cell, ok := row.Cell(t.Column); ok && row.Rule == c.Rule && cell != t.Text && len(choices) < cellsTried &&
			!slices.ContainsFunc(choices, func(texts []string) bool { return texts[0] == cell }) {
			choices = append(choices, []string{cell})
		}
	}
	text := t.Text
	if !c.isRow() {
		text = s.textAt(t.Places[0])
	}
	asserted := slices.ContainsFunc(t.Places, func(p tie.Place) bool { return p.Step >= 0 && s.Steps[p.Step].Asserts })
	if other, plausible := value.Other(text, !asserted); text != "" && t.Outcome == nil && (plausible || len(choices) == 0) {
		choices = append(choices, []string{other})
	}
	return choices
}

func (s *Scenario) textAt(p tie.Place) string {
	switch p.Part {
	case tie.StepText:
		return s.Steps[p.Step].Text[p.Start:p.End]
	case tie.Cell:
		return s.Steps[p.Step].Table[p.Row][p.Column][p.Start:p.End]
	case tie.DocString:
		return (*s.Steps[p.Step].DocString)[p.Start:p.End]
	}
	return ""
}

func (c *Claim) lie(about results.Tie, text string, runs func(*Scenario) bool) (Lie, bool) {
	lie := Lie{Tie: about, Text: text}
	for _, s := range c.Scenarios {
		i := slices.IndexFunc(s.Ties, func(t Tie) bool { return s.resultOf(t) == about })
		if i < 0 {
			continue
		}
		told := s.saying(s.Ties[i], text)
		if len(told) == 0 || slices.ContainsFunc(told, func(s *Scenario) bool { return !runs(s) }) {
			return lie, false
		}
		lie.Line, lie.Scenarios = cmp.Or(lie.Line, s.Line), append(lie.Scenarios, told...)
		for _, place := range s.Ties[i].Places {
			step := s.Steps[place.Step]
			lie.Input = lie.Input || !step.Asserts
			lie.Equivalent = cmp.Or(lie.Equivalent, step.EquivalentRows[s.Row(place)], step.Equivalent)
		}
	}
	return lie, true
}

// saying gives the scenario with other words in the place of a tie, or nothing if they make no steps.
func (s *Scenario) saying(t Tie, text string) []*Scenario {
	if s.Claim.isRow() {
		cells := slices.Clone(s.Cells)
		cells[slices.Index(s.Template.Columns, t.Column)] = text
		if told, problems := s.Claim.Bind(s.Template, cells); len(problems) == 0 {
			return told
		}
		return nil
	}
	told, p := *s, t.Places[0]
	if s.textAt(p) == "" {
		return nil
	}
	told.Steps = slices.Clone(s.Steps)
	step := &told.Steps[p.Step]
	replace := func(old string) string { return old[:p.Start] + text + old[p.End:] }
	switch p.Part {
	case tie.Cell:
		step.Table = slices.Clone(step.Table)
		step.Table[p.Row] = slices.Clone(step.Table[p.Row])
		step.Table[p.Row][p.Column] = replace(step.Table[p.Row][p.Column])
	case tie.DocString:
		step.DocString = new(replace(*step.DocString))
	default:
		step.Text = replace(step.Text)
	}
	if len(s.Claim.file.phrases.Matching(step.Text)) != 1 {
		return nil
	}
	return []*Scenario{&told}
}
