package command

import (
	"context"
	"fmt"
	"slices"

	"verifydocs/cmd/verify-docs/internal/mutate"
	"verifydocs/cmd/verify-docs/internal/report"
	"verifydocs/internal/claims"
	"verifydocs/internal/model"
)

// Mutate breaks scenarios on purpose, lies about their sentences, and reports each claim that stays green.
func (c *Call) Mutate(ctx context.Context, sample int, seed uint64) (int, error) {
	if _, err := c.checkRun(); err != nil {
		return 0, err
	}
	p, err := c.load()
	if err != nil {
		return 0, err
	}
	selected, err := p.Select(c.Filter)
	if selected = p.sound(selected); model.Faulty(p.Problems) && len(selected) == 0 {
		return c.finish(p.traced(p.Results()), report.CheckText)
	}
	if err != nil {
		return 0, err
	}
	mutants := mutate.List(p.Suite, selected, sample, seed)
	if len(mutants) == 0 {
		return 0, fmt.Errorf("there is no scenario to break")
	}
	progress := newProgress(c.Stderr)
	if code, err := c.choose(ctx, progress); code != 0 || err != nil {
		return code, err
	}
	runner := c.runner(progress, progress.counted)
	defer runner.Close(ctx)

	// A scenario that fails as it is would seem to catch every break.
	progress.note("Running the scenarios unchanged")
	broken := map[*model.Claim]bool{}
	for _, m := range mutants {
		for _, s := range m.Scenarios {
			broken[s.Claim] = true
		}
	}
	untouched := func(s *claims.Binding) bool { return !broken[s.Claim] }
	baseline := runner.Run(ctx, p.Suite, slices.DeleteFunc(p.Bindings(), untouched))
	red := slices.ContainsFunc(baseline.Claims, func(c *model.Claim) bool { return c.Status == model.Failed }) ||
		len(faults(baseline.Problems)) > len(faults(p.Problems))
	if !red {
		progress.note(fmt.Sprintf("Trying %d deliberate breaks and lies", len(mutants)))
		mutate.Try(ctx, runner, p.Suite, mutants)
	}
	progress.clear()
	var code int
	switch {
	case ctx.Err() != nil:
		return ExitInterrupted, nil
	case red:
		code, err = c.finish(p.traced(baseline), report.Text)
	default:
		code = mutate.Report(c.Stdout, faults(p.Problems), mutants, sample <= 0, c.AllowIncomplete)
	}
	// There are no results to hold the gap of a run on the embedded broker that nobody asked for.
	if why := runner.Fallback(); why != nil {
		fmt.Fprintln(c.Stdout, "incomplete:", report.Plain(model.FallbackGap(why.Reason, why.Remedy).Reason))
		if code == model.ExitOK && !c.AllowIncomplete {
			code = model.ExitIncomplete
		}
	}
	return code, err
}

func faults(problems []model.Problem) []model.Problem {
	return slices.DeleteFunc(slices.Clone(problems), func(p model.Problem) bool { return p.Warning })
}
