package claims

import (
	"cmp"
	"slices"
	"strings"

	"verifydocs/internal/model"
	"verifydocs/internal/tie"
	"verifydocs/internal/value"
)

// cellsTried is how many other cells of its column stand in for a cell.
const cellsTried = 2

// Lie is a claim with other words in the place of one tie.
type Lie struct {
	Tie  model.Tie // as the page has it
	Line int       // of the title or the row of Examples, in the feature
	Text string
	// Scenarios are those that have the tie, with the other words in their steps.
	Scenarios []*Binding
	// Rival is a step that asserts the other words already, so that check would pass them in the title with no change
	// to any step. There are then no Scenarios.
	Rival *model.Step
	// Input is true when the words are in a step that is no assertion. The changed sentence may then be true.
	Input bool
	// Equivalent is the reason in an "# equivalent:" comment above a step or row that has them.
	Equivalent string
}

// Lies lists the lies about a claim: for each tie, another number, setting, client or cell, or else another outcome
// and a negation. Words that would make a step undefined, or a scenario one that cannot run, are no lie.
func (c *Anchor) Lies(runs func(*Binding) bool) (lies []Lie) {
	for _, holders := range c.holdersByTie() {
		told := holders.unnoticed()
		for _, choice := range holders[0].alternatives() {
			for _, other := range choice {
				if slices.ContainsFunc(told, func(lie Lie) bool { return lie.Text == other.text }) {
					break
				}
				if lie, ok := holders.tell(other, runs); ok {
					told = append(told, lie)
					break
				}
			}
		}
		lies = append(lies, told...)
	}
	return lies
}

// holder is a scenario with one of its ties.
type holder struct {
	*Binding
	tie Match
}

// holders are the scenarios that have the same words of the page.
type holders []holder

func (c *Anchor) holdersByTie() (all []holders) {
	index := map[model.Tie]int{}
	for _, s := range c.Bindings {
		for _, t := range s.Matches {
			words := s.resultOf(t)
			if _, known := index[words]; !known {
				index[words], all = len(all), append(all, nil)
			}
			all[index[words]] = append(all[index[words]], holder{s, t})
		}
	}
	return all
}

func (all holders) newLie(text string) Lie {
	lie := Lie{Tie: all[0].resultOf(all[0].tie), Line: all[0].Line, Text: text}
	for _, h := range all {
		for _, place := range h.tie.Places {
			if place.Step >= 0 {
				step := h.Steps[place.Step]
				lie.Input = lie.Input || !step.Asserts
				lie.Equivalent = cmp.Or(lie.Equivalent, step.EquivalentRows[h.Row(place)], step.Equivalent)
			}
		}
	}
	return lie
}

// tell puts other words in the steps of each scenario. It reports whether all can then run.
func (all holders) tell(other alternative, runs func(*Binding) bool) (Lie, bool) {
	lie := all.newLie(other.text)
	for _, h := range all {
		told := other.apply(h)
		if len(told) == 0 || slices.ContainsFunc(told, func(s *Binding) bool { return !runs(s) }) {
			return lie, false
		}
		lie.Scenarios = append(lie.Scenarios, told...)
	}
	return lie, true
}

// alternative is other words for a tie.
type alternative struct {
	text string // as the page would have it
	// apply gives a scenario with those words in its steps, or nothing if they make no steps.
	apply func(holder) []*Binding
}

// alternatives lists what a tie could say instead. Of each inner list, the first that runs is enough.
func (h holder) alternatives() (choices [][]alternative) {
	if _, isClient := h.Anchor.file.clients.Named(h.tie.Text); isClient {
		return [][]alternative{h.otherClients()}
	}
	var others []alternative
	switch {
	case h.Anchor.isRow():
		others = h.otherCells()
	case h.tie.Outcome != nil:
		others = h.otherOutcomes()
	default:
		others = h.otherValue()
	}
	return slices.Collect(slices.Chunk(others, 1))
}

func (h holder) otherClients() (others []alternative) {
	clients := h.Anchor.file.clients
	client, _ := clients.Named(h.tie.Text)
	for _, other := range clients {
		if client.Covers(other) || len(other.Runs) > 1 || len(h.Anchor.Occurrences(other.Name)) > 0 {
			continue
		}
		others = append(others, alternative{other.Name, func(h holder) []*Binding {
			if h.Anchor.isRow() {
				return h.withCell(other.Name)
			}
			if h.tie.Places[0].Part == tie.DocString { // a program does not become another client's by one word
				return nil
			}
			return h.withValue(other.Name)
		}})
	}
	return others
}

func (h holder) otherCells() (others []alternative) {
	var texts []string
	for _, row := range h.Anchor.file.Anchors {
		cell, ok := row.Cell(h.tie.Column)
		if ok && row.Rule == h.Anchor.Rule && cell != h.tie.Text && len(texts) < cellsTried && !slices.Contains(texts, cell) {
			texts = append(texts, cell)
		}
	}
	if outcomes := value.Outcomes(h.tie.Text, nil); len(outcomes) > 0 {
		for _, other := range contraries(outcomes[0]) {
			texts = append(texts, reword(h.tie.Text, outcomes[0], other))
		}
	}
	if other, plausible := value.Other(h.tie.Text, !h.asserted()); plausible || len(texts) == 0 {
		texts = append(texts, other)
	}
	for _, text := range texts {
		others = append(others, alternative{text, func(h holder) []*Binding { return h.withCell(text) }})
	}
	return others
}

func (h holder) asserted() bool {
	return slices.ContainsFunc(h.tie.Places, func(p tie.Place) bool { return p.Step >= 0 && h.Steps[p.Step].Asserts })
}

// otherValue changes what the steps have, which may be only part of what the title has: the all of acks=all.
func (h holder) otherValue() []alternative {
	old := strings.TrimSuffix(h.TextAt(h.tie.Places[0]), "(")
	if old == "" {
		return nil
	}
	other, _ := value.Other(old, !h.asserted())
	text := other
	if at := strings.LastIndex(h.tie.Text, old); at >= 0 {
		text = h.tie.Text[:at] + other + h.tie.Text[at+len(old):]
	}
	return []alternative{{text, func(h holder) []*Binding {
		whole := h.TextAt(h.tie.Places[0])
		if !strings.HasPrefix(whole, old) {
			return h.withValue(other)
		}
		return h.withValue(other + whole[len(old):])
	}}}
}

func (h holder) otherOutcomes() (others []alternative) {
	for _, other := range contraries(*h.tie.Outcome) {
		others = append(others, alternative{wording(other), func(h holder) []*Binding {
			place := h.tie.Places[0]
			return h.withStep(place.Step, func(step *model.Step) {
				asserted := value.Outcome{Words: place.Range, Verb: h.tie.Outcome.Verb, Negated: h.tie.Outcome.Negated}
				step.Text = reword(step.Text, asserted, other)
			})
		}})
	}
	return others
}

// TextAt gives the words at a place in the steps. It is empty for a place that the page has, or the Rule.
func (s *Binding) TextAt(p tie.Place) string {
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

func (h holder) withCell(text string) []*Binding {
	cells := slices.Clone(h.Cells)
	cells[slices.Index(h.Template.Columns, h.tie.Column)] = text
	if told, problems := h.Anchor.Bind(h.Template, cells); len(problems) == 0 {
		return told
	}
	return nil
}

func (h holder) withValue(text string) []*Binding {
	place := h.tie.Places[0]
	if h.TextAt(place) == "" {
		return nil
	}
	return h.withStep(place.Step, func(step *model.Step) { Replace(step, place, text) })
}

// withStep gives the scenario with one step changed, or nothing if that is then undefined.
func (h holder) withStep(i int, change func(*model.Step)) []*Binding {
	told := *h.Binding
	told.Scenario = h.WithSteps(h.Steps)
	step := &told.Steps[i]
	change(step)
	if len(h.Anchor.file.phrases.Matching(step.Text)) != 1 {
		return nil
	}
	step.Bind(h.Anchor.file.phrases.Matching(step.Text)[0])
	return []*Binding{&told}
}

// Replace puts some text at a place in a copy of a step, and leaves alone what that shares with the original.
func Replace(step *model.Step, p tie.Place, text string) {
	replace := func(old string) string { return old[:p.Start] + text + old[p.End:] }
	switch p.Part {
	case tie.StepText:
		step.Text = replace(step.Text)
	case tie.Cell:
		step.Table = slices.Clone(step.Table)
		step.Table[p.Row] = slices.Clone(step.Table[p.Row])
		step.Table[p.Row][p.Column] = replace(step.Table[p.Row][p.Column])
	case tie.DocString:
		step.DocString = new(replace(*step.DocString))
	}
}
