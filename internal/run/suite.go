// Package run turns claims into results: it selects scenarios, schedules them on a
// test environment, and has godog run each one.
package run

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"verifydocs/internal/claims"
	"verifydocs/internal/results"
	"verifydocs/steps"
	"verifydocs/testenv"
)

// Suite is a checked guide, with what each of its scenarios needs.
type Suite struct {
	*claims.Guide
	needs map[*claims.Scenario]testenv.Needs
}

// Load reads and checks pages and features. It starts nothing.
func Load(docs, features claims.Source) *Suite {
	s := &Suite{claims.Load(docs, features, steps.Vocabulary()), map[*claims.Scenario]testenv.Needs{}}
	faulty := map[string]bool{}
	for _, p := range s.Problems {
		faulty[fmt.Sprint(p.Path, ":", p.Line)] = !p.Warning
	}
	for _, claim := range s.Claims {
		needs, problems := steps.Plan(claim)
		for i, scenario := range claim.Scenarios {
			s.needs[scenario] = needs[i]
		}
		s.Problems = append(s.Problems, slices.DeleteFunc(problems, func(p results.Problem) bool { return faulty[fmt.Sprint(p.Path, ":", p.Line)] })...)
	}
	claims.SortProblems(s.Problems)
	s.Problems = slices.Compact(s.Problems)
	return s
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
func (s *Suite) Select(f Filter) ([]*claims.Scenario, error) {
	named, err := s.Guide.Select(f.Paths)
	if err != nil {
		return nil, err
	}
	tagged, err := s.Tagged(f.Tags)
	if err != nil {
		return nil, err
	}
	clients, err := clientNames(f.Clients)
	if err != nil {
		return nil, err
	}
	selected := slices.DeleteFunc(s.Scenarios(), func(sc *claims.Scenario) bool {
		uses := func(name string) bool { return slices.Contains(s.needs[sc].ClientNames(), name) }
		return !named[sc] || !tagged(sc) || f.Live && !s.needs[sc].Live || len(clients) > 0 && !slices.ContainsFunc(clients, uses)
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

// clientNames accepts the names of results and the words of steps, in any case.
func clientNames(given []string) (names []string, err error) {
	clients := testenv.Clients()
	for _, name := range given {
		i := slices.IndexFunc(clients, func(c testenv.Client) bool { return strings.EqualFold(c.Name, name) || strings.EqualFold(c.Word, name) })
		if i < 0 {
			return nil, fmt.Errorf("unknown client %q: use %s", name, strings.Join(ClientNames(), ", "))
		}
		names = append(names, clients[i].Name)
	}
	return names, nil
}

// ParseShard reads I/N.
func ParseShard(text string) (*results.Shard, error) {
	i, n, _ := strings.Cut(text, "/")
	index, errIndex := strconv.Atoi(i)
	of, errOf := strconv.Atoi(n)
	if errIndex != nil || errOf != nil || index < 1 || index > of || of > 1000 {
		return nil, fmt.Errorf("--shard is %q; it takes I/N, such as 1/3, with I from 1 to N and N at most 1000", text)
	}
	return &results.Shard{Index: index, Of: of}, nil
}

// Shard is one part of the scenarios. Those that share a JVM stay together, so that only
// one shard starts it. The heaviest groups are dealt first, each to the lightest shard.
func (s *Suite) Shard(scenarios []*claims.Scenario, shard results.Shard) []*claims.Scenario {
	type group struct {
		weight  int
		members []*claims.Scenario
	}
	var groups []*group
	byJVM := map[string]*group{}
	for _, sc := range scenarios {
		jvm := s.needs[sc].JVM()
		g := byJVM[jvm]
		if g == nil || jvm == "" {
			g = &group{weight: laneOf(s.needs[sc]).startCost}
			groups, byJVM[jvm] = append(groups, g), g
		}
		g.weight, g.members = g.weight+laneOf(s.needs[sc]).cost, append(g.members, sc)
	}
	slices.SortStableFunc(groups, func(a, b *group) int { return cmp.Compare(b.weight, a.weight) })
	loads, mine := make([]int, shard.Of), map[*claims.Scenario]bool{}
	for _, g := range groups {
		lightest := slices.Index(loads, slices.Min(loads))
		loads[lightest] += g.weight
		for _, sc := range g.members {
			mine[sc] = lightest == shard.Index-1
		}
	}
	return slices.DeleteFunc(slices.Clone(scenarios), func(sc *claims.Scenario) bool { return !mine[sc] })
}
