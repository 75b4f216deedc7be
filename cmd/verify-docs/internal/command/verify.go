package command

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"verifydocs/cmd/verify-docs/internal/report"
	"verifydocs/cmd/verify-docs/internal/run"
	"verifydocs/internal/claims"
	"verifydocs/internal/model"
	"verifydocs/testenv"
)

// Verify checks the pages and features and runs the selected scenarios of the claims that are sound.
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
	selected, err := p.Select(c.Filter)
	selected = slices.DeleteFunc(selected, func(s *claims.Binding) bool { return !affected(s.Anchor) })
	faulty := model.Faulty(p.Problems)
	if faulty && len(p.sound(selected)) == 0 { // a fault may be why nothing is selected
		result := p.Results()
		result.Shard = shard
		return c.finish(p.traced(result), report.CheckText)
	}
	if err != nil {
		return 0, err
	}
	if c.Since != "" && len(selected) == 0 {
		fmt.Fprintf(c.Stderr, "No scenario is affected since %s, so nothing is started.\n", report.Plain(c.Since))
	}
	scope := model.Scope{Selection: selection(p.Bindings(), selected), Shard: shard}
	if shard != nil {
		selected = p.Shard(selected, *shard)
	}
	origin := c.origin(ctx, p)
	progress := newProgress(c.Stderr)
	if code, err := c.choose(ctx, progress); code != 0 || err != nil {
		return code, err
	}
	if faulty {
		progress.note("The run will fail for problems that `check` lists at once. Running the claims that have none.")
	}
	runner := c.runner(progress, progress.finished)
	defer runner.Close(ctx)
	result := runner.Run(ctx, p.Suite, selected)
	progress.clear()
	if why := runner.Fallback(); why != nil {
		result.NoteFallback(why.Reason, why.Remedy)
	}
	scope.With = result.With
	result.Scope = scope
	result.Stamp(origin)
	code, err := c.finish(p.traced(result), report.Text)
	if ctx.Err() != nil {
		fmt.Fprintln(c.Stderr, "Interrupted: stopping what was started.")
		return ExitInterrupted, nil
	}
	return code, err
}

// selection identifies some of a guide's scenarios.
func selection(all, selected []*claims.Binding) *model.Selection {
	chosen := map[*claims.Binding]bool{}
	for _, s := range selected {
		chosen[s] = true
	}
	hash := sha256.New()
	for i, s := range all {
		if chosen[s] {
			fmt.Fprintln(hash, i)
		}
	}
	return &model.Selection{Scenarios: len(selected), Digest: hex.EncodeToString(hash.Sum(nil)[:8])}
}

func (c *Call) checkRun() (shard *model.Shard, err error) {
	c.Run.Env.Live = c.Filter.Live
	if c.Run.StepTimeout <= 0 || c.Run.Jobs < 0 {
		return nil, errors.New("--step-timeout must be above 0, and --jobs must not be negative")
	}
	if c.Shard != "" {
		shard, err = run.ParseShard(c.Shard)
	}
	return shard, errors.Join(err, c.Run.Env.Validate(), testenv.ValidateWith(c.With, c.Run.Env), c.checkOutputs())
}

func (c *Call) runner(progress *progress, finished func(done, total int, s *model.Scenario)) *run.Runner {
	c.interrupt.awaitCleanUp()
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
	for _, flag := range [][2]string{
		{"--docs", c.Docs}, {"--features", c.Features}, {"--kafka", kafka}, {"--kafka-image", c.Run.Env.KafkaImage},
	} {
		if flag[1] != "" {
			words = append(words, flag[:]...)
		}
	}
	for _, choice := range c.Run.Env.With {
		words = append(words, "--with", choice.String())
	}
	if c.Run.Env.TrustDocs {
		words = append(words, "--trust-docs")
	}
	if c.Filter.Live {
		words = append(words, "--live")
	}
	return shellLine(append(words, place)...)
}

// shellLine quotes the words that need it.
func shellLine(words ...string) string {
	for i, word := range words {
		if !plainWord.MatchString(word) {
			words[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(words, " ")
}
