package steps

import (
	"context"
	"errors"
	"slices"
	"time"

	"verifydocs/internal/blame"
	"verifydocs/internal/model"
	"verifydocs/testenv"
)

// DefaultStepTimeout is how long a step may take. A slow client, such as Spark, gets a multiple of it.
const DefaultStepTimeout = time.Minute

// Run is one run of a planned scenario, from opening its session to its verdict, which it writes into the scenario.
// The verify-docs command schedules these itself. A godog suite needs only [Register].
type Run struct {
	// Problems are the faults of the feature that showed only in the run, and warnings.
	Problems []model.Problem

	plan    *Plan
	timeout time.Duration
	world   *world // nil until Open succeeds
	opened  time.Time
	// unset are the variables of pass-env that have no value.
	unset []string
}

// NewRun starts nothing. The scenario is not-run until its steps have proved otherwise.
func NewRun(plan *Plan, stepTimeout time.Duration) *Run {
	plan.scenario.SetCause(model.Interrupted, "the run was interrupted", "")
	return &Run{plan: plan, timeout: stepTimeout * time.Duration(plan.Needs.Pace().Patience)}
}

// explainPlan notes why the plan keeps the scenario from running.
func (r *Run) explainPlan() {
	s := r.plan.scenario
	switch i := slices.IndexFunc(r.plan.Problems, func(p model.Problem) bool { return !p.Warning }); {
	case i >= 0:
		r.blameFeature(r.plan.Problems[i])
	case !r.plan.Whole:
		r.blameFeature(model.Problem{Kind: model.UndefinedStep, Path: s.File, Line: s.Line, Reason: "a step is undefined"})
	default:
		s.SetCause(model.Unavailable, r.plan.Gap.Reason, r.plan.Gap.Remedy)
		s.Command = r.plan.Gap.Command
	}
}

// blameFeature leaves the scenario not run, with a problem that fails the whole run.
func (r *Run) blameFeature(problem model.Problem) {
	r.Problems = append(r.Problems, problem)
	r.plan.scenario.SetCause(model.FeatureFault, "its feature is at fault: "+problem.Reason, "")
}

// Open starts what the scenario needs. If it reports false, the scenario says why, and there is nothing to close.
func (r *Run) Open(ctx context.Context, env *testenv.Env) bool {
	if !r.plan.Runnable() {
		r.explainPlan()
		return false
	}
	if !r.checkProduct(env) {
		return false
	}
	s, began := r.plan.scenario, time.Now()
	session, err := env.Open(ctx, r.plan.Needs)
	s.StartupSeconds = model.Seconds(time.Since(began))
	if err == nil {
		r.world, r.opened = newWorld(session, r.plan, r.timeout), time.Now()
		return true
	}
	if broken, is := errors.AsType[*testenv.BrokenDriver](err); is {
		r.Problems = append(r.Problems, broken.Problem)
	}
	cause := model.Unavailable
	if _, outside := errors.AsType[*blame.OutOfRange](err); outside {
		cause = model.OtherReleases
	}
	if why := blame.AsUnavailable(err); ctx.Err() == nil {
		s.SetCause(cause, r.plan.Needs.Redact(why.Reason), why.Remedy)
		s.Command = why.Command
		r.mentionUnset()
	}
	return false
}

// Close ends the session, and gives the scenario its verdict. That comes from the scenario's own list of steps, each
// of which must have passed, because godog reports success for a step that it skipped. log then explains why.
func (r *Run) Close(ctx context.Context, log string) {
	r.blameUnset()
	s, session, unavailable := r.plan.scenario, r.world.session, r.world.unavailable
	err := session.Close(ctx, r.timeout)
	if _, left := errors.AsType[*blame.Left](err); left || err != nil && ctx.Err() == nil && unavailable == nil {
		r.Problems = append(r.Problems, model.Problem{
			Path: s.File, Line: s.Line, Warning: true,
			Reason: "the scenario was not tidied up", Detail: session.Redact(err.Error()),
		})
	}
	for _, broken := range session.BrokenDrivers() {
		r.Problems = append(r.Problems, broken.Problem)
		unavailable = &broken.Unavailable
	}
	s.Seconds = model.Seconds(time.Since(r.opened))
	session.Describe(s)

	switch {
	case s.Failure != nil:
		s.Status = model.Failed
		s.SetCause("", "", "")
	case r.world.fault != nil:
		r.blameFeature(*r.world.fault)
	case unavailable != nil && ctx.Err() != nil:
		// It stays interrupted.
	case unavailable != nil:
		s.SetCause(model.Unavailable, session.Redact(unavailable.Reason), unavailable.Remedy)
		s.Command = unavailable.Command
		r.mentionUnset()
	case slices.ContainsFunc(s.Steps, func(step model.Step) bool { return step.Status != model.Passed }):
		s.SetCause(model.Unavailable, session.Redact("godog did not finish every step:\n"+log), "")
	default:
		s.Status = model.Passed
		s.SetCause("", "", "")
	}
}
