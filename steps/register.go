package steps

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/cucumber/godog"

	"verifydocs/internal/model"
	"verifydocs/testenv"
)

// Register adds the vocabulary to a godog suite. Call it in the suite's ScenarioInitializer, beside any steps of your
// own, and give every call the same env. A scenario fails if it is false, and also if it cannot run, or if it ran on
// the embedded broker and the env did not ask for that. Quotes are not checked: verify-docs check does that.
func Register(sc *godog.ScenarioContext, env *testenv.Env, options ...Option) {
	s := &suiteScenario{sc: sc, env: env, suiteOptions: suiteOptions{stepTimeout: DefaultStepTimeout}}
	for _, option := range options {
		option(&s.suiteOptions)
	}
	s.register(sc, definitions())
	sc.Before(s.before)
	sc.After(s.after)
}

// Option is a further argument of [Register].
type Option func(*suiteOptions)

type suiteOptions struct {
	pages, features string
	stepTimeout     time.Duration
}

// Pages names the directory of the pages, as --docs does. A Rule that runs a block or has a table needs it.
func Pages(dir string) Option { return func(o *suiteOptions) { o.pages = dir } }

// Features names the directory whose @steps features define steps for all the others, as --features does.
// The default is the nearest directory called features that holds the running feature, or else that feature's own.
func Features(dir string) Option { return func(o *suiteOptions) { o.features = dir } }

// StepTimeout sets how long one step may take, as --step-timeout does.
func StepTimeout(limit time.Duration) Option { return func(o *suiteOptions) { o.stepTimeout = limit } }

// suiteScenario is one scenario of a user's suite, from godog's Before hook to its After hook.
type suiteScenario struct {
	hooks
	suiteOptions
	sc  *godog.ScenarioContext
	env *testenv.Env
	// release ends the turn that the open run holds.
	release func()
	// begun is set by the first Before hook. A second shows that scenarios share this value.
	begun atomic.Bool
}

// before works out what the scenario needs, and starts that. A step that names several releases of a client, as
// Structured Streaming does, makes a scenario for each. godog runs the last of them, and the others run here.
func (s *suiteScenario) before(ctx context.Context, pickle *godog.Scenario) (context.Context, error) {
	if s.begun.Swap(true) {
		return ctx, errors.New("call steps.Register in the ScenarioInitializer, since each scenario needs a call of its own")
	}
	scenarios, err := s.lookUp(pickle)
	if err != nil {
		return ctx, err
	}
	s.declareOwnSteps(pickle, scenarios)
	if len(scenarios) == 0 { // it defines a step
		return ctx, godog.ErrSkip
	}
	last := scenarios[len(scenarios)-1]
	s.failUndefinedSteps(last)
	if len(scenarios) > 1 && slices.ContainsFunc(last.Steps, isUsers) {
		return ctx, fmt.Errorf("%s:%d: godog would call a step that is defined in Go for only one of this scenario's %d "+
			"clients: give each client a scenario or a row of its own", last.File, last.Line, len(scenarios))
	}
	for _, scenario := range scenarios[:len(scenarios)-1] {
		if err := s.open(ctx, scenario); err != nil {
			return ctx, err
		}
		var err error
		for i := 0; i < len(scenario.Steps) && err == nil; i++ {
			err = s.run.world.perform(ctx, i)
		}
		if verdict := s.close(ctx); err != nil || verdict != nil {
			return ctx, fmt.Errorf("%s: %w", scenario.Name, cmp.Or(err, verdict))
		}
	}
	return ctx, s.open(ctx, last)
}

// declareOwnSteps tells godog of the steps that the features define, which it would report as undefined when it skips
// them. It never calls these definitions, since the hooks replace each step that runs.
func (s *suiteScenario) declareOwnSteps(pickle *godog.Scenario, scenarios []*model.Scenario) {
	declared := map[string]bool{}
	for i, written := range pickle.Steps {
		inGo := func(step model.Step) bool { return step.Written == i && step.UserDefined }
		if declared[written.Text] || match(written.Text) != nil ||
			len(scenarios) > 0 && slices.ContainsFunc(scenarios[0].Steps, inGo) {
			continue
		}
		declared[written.Text] = true
		s.sc.Step("^"+regexp.QuoteMeta(written.Text)+"$", func() error { return godog.ErrPending })
	}
}

// failUndefinedSteps makes a mistyped step fail a scenario that uses ours. A suite that is not Strict would pass it,
// whatever a hook returned. There godog takes the first match, so a last definition can catch all the rest. In a Strict
// suite that one would be ambiguous, and only a private field tells the two apart.
func (s *suiteScenario) failUndefinedSteps(scenario *model.Scenario) {
	strict := reflect.ValueOf(s.sc).Elem().FieldByName("suite").Elem().FieldByName("strict").Bool()
	if !strict && slices.ContainsFunc(scenario.Steps, func(step model.Step) bool { return !step.UserDefined }) {
		s.sc.Step(`^(.+)$`, func(text string) error { return fmt.Errorf("undefined step: %s", text) })
	}
}

func (s *suiteScenario) after(ctx context.Context, _ *godog.Scenario, _ error) (context.Context, error) {
	if s.run == nil {
		return ctx, nil
	}
	if verdict := s.close(ctx); !s.stopped { // otherwise godog has the step's own error
		return ctx, verdict
	}
	return ctx, nil
}

func (s *suiteScenario) open(ctx context.Context, scenario *model.Scenario) (err error) {
	run := NewRun(NewPlan(scenario), s.stepTimeout)
	if s.release, err = s.env.Acquire(ctx, run.plan.Needs); err != nil {
		return err
	}
	if !run.Open(ctx, s.env) {
		s.release()
		return s.verdict(run)
	}
	context.AfterFunc(ctx, s.release) // godog calls no After hook if a step ends its goroutine, as t.Fatal does
	s.run = run
	return nil
}

func (s *suiteScenario) close(ctx context.Context) error {
	run := s.run
	s.run = nil
	run.Close(ctx, "a step of your own has the same words as a built-in one, and was called in its place")
	s.release()
	if w := run.world; w.scenario.Status == model.Passed {
		w.checkGroups()
		run.Problems = append(run.Problems, w.Problems...)
	}
	for _, problem := range run.Problems {
		if problem.Warning {
			godog.Log(ctx, problemsError([]model.Problem{problem}))
		}
	}
	return s.verdict(run)
}

// verdict is nil only for a scenario that passed on the broker that was asked for.
func (s *suiteScenario) verdict(run *Run) error {
	scenario, fallback := run.plan.scenario, s.env.Fallback()
	reason, remedy := scenario.Reason, scenario.Remedy
	switch {
	case model.Faulty(run.Problems):
		return problemsError(run.Problems)
	case scenario.Status == model.Failed:
		return fmt.Errorf("%s:%d: the step failed", scenario.File, scenario.Failure.Line)
	case scenario.Status != model.Passed:
	case fallback != nil && scenario.OnModel():
		reason = "the embedded model stood in for a real Kafka, since " + fallback.Reason +
			`. Set Kafka: "embedded" in testenv.Options to accept the model`
		remedy = fallback.Remedy
	default:
		return nil
	}
	if remedy != "" {
		reason += "\nto enable: " + remedy
	}
	return fmt.Errorf("%s:%d: the scenario could not run: %s", scenario.File, scenario.Line, reason)
}

func problemsError(problems []model.Problem) error {
	var errs []error
	for _, p := range problems {
		switch p.Kind {
		case model.UndefinedStep:
			p.Advice = "a step that is defined in Gherkin cannot use one that is defined in Go"
		case model.NoDocsRoot:
			p.Advice = `name the pages' directory: steps.Register(sc, env, steps.Pages("docs"))`
		}
		errs = append(errs, errors.New(strings.TrimSpace(p.String()+"\n"+p.Details())))
	}
	return errors.Join(errs...)
}
