// Package mutate breaks scenarios on purpose and lies about their sentences, to find the claims that stay green.
package mutate

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"verifydocs/cmd/verify-docs/internal/run"
	"verifydocs/cmd/verify-docs/internal/view"
	"verifydocs/internal/claims"
	"verifydocs/internal/feature"
	"verifydocs/internal/model"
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
	first := map[ruleChange]*Mutant{}
	for _, scenarios := range view.Groups(selected, func(s *claims.Binding) *claims.Anchor { return s.Anchor }) {
		claim := scenarios[0].Anchor
		if claim.Tag == model.KnownWrong {
			continue
		}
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
	if sample <= 0 || sample >= len(all) {
		return all
	}
	picks := rand.New(rand.NewPCG(seed, 1)).Perm(len(all))[:sample]
	slices.Sort(picks)
	return view.Map(picks, func(i int) *Mutant { return all[i] })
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
		return plan.Runnable() && !slices.ContainsFunc(plan.Packages, invented)
	}
	for _, lie := range Lies(s.Guide, claim, runs) {
		lie.Change = fmt.Sprintf("%q in place of %q (%s:%d:%d)",
			lie.Text, lie.Tie.Text, claim.Path, lie.Tie.Line, lie.Tie.Column)
		mutants = append(mutants, &Mutant{Lie: &lie, Claim: claim, Break: &lie.Break})
	}
	return mutants
}

// Try runs the mutants and sets their fates. Their claims must pass unchanged.
// Each first gets its cheapest scenario, and the others only if that one misses it.
func Try(ctx context.Context, r *run.Runner, s *run.Suite, mutants []*Mutant) {
	jobs := map[*Mutant][]*run.Job{}
	var first, rest []*run.Job
	for _, m := range mutants {
		if len(m.Scenarios) > 0 { // a lie that changes no step needs no run
			jobs[m] = view.Map(m.Scenarios, func(changed *model.Scenario) *run.Job { return r.NewJob(s, changed) })
			slices.SortStableFunc(jobs[m], func(a, b *run.Job) int {
				return cmp.Compare(a.Plan.Needs.Pace().Cost, b.Plan.Needs.Pace().Cost)
			})
			first = append(first, jobs[m][0])
		}
	}
	r.RunAll(ctx, first)
	for _, m := range view.Filter(mutants, func(m *Mutant) bool { return jobs[m] != nil }) {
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

// judge sets the mutant's fate from the jobs that it has had. With none, it has stayed green.
func (m *Mutant) judge(jobs []*run.Job) {
	due := view.Filter(jobs, func(j *run.Job) bool { return j.Cause != model.OtherReleases })
	m.Fate, m.Why = Survived, ""
	switch {
	case len(due) == 0 && len(jobs) > 0:
		m.Fate = OutOfRange
	case m.Equivalent != "":
		m.Fate, m.Why = Equivalent, m.Equivalent
	case m.Lie != nil && m.Lie.Input:
		m.Fate = StillHolds
	}
	for _, j := range due {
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
