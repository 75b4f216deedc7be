package steps

import (
	"context"
	"errors"
	"slices"

	"github.com/cucumber/godog"
	messages "github.com/cucumber/messages/go/v34"

	"verifydocs/internal/lists"
	"verifydocs/internal/model"
)

// Register gives godog the definitions, so that it can run the steps of this run's scenario.
func (r *Run) Register(sc *godog.ScenarioContext) {
	// godog tries each definition on each step, so it gets only those that the plan has matched.
	used := lists.Filter(definitions(), func(d *definition) bool {
		return slices.ContainsFunc(r.plan.dryRun, func(c *call) bool { return c.definition == d })
	})
	(&hooks{run: r}).register(sc, used)
	sc.Step(`^$`, func() {}) // what is left of a step that a mutation has dropped
}

// hooks map the steps that godog has read onto the steps of the model's scenario.
//
// Mostly that is one to one. But a step that is defined in Gherkin stands for several, and a mutation may have dropped
// a step. So before each step the hooks perform all but the last of the steps that it stands for, and rewrite it to be
// the last, which godog then matches and calls. A dropped step is rewritten to be empty.
type hooks struct {
	run *Run // nil when there is no scenario to run
	// next is the index of the step that godog comes to next, and written is the present one as godog read it.
	next    int
	written godog.Step
	// stopped is set once a step has not passed. godog calls the hooks for the steps that it then skips, too.
	stopped bool
}

func (h *hooks) register(sc *godog.ScenarioContext, all []*definition) {
	for _, d := range all {
		sc.Step(d.Pattern, d.function)
	}
	sc.StepContext().Before(h.beforeStep)
	sc.StepContext().After(h.afterStep)
}

func (h *hooks) beforeStep(ctx context.Context, step *godog.Step) (context.Context, error) {
	if isNested(step) {
		if match(step.Text) != nil {
			return ctx, errors.New("a step that is defined in Go cannot return a built-in step: define it in Gherkin")
		}
		return ctx, nil
	}
	h.written = *step
	h.next++
	if h.run == nil || h.stopped {
		return ctx, nil
	}
	step.Text = ""
	w, steps := h.run.world, h.run.plan.scenario.Steps
	for i, bound := range steps {
		switch isLast := i+1 == len(steps) || steps[i+1].Written != bound.Written; {
		case bound.Written != h.next-1:
		case bound.UserDefined:
			step.Text = h.written.Text
			return w.at(ctx, i), w.perform(ctx, i)
		case isLast:
			step.Text, step.Argument = bound.Text, argumentOf(bound)
			return w.at(ctx, i), nil
		default:
			if err := w.perform(ctx, i); err != nil {
				return ctx, err
			}
		}
	}
	return ctx, nil
}

// afterStep puts the step back as it was written, for godog's reports.
func (h *hooks) afterStep(
	ctx context.Context, step *godog.Step, status godog.StepResultStatus, _ error,
) (context.Context, error) {
	if !isNested(step) {
		step.Text, step.Argument = h.written.Text, h.written.Argument
		h.stopped = h.stopped || status != godog.StepPassed
	}
	return ctx, nil
}

// isNested reports whether a step is one of the godog.Steps that a user's function has returned. No feature has it.
func isNested(step *godog.Step) bool { return step.Id == "" }

// argumentOf is never nil, so that godog passes a nil table to a function whose table is optional.
func argumentOf(step model.Step) *messages.PickleStepArgument {
	argument := &messages.PickleStepArgument{}
	if step.DocString != nil {
		argument.DocString = &godog.DocString{Content: *step.DocString}
	}
	if step.Table != nil {
		argument.DataTable = &godog.Table{}
	}
	for _, cells := range step.Table {
		row := &messages.PickleTableRow{}
		for _, cell := range cells {
			row.Cells = append(row.Cells, &messages.PickleTableCell{Value: cell})
		}
		argument.DataTable.Rows = append(argument.DataTable.Rows, row)
	}
	return argument
}
