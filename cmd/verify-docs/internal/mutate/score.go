package mutate

import (
	"fmt"
	"io"
	"strings"

	"verifydocs/cmd/verify-docs/internal/report"
	"verifydocs/cmd/verify-docs/internal/view"
	"verifydocs/internal/claims"
	"verifydocs/internal/model"
)

// tally counts mutants by fate.
type tally map[Fate]int

func (t tally) total() (n int) {
	for _, count := range t {
		n += count
	}
	return n
}

// list reads like "2 survived, 1 equivalent", without the fates that no mutant met.
func (t tally) list(fates ...Fate) string {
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

func (s score) add(m *Mutant) {
	if m.Lie != nil {
		s.lies[m.Fate]++
	} else {
		s.breaks[m.Fate]++
	}
}

func (s score) liesCaught() int { return s.lies[Caught] + s.lies[BrokeSetUp] }
func (s score) liesMissed() int { return s.lies[Survived] + s.lies[StillHolds] }

// Report prints some problems and what was not caught, and gives the exit code.
// With whole, every claim must have caught something.
func Report(out io.Writer, problems []model.Problem, mutants []*Mutant, whole, allowIncomplete bool) int {
	var tried []*claims.Anchor
	all, byClaim := newScore(), map[*claims.Anchor]score{}
	outOfRange := 0
	for _, m := range mutants {
		if m.Fate == OutOfRange {
			outOfRange++
			continue
		}
		if _, seen := byClaim[m.Claim]; !seen {
			tried, byClaim[m.Claim] = append(tried, m.Claim), newScore()
		}
		all.add(m)
		byClaim[m.Claim].add(m)
		if !m.Caught() && m.Fate != Equivalent {
			problems = append(problems, missed(m))
		}
	}
	for _, claim := range tried {
		if whole {
			problems = append(problems, byClaim[claim].problems(claim)...)
		}
	}
	report.Problems(out, problems)
	fmt.Fprintln(out, all.ofBreaks(len(tried)))
	if all.lies.total() > 0 {
		fmt.Fprintln(out, all.ofLies())
	}
	if outOfRange > 0 {
		fmt.Fprintf(out, "Not tried: %d %s, which --with chooses.\n", outOfRange, OutOfRange)
	}
	switch {
	case model.Faulty(problems):
		return model.ExitFailed
	case all.breaks[NotTried]+all.lies[NotTried] > 0 && !allowIncomplete:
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

// problems says what a claim never caught.
func (s score) problems(claim *claims.Anchor) (problems []model.Problem) {
	problem := model.Problem{Path: claim.File, Line: claim.RuleLine}
	if claim.Rule.Table != nil {
		problem.Detail = fmt.Sprintf("it is the row at %s:%d", claim.Path, claim.Line)
	}
	if s.breaks[Caught]+s.breaks[NotTried] == 0 {
		problem.Reason = "this claim caught no break"
		problems = append(problems, problem)
	}
	// A block is run as it stands, so it drives its scenario with no tie.
	if claim.Text != "" && s.liesCaught()+s.lies[NotTried] == 0 {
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
	for _, fate := range []Fate{Caught, Survived, Equivalent, BrokeSetUp, NotTried} {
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
	if missed := s.lies.list(Survived, StillHolds); missed != "" {
		if s.lies[StillHolds] > 1 {
			missed = strings.TrimSuffix(missed, "s")
		}
		line += ": " + missed
	}
	if n := s.lies[BrokeSetUp]; n > 0 {
		line += fmt.Sprintf(". Of those caught, %d %s", n, BrokeSetUp)
	}
	if apart := s.lies.list(Equivalent, NotTried); apart != "" {
		line += ". Not counted: " + apart
	}
	return line + "."
}
