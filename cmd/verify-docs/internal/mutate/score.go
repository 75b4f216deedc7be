package mutate

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"verifydocs/cmd/verify-docs/internal/report"
	"verifydocs/cmd/verify-docs/internal/view"
	"verifydocs/internal/claims"
	"verifydocs/internal/model"
)

// score is some breaks, or some lies.
type score []*Mutant

func scores(mutants []*Mutant) (breaks, lies score) {
	return view.Filter(mutants, func(m *Mutant) bool { return m.Lie == nil }),
		view.Filter(mutants, func(m *Mutant) bool { return m.Lie != nil })
}

func (s score) count(fates ...Fate) int {
	return len(view.Filter(s, func(m *Mutant) bool { return slices.Contains(fates, m.Fate) }))
}

// list reads like "2 survived, 1 equivalent".
func (s score) list(fates ...Fate) string {
	return strings.Join(view.Map(fates, func(fate Fate) string { return fmt.Sprint(s.count(fate), " ", fate) }), ", ")
}

// met is list without the fates that no mutant met.
func (s score) met(fates ...Fate) string {
	return s.list(view.Filter(fates, func(fate Fate) bool { return s.count(fate) > 0 })...)
}

// Report prints some problems and what was not caught, and gives the exit code.
// With whole, every claim must have caught something.
func Report(out io.Writer, problems []model.Problem, mutants []*Mutant, whole, allowIncomplete bool) int {
	tried := view.Filter(mutants, func(m *Mutant) bool { return m.Fate != OutOfRange })
	for _, m := range tried {
		if !m.Caught() && m.Fate != Equivalent {
			problems = append(problems, missed(m))
		}
	}
	byClaim := view.Groups(tried, func(m *Mutant) *claims.Anchor { return m.Claim })
	if whole {
		problems = append(problems, slices.Concat(view.Map(byClaim, neverCaught)...)...)
	}
	report.Problems(out, problems)
	breaks, lies := scores(tried)
	fmt.Fprintf(out, "%s in %s: %s\n", view.Count(len(breaks), "break"), view.Count(len(byClaim), "claim"),
		breaks.list(Caught, Survived, Equivalent, BrokeSetUp, NotTried))
	if len(lies) > 0 {
		fmt.Fprintln(out, shareCaught(lies))
	}
	if n := len(mutants) - len(tried); n > 0 {
		fmt.Fprintf(out, "Not tried: %d %s, which --with chooses.\n", n, OutOfRange)
	}
	switch {
	case model.Faulty(problems):
		return model.ExitFailed
	case score(tried).count(NotTried) > 0 && !allowIncomplete:
		return model.ExitIncomplete
	}
	return model.ExitOK
}

// missed describes a mutant that was not caught.
func missed(m *Mutant) model.Problem {
	const comment = `a "# equivalent: reason" comment above the step or row`
	problem := model.Problem{
		Path: m.Claim.File, Line: m.Line, Warning: m.Fate != Survived,
		Reason: fmt.Sprintf("%s: %s", m.Fate, m.Change), Detail: m.Why,
	}
	switch green := fmt.Sprintf("the claim %q stays green: ", m.Claim.RuleName); {
	case m.Fate == StillHolds:
		problem.Detail = "if the sentence is now false, make the outcome depend on these words; if not, add " + comment
	case m.Fate == Survived && m.Lie != nil && m.Lie.Rival != nil:
		rival := m.Lie.Rival
		problem.Detail = fmt.Sprintf("check would pass that title as the steps are, since line %d asserts: %s\n"+
			"quote words that say that too, or move that step to a scenario of its own, or add %s",
			rival.Line, rival.Text, comment)
	case m.Fate == Survived && m.Lie != nil:
		problem.Detail = green + "make its assertion tell the two apart, or add " + comment
	case m.Fate == Survived:
		problem.Detail = green + "add a contrast, or " + comment
	}
	return problem
}

// neverCaught says what a claim never caught, given its mutants.
func neverCaught(mutants []*Mutant) (problems []model.Problem) {
	claim := mutants[0].Claim
	breaks, lies := scores(mutants)
	problem := model.Problem{Path: claim.File, Line: claim.RuleLine}
	if claim.Rule.Table != nil {
		problem.Detail = fmt.Sprintf("it is the row at %s:%d", claim.Path, claim.Line)
	}
	if breaks.count(Caught, NotTried) == 0 {
		problem.Reason = "this claim caught no break"
		problems = append(problems, problem)
	}
	// A block is run as it stands, so it drives its scenario with no tie.
	if claim.Text != "" && lies.count(Caught, BrokeSetUp, NotTried) == 0 {
		problem.Reason = "this claim catches no lie about its sentence"
		problem.Warning = lies.count(Survived, StillHolds) == 0
		switch {
		case len(claim.Terms) == 0:
			problem.Detail = "it has no value and no outcome, so only drift guards its words"
		case len(claim.Ties) == 0:
			problem.Detail = "quote a value or an outcome in a scenario's title"
		}
		problems = append(problems, problem)
	}
	return problems
}

// shareCaught gives the share of lies caught, rounded down.
func shareCaught(lies score) string {
	caught, counted := lies.count(Caught, BrokeSetUp), lies.count(Caught, BrokeSetUp, Survived, StillHolds)
	line := fmt.Sprintf("Caught %d of %s", caught, view.Count(counted, "lie"))
	if counted > 0 {
		line += fmt.Sprintf(" (%d%%)", 100*caught/counted)
	}
	if missed := lies.met(Survived, StillHolds); missed != "" {
		if lies.count(StillHolds) > 1 {
			missed = strings.TrimSuffix(missed, "s")
		}
		line += ": " + missed
	}
	if broke := lies.met(BrokeSetUp); broke != "" {
		line += ". Of those caught, " + broke
	}
	if apart := lies.met(Equivalent, NotTried); apart != "" {
		line += ". Not counted: " + apart
	}
	return line + "."
}
