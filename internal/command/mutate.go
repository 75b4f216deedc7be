package command

import (
	"context"
	"fmt"
	"slices"

	"verifydocs/internal/claims"
	"verifydocs/internal/report"
	"verifydocs/internal/results"
	"verifydocs/internal/run"
)

// Mutate breaks scenarios on purpose and reports each claim that stays green.
func (c *Call) Mutate(ctx context.Context, sample int, seed uint64) (int, error) {
	if _, err := c.checkRun(); err != nil {
		return 0, err
	}
	p, err := c.load()
	if err != nil {
		return 0, err
	}
	if results.Faulty(p.Problems) {
		return c.finish(p.Results(), report.CheckText)
	}
	selected, err := p.Select(c.Filter)
	if err != nil {
		return 0, err
	}
	mutants := run.Mutants(selected, sample, seed)
	if len(mutants) == 0 {
		return 0, fmt.Errorf("there is no scenario to break")
	}
	progress := newProgress(c.Stderr)
	runner := c.runner(progress, progress.counted)
	defer runner.Close(ctx)

	// A scenario that fails as it is would seem to catch every break.
	progress.note("Running the scenarios unchanged")
	baseline := runner.Run(ctx, p.Suite, slices.DeleteFunc(p.Scenarios(), func(s *claims.Scenario) bool {
		return !slices.ContainsFunc(mutants, func(m *run.Mutant) bool { return m.Claim == s.Claim })
	}))
	if baseline.ExitCode(true) == results.ExitOK {
		progress.note(fmt.Sprintf("Trying %d deliberate breaks", len(mutants)))
		runner.Try(ctx, p.Suite, mutants)
	}
	progress.clear()
	switch {
	case ctx.Err() != nil:
		return ExitInterrupted, nil
	case baseline.ExitCode(true) != results.ExitOK:
		return c.finish(baseline, report.Text)
	}
	return c.reportMutants(mutants, sample <= 0), nil
}

// reportMutants prints what was not caught. With whole, every claim must have caught something.
func (c *Call) reportMutants(mutants []*run.Mutant, whole bool) int {
	var problems []results.Problem
	count, excused, broken := map[run.Fate]int{}, map[*claims.Claim]bool{}, []*claims.Claim{}
	for _, m := range mutants {
		count[m.Fate]++
		excused[m.Claim] = excused[m.Claim] || m.Fate == run.Caught || m.Fate == run.NotTried
		broken = append(broken, m.Claim)
		problem := results.Problem{Path: m.Claim.Result.File, Line: m.Line, Reason: fmt.Sprintf("%s: %s", m.Fate, m.Change), Detail: m.Why, Warning: m.Fate != run.Survived}
		if m.Fate == run.Survived {
			problem.Detail = fmt.Sprintf("the claim %q stays green: add a contrast, or a \"# equivalent: reason\" comment above the step or row", m.Claim.Result.Rule)
		}
		if m.Fate != run.Caught && m.Fate != run.Equivalent {
			problems = append(problems, problem)
		}
	}
	broken = slices.Compact(broken)
	for _, claim := range broken {
		if whole && !excused[claim] {
			problems = append(problems, results.Problem{Path: claim.Result.File, Line: claim.Result.RuleLine, Reason: "this claim caught no break"})
		}
	}
	report.Problems(c.Stdout, problems)
	fmt.Fprintf(c.Stdout, "%d breaks in %d claims:", len(mutants), len(broken))
	for i, fate := range []run.Fate{run.Caught, run.Survived, run.Equivalent, run.BrokeSetUp, run.NotTried} {
		fmt.Fprintf(c.Stdout, "%.*s %d %s", min(i, 1), ",", count[fate], fate)
	}
	fmt.Fprintln(c.Stdout)
	switch {
	case results.Faulty(problems):
		return results.ExitFailed
	case count[run.NotTried] > 0 && !c.AllowIncomplete:
		return results.ExitIncomplete
	}
	return results.ExitOK
}
