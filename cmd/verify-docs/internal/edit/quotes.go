package edit

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"verifydocs/cmd/verify-docs/internal/rewrite"
	"verifydocs/cmd/verify-docs/internal/view"
	"verifydocs/internal/claims"
	"verifydocs/internal/feature"
	"verifydocs/internal/model"
	"verifydocs/internal/page"
	"verifydocs/internal/quote"
)

// rewording is a claim's quote beside the text that it has become, and the edits to its scenarios that follow.
type rewording struct {
	file     *claims.File
	source   rewrite.Text
	claim    *claims.Anchor
	clients  model.Clients
	old, now wording
	pairs    []pair

	// changes are to titles and steps. askers has, for each such step, the scenarios and rows that need its change.
	changes rewrite.Changes
	askers  map[int][]*feature.Template
	// replaced has, for the line of a title, the clients that are to change in all of its steps.
	replaced map[int][]pair
	notes    []string
}

// proposeQuote words a claim's quote as a passage of its page, and makes its scenarios follow.
func (a *acceptance) proposeQuote(f *claims.File, c *claims.Anchor, at quote.Passage, move []*claims.Fix) proposal {
	r := &rewording{
		file: f, source: rewrite.Split(f.Source), claim: c, clients: a.guide.Clients,
		old: oldWording(c, a.guide.Clients), now: wordingOf(c.Link.Page.Quotes.Map(at), a.guide.Clients),
		changes: rewrite.Changes{}, askers: map[int][]*feature.Template{}, replaced: map[int][]pair{},
	}
	lines := r.source.Labelled(c.Rule.Quote.At[0], feature.QuoteLabel, requote(c, at)...)
	p := proposal{claim: c, move: move, edits: []Edit{newEdit(f, c.Rule.Quote.At, lines)}}
	if max(len(r.old.tokens), len(r.now.tokens)) > maxTokens {
		p.objections = []string{fmt.Sprintf("it has over %d words, too many to compare", maxTokens)}
		return p
	}
	r.pairs = compare(r.old, r.now)
	quoteAlone := slices.Concat(p.edits, relink(f, move))
	edits, doubts := r.updateScenarios()
	if len(doubts) == 0 && len(edits) > 0 {
		doubts = r.validate(slices.Concat(quoteAlone, edits))
	}
	p.byHand = len(doubts) > 0
	p.objections = slices.Concat(doubts, untitledChanges(r.untitled(quoteAlone), a.strict),
		r.lostExceptions(), r.untiedNumbers())
	switch {
	case !p.byHand:
		p.edits = append(p.edits, edits...)
		p.edits[len(p.edits)-1].Notes = append(r.notes, r.contrastNotes()...)
	case slices.ContainsFunc(r.pairs, pair.isNewTerm) && !r.leavesFault(quoteAlone):
		p.edits, p.move = nil, nil
	}
	return p
}

// slack is how many bytes a line of a quote may grow by, and not be wrapped again.
const slack = 12

// requote writes a passage as a claim's quote. It keeps the lines at either end that still hold, as they are broken.
func requote(c *claims.Anchor, at quote.Passage) []string {
	p, old := c.Link.Page, c.Rule.Quote.Lines
	fresh := p.Write(at)
	text, head, tail := " "+strings.Join(fresh, " ")+" ", 0, len(old)
	for ; head < tail && strings.HasPrefix(text, " "+old[head]+" "); head++ {
		text = text[1+len(old[head]):]
	}
	for ; head < tail && strings.HasSuffix(text, " "+old[tail-1]+" "); tail-- {
		text = text[:len(text)-1-len(old[tail-1])]
	}
	if head == tail && tail < len(old) { // new words join the next line
		text, tail = text+old[tail], tail+1
	}
	middle := quote.Wrap(strings.FieldsSeq(text))
	if line := strings.Join(middle, " "); line != "" && tail == head+1 && len(line) < len(old[head])+slack {
		middle = []string{line}
	}
	lines := slices.Concat(old[:head], middle, old[tail:])
	if p.Units[at.First].Kind == page.Row || !slices.Equal(p.Quotes.Locate(lines, at), []quote.Passage{at}) {
		return fresh
	}
	return lines
}

// withOtherTerms finds the one passage that no claim quotes and that differs from a quote only in values and outcomes.
// A short sentence or a row that changes so is no close match for its old text.
func (a *acceptance) withOtherTerms(c *claims.Anchor) (found quote.Passage, ok bool) {
	if titled(c.Bindings) == nil {
		return found, false
	}
	p, old := c.Link.Page, oldWording(c, a.guide.Clients).tokens
	section := p.Quotes.Within(c.Link.Section)
	isFree := func(at quote.Passage) bool {
		if at.End > section.End || a.quoted[pageUnit{p.Name, at.End - 1}] {
			return false
		}
		first, last := p.Units[at.First].Kind, p.Units[at.End-1].Kind
		return first == page.Sentence && last == page.Sentence || first == page.Row && at.End == at.First+1
	}
	matches := 0
	for _, first := range section.Units() {
		for at := (quote.Passage{First: first, End: first + 1}); isFree(at); at.End++ {
			now := wordingOf(p.Quotes.Map(at), a.guide.Clients).tokens
			if len(now) > len(old) || !slices.EqualFunc(old[:len(now)], now, token.hasPlaceOf) {
				break
			}
			if len(now) == len(old) {
				found, matches = at, matches+1
			}
		}
	}
	return found, matches == 1 && p.Write(found) != nil
}

// outlinesOf groups a claim's scenarios by the scenario or outline of the feature that they come from.
func outlinesOf(c *claims.Anchor) (outlines [][]*claims.Binding) {
	for _, templates := range c.Rule.Outlines() {
		outlines = append(outlines, view.Filter(c.Bindings, func(s *claims.Binding) bool {
			return slices.Contains(templates, s.Template)
		}))
	}
	return outlines
}

// titled lists the stretches of a quote that the titles of some scenarios have.
func titled(scenarios []*claims.Binding) (parts []page.Range) {
	for _, s := range scenarios {
		if s.Quotation != nil {
			parts = append(parts, s.Quotation.Parts...)
		}
	}
	return parts
}

// untitled lists the changes that no quoted title has, in its old words or, if a person has edited it, in its new.
func (r *rewording) untitled(quoteAlone []Edit) [][]pair {
	before, after := titled(r.claim.Bindings), []page.Range(nil)
	if slices.ContainsFunc(r.claim.Bindings, func(s *claims.Binding) bool {
		_, quoted := r.now.Unquote(s.Template.Title)
		return quoted && s.Quotation == nil
	}) {
		_, outlines := r.reread(quoteAlone)
		for i, now := range outlines {
			if outlinesOf(r.claim)[i][0].Quotation == nil {
				after = append(after, titled(now)...)
			}
		}
	}
	return runs(r.pairs, func(p pair) bool { return p.differs() && !p.old.touches(before) && !p.now.touches(after) })
}

// updateScenarios gives the edits to the titles, steps and Examples, or the doubts that keep it from making any.
func (r *rewording) updateScenarios() (edits []Edit, doubts []string) {
	for i, scenarios := range outlinesOf(r.claim) {
		if scenarios[0].Quotation == nil {
			continue
		}
		rows := r.claim.Rule.Outlines()[i]
		o := &outline{r, rows, scenarios, rows[0].TitleLine, readExamples(r.file, rows), map[string][]pair{}}
		if err := o.update(); err != nil {
			doubts = append(doubts, err.Error())
		}
		edits = append(edits, o.examples.edits()...)
	}
	if len(doubts) > 0 {
		return nil, doubts
	}
	for _, line := range slices.Sorted(maps.Keys(r.askers)) {
		for _, rule := range r.file.Rules {
			for _, t := range rule.Templates {
				if stepNumber(t, line) >= 0 && !slices.Contains(r.askers[line], t) {
					return nil, []string{fmt.Sprintf("the step at line %d also serves the scenario at line %d; "+
						"edit that step, or give this scenario one of its own", line, t.Line)}
				}
			}
		}
	}
	for _, line := range slices.Sorted(maps.Keys(r.changes)) {
		edits = append(edits, editLines(r.file, line, line, r.changes[line])...)
	}
	return edits, nil
}

// stepNumber counts the written steps before that on a line, or gives -1. Unlike a line, that survives the edits.
func stepNumber(t *feature.Template, line int) int {
	return slices.IndexFunc(t.Written(), func(step model.Step) bool { return step.Line == line })
}

// reread gives the feature and the claim's outlines as some edits would leave them. If the edits would break the Rule,
// it gives no feature.
func (r *rewording) reread(edits []Edit) (*claims.File, [][]*claims.Binding) {
	f := r.file.Reread(rewrite.Join(apply(r.file, edits)))
	if len(f.Anchors) != len(r.file.Anchors) || f.Outdated {
		return nil, nil
	}
	outlines := outlinesOf(f.Anchors[slices.Index(r.file.Anchors, r.claim)])
	if len(outlines) != len(r.claim.Rule.Outlines()) {
		return nil, nil
	}
	return f, outlines
}

// leavesFault reports whether the claim's scenarios would be at fault after some edits, and so could not pass.
func (r *rewording) leavesFault(edits []Edit) bool {
	f, outlines := r.reread(edits)
	return f == nil || slices.ContainsFunc(outlines, func(o []*claims.Binding) bool { return faultIn(f, o) != nil })
}

// faultIn finds the first fault in a scenario or outline, or in a step that it has from a Background.
func faultIn(f *claims.File, outline []*claims.Binding) *model.Problem {
	first := outline[0].Template
	lines := feature.Lines{First: first.TitleLine, Last: max(lastLine(first), outline[len(outline)-1].Line)}
	for _, p := range f.Problems {
		if !p.Warning && (lines.Holds(p.Line) || stepNumber(first, p.Line) >= 0) {
			return &p
		}
	}
	return nil
}

// lastLine is that of a scenario's last step, with its table or doc string.
func lastLine(t *feature.Template) int { return t.Lines[len(t.Lines)-1].Last }

// validate reads the feature as some edits would leave it, and says why not to make them.
func (r *rewording) validate(edits []Edit) (doubts []string) {
	f, after := r.reread(edits)
	if f == nil {
		return []string{"the new words would not be valid Gherkin; edit the scenarios"}
	}
	doubt := func(t *feature.Template, format string, args ...any) {
		doubts = append(doubts, fmt.Sprintf("the scenario at line %d would ", t.TitleLine)+fmt.Sprintf(format, args...))
	}
	before := outlinesOf(r.claim)
	for i, old := range before {
		if old[0].Quotation == nil {
			continue
		}
		now, was, is := after[i], old[0].Template, after[i][0].Template
		if fault := faultIn(f, now); fault != nil {
			doubt(was, "be at fault (%s); edit %s", fault.Reason, stepToEdit(was, is, fault.Line))
		} else if name, line := r.leftOver(r.replaced[was.TitleLine], now); name != "" {
			doubt(was, "still run %s; edit %s", name, stepToEdit(was, is, line))
		} else if changesBoth(old, now) {
			doubt(was, "change in what it does and in what it asserts; edit it")
		}
		for j, other := range after {
			becomesAlike := func(part stepPart) bool { return part.alike(now, other) && !part.alike(old, before[j]) }
			if other[0].Quotation == nil && (becomesAlike(actions) || becomesAlike(assertions)) {
				doubt(before[j][0].Template, "no longer contrast with that at line %d; edit both", was.TitleLine)
			}
		}
	}
	return doubts
}

// stepToEdit names the old step that would stand at some line after the edits. If none would, that is the first
// whose text would change.
func stepToEdit(before, after *feature.Template, line int) string {
	n, now := stepNumber(after, line), after.Written()
	for i, step := range before.Written() {
		if i == n || n < 0 && i < len(now) && step.Text != now[i].Text {
			return fmt.Sprintf("the step at line %d", step.Line)
		}
	}
	return "its steps"
}

// leftOver finds a client that should have gone from some scenarios, and the line of a step that runs it beside the
// new one. That may be by its script, or by the definition of one of the repository's own steps.
func (r *rewording) leftOver(replaced []pair, scenarios []*claims.Binding) (name string, line int) {
	for _, p := range replaced {
		for _, s := range scenarios {
			now := cmp.Or(s.Template.Cell(p.column), p.now.text)
			if places := r.placesOf(s, p.old); len(places) > 0 && !r.isSameClient(p.old.text, now) {
				return p.old.text, s.Steps[places[0].Step].Line
			}
		}
	}
	return "", 0
}

// stepPart picks the steps of a scenario that assert, or those that do not.
type stepPart bool

const actions, assertions stepPart = false, true

// alike reports whether one of some scenarios is, in this part, the same as one of some others.
func (part stepPart) alike(some, others []*claims.Binding) bool {
	key := func(s *claims.Binding) string {
		return rewrite.StepsKey(view.Filter(s.Steps, func(step model.Step) bool { return stepPart(step.Asserts) == part }))
	}
	keys := view.Map(some, key)
	return slices.ContainsFunc(others, func(s *claims.Binding) bool { return slices.Contains(keys, key(s)) })
}

// changesBoth reports whether one of some new scenarios neither does what an old one did, nor asserts what one did.
func changesBoth(old, now []*claims.Binding) bool {
	return slices.ContainsFunc(now, func(s *claims.Binding) bool {
		return !actions.alike([]*claims.Binding{s}, old) && !assertions.alike([]*claims.Binding{s}, old)
	})
}

// contrastNotes points to the contrasts that still run a client which the quote no longer names.
func (r *rewording) contrastNotes() (notes []string) {
	for _, old := range valuesOf(r.old.tokens...) {
		if old.kind != client || len(r.now.Occurrences(old.text)) > 0 {
			continue
		}
		for _, s := range r.claim.Bindings {
			if _, runs := s.Elsewhere(old.term); runs && s.Quotation == nil {
				notes = append(notes, fmt.Sprintf("the scenario %q still runs %s", s.Template.Title, old.text))
			}
		}
	}
	return slices.Compact(notes)
}
