package command

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"verifydocs/cmd/verify-docs/internal/mutate"
	"verifydocs/cmd/verify-docs/internal/report"
	"verifydocs/internal/claims"
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
)

// Mutate breaks scenarios on purpose, lies about their sentences, and reports each claim that stays green.
func (c *Call) Mutate(ctx context.Context, sample int, seed uint64) (int, error) {
	p, selected, err := c.selectScenarios(ctx)
	if err != nil {
		return c.stopEarly(ctx, p, err)
	}
	mutants := mutate.List(p.Suite, p.runnable(selected), sample, seed)
	if len(mutants) == 0 {
		return 0, errors.New("there is no scenario to break")
	}
	progress := newProgress(c.Stderr)
	runner, code, err := c.start(ctx, progress, progress.counted)
	if runner == nil {
		return code, err
	}
	defer runner.Close(ctx)

	// A scenario that fails as it is would seem to catch every break.
	progress.note("Running the scenarios unchanged")
	broken := map[*model.Claim]bool{}
	for _, m := range mutants {
		for _, s := range m.Scenarios {
			broken[s.Claim] = true
		}
	}
	baseline := runner.Run(ctx, p.Suite, lists.Filter(p.Bindings(), func(s *claims.Binding) bool { return broken[s.Claim] }))
	red := slices.ContainsFunc(baseline.Claims, func(c *model.Claim) bool { return c.Status == model.Failed }) ||
		len(faults(baseline.Problems)) > len(faults(p.Problems))
	if !red {
		progress.note(fmt.Sprintf("Trying %d deliberate breaks and lies", len(mutants)))
		mutate.Try(ctx, runner, p.Suite, mutants)
	}
	progress.clear()
	switch {
	case ctx.Err() != nil:
		return ExitInterrupted, nil
	case red:
		code, err = c.finish(c.placed(ctx, p, baseline), report.Text)
	default:
		c.advise(p, p.Problems)
		code = mutate.Report(c.Stdout, c.pasteable(faults(p.Problems)), mutants, sample <= 0, c.AllowIncomplete)
	}
	// Falling back to the embedded broker makes a run incomplete. mutate has no Result to hold that gap.
	if why := runner.Fallback(); why != nil {
		fmt.Fprintln(c.Stdout, "incomplete:", report.Plain(report.FallbackGap(why.Reason, why.Remedy).Reason))
		if code == model.ExitOK && !c.AllowIncomplete {
			code = model.ExitIncomplete
		}
	}
	return code, err
}

func faults(problems []model.Problem) []model.Problem {
	return lists.Filter(problems, func(p model.Problem) bool { return !p.Warning })
}
