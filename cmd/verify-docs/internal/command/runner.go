package command

import (
	"context"
	"errors"
	"fmt"

	"verifydocs/cmd/verify-docs/internal/report"
	"verifydocs/cmd/verify-docs/internal/run"
	"verifydocs/internal/blame"
	"verifydocs/internal/claims"
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
	"verifydocs/testenv"
)

var errOnlyFaults = errors.New("the faults of the pages and features leave nothing to run")

// selectScenarios checks the flags of a command that runs scenarios, loads the project, and applies the filters.
// Its error is for stopEarly.
func (c *Call) selectScenarios(ctx context.Context) (p project, selected []*claims.Binding, err error) {
	c.Run.Env.Live = c.Filter.Live
	if c.Run.StepTimeout <= 0 || c.Run.Jobs < 0 {
		return p, nil, errors.New("--step-timeout must be above 0, and --jobs must not be negative")
	}
	if c.Shard != "" {
		c.shard, err = run.ParseShard(c.Shard)
	}
	err = errors.Join(err, c.Run.Env.Validate(), testenv.ValidateWith(c.With, c.Run.Env), c.checkOutputs())
	if err != nil {
		return p, nil, err
	}
	if p, err = c.load(ctx); err != nil {
		return p, nil, err
	}
	selected, err = p.Select(c.Filter)
	selected = lists.Filter(selected, func(s *claims.Binding) bool { return c.Since == "" || p.affected[s] })
	if p.faulty() && len(p.runnable(selected)) == 0 { // a fault may be why the filters match nothing
		err = errOnlyFaults
	}
	return p, selected, err
}

// stopEarly ends a command that can run nothing. If faults are why, it reports them as check does.
func (c *Call) stopEarly(ctx context.Context, p project, err error) (int, error) {
	if !errors.Is(err, errOnlyFaults) {
		return 0, err
	}
	result := p.Results()
	result.Shard = c.shard
	return c.finish(c.placed(ctx, p, result), report.CheckText)
}

// start finds the releases that --with asks for, and gives a runner on them, which the caller must close.
// If it gives none, the command ends with its code and error.
func (c *Call) start(
	ctx context.Context, progress *progress, finished func(done, total int, s *model.Scenario),
) (runner *run.Runner, code int, err error) {
	c.Run.Env.Progress, c.Run.Finished, c.Run.Rerun = progress.note, finished, c.rerun
	c.Run.Env.With, err = testenv.Choose(ctx, c.With, c.Run.Env)
	why, unavailable := errors.AsType[*blame.Unavailable](err)
	switch {
	case ctx.Err() != nil:
		return nil, ExitInterrupted, nil
	case unavailable:
		fmt.Fprintln(c.Stderr, "verify-docs:", report.Plain(err.Error()))
		if why.Remedy != "" {
			fmt.Fprintln(c.Stderr, "    to enable:", c.remedy(why))
		}
		return nil, model.ExitIncomplete, nil
	case err != nil:
		return nil, 0, err
	case len(c.With) > 0:
		progress.note("Running with " + c.Run.Env.Set())
	}
	c.interrupt.requireCleanUp()
	return run.NewRunner(c.Run), 0, nil
}
