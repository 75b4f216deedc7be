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
	"verifydocs/internal/model"
	"verifydocs/steps"
	"verifydocs/testenv"
)

// Why a scenario has not run.
const (
	interrupted = "the run was interrupted"
	heldBack    = "a problem in the claim must be mended first"
)

// job is a scenario with its result, which is not-run until it has proved otherwise.
type job struct {
	scenario *model.Scenario
	// binding is nil for a changed copy of a scenario.
	binding *claims.Binding
	plan    *steps.Plan
	// problems are the faults of its feature that showed only now, and warnings.
	problems []model.Problem
}

func (s *Suite) newJob(sc *model.Scenario) *job {
	plan, planned := s.plans[sc]
	if !planned {
		plan = steps.NewPlan(sc)
	}
	sc.LeftOut, sc.Reason = false, interrupted
	return &job{scenario: sc, plan: plan}
}

// blameFeature leaves the scenario not run, with a problem that fails the run.
func (j *job) blameFeature(problem model.Problem) {
	j.problems, j.scenario.Reason = append(j.problems, problem), model.FaultReason+problem.Reason
}

// runnable reports whether the plan lets the scenario run, and otherwise says why not.
func (j *job) runnable() bool {
	switch i := slices.IndexFunc(j.plan.Problems, func(p model.Problem) bool { return !p.Warning }); {
	case i >= 0:
		j.blameFeature(j.plan.Problems[i])
	case !j.plan.Whole:
		j.blameFeature(model.Problem{Path: j.scenario.File, Line: j.scenario.Line, Reason: "a step is undefined"})
	case j.plan.Gap != nil:
		j.scenario.Reason, j.scenario.Remedy = j.plan.Gap.Reason, j.plan.Gap.Remedy
	default:
		return true
	}
	return false
}

func (r *Runner) runOne(ctx context.Context, j *job) {
	if !j.runnable() {
		return
	}
	env, result := r.env, j.scenario
	if r.options.Isolate {
		env = testenv.New(r.options.Env)
		defer env.Shutdown(ctx)
	}
	began := time.Now()
	session, err := env.Open(ctx, j.plan.Needs)
	result.StartupSeconds = seconds(time.Since(began))
	if why, ok := errors.AsType[*testenv.Unavailable](err); ok {
		if ctx.Err() == nil {
			result.Reason, result.Remedy = why.Reason, why.Remedy
			_, result.OutOfRange = errors.AsType[*testenv.OutOfRange](err)
		}
		return
	}
	began = time.Now()
	timeout := r.options.StepTimeout * time.Duration(j.plan.Needs.Pace().Patience)
	player := steps.NewWorld(session, j.scenario, timeout)
	log := play(ctx, j.scenario, player)
	err = session.Close(ctx, timeout)
	if _, left := errors.AsType[*testenv.Left](err); left || err != nil && ctx.Err() == nil && player.Skipped() == nil {
		j.problems = append(j.problems, model.Problem{
			Path: result.File, Line: result.Line, Warning: true,
			Reason: "the scenario was not tidied up", Detail: session.Redact(err.Error()),
		})
	}
	result.Seconds, result.Broker, result.Clients = seconds(time.Since(began)), session.Broker(), session.Clients()
	result.Presets = session.Presets(j.plan.Needs)
	if needs := j.plan.Needs; !needs.Kafka && !needs.Dekaf && result.Broker == "" {
		result.Broker = model.NoBroker
	}

	unfinished := slices.ContainsFunc(result.Steps, func(s model.Step) bool { return s.Status != model.Passed })
	switch {
	case result.Failure != nil:
		result.Status, result.Reason = model.Failed, ""
		if j.binding != nil {
			j.binding.Blame()
			result.Failure.Rerun = r.options.Rerun(j.binding.Place())
		}
	case player.Fault() != nil:
		j.blameFeature(*player.Fault())
	case player.Skipped() != nil:
		result.Reason, result.Remedy = session.Redact(player.Skipped().Reason), player.Skipped().Remedy
	case unfinished:
		result.Reason = session.Redact("godog did not finish every step:\n" + log)
	default:
		result.Status, result.Reason = model.Passed, ""
	}
}

// play has godog run one scenario, and returns what godog printed. Its exit status is not
// used: it reports success for skipped steps and for empty selections.
func play(ctx context.Context, sc *model.Scenario, player *steps.World) string {
	var log strings.Builder
	godog.TestSuite{
		ScenarioInitializer: player.Register,
		Options: &godog.Options{
			Format: "progress", Output: &log, NoColors: true, Strict: true, DefaultContext: ctx,
			FeatureContents: []godog.Feature{{Name: sc.File, Contents: gherkin(sc)}},
		},
	}.Run()
	return log.String()
}

// gherkin writes a bound scenario as a feature of its own. godog cannot select one
// Examples row, and would run a whole file on one schedule. Tables and doc strings
// stay with the player, which has them from the same scenario.
func gherkin(sc *model.Scenario) []byte {
	text := []byte("Feature: claim\nScenario: scenario\n")
	for _, step := range sc.Steps {
		text = fmt.Appendf(text, "* %s\n", step.Text)
	}
	return text
}
