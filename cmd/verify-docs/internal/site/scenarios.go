package site

import (
	"slices"
	"strings"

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

// Groups gives the scenarios that failed and those that prove the words, and then the contrasts.
func (p *proof) Groups() (groups []group) {
	ranked := p.Ranked()
	isApart := func(s *model.Scenario) bool { return s.Status != model.Failed && p.IsContrast(s) }
	for _, alike := range lists.Groups(ranked, isApart) {
		g := group{Contrasts: isApart(alike[0]), Scenarios: alike}
		if at := slices.IndexFunc(alike, func(s *model.Scenario) bool { return !p.IsContrast(s) }); at >= 0 {
			g.Lead = alike[at]
		}
		groups = append(groups, g)
	}
	return groups
}

// Ranked lists the scenarios that failed, then those that prove the words, then the contrasts. Within each of those,
// the ones that decide the claim's status come first, and then a row's own scenarios, which have no quoted title.
func (p *proof) Ranked() []*model.Scenario {
	ranks := map[*model.Scenario][]int{}
	for _, s := range p.Scenarios {
		failed := s.Status == model.Failed
		ranks[s] = lists.Map([]bool{
			!failed, failed && p.Expects(s), p.IsContrast(s), !s.CouldNotRun(), !s.Ran(), s.Title != nil,
		}, oneIf)
	}
	return slices.SortedStableFunc(slices.Values(p.Scenarios), func(a, b *model.Scenario) int {
		return slices.Compare(ranks[a], ranks[b])
	})
}

// IsContrast reports whether a scenario tries another case than the page states. Either it takes no words from the
// page, where another of its claim does, or it shows the error that a setting on the page prevents.
func (p *proof) IsContrast(s *model.Scenario) bool {
	return p.firstTied() != nil && !isTied(s) || p.LacksTheCure(s)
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
