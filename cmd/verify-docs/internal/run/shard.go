package run

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"verifydocs/internal/claims"
	"verifydocs/internal/model"
)

// ParseShard reads I/N.
func ParseShard(text string) (*model.Shard, error) {
	i, n, _ := strings.Cut(text, "/")
	index, errIndex := strconv.Atoi(i)
	of, errOf := strconv.Atoi(n)
	if errIndex != nil || errOf != nil || index < 1 || index > of || of > 1000 {
		return nil, fmt.Errorf(
			"--shard is %q; it takes I/N, such as 1/3, with I from 1 to N and N at most 1000", text)
	}
	return &model.Shard{Index: index, Of: of}, nil
}

// Shard picks one shard's scenarios. Those that share a JVM stay together, so that only one shard starts it. To balance
// the shards, the groups are assigned from the heaviest down, each to the shard with the least work so far.
func (s *Suite) Shard(scenarios []*claims.Binding, shard model.Shard) []*claims.Binding {
	type group struct {
		weight  int
		members []*claims.Binding
	}
	var groups []*group
	byJVM := map[string]*group{}
	for _, sc := range scenarios {
		jvm, pace := s.plans[sc.Scenario].Needs.JVM(), s.plans[sc.Scenario].Needs.Pace()
		g := byJVM[jvm]
		if g == nil || jvm == "" {
			g = &group{weight: pace.StartCost}
			groups, byJVM[jvm] = append(groups, g), g
		}
		g.weight, g.members = g.weight+pace.Cost, append(g.members, sc)
	}
	slices.SortStableFunc(groups, func(a, b *group) int { return cmp.Compare(b.weight, a.weight) })
	loads, mine := make([]int, shard.Of), map[*claims.Binding]bool{}
	for _, g := range groups {
		lightest := slices.Index(loads, slices.Min(loads))
		loads[lightest] += g.weight
		for _, sc := range g.members {
			mine[sc] = lightest == shard.Index-1
		}
	}
	return slices.DeleteFunc(slices.Clone(scenarios), func(sc *claims.Binding) bool { return !mine[sc] })
}
