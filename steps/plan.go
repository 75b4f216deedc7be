package steps

import (
	"errors"
	"fmt"
	"slices"

	"verifydocs/internal/claims"
	"verifydocs/internal/results"
	"verifydocs/testenv"
)

// plan is what a scenario's steps have set up so far, on paper.
type plan struct {
	scenario *claims.Scenario
	needs    testenv.Needs
	made     map[subject]bool
	recipe   recipe
	// polls is true when the last example was started, and not run to its end.
	polls, ranBlock bool
}

func (p *plan) makes(subjects ...subject) {
	for _, s := range subjects {
		p.made[s] = true
	}
}

// uses adds the step's client to the needs.
func (p *plan) uses(c call) testenv.Client {
	client := c.client()
	if !slices.ContainsFunc(p.needs.Clients, func(o testenv.Client) bool { return o.Word == client.Word }) {
		p.needs.Clients = append(p.needs.Clients, client)
	}
	return client
}

// Plan finds what each of a claim's scenarios needs, and the faults that show without running it.
func Plan(claim *claims.Claim) (needs []testenv.Needs, problems []results.Problem) {
	ranBlock, whole := false, true
	for _, scenario := range claim.Scenarios {
		p := &plan{scenario: scenario, made: map[subject]bool{}}
		p.needs.Live, p.needs.RealKafka = slices.Contains(scenario.Tags, "@live"), slices.Contains(scenario.Tags, "@real-kafka")
		for _, step := range scenario.Steps {
			c, defined := match(step)
			if !defined { // the checker reports it, and what follows may depend on it
				whole = false
				break
			}
			if err := p.add(c); err != nil {
				whole = false
				problem := results.Problem{Path: scenario.File, Line: step.Line, Reason: err.Error()}
				if fault, ok := errors.AsType[*blockFault](err); ok {
					problem.PagePath, problem.PageLine = claim.Block.Path, fault.pageLine
				}
				if !slices.Contains(problems, problem) {
					problems = append(problems, problem)
				}
			}
		}
		needs, ranBlock = append(needs, p.needs), ranBlock || p.ranBlock
	}
	if claim.Block != nil && len(claim.Scenarios) > 0 && whole && !ranBlock {
		problems = append(problems, results.Problem{Path: claim.Result.File, Line: claim.Result.RuleLine,
			Reason: `no scenario of this Rule runs its block: add "the example runs"`})
	}
	return needs, problems
}

func (p *plan) add(c call) (err error) {
	if needed := c.phrase.needs; needed != "" && !p.made[needed] {
		err = fmt.Errorf("this step needs %s, and no step before it makes one", needed)
		p.makes(needed) // once is enough
	}
	if p.needs.Live && !c.phrase.readOnly {
		err = fmt.Errorf("a @live scenario can only fetch and ask the registry, so it cannot use this step")
	}
	if c.phrase.settings && err == nil {
		_, err = c.pairs()
	}
	if c.phrase.plan != nil {
		if planErr := c.phrase.plan(p, c); err == nil {
			err = planErr
		}
	}
	return err
}
