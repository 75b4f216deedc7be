package run

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/cucumber/godog"

	"verifydocs/internal/claims"
	"verifydocs/internal/results"
	"verifydocs/steps"
	"verifydocs/testenv"
)

const interrupted = "the run was interrupted"

// job is a scenario with its result, which is not-run until it has proved otherwise.
type job struct {
	scenario *claims.Scenario
	needs    testenv.Needs
	result   results.Scenario
}

func newJob(sc *claims.Scenario, needs testenv.Needs) *job {
	result := results.Scenario{File: sc.File, Line: sc.Line, Name: sc.Name, Status: results.NotRun, Reason: interrupted, Clients: []string{}}
	for _, step := range sc.Steps {
		result.Steps = append(result.Steps, results.Step{Line: step.Line, Keyword: step.Keyword, Text: step.Text, Table: step.Table, Status: results.NotRun})
		if step.DocString != nil {
			result.Steps[len(result.Steps)-1].DocString = *step.DocString
		}
	}
	return &job{sc, needs, result}
}

func (r *Runner) runOne(ctx context.Context, j *job) {
	env, result := r.env, &j.result
	if r.options.Isolate {
		env = testenv.New(r.options.Env)
		defer env.Shutdown(ctx)
	}
	began := time.Now()
	session, err := env.Open(ctx, j.needs)
	result.StartupSeconds = seconds(time.Since(began))
	if why, ok := errors.AsType[*testenv.Unavailable](err); ok {
		if ctx.Err() == nil {
			result.Reason, result.Remedy = why.Reason, why.Remedy
		}
		return
	}
	began = time.Now()
	timeout := r.options.StepTimeout * time.Duration(laneOf(j.needs).patience)
	world := steps.NewWorld(session, j.scenario, result, timeout)
	log := play(ctx, j.scenario, world)
	closeErr := tidy(ctx, session, timeout)
	result.Seconds, result.Broker, result.Clients, result.Reason = seconds(time.Since(began)), session.Broker(), session.Clients(), ""

	unfinished := slices.IndexFunc(result.Steps, func(s results.Step) bool { return s.Status != results.Passed })
	switch {
	case result.Failure != nil:
	case world.Skipped() != nil:
		result.Reason, result.Remedy = session.Redact(world.Skipped().Reason), world.Skipped().Remedy
		return
	case unfinished >= 0:
		step := result.Steps[unfinished]
		result.Failure = &results.Failure{Line: step.Line, Step: step.Keyword + " " + step.Text, Message: session.Redact("godog did not finish this step:\n" + log)}
	case closeErr != nil && ctx.Err() == nil:
		result.Failure = &results.Failure{Line: result.Line, Step: "cleaning up", Message: session.Redact(closeErr.Error())}
	default:
		result.Status = results.Passed
		return
	}
	result.Status = results.Failed
	if place := fmt.Sprintf("%s:%d", result.File, result.Line); r.options.Rerun != nil {
		result.Failure.Rerun = r.options.Rerun(place)
	}
}

// tidy closes the session. After a Ctrl-C it still gets a few seconds, to remove what it made on someone else's broker.
func tidy(ctx context.Context, session *testenv.Session, timeout time.Duration) error {
	closing, cancel := context.WithTimeoutCause(context.WithoutCancel(ctx), timeout, testenv.ErrTimeout)
	defer cancel()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(5*time.Second, cancel) })()
	return session.Close(closing)
}

// play has godog run one scenario, and returns what godog printed. Its exit status is not
// used: it reports success for skipped steps and for empty selections.
func play(ctx context.Context, sc *claims.Scenario, world *steps.World) string {
	var log strings.Builder
	godog.TestSuite{
		ScenarioInitializer: world.Register,
		Options: &godog.Options{
			Format: "progress", Output: &log, NoColors: true, Strict: true, DefaultContext: ctx,
			FeatureContents: []godog.Feature{{Name: sc.File, Contents: gherkin(sc)}},
		},
	}.Run()
	return log.String()
}

// gherkin writes a bound scenario as a feature of its own. godog cannot select one
// Examples row, and would run a whole file on one schedule. Tables and doc strings
// stay with the World, which has them from the same scenario.
func gherkin(sc *claims.Scenario) []byte {
	text := []byte("Feature: claim\nScenario: scenario\n")
	for _, step := range sc.Steps {
		text = fmt.Appendf(text, "* %s\n", step.Text)
	}
	return text
}
