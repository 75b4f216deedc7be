package run

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"verifydocs/internal/claims"
	"verifydocs/internal/results"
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
	// BrokeSetUp failed before any assertion did, which proves nothing.
	BrokeSetUp Fate = "broke the set-up"
	NotTried   Fate = "could not run"
)

// Mutant is a deliberate break of one claim.
type Mutant struct {
	*steps.Break
	Claim *claims.Claim
	Fate  Fate
	// Why is the set-up error, or the reason that it could not run.
	Why string
}

// Mutants lists the breaks of the claims that have a selected scenario: all of them, or a seeded sample.
// A @known-wrong claim fails as it is, so it has none.
func Mutants(selected []*claims.Scenario, sample int, seed uint64) (all []*Mutant) {
	seen := map[*claims.Claim]bool{}
	for _, sc := range selected {
		if claim := sc.Claim; !seen[claim] && claim.Result.Tag != results.KnownWrong {
			seen[claim] = true
			for _, b := range steps.Breaks(claim) {
				all = append(all, &Mutant{Break: b, Claim: claim})
			}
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

// Try runs the mutants and sets their fates. Their claims must pass unchanged.
// Each first gets its cheapest scenario, and the others only if that one misses it.
func (r *Runner) Try(ctx context.Context, s *Suite, mutants []*Mutant) {
	jobs := map[*Mutant][]*job{}
	for _, m := range mutants {
		for _, changed := range m.Scenarios {
			original := m.Claim.Scenarios[slices.IndexFunc(m.Claim.Scenarios, func(o *claims.Scenario) bool { return o.Line == changed.Line })]
			jobs[m] = append(jobs[m], newJob(changed, s.needs[original]))
		}
		slices.SortStableFunc(jobs[m], func(a, b *job) int { return cmp.Compare(laneOf(a.needs).cost, laneOf(b.needs).cost) })
	}
	var first, rest []*job
	for _, m := range mutants {
		first = append(first, jobs[m][0])
	}
	r.runAll(ctx, first)
	for _, m := range mutants {
		if m.judge(jobs[m][:1]); m.Fate != Caught {
			rest = append(rest, jobs[m][1:]...)
		}
	}
	r.runAll(ctx, rest)
	for _, m := range mutants {
		m.judge(jobs[m])
	}
}

func (m *Mutant) judge(jobs []*job) {
	m.Fate, m.Why = Survived, ""
	if m.Equivalent != "" {
		m.Fate, m.Why = Equivalent, m.Equivalent
	}
	for _, j := range jobs {
		switch failure := j.result.Failure; {
		case failure != nil && failure.Assertion:
			m.Fate, m.Why = Caught, ""
			return
		case j.result.Status == results.NotRun:
			m.Fate, m.Why = NotTried, j.result.Reason
		case failure != nil && m.Fate != NotTried:
			m.Fate, m.Why = BrokeSetUp, failure.Message
		}
	}
}
