package edit

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"verifydocs/internal/claims"
	"verifydocs/internal/feature"
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
	"verifydocs/internal/page"
	"verifydocs/internal/tie"
)

// outline is a scenario or an outline with a quoted title, while it is brought into line with the new wording.
// Its methods give an error where only a person can tell what it should say.
type outline struct {
	*rewording
	rows      []*feature.Template
	scenarios []*claims.Binding
	titleLine int
	examples  *examples
	// lists has the changes to lists, by the column of Examples that holds each list, or is to be added for it.
	lists map[string][]pair
}

// update collects the edits to the title, the steps and the Examples.
func (o *outline) update() error {
	referred, err := o.changesReferredTo()
	if err != nil {
		return err
	}
	for _, s := range o.scenarios {
		if err := o.updateTitle(s); err != nil {
			return err
		}
		for _, p := range referred {
			if err := o.updateTerm(s, p); err != nil {
				return err
			}
		}
	}
	if len(o.lists) > 1 {
		return fmt.Errorf("more than one list changed for the scenario at line %d; edit its Examples", o.titleLine)
	}
	for column, changes := range o.lists {
		if changes[0].column != "" {
			return o.addColumn(changes)
		}
		return o.updateColumn(column, changes)
	}
	return nil
}

// changesIn lists the changes within a scenario's title. It gives an error unless they are at most one value, list or
// outcome, and words whose number follows that.
func (o *outline) changesIn(s *claims.Binding) ([]pair, error) {
	parts, where := s.Quotation.Parts, fmt.Sprintf("in the title at line %d", o.titleLine)
	changed := hunks(o.pairs, func(p pair) bool { return p.differs() && p.old.touches(parts) })
	for _, hunk := range changed {
		if slices.ContainsFunc(hunk, func(p pair) bool {
			return !p.isSwap() && !p.isAgreement() || !slices.ContainsFunc(parts, p.old.within)
		}) {
			old, now := sides(hunk)
			return nil, fmt.Errorf("%s; edit that title, and make its steps say the same",
				describe("the wording", where, textsOf(old), textsOf(now)))
		}
	}
	var each []string
	subjects := map[string]bool{} // all the changes to one list count as one
	for _, p := range lists.Filter(slices.Concat(changed...), pair.changesMeaning) {
		subject := fmt.Sprint(p.old.Start)
		if p.old.kind == client { // a client that the title names twice counts once
			subject = p.String()
		}
		subjects[cmp.Or(o.columnOf(s, p), subject)], each = true, append(each, p.String()+lineNote(s, p.old))
	}
	if len(subjects) > 1 {
		return nil, fmt.Errorf("more than one thing changed %s, and one could make up for another: %s; "+
			"edit that title and its steps", where, strings.Join(each, ", "))
	}
	return slices.Concat(changed...), nil
}

// tiedPlace finds where a scenario has a single value, or the verb of an outcome.
func tiedPlace(s *claims.Binding, t token) *tie.Place {
	for _, match := range s.Matches {
		if match.Range == t.term.Range {
			return &match.Place
		}
	}
	return nil
}

// lineNote gives " (line N)" for the step that has a token, if one does.
func lineNote(s *claims.Binding, t token) string {
	if at := tiedPlace(s, t); at != nil && at.Step >= 0 {
		return fmt.Sprintf(" (line %d)", s.Steps[at.Step].Line)
	}
	return ""
}

// updateTitle puts the changes within the title into it, and into the steps of one of its scenarios.
func (o *outline) updateTitle(s *claims.Binding) error {
	changes, err := o.changesIn(s)
	if err != nil {
		return err
	}
	pieces := cutTitle(s)
	for _, p := range slices.Backward(changes) { // so that an edit does not upset the count of earlier occurrences
		if listOf(s, p.old) == "" {
			edited := o.replaceIn(pieces, s, o.withColumn(s, p))
			if edited == nil {
				return fmt.Errorf("it is not clear where the title at line %d has %q; edit that title and its steps",
					o.titleLine, p.old.text)
			}
			if edited.column != "" {
				o.examples.set(s.Template, edited.column, edited.text)
				continue
			}
		}
		if err := o.updateTerm(s, p); err != nil {
			return err
		}
	}
	line, title := o.source[o.titleLine-1], ""
	at := strings.LastIndex(line, s.Template.Title)
	if at < 0 {
		return fmt.Errorf("the title at line %d cannot be found; edit it and its steps", o.titleLine)
	}
	for _, piece := range pieces {
		if piece.column != "" {
			piece.text = "<" + piece.column + ">"
		}
		title += piece.text
	}
	return o.setLine(o.titleLine, splice(line, page.Range{Start: at, End: at + len(s.Template.Title)}, title))
}

// updateTerm puts a change into the steps of one scenario, or notes it for the column that has its list.
func (o *outline) updateTerm(s *claims.Binding, p pair) error {
	if !p.changesMeaning() {
		return nil
	}
	if slices.ContainsFunc(s.Matches, func(t tie.Match) bool {
		return t.Place.Part == tie.VersionsLine && (p.old.kind == client || t.Range == p.old.term.Range)
	}) {
		return fmt.Errorf("%s, which decides the releases that run; edit the Versions: line and the scenario at line %d",
			p, o.titleLine)
	}
	if column := o.columnOf(s, p); column != "" {
		o.noteList(column, p)
		return nil
	}
	if p = o.withColumn(s, p); p.column != "" {
		o.noteList(p.column, p)
	}
	return o.updateSteps(s, p)
}

func (o *outline) setLine(line int, text string) error {
	if known, set := o.changes[line]; set && known[0] != text {
		return fmt.Errorf("the changes need different things of line %d; edit that line", line)
	}
	o.changes[line] = []string{text}
	return nil
}

// titlePiece is part of a title: either plain words, or a <column> with the row's cell as its text. The text is empty
// if the column stands for a list.
type titlePiece struct{ column, text string }

var columnName = regexp.MustCompile(`<([^<>]+)>`)

// cutTitle cuts a scenario's title, as its feature has it, at the names of columns.
func cutTitle(s *claims.Binding) (pieces []titlePiece) {
	title, done := s.Template.Title, 0
	for _, at := range columnName.FindAllStringSubmatchIndex(title, -1) {
		name := title[at[2]:at[3]]
		if !slices.Contains(s.Template.Columns, name) {
			continue
		}
		cell := s.Template.Cell(name)
		if slices.ContainsFunc(s.Quotation.Lists, func(l tie.List) bool { return l.Name == name }) {
			cell = ""
		}
		pieces, done = append(pieces, titlePiece{text: title[done:at[0]]}, titlePiece{name, cell}), at[1]
	}
	return append(pieces, titlePiece{text: title[done:]})
}

// replaceIn replaces the old words of a pair in the pieces of a title. If they are the nth occurrence in the title's
// stretch of the quote, it replaces the nth in the title. It gives the piece that it changed, or nil.
func (o *outline) replaceIn(pieces []titlePiece, s *claims.Binding, p pair) *titlePiece {
	for _, isMarkdown := range []bool{true, false} { // a title may be copied from the rendered page
		old, now := p.old.text, p.now.text
		if isMarkdown {
			old, now = o.claim.Markdown(p.old.Range), claims.Markdown(o.claim.Link.Page.Quotes, o.now.excerpt, p.now.Range)
		}
		if p.column != "" {
			now = "<" + p.column + ">"
		}
		nth := len(lists.Filter(occurrences(o.old.Text, p.old.text), func(at page.Range) bool {
			return at.Start < p.old.Start && tie.Overlaps(at, s.Quotation.Parts...) && listOf(s, token{Range: at}) == "" &&
				(!isMarkdown || o.claim.Markdown(at) == old)
		}))
		for i, piece := range pieces {
			found := occurrences(piece.text, old)
			if nth >= len(found) {
				nth -= len(found)
				continue
			}
			for j := range pieces { // a title may have one column twice
				if j == i || piece.column != "" && pieces[j].column == piece.column {
					pieces[j].text = splice(piece.text, found[nth], now)
				}
			}
			return &pieces[i]
		}
	}
	return nil
}

// unitAfter is a letter that follows a number, as in 900ms.
var unitAfter = regexp.MustCompile(`\d[A-Za-z]`)

// occurrences finds some words in a text, except inside another word. A number is also found before its unit.
func occurrences(text, words string) []page.Range {
	found := tie.Quote{Text: text}.Occurrences(words)
	for _, at := range unitAfter.FindAllStringIndex(text, -1) {
		before := tie.Quote{Text: text[:at[0]+1]}.Occurrences(words)
		found = append(found, lists.Filter(before, func(r page.Range) bool { return r.End == at[0]+1 })...)
	}
	slices.SortFunc(found, func(a, b page.Range) int { return a.Start - b.Start })
	return found
}

func splice(text string, at page.Range, with string) string {
	return text[:at.Start] + with + text[at.End:]
}

// likewise is the words by which a title repeats or denies an earlier outcome, as in "So does kcat".
var likewise = regexp.MustCompile(`(?i)\b(?:so (?:do|does|is|are)|(?:do|does|not) so|` +
	`do(?:es)?(?: not|n['’]t)?(?:[.,;]|$)|too(?:[.,;]|$)|the same(?:[.,;]|$)|neither do|nor do|likewise)`)

// changesReferredTo lists the changed clients outside the title that it may refer to by a word such as "it", since they
// are in its own sentence or an earlier one. Its steps must follow those. If it may refer to any other changed value or
// outcome, that is an error.
func (o *outline) changesReferredTo() (referred []pair, err error) {
	title := o.scenarios[0].Quotation.Span()
	for _, p := range lists.Filter(o.pairs, pair.isNewTerm) {
		if p.old.touches(titleRanges(o.scenarios)) || title.End <= p.old.Start && !o.old.inOneSentence(title, p.old.Range) {
			continue
		}
		switch line := o.untiedLine(p.old); {
		case p.old.kind == outcome && !o.titleHas(outcome) && likewise.MatchString(o.old.Text[title.Start:title.End]):
			return nil, fmt.Errorf("%s, which the title at line %d may refer to; edit its steps, and then the quote",
				p, o.titleLine)
		case p.old.kind == outcome, line == 0, o.old.isResult(p.old):
		case p.old.kind == client && (o.columnOf(o.scenarios[0], p) != "" || !o.namesAgain(p) && o.untiedLine(p.now) == 0):
			referred = append(referred, p)
		case p.old.kind == client || o.untiedLine(p.now) == 0:
			return nil, fmt.Errorf("%s, and the scenario at line %d has the old, which its title may refer to; "+
				"edit the step at line %d", p, o.titleLine, line)
		}
	}
	return referred, nil
}

func (o *outline) titleHas(want kind) bool {
	title := titleRanges(o.scenarios)
	return slices.ContainsFunc(o.old.tokens, func(t token) bool { return t.kind == want && t.touches(title) })
}

// untiedLine gives the line of a step that has a value although the title does not name it, or 0. For a list, it gives
// 0 unless each item has such a step.
func (o *outline) untiedLine(t token) (line int) {
	for _, v := range valuesOf(t) {
		line = 0
		for _, s := range o.scenarios {
			line = cmp.Or(line, o.untiedLineIn(s, v))
		}
		if line == 0 {
			break
		}
	}
	return line
}

func (o *outline) untiedLineIn(s *claims.Binding, v token) int {
	if v.kind != client {
		step, _ := s.Elsewhere(v.term)
		return step.Line
	}
	isNamed := slices.ContainsFunc(s.Matches, func(t tie.Match) bool { return o.isSameClient(t.Text, v.text) })
	for _, at := range o.placesOf(s, v) {
		isSetUp := s.Steps[at.Step].Line < o.titleLine && o.titleHas(client) // a Background runs it for the title's client
		if !isNamed && !isSetUp {
			return s.Steps[at.Step].Line
		}
	}
	return 0
}

// isSameClient reports whether two names are of one client, or of a client and its family.
func (r *rewording) isSameClient(name, other string) bool {
	a, isClient := r.clients.Named(name)
	b, isOther := r.clients.Named(other)
	return isClient && isOther && (a.Covers(b) || b.Covers(a))
}

// placesOf gives the first place of a value in each step that has it.
func (r *rewording) placesOf(s *claims.Binding, v token) (places []tie.Place) {
	for i := range s.Steps {
		found := tie.Check([]tie.Term{v.term}, &model.Scenario{Steps: s.Steps[i : i+1]}, r.clients)[0]
		if found.Lack != tie.Absent {
			found.Place.Step = i
			places = append(places, found.Place)
		}
	}
	return places
}

// namesAgain reports whether the quote also names the old client of a pair elsewhere, where it did not get the same
// change. Some steps may then still need the old client.
func (r *rewording) namesAgain(p pair) bool {
	isOld := func(v token) bool { return r.isSameClient(v.text, p.old.text) }
	return slices.ContainsFunc(r.pairs, func(other pair) bool {
		return other.old.Range != p.old.Range && other.String() != p.String() &&
			slices.ContainsFunc(valuesOf(other.old, other.now), isOld)
	})
}
