package mutate

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"verifydocs/cmd/verify-docs/internal/report"
	"verifydocs/cmd/verify-docs/internal/view"
	"verifydocs/internal/claims"
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
)

// score is some breaks, or some lies.
type score []*Mutant

func scores(mutants []*Mutant) (breaks, lies score) {
	return slices.DeleteFunc(slices.Clone(mutants), (*Mutant).isLie), lists.Filter(mutants, (*Mutant).isLie)
}

func (s score) count(fates ...fate) int {
	return len(lists.Filter(s, func(m *Mutant) bool { return slices.Contains(fates, m.fate) }))
}

// list reads like "2 survived, 1 equivalent".
func (s score) list(fates ...fate) string {
	return strings.Join(lists.Map(fates, func(f fate) string { return fmt.Sprint(s.count(f), " ", f) }), ", ")
}

// listNonZero is list without the fates that no mutant has.
func (s score) listNonZero(fates ...fate) string {
	return s.list(lists.Filter(fates, func(f fate) bool { return s.count(f) > 0 })...)
}

// Report prints some problems and what was not caught, and gives the exit code.
// whole says that the mutants are no sample, and so that every claim must have caught one.
func Report(out io.Writer, problems []model.Problem, mutants []*Mutant, whole, allowIncomplete bool) int {
	tried := lists.Filter(mutants, func(m *Mutant) bool { return m.fate != outOfRange })
	for _, m := range tried {
		if !m.isCaught() && m.fate != equivalent {
			problems = append(problems, missed(m))
		}
	}
	byClaim := lists.Groups(tried, func(m *Mutant) *claims.Anchor { return m.claim })
	if whole {
		problems = append(problems, slices.Concat(lists.Map(byClaim, neverCaught)...)...)
	}
	report.Problems(out, problems)
	breaks, lies := scores(tried)
	fmt.Fprintf(out, "%s in %s: %s\n", view.Count(len(breaks), "break"), view.Count(len(byClaim), "claim"),
		breaks.list(caught, survived, equivalent, brokeSetUp, notTried))
	if len(lies) > 0 {
		fmt.Fprintln(out, shareCaught(lies))
	}
	if n := len(mutants) - len(tried); n > 0 {
		fmt.Fprintf(out, "Not tried: %d %s, which --with chooses.\n", n, outOfRange)
	}
	switch {
	case model.Faulty(problems):
		return model.ExitFailed
	case score(tried).count(notTried) > 0 && !allowIncomplete:
		return model.ExitIncomplete
	}
	return model.ExitOK
}

// missed describes a mutant that was not caught.
func missed(m *Mutant) model.Problem {
	const comment = `a "# equivalent: reason" comment above the step or row`
	problem := model.Problem{
		Path: m.claim.File, Line: m.line, Warning: m.fate != survived,
		Reason: fmt.Sprintf("%s: %s", m.fate, m.change), Detail: m.why,
	}
	switch green := fmt.Sprintf("the claim %q stays green: ", m.claim.RuleName); {
	case m.fate == stillHolds:
		problem.Detail = "if the sentence is now false, make the outcome depend on these words; if not, add " + comment
	case m.fate == survived && m.assertedBy != nil:
		problem.Detail = fmt.Sprintf("check would pass that title as the steps are, since line %d asserts: %s\n"+
			"quote words that say that too, or move that step to a scenario of its own, or add %s",
			m.assertedBy.Line, m.assertedBy.Text, comment)
	case m.fate == survived && m.isLie():
		problem.Detail = green + "make its assertion tell the two apart, or add " + comment
	case m.fate == survived:
		problem.Detail = green + "add a contrast, or " + comment
	}
	return problem
}

// neverCaught reports a claim that caught none of its breaks, or none of its lies. It takes the claim's mutants.
func neverCaught(mutants []*Mutant) (problems []model.Problem) {
	claim := mutants[0].claim
	breaks, lies := scores(mutants)
	problem := model.Problem{Path: claim.File, Line: claim.RuleLine}
	if claim.Rule.Table != nil {
		problem.Detail = fmt.Sprintf("it is the row at %s:%d", claim.Path, claim.Line)
	}
	if breaks.count(caught, notTried) == 0 {
		problem.Reason = "this claim caught no break"
		problems = append(problems, problem)
	}
	// A claim about a block alone has no sentence to lie about.
	if claim.Text != "" && lies.count(caught, brokeSetUp, notTried) == 0 {
		problem.Reason = "this claim catches no lie about its sentence"
		problem.Warning = lies.count(survived, stillHolds) == 0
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
	hits, counted := lies.count(caught, brokeSetUp), lies.count(caught, brokeSetUp, survived, stillHolds)
	line := fmt.Sprintf("Caught %d of %s", hits, view.Count(counted, "lie"))
	if counted > 0 {
		line += fmt.Sprintf(" (%d%%)", 100*hits/counted)
	}
	if missed := lies.listNonZero(survived, stillHolds); missed != "" {
		if lies.count(stillHolds) > 1 {
			missed = strings.TrimSuffix(missed, "s") // "2 still hold"
		}
		line += ": " + missed
	}
	if broke := lies.listNonZero(brokeSetUp); broke != "" {
		line += ". Of those caught, " + broke
	}
	if apart := lies.listNonZero(equivalent, notTried); apart != "" {
		line += ". Not counted: " + apart
	}
	return line + "."
}
