package site

import (
	"cmp"
	"slices"
	"strings"

	"verifydocs/cmd/verify-docs/internal/view"
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
)

// A value is a row of a proof's table: some tied words, and what the scenarios observed for them. Ties with exactly the
// same observations share a row.
type value struct {
	Words        []string
	Observations []observation
}

// An observation is what one step observed, with each of some clients.
type observation struct {
	Status                  model.Status
	Step, Observed, Clients string
}

// Values lists the claim's tied words in the order of the page.
func (p *proof) Values() (values []value) {
	for _, t := range p.Ties {
		words, seen := cmp.Or(t.Text, "(no "+t.Name+")"), p.observations(t)
		switch i := slices.IndexFunc(values, func(v value) bool { return slices.Equal(v.Observations, seen) }); {
		case i < 0:
			values = append(values, value{[]string{words}, seen})
		case !slices.Contains(values[i].Words, words):
			values[i].Words = append(values[i].Words, words)
		}
	}
	return values
}

// observations gives what the scenarios with a tie observed, each thing once.
func (p *proof) observations(t model.Tie) (seen []observation) {
	clients := map[observation][]model.Software{} // Version holds the run's --with, which is what the row shows
	for _, s := range p.rank(p.Counted()) {
		if !slices.ContainsFunc(s.Ties, func(its model.Tie) bool { return its.Name == t.Name && its.Text == t.Text }) {
			continue
		}
		for _, one := range observationsOf(t.Name, s) {
			if !slices.Contains(seen, one) {
				seen = append(seen, one)
			}
			for _, client := range s.Clients {
				clients[one] = append(clients[one], model.Software{Name: client.Name, Version: s.With})
			}
		}
	}
	name := func(client model.Software) string { return view.OnSet(client.Name, client.Version) }
	for i, one := range seen {
		seen[i].Clients = strings.Join(lists.Map(p.chapter.site.roster.sorted(clients[one]), name), ", ")
	}
	return seen
}

// observationsOf gives what a scenario observed in the assertions that contain a tie. If the tie is only an input, it
// gives the step that failed, or else the last assertion that has any tie, or else the last step that ran.
func observationsOf(name string, s *model.Scenario) (seen []observation) {
	last, lastIsTied := observation{Status: model.NotRun}, false
	for _, step := range s.Steps {
		whole := observation{Status: step.Status, Step: strings.TrimSuffix(step.Text, ":"), Observed: step.Observed}
		if step.Status == model.Failed && step.Observed == "" && s.Failure != nil {
			whole.Observed, _, _ = strings.Cut(s.Failure.Message, "\n")
		}
		isTied := slices.ContainsFunc(step.Fills, func(fill model.Fill) bool { return fill.Asserts })
		if step.Status == model.Failed || step.Status != model.NotRun && (isTied || !lastIsTied) {
			last, lastIsTied = whole, isTied
		}
		for _, fill := range step.Fills {
			if fill.Name == name && fill.Asserts {
				seen = append(seen, whole.ofRow(fill.Row, step, s.Failure))
			}
		}
	}
	if !s.Ran() {
		return []observation{{Status: model.NotRun}}
	} else if seen == nil {
		return []observation{last}
	}
	return seen
}

// ofRow narrows an observation to one row of its step's table. A row may have held in a step that failed.
func (o observation) ofRow(name string, step model.Step, failure *model.Failure) observation {
	observed, found := step.ObservedRows[name]
	if !found {
		return o
	}
	o.Observed = name + ": " + observed
	if failure != nil && o.Status == model.Failed && len(failure.Differing) > 0 &&
		!slices.ContainsFunc(failure.Differing, func(d model.Difference) bool { return d.Name == name }) {
		o.Status = model.Passed
	}
	return o
}
