package command

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"runtime/debug"
	"time"

	"verifydocs/cmd/verify-docs/internal/report"
	"verifydocs/cmd/verify-docs/internal/run"
	"verifydocs/cmd/verify-docs/internal/since"
	"verifydocs/cmd/verify-docs/internal/view"
	"verifydocs/internal/claims"
	"verifydocs/internal/model"
	"verifydocs/internal/shell"
)

// Verify checks the pages and features, and runs the selected scenarios of the claims that have no fault.
func (c *Call) Verify(ctx context.Context) (int, error) {
	p, selected, err := c.selectScenarios(ctx)
	if err != nil {
		return c.stopEarly(ctx, p, err)
	}
	if c.Since != "" && len(selected) == 0 {
		fmt.Fprintf(c.Stderr, "No scenario is affected since %s, so nothing is started.\n", report.Plain(c.Since))
		c.With = nil // so no release need be looked up
	}
	whole := selection(p.Bindings(), selected)
	if c.shard != nil {
		selected = p.Shard(selected, *c.shard)
	}
	progress := newProgress(c.Stderr)
	runner, code, err := c.start(ctx, progress, progress.finished)
	if runner == nil {
		return code, err
	}
	defer runner.Close(ctx)
	if p.faulty() {
		progress.note("The run will fail for problems in pages or features. Running the claims that have none. " +
			c.checkOfRun().To("To list them at once").String())
	}
	result := c.runScenarios(ctx, runner, p, selected)
	progress.clear()
	result.Selection, result.Shard = whole, c.shard
	code, err = c.finish(c.placed(ctx, p, result), report.Text)
	if ctx.Err() != nil {
		fmt.Fprintln(c.Stderr, "Interrupted: stopping what was started.")
		return ExitInterrupted, nil
	}
	return code, err
}

// runScenarios runs some scenarios, and says of each where it comes from, and whether it fell back to a model.
func (c *Call) runScenarios(ctx context.Context, runner *run.Runner, p project, some []*claims.Binding) *model.Result {
	origin := c.origin(ctx, p)
	result := runner.Run(ctx, p.Suite, some)
	for _, s := range some {
		s.Origin = origin
		if why := runner.Fallback(); why != nil && s.RanOnEmbedded() {
			s.SetCause(model.Fallback, why.Reason, why.Remedy)
			s.Command = why.Command
		}
	}
	result.Gaps = report.FallbackGaps(result)
	return result
}

// ListScenarios prints the scenarios that a run would start.
func (c *Call) ListScenarios(ctx context.Context) (int, error) {
	p, selected, err := c.selectScenarios(ctx)
	if err != nil && !errors.Is(err, errOnlyFaults) {
		return 0, err
	}
	if c.shard != nil {
		selected = p.Shard(selected, *c.shard)
	}
	for _, s := range p.runnable(selected) {
		fmt.Fprintln(c.Stdout, report.Plain(view.OneLine(s.Place()+": "+s.Name)))
	}
	return model.ExitOK, nil
}

// selection identifies the selected scenarios by their positions among all, so that a merge can tell whether two shards
// had the same filters.
func selection(all, selected []*claims.Binding) *model.Selection {
	hash, rest := sha256.New(), selected // both lists are in the same order
	for i, s := range all {
		if len(rest) > 0 && rest[0] == s {
			fmt.Fprintln(hash, i)
			rest = rest[1:]
		}
	}
	return &model.Selection{Scenarios: len(selected), Digest: hex.EncodeToString(hash.Sum(nil)[:8])}
}

// origin says when a run begins, and from which commit. It is nil unless an output would keep it.
func (c *Call) origin(ctx context.Context, p project) *model.Origin {
	if c.Outputs.JSON == "" && c.Outputs.Site == "" {
		return nil
	}
	origin := &model.Origin{Time: time.Now().UTC().Truncate(time.Second)}
	if !p.Features.Embedded {
		origin.Commit, origin.Modified = since.Head(ctx, p.Features.Dir, p.Docs.Dir)
	} else if build, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range build.Settings {
			switch setting.Key {
			case "vcs.revision":
				origin.Commit = setting.Value
			case "vcs.modified":
				origin.Modified = setting.Value == "true"
			}
		}
	}
	return origin
}

// Check finds every fault that shows without running anything.
func (c *Call) Check(ctx context.Context, uncovered bool) (int, error) {
	if err := c.checkOutputs(); err != nil {
		return 0, err
	}
	p, err := c.load(ctx)
	if err != nil {
		return 0, err
	}
	if uncovered && len(p.Outdated()) == 0 {
		report.Problems(c.Stdout, p.Uncovered())
	}
	if untied := len(p.Strict()); untied > 0 && !c.Strict {
		fmt.Fprintf(c.Stdout, "No scenario is tied to the page in %s. %s\n",
			view.Count(untied, "place"), c.line(shell.Command{Verb: "check", Flag: "strict"}).To("To list each"))
	}
	result := p.Results()
	result.CheckOnly = true
	return c.finish(c.placed(ctx, p, result), report.CheckText)
}
