package mutate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"verifydocs/internal/claims"
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
	"verifydocs/internal/tie"
)

// cellsTried is how many other cells of its column stand in for a cell.
const cellsTried = 2

// tiedScenario is a scenario that has some words of the page, with the first place in which it has them.
type tiedScenario struct {
	*claims.Binding
	match tie.Match
}

func (s tiedScenario) words() model.Tie { return s.Tie(s.match) }

// liar tells the lies about one tie of a claim.
type liar struct {
	guide *claims.Guide
	claim *claims.Anchor
	runs  func(*model.Scenario) bool
	// common has the fields that all its lies share.
	common Mutant
	// scenarios are those that have the tie. The first decides which lies are told.
	scenarios []tiedScenario
}

// liesAbout lists the lies about a claim: for each tie, another number, setting, client or cell, or else another outcome
// and a negation. Words that would make a step undefined, or a scenario one that cannot run, are no lie.
func liesAbout(guide *claims.Guide, claim *claims.Anchor, runs func(*model.Scenario) bool) (lies []*Mutant) {
	var all []tiedScenario
	for _, s := range claim.Bindings {
		for _, m := range s.Matches {
			all = append(all, tiedScenario{s, m})
		}
	}
	for _, places := range lists.Groups(all, tiedScenario.words) {
		l := liar{guide: guide, claim: claim, runs: runs, common: commonFields(claim, places)}
		l.scenarios = slices.CompactFunc(places, func(a, b tiedScenario) bool { return a.Binding == b.Binding })
		lies = append(lies, l.lies()...)
	}
	return lies
}

// commonFields gives what all lies about a tie share, given each of its places.
func commonFields(claim *claims.Anchor, places []tiedScenario) Mutant {
	lie := Mutant{claim: claim, truth: places[0].words(), line: places[0].Line}
	for _, s := range places {
		if at := s.match.Place; at.Step >= 0 {
			step := s.Steps[at.Step]
			// In an assertion about a client's defaults, the client and the settings' names only say what is asked.
			isAsked := step.Argument("client") != "" && (at.Part == tie.StepText || s.Row(at) == s.match.Text)
			lie.input = lie.input || !step.Asserts || isAsked
			lie.equivalent = cmp.Or(lie.equivalent, step.EquivalentRows[s.Row(at)], step.Equivalent)
		}
	}
	return lie
}

func (l *liar) newLie(text string) *Mutant {
	lie, at := l.common, l.common.truth
	lie.Lie, lie.change = text, fmt.Sprintf("%q in place of %q (%s:%d:%d)", text, at.Text, l.claim.Path, at.Line, at.Column)
	return &lie
}

func (l *liar) lies() (lies []*Mutant) {
	// tell adds a lie, given what it makes of each scenario. It reports whether all of those can run.
	tell := func(text string, change func(tiedScenario) []*model.Scenario) bool {
		if slices.ContainsFunc(lies, func(lie *Mutant) bool { return lie.Lie == text }) {
			return true
		}
		lie := l.newLie(text)
		for _, s := range l.scenarios {
			changed := change(s)
			if len(changed) == 0 || slices.ContainsFunc(changed, func(s *model.Scenario) bool { return !l.runs(s) }) {
				return false
			}
			lie.Scenarios = append(lie.Scenarios, changed...)
		}
		lies = append(lies, lie)
		return true
	}
	first := l.scenarios[0]
	switch client, isClient := l.guide.Clients.Named(first.match.Text); {
	case isClient: // the first other client that runs is enough
		for _, other := range l.guide.Clients {
			isOther := !client.Covers(other) && len(other.Runs) <= 1 && len(l.claim.Occurrences(other.Name)) == 0
			if isOther && tell(other.Name, func(s tiedScenario) []*model.Scenario { return l.withClient(s, other.Name) }) {
				break
			}
		}
	case l.claim.IsRow():
		for _, cell := range l.otherCells() {
			tell(cell, func(s tiedScenario) []*model.Scenario { return l.withCell(s, cell) })
		}
	case first.match.Outcome != nil:
		lies = l.alreadyAsserted()
		for _, other := range contraries(*first.match.Outcome) {
			tell(wording(other), func(s tiedScenario) []*model.Scenario { return l.withOutcome(s, other) })
		}
	default:
		// The place in the steps may hold only part of the title's words, such as "all" for "acks=all".
		old := strings.TrimSuffix(first.TextAt(first.match.Place), "(")
		if old == "" {
			return nil
		}
		other, _ := otherValue(old, !first.asserts())
		text := other
		if at := strings.LastIndex(first.match.Text, old); at >= 0 {
			text = first.match.Text[:at] + other + first.match.Text[at+len(old):]
		}
		tell(text, func(s tiedScenario) []*model.Scenario {
			if rest, begins := strings.CutPrefix(s.TextAt(s.match.Place), old); begins {
				return l.withValue(s, other+rest)
			}
			return l.withValue(s, other)
		})
	}
	return lies
}

// asserts reports whether some step that has the words is an assertion.
func (s tiedScenario) asserts() bool {
	return slices.ContainsFunc(s.Matches, func(m tie.Match) bool {
		return m.Term == s.match.Term && m.Place.Step >= 0 && s.Steps[m.Place.Step].Asserts
	})
}

// otherCells lists what could stand in the tie's cell: cells of other rows, the contraries of its outcome, and another
// value.
func (l *liar) otherCells() (texts []string) {
	first := l.scenarios[0]
	own := first.match.Text
	for _, row := range l.claim.Rows() {
		cell, ok := row.Cell(first.match.Column)
		if ok && cell != own && len(texts) < cellsTried && !slices.Contains(texts, cell) {
			texts = append(texts, cell)
		}
	}
	if outcomes := tie.Outcomes(own, nil); len(outcomes) > 0 {
		for _, other := range contraries(outcomes[0]) {
			texts = append(texts, reword(own, outcomes[0], other))
		}
	}
	if other, plausible := otherValue(own, !first.asserts()); plausible || len(texts) == 0 {
		texts = append(texts, other)
	}
	return texts
}

func (l *liar) withClient(s tiedScenario, name string) []*model.Scenario {
	switch {
	case l.claim.IsRow():
		return l.withCell(s, name)
	case s.match.Place.Part == tie.DocString: // a program does not become another client's by one word
		return nil
	}
	return l.withValue(s, name)
}

func (l *liar) withCell(s tiedScenario, text string) []*model.Scenario {
	cells := slices.Clone(s.Cells)
	cells[slices.Index(s.Template.Columns, s.match.Column)] = text
	bindings, problems := l.claim.Bind(s.Template, cells)
	if len(problems) > 0 {
		return nil
	}
	return lists.Map(bindings, func(b *claims.Binding) *model.Scenario { return b.Scenario })
}

func (l *liar) withOutcome(s tiedScenario, other tie.Outcome) []*model.Scenario {
	asserted := tie.Outcome{Words: s.match.Place.Range, Negated: s.match.Outcome.Negated}
	return l.withStep(s, func(step *model.Step) { step.Text = reword(step.Text, asserted, other) })
}

func (l *liar) withValue(s tiedScenario, text string) []*model.Scenario {
	if s.TextAt(s.match.Place) == "" {
		return nil
	}
	return l.withStep(s, func(step *model.Step) { tie.Replace(step, s.match.Place, text) })
}

// withStep gives the scenario with a change to the step that has the words, or nothing if that is then undefined.
func (l *liar) withStep(s tiedScenario, change func(*model.Step)) []*model.Scenario {
	changed := s.WithSteps(s.Steps)
	step := &changed.Steps[s.match.Place.Step]
	if change(step); !l.guide.Book.Bind(step) {
		return nil
	}
	return []*model.Scenario{changed}
}

// alreadyAsserted lists the lies about an outcome that another step of each scenario asserts, so that check would
// accept them: its negation, or another verb. A verb for where a consumer starts is only swapped with another such
// verb, since no author would write "reads" for "starts at the end".
func (l *liar) alreadyAsserted() (lies []*Mutant) {
	o := l.scenarios[0].match.Outcome
	others := []tie.Outcome{{Verb: o.Verb, Negated: !o.Negated}}
	for verb := range oppositeVerbs {
		if verb != o.Verb && !o.Negated && verb.IsStart() == o.Verb.IsStart() {
			others = append(others, tie.Outcome{Verb: verb})
		}
	}
	slices.SortFunc(others, func(a, b tie.Outcome) int { return cmp.Compare(wording(a), wording(b)) })
	for _, other := range others {
		if !slices.ContainsFunc(l.scenarios, func(s tiedScenario) bool { return l.stepAsserting(s, other) == nil }) {
			lie := l.newLie(wording(other))
			lie.assertedBy = l.stepAsserting(l.scenarios[0], other)
			lie.equivalent = cmp.Or(lie.assertedBy.Equivalent, lie.equivalent)
			lies = append(lies, lie)
		}
	}
	return lies
}

// stepAsserting checks the scenario's title with another outcome in the place of the tie. It gives the step that
// asserts that outcome, or nil if check would refuse the title.
func (l *liar) stepAsserting(s tiedScenario, other tie.Outcome) *model.Step {
	terms, outcome := s.TitleTerms(), *s.match.Outcome
	i := slices.Index(terms, s.match.Term)
	outcome.Verb, outcome.Negated, terms[i].Outcome = other.Verb, other.Negated, &outcome
	matches := tie.Check(terms, s.Scenario, l.guide.Clients)
	at, lacking := matches[i], func(m tie.Match) bool { return m.Lack != 0 }
	if lacking(at) || len(slices.DeleteFunc(matches, lacking)) < len(s.Matches) {
		return nil
	}
	return &s.Steps[at.Place.Step]
}
