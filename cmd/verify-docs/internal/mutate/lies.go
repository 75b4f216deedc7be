package mutate

import (
	"cmp"
	"slices"
	"strings"

	"verifydocs/cmd/verify-docs/internal/view"
	"verifydocs/internal/claims"
	"verifydocs/internal/model"
	"verifydocs/internal/tie"
)

// cellsTried is how many other cells of its column stand in for a cell.
const cellsTried = 2

// Lie is a claim with other words in the place of one tie. Its Line is that of the title or the row of Examples, and
// its Scenarios are those that have the tie.
type Lie struct {
	Break
	Tie  model.Tie // as the page has it
	Text string
	// Rival is a step that asserts the other words already, so that check would pass them in the title with no change
	// to any step. There are then no Scenarios.
	Rival *model.Step
	// Input is true when the words are in a step that is no assertion. The changed sentence may then be true.
	Input bool
}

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
	blank Lie
	// The first of the scenarios decides which lies are told.
	scenarios []tiedScenario
}

// Lies lists the lies about a claim: for each tie, another number, setting, client or cell, or else another outcome
// and a negation. Words that would make a step undefined, or a scenario one that cannot run, are no lie.
func Lies(guide *claims.Guide, claim *claims.Anchor, runs func(*model.Scenario) bool) (lies []Lie) {
	var all []tiedScenario
	for _, s := range claim.Bindings {
		for _, m := range s.Matches {
			all = append(all, tiedScenario{s, m})
		}
	}
	for _, places := range view.Groups(all, tiedScenario.words) {
		l := liar{guide: guide, claim: claim, runs: runs, blank: blankLie(places)}
		l.scenarios = slices.CompactFunc(places, func(a, b tiedScenario) bool { return a.Binding == b.Binding })
		lies = append(lies, l.lies()...)
	}
	return lies
}

// blankLie gives what all lies about a tie share, given each of its places.
func blankLie(places []tiedScenario) Lie {
	lie := Lie{Tie: places[0].words(), Break: Break{Line: places[0].Line}}
	for _, s := range places {
		if at := s.match.Place; at.Step >= 0 {
			step := s.Steps[at.Step]
			lie.Input = lie.Input || !step.Asserts
			lie.Equivalent = cmp.Or(lie.Equivalent, step.EquivalentRows[s.Row(at)], step.Equivalent)
		}
	}
	return lie
}

func (l *liar) lies() (lies []Lie) {
	// tell adds a lie, given what it makes of each scenario. It reports whether all of those can run.
	tell := func(text string, change func(tiedScenario) []*model.Scenario) bool {
		if slices.ContainsFunc(lies, func(lie Lie) bool { return lie.Text == text }) {
			return true
		}
		lie := l.blank
		for _, s := range l.scenarios {
			changed := change(s)
			if len(changed) == 0 || slices.ContainsFunc(changed, func(s *model.Scenario) bool { return !l.runs(s) }) {
				return false
			}
			lie.Text, lie.Scenarios = text, append(lie.Scenarios, changed...)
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
		lies = l.unnoticed()
		for _, other := range Contraries(*first.match.Outcome) {
			tell(Wording(other), func(s tiedScenario) []*model.Scenario { return l.withOutcome(s, other) })
		}
	default:
		// The steps may have only part of what the title has: the all of acks=all.
		old := strings.TrimSuffix(first.TextAt(first.match.Place), "(")
		if old == "" {
			return nil
		}
		other, _ := OtherValue(old, !first.asserts())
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
		for _, other := range Contraries(outcomes[0]) {
			texts = append(texts, reword(own, outcomes[0], other))
		}
	}
	if other, plausible := OtherValue(own, !first.asserts()); plausible || len(texts) == 0 {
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
	return view.Map(bindings, func(b *claims.Binding) *model.Scenario { return b.Scenario })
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

// unnoticed lists the lies about an outcome that the steps bear out as they are: its negation, or another verb. Where a
// consumer starts and what it then does are never said in each other's place.
func (l *liar) unnoticed() (lies []Lie) {
	o := l.scenarios[0].match.Outcome
	others := []tie.Outcome{{Verb: o.Verb, Negated: !o.Negated}}
	for verb := range oppositeVerbs {
		if verb != o.Verb && !o.Negated && verb.IsStart() == o.Verb.IsStart() {
			others = append(others, tie.Outcome{Verb: verb})
		}
	}
	slices.SortFunc(others, func(a, b tie.Outcome) int { return cmp.Compare(Wording(a), Wording(b)) })
	for _, other := range others {
		if !slices.ContainsFunc(l.scenarios, func(s tiedScenario) bool { return l.rival(s, other) == nil }) {
			lie := l.blank
			lie.Text, lie.Rival = Wording(other), l.rival(l.scenarios[0], other)
			lie.Equivalent = cmp.Or(lie.Rival.Equivalent, lie.Equivalent)
			lies = append(lies, lie)
		}
	}
	return lies
}

// rival checks the title with another outcome in the tie's place. It gives the step that then asserts that outcome,
// or nil if the check finds a fault.
func (l *liar) rival(s tiedScenario, other tie.Outcome) *model.Step {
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
