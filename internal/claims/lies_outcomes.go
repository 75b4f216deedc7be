package claims

import (
	"cmp"
	"slices"
	"strings"

	"verifydocs/internal/model"
	"verifydocs/internal/value"
)

// opposites has, for each verb, one that cannot be true of the same consumer and records.
var opposites = map[value.Verb]value.Verb{
	value.StartsAtBeginning: value.StartsAtEnd, value.StartsAtEnd: value.StartsAtBeginning,
	value.Resumes: value.StartsAtBeginning,
	value.Reads:   value.Skips, value.Skips: value.Reads, value.Loses: value.Repeats, value.Repeats: value.Loses,
	value.Waits: value.Fails, value.Fails: value.Waits,
}

func takesRecords(verb value.Verb) bool {
	return slices.Contains([]value.Verb{value.Reads, value.Skips, value.Loses, value.Repeats}, verb)
}

// contraries lists the outcomes that are false if one is true: another verb, and its negation. A consumer that loses
// nothing may well repeat nothing too, so a negation has no other verb. No step negates a start.
func contraries(o value.Outcome) (others []value.Outcome) {
	if !o.Negated {
		others = append(others, value.Outcome{Verb: opposites[o.Verb]})
	}
	if o.Negated || !o.Verb.IsStart() {
		others = append(others, value.Outcome{Verb: o.Verb, Negated: !o.Negated})
	}
	return others
}

// wording gives an outcome without its object.
func wording(o value.Outcome) string {
	verb, rest, _ := strings.Cut(string(o.Verb), " ")
	switch {
	case !o.Negated:
		return string(o.Verb)
	case takesRecords(o.Verb):
		return verb + " nothing"
	}
	return strings.TrimSpace("does not " + strings.TrimSuffix(verb, "s") + " " + rest)
}

// reword gives a step or a cell that ends in one outcome, with another in its place.
func reword(text string, old, other value.Outcome) string {
	object := ""
	switch {
	case other.Negated:
	case takesRecords(other.Verb) && !old.Negated:
		object = text[old.Words.End:]
	case takesRecords(other.Verb):
		object = " 1"
	case other.Verb == value.Fails:
		object = ` with "error"`
	case other.Verb == value.Resumes:
		object = " at its commit"
	}
	return strings.TrimSuffix(text[:old.Words.Start], "does ") + wording(other) + object
}

// unnoticed lists the lies about an outcome that the steps bear out as they are: its negation, or another verb. Where a
// consumer starts and what it then does are never said in each other's place.
func (all holders) unnoticed() (lies []Lie) {
	o := all[0].tie.Outcome
	if o == nil {
		return nil
	}
	others := []value.Outcome{{Verb: o.Verb, Negated: !o.Negated}}
	for verb := range opposites {
		if verb != o.Verb && !o.Negated && verb.IsStart() == o.Verb.IsStart() {
			others = append(others, value.Outcome{Verb: verb})
		}
	}
	slices.SortFunc(others, func(a, b value.Outcome) int { return cmp.Compare(wording(a), wording(b)) })
	for _, other := range others {
		if !slices.ContainsFunc(all, func(h holder) bool { return h.rival(other) == nil }) {
			lie := all.newLie(wording(other))
			lie.Rival = all[0].rival(other)
			lie.Equivalent = cmp.Or(lie.Rival.Equivalent, lie.Equivalent)
			lies = append(lies, lie)
		}
	}
	return lies
}

// rival checks the title with another outcome in the tie's place. It gives the step that then asserts that outcome,
// or nil if the check finds a fault.
func (h holder) rival(other value.Outcome) *model.Step {
	claim, scenario, outcome := *h.Anchor, *h.Binding, *h.tie.Outcome
	outcome.Verb, outcome.Negated = other.Verb, other.Negated
	claim.Terms, claim.Untied, scenario.Matches = slices.Clone(claim.Terms), nil, nil
	claim.Terms[slices.Index(claim.Terms, h.tie.Term)].Outcome = &outcome
	claim.tieTitle(&scenario)
	i := slices.IndexFunc(scenario.Matches, func(t Match) bool { return t.Outcome == &outcome })
	if i < 0 || len(scenario.Matches) < len(h.Matches) {
		return nil
	}
	return &h.Steps[scenario.Matches[i].Places[0].Step]
}
