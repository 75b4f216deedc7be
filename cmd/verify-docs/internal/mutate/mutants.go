// Package mutate breaks scenarios on purpose and lies about their sentences, to find the claims that stay green.
package mutate

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"verifydocs/cmd/verify-docs/internal/run"
	"verifydocs/internal/claims"
	"verifydocs/internal/feature"
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
)

// fate is what became of a mutant, in the words of the report.
type fate string

const (
	// Only caught shows that a scenario can fail.
	caught   fate = "caught"
	survived fate = "survived"
	// An equivalent mutant survived, and the feature says why it must.
	equivalent fate = "equivalent"
	// brokeSetUp is a failure before any assertion. That does not catch a break, but it does catch a lie.
	brokeSetUp fate = "broke the set-up"
	notTried   fate = "could not run"
	// outOfRange is a mutant whose scenarios are all about releases that this run does not have.
	outOfRange fate = "about other releases"
	// stillHolds is a lie that changed an input and stayed green. The changed sentence may be true.
	stillHolds fate = "still holds"
)

// Mutant is one deliberate change to a claim, which should make it fail. A break changes its scenarios. A lie changes
// some words of its sentence, and the steps that have those words.
type Mutant struct {
	claim *claims.Anchor
	// line is where the feature first has what is changed, and change describes that for the report.
	line   int
	change string
	// Scenarios are changed copies of the scenarios that it touches.
	Scenarios []*model.Scenario
	// equivalent is the reason in an "# equivalent:" comment, which says why nothing can catch it.
	equivalent string

	// Lie is the false words, and truth the words of the page that they replace. A break has neither.
	Lie   string
	truth model.Tie
	// input is true if a step that is no assertion has the words. The changed sentence may then be true.
	input bool
	// assertedBy is a step that asserts the lie already, so that check would accept it in the title with no change
	// to any step. Such a lie has no Scenarios.
	assertedBy *model.Step

	fate fate
	// why is the set-up error, or the reason that it could not run.
	why string
}

func (m *Mutant) isLie() bool { return m.truth != model.Tie{} }

// List gives the breaks and lies of the claims that have a selected scenario: all of them, or a seeded sample.
// A @known-wrong claim fails as it is, so it has none.
func List(s *run.Suite, selected []*claims.Binding, sample int, seed uint64) (all []*Mutant) {
	type ruleChange struct {
		rule   *feature.Rule
		change string
	}
	first := map[ruleChange]*Mutant{}
	for _, scenarios := range lists.Groups(selected, func(s *claims.Binding) *claims.Anchor { return s.Anchor }) {
		claim := scenarios[0].Anchor
		if claim.Tag == model.KnownWrong {
			continue
		}
		for _, b := range breaksOf(claim, s.Book) {
			// The rows of a table are each other's contrasts, so any of them may catch a dropped setting.
			key := ruleChange{claim.Rule, b.change}
			if m := first[key]; m != nil && m.claim != claim {
				m.Scenarios = append(m.Scenarios, b.Scenarios...)
			} else {
				all, first[key] = append(all, b), cmp.Or(m, b)
			}
		}
		all = append(all, liesAbout(s.Guide, claim, safeToRun(s, claim))...)
	}
	if sample <= 0 || sample >= len(all) {
		return all
	}
	picks := rand.New(rand.NewPCG(seed, 1)).Perm(len(all))[:sample]
	slices.Sort(picks)
	return lists.Map(picks, func(i int) *Mutant { return all[i] })
}

// safeToRun gives a test of whether a changed scenario can run, and installs only packages that the claim names.
// A package with another name could be anyone's, and another version may not exist.
func safeToRun(s *run.Suite, claim *claims.Anchor) func(*model.Scenario) bool {
	var named []string
	for _, sc := range claim.Scenarios {
		named = append(named, s.Plan(sc).Packages...)
	}
	invented := func(name string) bool { return !slices.Contains(named, name) }
	return func(sc *model.Scenario) bool {
		plan := s.Plan(sc)
		return plan.Runnable() && !slices.ContainsFunc(plan.Packages, invented)
	}
}

// Try runs the mutants and sets their fates. Their claims must pass unchanged.
// Each mutant's cheapest scenario runs first, and the others run only if that one does not catch it.
func Try(ctx context.Context, r *run.Runner, s *run.Suite, mutants []*Mutant) {
	jobs := map[*Mutant][]*run.Job{}
	var first, rest []*run.Job
	for _, m := range mutants {
		if len(m.Scenarios) > 0 { // a lie that changes no step needs no run
			jobs[m] = lists.Map(m.Scenarios, func(changed *model.Scenario) *run.Job { return r.NewJob(s, changed) })
			slices.SortStableFunc(jobs[m], func(a, b *run.Job) int {
				return cmp.Compare(a.Plan.Needs.Pace().Cost, b.Plan.Needs.Pace().Cost)
			})
			first = append(first, jobs[m][0])
		}
	}
	r.RunAll(ctx, first)
	for _, m := range lists.Filter(mutants, func(m *Mutant) bool { return jobs[m] != nil }) {
		if m.judge(jobs[m][:1]); m.isCaught() {
			jobs[m] = jobs[m][:1]
		}
		rest = append(rest, jobs[m][1:]...)
	}
	r.RunAll(ctx, rest)
	for _, m := range mutants {
		m.judge(jobs[m])
	}
}

// isCaught reports whether the claim failed in a way that counts.
func (m *Mutant) isCaught() bool { return m.fate == caught || m.isLie() && m.fate == brokeSetUp }

// judge sets the mutant's fate from its jobs that have run. A mutant with no job counts as having passed.
func (m *Mutant) judge(jobs []*run.Job) {
	due := lists.Filter(jobs, func(j *run.Job) bool { return j.Cause != model.OtherReleases })
	m.fate, m.why = survived, ""
	switch {
	case len(due) == 0 && len(jobs) > 0:
		m.fate = outOfRange
	case m.equivalent != "":
		m.fate, m.why = equivalent, m.equivalent
	case m.input:
		m.fate = stillHolds
	}
	for _, j := range due {
		switch failure := j.Failure; {
		case failure != nil && failure.Assertion:
			m.fate, m.why = caught, ""
			return
		case j.Status == model.NotRun && !model.Faulty(j.Run.Problems):
			m.fate, m.why = notTried, j.Reason
		case m.fate == notTried:
		case failure != nil:
			m.fate, m.why = brokeSetUp, failure.Message
		case model.Faulty(j.Run.Problems):
			m.fate, m.why = brokeSetUp, j.Reason
		}
	}
}
