package site

import (
	"reflect"
	"slices"
	"strings"

	"verifydocs/cmd/verify-docs/internal/view"
	"verifydocs/internal/model"
)

// A value is tied words of a claim, and what the scenarios that ran with them observed.
// Words that led to just the same observations share one.
type value struct {
	Words     []string
	Sightings []sighting
}

// A sighting is what one step observed, with each of some clients.
type sighting struct {
	Status         model.Status
	Step, Observed string
	Clients        []string
}

// Values lists the claim's tied words in the order of the page.
func (c *claim) Values() (values []value) {
	counted := c.ranked(c.Counted())
	for _, t := range c.Ties {
		var seen []sighting
		for _, s := range counted {
			if slices.ContainsFunc(s.Ties, func(its model.Tie) bool { return its.Name == t.Name && its.Text == t.Text }) {
				seen = addSightings(seen, s, sightingsOf(t.Name, s))
			}
		}
		for _, one := range seen {
			slices.SortFunc(one.Clients, c.page.site.roster.compare)
		}
		words := t.Text
		if words == "" {
			words = "(no " + t.Name + ")"
		}
		switch i := slices.IndexFunc(values, func(v value) bool { return reflect.DeepEqual(v.Sightings, seen) }); {
		case i < 0:
			values = append(values, value{[]string{words}, seen})
		case !slices.Contains(values[i].Words, words):
			values[i].Words = append(values[i].Words, words)
		}
	}
	return values
}

func addSightings(all []sighting, s *model.Scenario, more []sighting) []sighting {
	for _, next := range more {
		i := slices.IndexFunc(all, func(old sighting) bool {
			return old.Status == next.Status && old.Step == next.Step && old.Observed == next.Observed
		})
		if i < 0 {
			i, all = len(all), append(all, next)
		}
		for _, client := range s.Clients {
			name := view.Name(client)
			if s.With != "" {
				name += " [" + s.With + "]"
			}
			if !slices.Contains(all[i].Clients, name) {
				all[i].Clients = append(all[i].Clients, name)
			}
		}
	}
	return all
}

// sightingsOf gives what a scenario observed in the assertions that have a tie. For a tie that is
// only an input, that is the result which the page names last, or else what the scenario observed in the end.
func sightingsOf(name string, s *model.Scenario) (seen []sighting) {
	last, lastIsTied := sighting{Status: model.NotRun}, false
	for _, step := range s.Steps {
		whole := sighting{Status: step.Status, Step: strings.TrimSuffix(step.Text, ":"), Observed: step.Observed}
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
	if !view.Ran(s) {
		return []sighting{{Status: model.NotRun}}
	} else if seen == nil {
		return []sighting{last}
	}
	return seen
}

// ofRow narrows a sighting to one row of its step's table, whose observation reads "ROW: VALUE; ROW: VALUE".
func (s sighting) ofRow(name string, step model.Step, failure *model.Failure) sighting {
	row := slices.IndexFunc(step.Table, func(cells []string) bool { return len(cells) > 0 && cells[0] == name })
	_, observed, found := strings.Cut("; "+s.Observed, "; "+name+": ")
	if row < 0 || !found {
		return s
	}
	if next := step.Table[row+1:]; len(next) > 0 && len(next[0]) > 0 {
		observed, _, _ = strings.Cut(observed, "; "+next[0][0]+": ")
	}
	s.Observed = name + ": " + observed
	if failure != nil && s.Status == model.Failed && len(failure.Rows()) > 0 &&
		!slices.ContainsFunc(failure.Rows(), func(d model.Difference) bool { return d.Name == name }) {
		s.Status = model.Passed
	}
	return s
}
