package run

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/cucumber/godog"

	"verifydocs/internal/claims"
	"verifydocs/internal/model"
	"verifydocs/steps"
	"verifydocs/testenv"
)

// Job is a scenario of a suite, or a mutation of one, that is ready to be scheduled.
type Job struct {
	*model.Scenario
	Plan *steps.Plan
	Run  *steps.Run

	suite *Suite
}

// NewJob prepares a scenario. A mutation must keep the file and lines of its original, since godog runs it from there.
func (r *Runner) NewJob(s *Suite, scenario *model.Scenario) *Job {
	plan := s.Plan(scenario)
	return &Job{scenario, plan, steps.NewRun(plan, r.options.StepTimeout), s}
}

func (r *Runner) runOne(ctx context.Context, j *Job) {
	env := r.env
	if r.options.Isolate {
		env = testenv.New(r.options.Env)
		defer env.Shutdown(ctx)
	}
	if j.Run.Open(ctx, env) {
		j.Run.Close(ctx, j.runInGodog(ctx))
	}
	if why := env.Fallback(); why != nil {
		r.fallback.Store(why)
	}
}

// runInGodog has godog run the scenario from its feature, and returns what godog printed. Its exit status is not
// used: it reports success for skipped steps and for empty selections.
func (j *Job) runInGodog(ctx context.Context) string {
	const name = "claim.feature"
	var log strings.Builder
	godog.TestSuite{
		ScenarioInitializer: j.Run.Register,
		Options: &godog.Options{
			FS:    fstest.MapFS{name: {Data: []byte(j.suite.featureFor(j.Scenario))}},
			Paths: []string{fmt.Sprintf("%s:%d", name, j.TitleLine)},

			Format: "progress", Output: &log, NoColors: true, Strict: true, DefaultContext: ctx,
		},
	}.Run()
	return log.String()
}

// featureFor gives the text of a scenario's feature. godog can select an outline, but not one row of its Examples,
// so the other rows are left blank.
func (s *Suite) featureFor(scenario *model.Scenario) string {
	file := s.Files[slices.IndexFunc(s.Files, func(f *claims.File) bool { return f.Path == scenario.File })]
	lines := slices.Clone(file.Lines)
	for _, rule := range file.Rules {
		for _, t := range rule.Templates {
			if t.Line != t.TitleLine && t.Line != scenario.Line {
				lines[t.Line-1] = ""
			}
		}
	}
	return strings.Join(lines, "\n")
}
