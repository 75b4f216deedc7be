package steps

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"verifydocs/internal/blame"
	"verifydocs/internal/model"
	"verifydocs/testenv"
)

// Plan is what can be known of a scenario without running it.
type Plan struct {
	Needs    testenv.Needs
	Problems []model.Problem
	// Packages are those that its steps name, each with its kind and any version.
	Packages []string
	// Gap is set if a step asks for something that our driver of its client cannot do. The scenario will not run.
	Gap *blame.Unavailable
	// Whole is true when every step was understood, and RunsBlock when one runs the Rule's block.
	Whole, RunsBlock bool

	scenario *model.Scenario
	// dryRun has what each step noted in the dry run. The real run reads it to learn what later steps will ask.
	dryRun []*call
}

// Runnable reports whether nothing in the plan keeps the scenario from running.
func (p *Plan) Runnable() bool { return p.Whole && p.Gap == nil && !model.Faulty(p.Problems) }

// NewPlan finds what a scenario needs, and the faults and gaps that show without running it.
func NewPlan(scenario *model.Scenario) *Plan {
	w := newWorld(nil, &Plan{scenario: scenario}, 0)
	w.dryRun = w.calls
	w.Needs.Live = slices.Contains(scenario.Tags, "@live")
	w.Needs.RealKafka = slices.Contains(scenario.Tags, "@real-kafka")
	for _, limit := range scenario.Limits {
		w.Needs.Limits = append(w.Needs.Limits, limit.Limit)
	}
	for i, c := range w.calls {
		if c.definition == nil && !c.step.UserDefined {
			return &w.Plan // the checker reports it, and what follows may depend on it
		}
		c.report(w.perform(context.Background(), i))
		if c.gaveUp {
			return &w.Plan
		}
	}
	w.checkSettingsBlocks()
	if !model.Faulty(w.Problems) {
		w.checkPrograms()
	}
	if !slices.ContainsFunc(scenario.Steps, isUsers) { // Only the real run shows which groups a user's step names.
		w.checkGroups()
	}
	w.Whole = true
	return &w.Plan
}

// isUsers reports whether a user has defined the step in Go.
func isUsers(step model.Step) bool { return step.UserDefined }

// checkGroups reports a group that nothing is ever in, which would have no commit and read nothing whatever happened.
func (w *world) checkGroups() {
	for _, c := range w.calls {
		if c.group != "" && w.groups[c.group] == nil && !model.Faulty(w.Problems) {
			c.report(fmt.Errorf("no consumer or example of this scenario is in group %q%s", c.group, c.otherGroups()))
		}
	}
}

// report adds a problem at the step's line. It is only a warning if it is our driver that cannot do the step.
func (c *call) report(err error) {
	if err == nil {
		return
	}
	problem := model.Problem{Path: c.scenario.File, Line: c.step.Line, Reason: err.Error()}
	if fault, ok := errors.AsType[*blockFault](err); ok {
		problem.PagePath, problem.PageLine = c.scenario.Claim.Code.Path, fault.pageLine
	}
	if gap, ok := errors.AsType[*blame.Unavailable](err); ok {
		c.Gap, problem.Warning, problem.Reason = cmp.Or(c.Gap, gap), true, "this will not run: "+gap.Reason
	}
	c.step.Explain(&problem)
	c.Problems = append(c.Problems, problem)
}

// refuse notes why the step cannot run, unless the errors are all nil. The first reason is kept, and [call.act]
// returns it. A refused step's function still goes on to note what it makes, so that later steps can be checked too.
func (c *call) refuse(errs ...error) { c.refusal = cmp.Or(c.refusal, cmp.Or(errs...)) }

// refuseIf refuses the step if the condition holds.
func (c *call) refuseIf(condition bool, format string, args ...any) {
	if condition {
		c.refuse(fmt.Errorf(format, args...))
	}
}

// giveUp refuses a step that names something which does not exist. It ends the dry run, since later steps would only
// repeat the fault.
func (c *call) giveUp(err error) {
	if !c.gaveUp {
		c.refusal, c.gaveUp = err, true
	}
}

// needsRealKafka is for a step that the embedded broker cannot do faithfully.
func (c *call) needsRealKafka() { c.Needs.Kafka, c.Needs.RealKafka = true, true }

// client finds a client by its word, and adds it to the needs. In the real run, an own client has only the abilities
// that its driver has stated, so a step that the dry run allowed may still be refused.
func (c *call) client(word string) testenv.Client {
	client, _ := testenv.ClientNamed(word) // the step's pattern takes no other word
	if !slices.ContainsFunc(c.Needs.Clients, func(o testenv.Client) bool { return o.Word == client.Word }) {
		c.Needs.Clients = append(c.Needs.Clients, client)
	}
	if c.session != nil {
		return c.session.Client(client)
	}
	return client
}

// later lists the steps after this one, as the dry run noted them. To find a participant in them, use its planned
// field.
func (c *call) later() []*call { return c.dryRun[c.index+1:] }

// untilRestart lists the later steps that come before the participant's next start.
func (c *call) untilRestart(p *participant) []*call {
	later := c.later()
	if i := slices.IndexFunc(later, about(p.planned, starts)); i >= 0 {
		return later[:i]
	}
	return later
}

// comesLater reports whether a later step with this trait is about the participant.
func (c *call) comesLater(p *participant, t trait) bool {
	return slices.ContainsFunc(c.later(), about(p.planned, t))
}

// about returns a test for whether a step has this trait and has the participant as a subject.
func about(p *participant, t trait) func(*call) bool {
	return func(c *call) bool { return c.is(t) && slices.Contains(c.subjects, p) }
}
