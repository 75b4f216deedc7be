package command

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"verifydocs/internal/claims"
	"verifydocs/internal/report"
	"verifydocs/internal/results"
	"verifydocs/internal/run"
	"verifydocs/internal/since"
)

// Verify checks the pages and features and, if they are sound, runs the selected scenarios.
func (c *Call) Verify(ctx context.Context) (int, error) {
	shard, err := c.checkRun()
	if err != nil {
		return 0, err
	}
	p, err := c.load()
	if err != nil {
		return 0, err
	}
	affected, err := c.affected(ctx, p)
	if err != nil {
		return 0, err
	}
	if results.Faulty(p.Problems) {
		result := p.Results()
		result.Shard = shard
		return c.finish(result, report.CheckText)
	}
	selected, err := p.Select(c.Filter)
	if err != nil {
		return 0, err
	}
	if selected = slices.DeleteFunc(selected, func(s *claims.Scenario) bool { return !affected(s.Claim) }); c.Since != "" && len(selected) == 0 {
		fmt.Fprintf(c.Stderr, "No scenario is affected since %s, so nothing is started.\n", report.Plain(c.Since))
	}
	if shard != nil {
		selected = p.Shard(selected, *shard)
	}
	progress := newProgress(c.Stderr)
	runner := c.runner(progress, progress.finished)
	defer runner.Close(ctx)
	result := runner.Run(ctx, p.Suite, selected)
	progress.clear()
	result.Shard = shard
	code, err := c.finish(result, report.Text)
	if ctx.Err() != nil {
		fmt.Fprintln(c.Stderr, "Interrupted: stopping what was started.")
		return ExitInterrupted, nil
	}
	return code, err
}

func (c *Call) checkRun() (shard *results.Shard, err error) {
	c.Run.Env.Live = c.Filter.Live
	if c.Run.StepTimeout <= 0 || c.Run.Jobs < 0 {
		return nil, errors.New("--step-timeout must be above 0, and --jobs must not be negative")
	}
	if c.Shard != "" {
		shard, err = run.ParseShard(c.Shard)
	}
	return shard, errors.Join(err, c.Run.Env.Validate(), c.checkOutputs())
}

// affected tells which claims --since keeps, and adds its warnings to the project's.
func (c *Call) affected(ctx context.Context, p project) (func(*claims.Claim) bool, error) {
	if c.Since == "" {
		return func(*claims.Claim) bool { return true }, nil
	}
	change, err := since.Affected(ctx, c.Since, p.Guide, p.docs, p.features)
	if change.Everything {
		fmt.Fprintf(c.Stderr, "Every claim is affected: %s\n", report.Plain(change.Why))
	}
	p.Problems = append(p.Problems, change.Problems...)
	return func(claim *claims.Claim) bool { return change.Claims[claim] }, err
}

func (c *Call) runner(progress *progress, finished func(done, total int, s results.Scenario)) *run.Runner {
	options := c.Run
	options.Env.Progress, options.Finished, options.Rerun = progress.note, finished, c.rerun
	return run.NewRunner(options)
}

var plainWord = regexp.MustCompile(`^[\w@%+=:,./-]+$`)

// rerun is the command for one scenario, with the flags that say where and on what.
func (c *Call) rerun(place string) string {
	words := []string{c.Program}
	kafka := c.Run.Env.Kafka
	if kafka == "auto" {
		kafka = ""
	}
	for _, flag := range [][2]string{{"--docs", c.Docs}, {"--features", c.Features}, {"--kafka", kafka}, {"--kafka-image", c.Run.Env.KafkaImage}} {
		if flag[1] != "" {
			words = append(words, flag[:]...)
		}
	}
	if c.Filter.Live {
		words = append(words, "--live")
	}
	words = append(words, place)
	for i, word := range words {
		if !plainWord.MatchString(word) {
			words[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(words, " ")
}
