// Package run turns claims into results: it selects scenarios, schedules them on a
// test environment, and has godog run each one.
package run

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"verifydocs/internal/claims"
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
	"verifydocs/internal/source"
	"verifydocs/steps"
	"verifydocs/testenv"
)

// Suite is a checked guide, with the plan of each of its scenarios.
type Suite struct {
	*claims.Guide
	plans map[*model.Scenario]*steps.Plan
}

// Read reads pages and features, and plans no scenario.
func Read(docs, features source.Tree) *claims.Guide {
	return claims.Load(docs, features, steps.Vocabulary())
}

// Load reads and checks pages and features. It starts nothing.
func Load(docs, features source.Tree) *Suite { return plan(Read(docs, features)) }

// Faults gives the problems that the plans of some claims show.
func Faults(some []*claims.Anchor) []model.Problem {
	return plan(&claims.Guide{Anchors: some}).Problems
}

func plan(guide *claims.Guide) *Suite {
	s := &Suite{guide, map[*model.Scenario]*steps.Plan{}}
	// On a line that already has a fault, what the plan finds is only a consequence of it.
	faulty := map[string]bool{}
	for _, p := range s.Problems {
		faulty[fmt.Sprint(p.Path, ":", p.Line)] = !p.Warning
	}
	plans := make([][]*steps.Plan, len(s.Anchors))
	lists.InParallel(s.Anchors, func(i int, claim *claims.Anchor) { plans[i] = lists.Map(claim.Scenarios, steps.NewPlan) })
	for i, claim := range s.Anchors {
		for _, p := range s.keep(claim, plans[i]) {
			if !faulty[fmt.Sprint(p.Path, ":", p.Line)] {
				s.Problems = append(s.Problems, p)
			}
		}
	}
	s.Problems = slices.Concat(s.Problems, s.idleLimits(), s.unmeetableLimits())
	model.SortProblems(s.Problems)
	s.Problems = slices.Compact(s.Problems)
	return s
}

// keep notes the plans of a claim's scenarios, and gives the problems that they show.
func (s *Suite) keep(claim *claims.Anchor, plans []*steps.Plan) (problems []model.Problem) {
	blockLeftOut := claim.Code != nil && len(claim.Bindings) > 0
	for i, plan := range plans {
		s.plans[claim.Scenarios[i]], problems = plan, append(problems, plan.Problems...)
		blockLeftOut = blockLeftOut && plan.Whole && !plan.RunsBlock
	}
	if blockLeftOut && !model.Faulty(problems) {
		problems = append(problems, model.Problem{
			Path: claim.File, Line: claim.RuleLine,
			Reason: `no scenario of this Rule runs its block: add "the example runs"`,
		})
	}
	return problems
}

// Plan gives the plan of one of the suite's scenarios, or makes one for a mutation.
func (s *Suite) Plan(scenario *model.Scenario) *steps.Plan {
	if plan := s.plans[scenario]; plan != nil {
		return plan
	}
	return steps.NewPlan(scenario)
}

// Filter narrows a run. The zero value keeps every scenario.
type Filter struct {
	Paths   []string
	Clients []string
	Tags    string
	// Live keeps the scenarios tagged @live.
	Live bool
}

// Select lists the scenarios that pass the filter, in order. A filter that leaves none is an error.
func (s *Suite) Select(f Filter) ([]*claims.Binding, error) {
	named, err := s.Guide.Select(f.Paths)
	if err != nil {
		return nil, err
	}
	tagged, err := s.Tagged(f.Tags)
	if err != nil {
		return nil, err
	}
	for _, name := range f.Clients {
		if !slices.ContainsFunc(testenv.Clients(), func(c testenv.Client) bool { return c.Is(name) }) {
			return nil, fmt.Errorf("unknown client %q: use %s", name, strings.Join(ClientNames(), ", "))
		}
	}
	selected := slices.DeleteFunc(s.Bindings(), func(sc *claims.Binding) bool {
		needs := s.plans[sc.Scenario].Needs
		return !named[sc] || !tagged(sc) || f.Live && !needs.Live ||
			len(f.Clients) > 0 && !slices.ContainsFunc(f.Clients, needs.Uses)
	})
	if len(selected) == 0 && (len(f.Paths)+len(f.Clients) > 0 || f.Tags != "" || f.Live) {
		return nil, errors.New("no scenario is selected")
	}
	return selected, nil
}

// ClientNames lists the names that a Filter takes.
func ClientNames() (names []string) {
	for _, c := range testenv.Clients() {
		names = append(names, c.Name)
	}
	return slices.Compact(names)
}
