// Package mutate breaks scenarios on purpose and lies about their sentences, to find the claims that stay green.
package mutate

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"verifydocs/cmd/verify-docs/internal/run"
	"verifydocs/internal/claims"
	"verifydocs/internal/feature"
	"verifydocs/internal/model"
	"verifydocs/steps"
)

// Fate is what became of a deliberate break.
type Fate string

// The fates of a break. Only Caught shows that a scenario can fail.
const (
	Caught   Fate = "caught"
	Survived Fate = "survived"
	// Equivalent survived, and the feature says why it must.
	Equivalent Fate = "equivalent"
	// BrokeSetUp failed before any assertion did. That proves nothing of a scenario, but does turn a lie red.
	BrokeSetUp Fate = "broke the set-up"
	NotTried   Fate = "could not run"
	// OutOfRange has only scenarios about other releases than the run has.
	OutOfRange Fate = "about other releases"
	// StillHolds is a lie that changed an input and stayed green. The changed sentence may be true.
	StillHolds Fate = "still holds"
)

// Mutant is a deliberate break of one claim, or a lie about it.
type Mutant struct {
	*Break
	Lie   *Lie // nil for a break
	Claim *claims.Anchor
	Fate  Fate
	// Why is the set-up error, or the reason that it could not run.
	Why string
}

// List gives the breaks and lies of the claims that have a selected scenario: all of them, or a seeded sample.
// A @known-wrong claim fails as it is, so it has none.
func List(s *run.Suite, selected []*claims.Binding, sample int, seed uint64) (all []*Mutant) {
	type ruleChange struct {
		rule   *feature.Rule
		change string
	}
	seen, first := map[*claims.Anchor]bool{}, map[ruleChange]*Mutant{}
	for _, sc := range selected {
		if claim := sc.Anchor; !seen[claim] && claim.Tag != model.KnownWrong {
			seen[claim] = true
			for _, b := range Breaks(claim.Claim) {
				// The rows of a table are each other's contrasts, so any of them may catch a dropped setting.
				key := ruleChange{claim.Rule, b.Change}
				if m := first[key]; m != nil && m.Claim != claim {
					m.Scenarios = append(m.Scenarios, b.Scenarios...)
				} else {
					all = append(all, &Mutant{Break: b, Claim: claim})
					first[key] = cmp.Or(m, all[len(all)-1])
				}
			}
			all = append(all, lieMutants(s, claim)...)
		}
	}
	if sample <= 0 || sample >= len(all) {
		return all
	}
	picks := rand.New(rand.NewPCG(seed, 1)).Perm(len(all))[:sample]
	slices.Sort(picks)
	sampled := make([]*Mutant, sample)
	for i, pick := range picks {
		sampled[i] = all[pick]
	}
	return sampled
}

func lieMutants(s *run.Suite, claim *claims.Anchor) (mutants []*Mutant) {
	var named []string
	for _, sc := range claim.Bindings {
		named = append(named, s.Plan(sc.Scenario).Packages...)
	}
	// A package with another name could be anyone's, and the run would install it. Another version may not exist.
	invented := func(name string) bool { return !slices.Contains(named, name) }
	runs := func(sc *model.Scenario) bool {
		plan := s.Plan(sc)
		return steps.NewRun(plan, 0).Runnable() && !slices.ContainsFunc(plan.Packages, invented)
	}
	for _, lie := range Lies(s.Guide, claim, runs) {
		change := fmt.Sprintf("%q in place of %q (%s:%d:%d)",
			lie.Text, lie.Tie.Text, claim.Path, lie.Tie.Line, lie.Tie.Column)
		mutants = append(mutants, &Mutant{Lie: &lie, Claim: claim, Break: &Break{
			Line: lie.Line, Change: change, Equivalent: lie.Equivalent, Scenarios: lie.Scenarios,
		}})
	}
	return mutants
}

// Try runs the mutants and sets their fates. Their claims must pass unchanged.
// Each first gets its cheapest scenario, and the others only if that one misses it.
func Try(ctx context.Context, r *run.Runner, s *run.Suite, mutants []*Mutant) {
	for _, m := range mutants {
		m.Fate, m.Why = m.fateIfGreen()
	}
	// A lie that changes no step needs no run.
	mutants = slices.DeleteFunc(slices.Clone(mutants), func(m *Mutant) bool { return len(m.Scenarios) == 0 })
	jobs := map[*Mutant][]*run.Job{}
	for _, m := range mutants {
		for _, changed := range m.Scenarios {
			jobs[m] = append(jobs[m], r.NewJob(s, changed))
		}
		slices.SortStableFunc(jobs[m], func(a, b *run.Job) int {
			return cmp.Compare(a.Plan.Needs.Pace().Cost, b.Plan.Needs.Pace().Cost)
		})
	}
	var first, rest []*run.Job
	for _, m := range mutants {
		first = append(first, jobs[m][0])
	}
	r.RunAll(ctx, first)
	for _, m := range mutants {
		if m.judge(jobs[m][:1]); m.Caught() {
			jobs[m] = jobs[m][:1]
		}
		rest = append(rest, jobs[m][1:]...)
	}
	r.RunAll(ctx, rest)
	for _, m := range mutants {
		m.judge(jobs[m])
	}
}

// Caught reports whether the claim went red in a way that counts.
func (m *Mutant) Caught() bool { return m.Fate == Caught || m.Lie != nil && m.Fate == BrokeSetUp }

func (m *Mutant) fateIfGreen() (_ Fate, why string) {
	switch {
	case m.Equivalent != "":
		return Equivalent, m.Equivalent
	case m.Lie != nil && m.Lie.Input:
		return StillHolds, ""
	}
	return Survived, ""
}

func (m *Mutant) judge(jobs []*run.Job) {
	jobs = slices.DeleteFunc(slices.Clone(jobs), func(j *run.Job) bool { return j.Cause == model.OtherReleases })
	if len(jobs) == 0 {
		m.Fate, m.Why = OutOfRange, ""
		return
	}
	m.Fate, m.Why = m.fateIfGreen()
	for _, j := range jobs {
		switch failure := j.Failure; {
		case failure != nil && failure.Assertion:
			m.Fate, m.Why = Caught, ""
			return
		case j.Status == model.NotRun && !model.Faulty(j.Run.Problems):
			m.Fate, m.Why = NotTried, j.Reason
		case m.Fate == NotTried:
		case failure != nil:
			m.Fate, m.Why = BrokeSetUp, failure.Message
		case model.Faulty(j.Run.Problems):
			m.Fate, m.Why = BrokeSetUp, j.Reason
		}
	}
}
