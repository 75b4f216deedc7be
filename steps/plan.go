package steps

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"verifydocs/internal/model"
	"verifydocs/testenv"
)

// plan is a scenario on paper: whom each step means, what it needs, and why it could not run.
type plan struct {
	Plan
	cast
	scenario *model.Scenario
	calls    []*call
	// settingsBlocks are the steps that make the Rule's block a consumer's settings.
	settingsBlocks []*settingsBlock
	// recipe is for the next example. reading is the last "it reads", and avro has the Avro records.
	recipe  recipe
	reading *call
	avro    []*avroRecord
	// asked is the index of the last step that asks what a consumer has read or holds.
	asked int
}

// Plan is what can be known of a scenario without running it.
type Plan struct {
	Needs    testenv.Needs
	Problems []model.Problem
	// Packages are those that its steps name, each with its kind and any version.
	Packages []string
	// Gap is what one of our drivers cannot do for it, so that it will not run.
	Gap *testenv.Unavailable
	// Whole is true when every step was understood, and RunsBlock when one runs the Rule's block.
	Whole, RunsBlock bool

	scenario *model.Scenario
	planned  *plan
}

// NewPlan finds what a scenario needs, and the faults and gaps that show without running it.
func NewPlan(scenario *model.Scenario) *Plan {
	p := newPlan(scenario)
	p.Plan.scenario, p.planned = scenario, p
	return &p.Plan
}

func newPlan(scenario *model.Scenario) *plan {
	p := &plan{scenario: scenario, cast: cast{groups: map[string]*group{}}}
	p.Needs.Live = slices.Contains(scenario.Tags, "@live")
	p.Needs.RealKafka = slices.Contains(scenario.Tags, "@real-kafka")
	for _, limit := range scenario.Limits {
		p.Needs.Limits = append(p.Needs.Limits, limit.Limit)
	}
	for i, step := range scenario.Steps {
		c := p.match(step)
		if c == nil { // the checker reports it, and what follows may depend on it
			return p
		}
		c.index, p.calls = i, append(p.calls, c)
		if err := p.resolve(c); err != nil {
			p.note(c, err)
			return p
		}
		p.takeSettingsBlock(c)
		p.note(c, p.add(c))
	}
	p.checkSettingsBlocks()
	if !model.Faulty(p.Problems) {
		p.checkPrograms()
	}
	for _, c := range p.calls {
		if c.has("ofGroup") && !model.Faulty(p.Problems) {
			p.note(c, p.checkGroup(c.arg("ofGroup")))
		}
	}
	p.Whole = true
	return p
}

// resolve finds the topic and the actor that a step means.
func (p *plan) resolve(c *call) (err error) {
	if c.phrase.on != "" && (!c.phrase.optionalTopic || len(p.topics) > 0 || c.has("topic")) {
		c.topic, err = p.findTopic(c.arg("topic"), c.phrase.on)
	}
	if g := p.groups[c.arg("ofGroup")]; g != nil && g.topic != nil && !c.has("topic") {
		c.topic = g.topic
	}
	if c.phrase.about == nil || c.has("ofGroup") || err != nil {
		return err
	}
	a, err := p.findActor(c.arg("who"), c.roles())
	if err == nil {
		c.actors, c.topic = []*actor{a}, a.topic
	}
	return err
}

func (p *plan) add(c *call) (err error) {
	if p.Needs.Live && !c.phrase.readOnly {
		err = errors.New("a @live scenario can only fetch and ask the registry, so it cannot use this step")
	}
	if c.phrase.settings && err == nil {
		_, err = c.pairs()
		for _, row := range c.Table {
			p.Needs.Settings = append(p.Needs.Settings, strings.Join(row, "="))
		}
	}
	if c.phrase.plan != nil {
		err = cmp.Or(err, c.phrase.plan(p, c))
	}
	p.planPublishingRest(c)
	if c.phrase.upsets {
		p.planUpset(c)
	}
	if c.phrase.settings && err == nil {
		err = p.vetNames(c)
	}
	for _, a := range c.actors {
		if c.asserts() {
			a.judged = c
		}
	}
	return err
}

// note puts an error down to the feature or, when it is only our driver that cannot do the step, to that gap.
func (p *plan) note(c *call, err error) {
	if err == nil {
		return
	}
	problem := model.Problem{Path: p.scenario.File, Line: c.Line, Reason: err.Error()}
	if fault, ok := errors.AsType[*blockFault](err); ok {
		problem.PagePath, problem.PageLine = p.scenario.Claim.Code.Path, fault.pageLine
	}
	if gap, ok := errors.AsType[*testenv.Unavailable](err); ok {
		p.Gap, problem.Warning, problem.Reason = cmp.Or(p.Gap, gap), true, "this will not run: "+gap.Reason
	}
	c.Explain(&problem)
	p.Problems = append(p.Problems, problem)
}

// uses adds the step's client to the needs.
func (p *plan) uses(c *call) testenv.Client {
	client := c.client()
	if !slices.ContainsFunc(p.Needs.Clients, func(o testenv.Client) bool { return o.Word == client.Word }) {
		p.Needs.Clients = append(p.Needs.Clients, client)
	}
	return client
}
