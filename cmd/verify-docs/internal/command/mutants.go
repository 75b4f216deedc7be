package command

import (
	"fmt"
	"strings"

	"verifydocs/cmd/verify-docs/internal/report"
	"verifydocs/cmd/verify-docs/internal/run"
	"verifydocs/cmd/verify-docs/internal/view"
	"verifydocs/internal/claims"
	"verifydocs/internal/model"
)

// tally counts mutants by fate.
type tally map[run.Fate]int

func (t tally) total() (n int) {
	for _, count := range t {
		n += count
	}
	return n
}

// list reads like "2 survived, 1 equivalent", without the fates that no mutant met.
func (t tally) list(fates ...run.Fate) string {
	var parts []string
	for _, fate := range fates {
		if t[fate] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", t[fate], fate))
		}
	}
	return strings.Join(parts, ", ")
}

// score is the fates of the breaks and the lies of one claim, or of all.
type score struct{ breaks, lies tally }

func newScore() score { return score{tally{}, tally{}} }

func (s score) add(m *run.Mutant) {
	if m.Lie != nil {
		s.lies[m.Fate]++
	} else {
		s.breaks[m.Fate]++
	}
}

func (s score) liesCaught() int { return s.lies[run.Caught] + s.lies[run.BrokeSetUp] }
func (s score) liesMissed() int { return s.lies[run.Survived] + s.lies[run.StillHolds] }

// reportMutants prints some problems, and what was not caught. With whole, every claim must have caught something.
func (c *Call) reportMutants(problems []model.Problem, mutants []*run.Mutant, whole bool) int {
	var tried []*claims.Anchor
	all, byClaim := newScore(), map[*claims.Anchor]score{}
	outOfRange := 0
	for _, m := range mutants {
		if m.Fate == run.OutOfRange {
			outOfRange++
			continue
		}
		if _, seen := byClaim[m.Claim]; !seen {
			tried, byClaim[m.Claim] = append(tried, m.Claim), newScore()
		}
		all.add(m)
		byClaim[m.Claim].add(m)
		if !m.Caught() && m.Fate != run.Equivalent {
			problems = append(problems, missed(m))
		}
	}
	for _, claim := range tried {
		if whole {
			problems = append(problems, byClaim[claim].problems(claim)...)
		}
	}
	report.Problems(c.Stdout, problems)
	fmt.Fprintln(c.Stdout, all.ofBreaks(len(tried)))
	if all.lies.total() > 0 {
		fmt.Fprintln(c.Stdout, all.ofLies())
	}
	if outOfRange > 0 {
		fmt.Fprintf(c.Stdout, "Not tried: %d %s, which --with chooses.\n", outOfRange, run.OutOfRange)
	}
	switch {
	case model.Faulty(problems):
		return model.ExitFailed
	case all.breaks[run.NotTried]+all.lies[run.NotTried] > 0 && !c.AllowIncomplete:
		return model.ExitIncomplete
	}
	return model.ExitOK
}

// missed describes a mutant that was not caught.
func missed(m *run.Mutant) model.Problem {
	const comment = `a "# equivalent: reason" comment above the step or row`
	problem := model.Problem{
		Path: m.Claim.File, Line: m.Line, Warning: m.Fate != run.Survived,
		Reason: fmt.Sprintf("%s: %s", m.Fate, m.Change), Detail: m.Why,
	}
	switch green := fmt.Sprintf("the claim %q stays green: ", m.Claim.RuleName); {
	case m.Fate == run.StillHolds:
		problem.Detail = "if the sentence is now false, make the outcome depend on these words; if not, add " + comment
	case m.Fate == run.Survived && m.Lie != nil && m.Lie.Rival != nil:
		rival := m.Lie.Rival
		problem.Detail = fmt.Sprintf("check would pass that title as the steps are, since line %d asserts: %s\n"+
			"quote words that say that too, or move that step to a scenario of its own, or add %s",
			rival.Line, rival.Text, comment)
	case m.Fate == run.Survived && m.Lie != nil:
		problem.Detail = green + "make its assertion tell the two apart, or add " + comment
	case m.Fate == run.Survived:
		problem.Detail = green + "add a contrast, or " + comment
	}
	return problem
}

// problems says what a claim never caught.
func (s score) problems(claim *claims.Anchor) (problems []model.Problem) {
	problem := model.Problem{Path: claim.File, Line: claim.RuleLine}
	if claim.Rule.Table != nil {
		problem.Detail = fmt.Sprintf("it is the row at %s:%d", claim.Path, claim.Line)
	}
	if s.breaks[run.Caught]+s.breaks[run.NotTried] == 0 {
		problem.Reason = "this claim caught no break"
		problems = append(problems, problem)
	}
	// A block is run as it stands, so it drives its scenario with no tie.
	if claim.Text != "" && s.liesCaught()+s.lies[run.NotTried] == 0 {
		problem.Reason = "this claim catches no lie about its sentence"
		problem.Warning = s.liesMissed() == 0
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

func (s score) ofBreaks(claims int) string {
	var parts []string
	for _, fate := range []run.Fate{run.Caught, run.Survived, run.Equivalent, run.BrokeSetUp, run.NotTried} {
		parts = append(parts, fmt.Sprintf("%d %s", s.breaks[fate], fate))
	}
	return fmt.Sprintf("%s in %s: %s",
		view.Count(s.breaks.total(), "break"), view.Count(claims, "claim"), strings.Join(parts, ", "))
}

// ofLies gives the share of lies caught, rounded down.
func (s score) ofLies() string {
	counted := s.liesCaught() + s.liesMissed()
	line := fmt.Sprintf("Caught %d of %s", s.liesCaught(), view.Count(counted, "lie"))
	if counted > 0 {
		line += fmt.Sprintf(" (%d%%)", 100*s.liesCaught()/counted)
	}
	if missed := s.lies.list(run.Survived, run.StillHolds); missed != "" {
		if s.lies[run.StillHolds] > 1 {
			missed = strings.TrimSuffix(missed, "s")
		}
		line += ": " + missed
	}
	if n := s.lies[run.BrokeSetUp]; n > 0 {
		line += fmt.Sprintf(". Of those caught, %d %s", n, run.BrokeSetUp)
	}
	if apart := s.lies.list(run.Equivalent, run.NotTried); apart != "" {
		line += ". Not counted: " + apart
	}
	return line + "."
}
