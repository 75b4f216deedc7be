package edit

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"

	"verifydocs/internal/claims"
	"verifydocs/internal/model"
	"verifydocs/internal/tie"
)

// likewise is the words by which a title repeats or denies an earlier outcome, as in "So does kcat".
var likewise = regexp.MustCompile(`(?i)\b(?:so (?:do|does|is|are)|(?:do|does|not) so|do(?:es)?(?: not|n['’]t)?(?:[.,;]|$)|` +
	`too(?:[.,;]|$)|the same(?:[.,;]|$)|neither do|nor do|likewise)`)

// impliedChanges lists the changes outside this title that it may refer to, by a word such as "it". Those are in its
// own sentence or an earlier one. Its steps can follow a client, and any other such change is an error.
func (k *carrier) impliedChanges() (implied []pair, err error) {
	title := k.scenarios[0].Quotation.Span()
	for _, p := range k.pairs {
		if !p.isNewTerm() || touches(p.old, titled(k.scenarios)) ||
			title.End <= p.old.Start && !k.old.inOneSentence(title, p.old.Range) {
			continue
		}
		if p.old.kind == outcome {
			if !k.titleHas(outcome) && likewise.MatchString(k.old.Text[title.Start:title.End]) {
				return nil, fmt.Errorf("%s, which the title at line %d may refer to; edit its steps, and then the quote",
					p, k.titleLine())
			}
			continue
		}
		switch line := k.untiedLine(p.old); {
		case line == 0, k.old.isResult(p.old):
		case p.old.kind == client && k.columnOf(k.scenarios[0], p) != "",
			p.old.kind == client && !k.namesAgain(p) && k.untiedLine(p.now) == 0:
			implied = append(implied, p)
		case p.old.kind == client || k.untiedLine(p.now) == 0:
			return nil, fmt.Errorf("%s, and the scenario at line %d has the old, which its title may refer to; "+
				"edit the step at line %d", p, k.titleLine(), line)
		}
	}
	return implied, nil
}

func (k *carrier) titleHas(want kind) bool {
	return slices.ContainsFunc(k.old.tokens, func(t token) bool { return t.kind == want && touches(t, titled(k.scenarios)) })
}

// untiedLine gives the line of a step that has a value which the title does not name, or 0. A list must have such a
// step for each item.
func (k *carrier) untiedLine(t token) (line int) {
	for _, v := range t.values() {
		line = 0
		for _, s := range k.scenarios {
			line = cmp.Or(line, k.untiedIn(s, v))
		}
		if line == 0 {
			return 0
		}
	}
	return line
}

func (k *carrier) untiedIn(s *claims.Binding, v token) (line int) {
	if v.kind != client {
		step, _ := s.Elsewhere(v.term)
		return step.Line
	}
	for _, at := range k.placesOf(s, v) {
		isNamed := slices.ContainsFunc(s.Matches, func(t tie.Match) bool { return k.overlap(t.Text, v.text) })
		isSetUp := s.Steps[at.Step].Line < k.titleLine() && k.titleHas(client) // a Background, for another client
		if !isNamed && !isSetUp {
			return s.Steps[at.Step].Line
		}
	}
	return 0
}

// overlap reports whether two names are of one client, or of a client and its family.
func (r *rewording) overlap(name, other string) bool {
	a, isClient := r.clients.Named(name)
	b, isOther := r.clients.Named(other)
	return isClient && isOther && (a.Covers(b) || b.Covers(a))
}

// placesOf gives the first place of a value in each step that has it.
func (r *rewording) placesOf(s *claims.Binding, v token) (places []tie.Place) {
	for i := range s.Steps {
		if found := tie.Check([]tie.Term{v.term}, &model.Scenario{Steps: s.Steps[i : i+1]}, r.clients)[0]; found.Lack != tie.Absent {
			found.Place.Step = i
			places = append(places, found.Place)
		}
	}
	return places
}

// namesAgain reports whether the quote has the old client of a pair in another place, which did not change alike.
func (r *rewording) namesAgain(p pair) bool {
	isOld := func(v token) bool { return r.overlap(v.text, p.old.text) }
	return slices.ContainsFunc(r.pairs, func(other pair) bool {
		return other.old.Range != p.old.Range && (other.old.text != p.old.text || other.now.text != p.now.text) &&
			slices.ContainsFunc(append(other.old.values(), other.now.values()...), isOld)
	})
}
