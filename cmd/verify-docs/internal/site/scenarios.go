package site

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"verifydocs/internal/history"
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
)

// A group is some scenarios that a proof shows together.
type group struct {
	Contrasts bool
	Scenarios []*model.Scenario
	// Lead is the scenario that is open even if it did not fail.
	Lead *model.Scenario
}

// Groups gives the scenarios that failed, those that prove the words and further cases, and then the contrasts.
func (p *proof) Groups() (groups []group) {
	ranked := p.Ranked()
	isApart := func(s *model.Scenario) bool { return s.Status != model.Failed && p.IsContrast(s) }
	for _, alike := range lists.Groups(ranked, isApart) {
		g := group{Contrasts: isApart(alike[0]), Scenarios: alike}
		if at := slices.IndexFunc(alike, p.Proves); at >= 0 {
			g.Lead = alike[at]
		}
		groups = append(groups, g)
	}
	return groups
}

// Ranked lists the scenarios that failed, then those that prove the words, then further cases, then the contrasts.
// Within each of those, the ones that decide the claim's status come first, and then a row's own scenarios, which have
// no quoted title.
func (p *proof) Ranked() []*model.Scenario {
	ranks := map[*model.Scenario][]int{}
	for _, s := range p.Scenarios {
		failed := s.Status == model.Failed
		ranks[s] = lists.Map([]bool{
			!failed, failed && p.Expects(s), p.IsContrast(s), !p.Proves(s), !s.CouldNotRun(), !s.Ran(), s.Title != nil,
		}, oneIf)
	}
	return slices.SortedStableFunc(slices.Values(p.Scenarios), func(a, b *model.Scenario) int {
		return slices.Compare(ranks[a], ranks[b])
	})
}

// Proves reports whether a scenario stands for the page's words. One that takes none of them does not, where another of
// its claim does.
func (p *proof) Proves(s *model.Scenario) bool {
	return p.firstTied() == nil || isTied(s) && !p.LacksTheCure(s)
}

// IsContrast reports whether a scenario expects another result than those that prove the words. If it neither proves
// them nor is a contrast, it is a further case.
func (p *proof) IsContrast(s *model.Scenario) bool {
	alike := func(other *model.Scenario) bool { return p.Proves(other) && expectsAlike(other, s) }
	return !p.Proves(s) && (isTied(s) || !slices.ContainsFunc(p.Scenarios, alike))
}

var stepValue = regexp.MustCompile(`"[^"]*"|\d+(?:(?:-|, )\d+)*`)

// expectsAlike reports whether a free scenario repeats the assertions with which a tied one proves its words. If it has
// the page's inputs too, then numbers and texts that are not the page's may differ.
func expectsAlike(tied, free *model.Scenario) bool {
	given := func(fill model.Fill) bool {
		return slices.ContainsFunc(free.Steps, func(step model.Step) bool {
			return !step.Asserts && history.HasWords(wholeStep(step), wordsOf(fill, tied))
		})
	}
	sameInputs := len(lists.Filter(inputs(tied), given)) == len(inputs(tied))
	gist := func(step model.Step) string {
		return stepValue.ReplaceAllStringFunc(wholeStep(step), func(value string) string {
			onPage := func(t model.Tie) bool { return history.HasWords(value, t.Text) }
			if sameInputs && !slices.ContainsFunc(tied.Ties, onPage) {
				return ""
			}
			return value
		})
	}
	asserts := func(step model.Step) bool { return step.Asserts }
	wanted := lists.Filter(tied.Steps, func(step model.Step) bool { return step.Asserts && step.Fills != nil })
	if len(wanted) == 0 {
		wanted = lists.Filter(tied.Steps, asserts)
	}
	made := lists.Map(lists.Filter(free.Steps, asserts), gist)
	lacked := func(step model.Step) bool { return !slices.Contains(made, gist(step)) }
	return len(wanted) > 0 && !slices.ContainsFunc(wanted, lacked)
}

// wholeStep is a step's text with its table and doc string. A row of settings reads NAME=VALUE.
func wholeStep(step model.Step) string {
	rows := lists.Map(step.Table, func(cells []string) string { return strings.Join(cells, "=") })
	return strings.Join(append(rows, step.Text, *cmp.Or(step.DocString, new(""))), "\n")
}

// LacksTheCure reports whether a scenario leaves out a setting that the first takes from the page, takes no other input
// from there, and expects an error where the first does not. Its title may quote that error.
func (p *proof) LacksTheCure(s *model.Scenario) bool {
	first := p.firstTied()
	if first == nil || !isTied(s) || !expectsError(s) || expectsError(first) {
		return false
	}
	among := func(fills []model.Fill, fill model.Fill) bool {
		return slices.ContainsFunc(fills, func(other model.Fill) bool { return other.Name == fill.Name })
	}
	cure, own := inputs(first), inputs(s)
	return slices.ContainsFunc(cure, func(fill model.Fill) bool { return fill.Row != "" && !among(own, fill) }) &&
		!slices.ContainsFunc(own, func(fill model.Fill) bool { return !among(cure, fill) })
}

func (p *proof) firstTied() *model.Scenario {
	if at := slices.IndexFunc(p.Scenarios, isTied); at >= 0 {
		return p.Scenarios[at]
	}
	return nil
}

func isTied(s *model.Scenario) bool { return s.Title != nil || len(s.Ties) > 0 }

func expectsError(s *model.Scenario) bool {
	return slices.ContainsFunc(s.Steps, func(step model.Step) bool { return step.Kind == model.StepFails })
}

// inputs lists the words of the page that a scenario sets up or does, and does not assert.
func inputs(s *model.Scenario) (all []model.Fill) {
	for _, step := range s.Steps {
		all = append(all, lists.Filter(step.Fills, func(fill model.Fill) bool { return !fill.Asserts })...)
	}
	return all
}

// RanOn names the clients of a scenario, and then its broker. The proof lists all versions in full further down.
func (p *proof) RanOn(s *model.Scenario) string {
	brokers, clients := p.chapter.site.roster.software([]*model.Scenario{s})
	names := lists.Map(brokers, func(broker model.Software) string { return broker.Name })
	return strings.Join(append(lists.Map(clients, model.Software.String), names...), " · ")
}
