package edit

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"verifydocs/cmd/verify-docs/internal/rewrite"
	"verifydocs/internal/claims"
	"verifydocs/internal/feature"
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
	"verifydocs/internal/page"
	"verifydocs/internal/quote"
)

// rewording is a claim's old quote and the page's new text, with the edits to its scenarios that are collected so far.
type rewording struct {
	file     *claims.File
	source   rewrite.Text
	claim    *claims.Anchor
	clients  model.Clients
	old, now wording
	pairs    []pair

	// changes has the new lines of titles and steps.
	changes rewrite.Changes
	// neededBy has, for the line of each changed step, the scenarios that need that change. A step of a Background
	// may change only if all its scenarios do.
	neededBy map[int][]*feature.Template
	// replaced has, for the line of a title, the clients that are to change in all of its steps.
	replaced map[int][]pair
	notes    []string
}

// proposeQuote proposes a passage of the page as a claim's new quote, with the edits that its scenarios then need.
func (a *acceptance) proposeQuote(f *claims.File, c *claims.Anchor, at quote.Passage, move []*claims.Fix) proposal {
	r := &rewording{
		file: f, source: rewrite.Split(f.Source), claim: c, clients: a.guide.Clients,
		old: oldWording(c, a.guide.Clients), now: wordingOf(c.Link.Page.Quotes.Map(at), a.guide.Clients),
		changes: rewrite.Changes{}, neededBy: map[int][]*feature.Template{}, replaced: map[int][]pair{},
	}
	lines := r.source.Labelled(c.Rule.Quote.At[0], feature.QuoteLabel, requote(c, at)...)
	p := proposal{claim: c, move: move, rewording: r, edits: []Edit{newEdit(f, c.Rule.Quote.At, lines)}}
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
	p.objections = slices.Concat(doubts, objectionsTo(r.changesOutsideTitles(quoteAlone), a.strict),
		r.lostExclusions(), r.untiedNumbers())
	switch {
	case !p.byHand:
		p.edits = append(p.edits, edits...)
		p.edits[len(p.edits)-1].Notes = append(r.notes, r.contrastNotes()...)
	case slices.ContainsFunc(r.pairs, pair.isNewTerm) && !r.leavesFault(quoteAlone):
		// With only its quote changed, the Rule would pass on the old value.
		p.edits, p.move = nil, nil
	}
	return p
}

// maxLineGrowth is how many bytes a line of a quote may gain before it is wrapped again.
const maxLineGrowth = 12

// requote writes a passage as a claim's quote. To keep the diff small, it reuses the unchanged lines at either end.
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
	if line := strings.Join(middle, " "); line != "" && tail == head+1 && len(line) < len(old[head])+maxLineGrowth {
		middle = []string{line}
	}
	lines := slices.Concat(old[:head], middle, old[tail:])
	if p.Units[at.First].Kind == page.Row || !slices.Equal(p.Quotes.Locate(lines, at), []quote.Passage{at}) {
		return fresh
	}
	return lines
}

// findWithOtherTerms finds the only passage that no claim quotes and that differs from a quote just in its values and
// outcomes. The search by similarity misses that for a short sentence or a row, where those are most of the text.
func (a *acceptance) findWithOtherTerms(c *claims.Anchor) (found quote.Passage, ok bool) {
	if titleRanges(c.Bindings) == nil {
		return found, false
	}
	p, old := c.Link.Page, oldWording(c, a.guide.Clients).tokens
	section := p.Quotes.Within(c.Link.Section)
	isUnquoted := func(at quote.Passage) bool {
		if at.End > section.End || a.quoted[pageUnit{p.Name, at.End - 1}] {
			return false
		}
		first, last := p.Units[at.First].Kind, p.Units[at.End-1].Kind
		return first == page.Sentence && last == page.Sentence || first == page.Row && at.End == at.First+1
	}
	matches := 0
	for _, first := range section.Units() {
		for at := (quote.Passage{First: first, End: first + 1}); isUnquoted(at); at.End++ {
			now := wordingOf(p.Quotes.Map(at), a.guide.Clients).tokens
			if len(now) > len(old) || !slices.EqualFunc(old[:len(now)], now, token.canReplace) {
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
		outlines = append(outlines, lists.Filter(c.Bindings, func(s *claims.Binding) bool {
			return slices.Contains(templates, s.Template)
		}))
	}
	return outlines
}

// titleRanges lists the ranges of a quote that the titles of some scenarios quote.
func titleRanges(scenarios []*claims.Binding) (parts []page.Range) {
	for _, s := range scenarios {
		if s.Quotation != nil {
			parts = append(parts, s.Quotation.Parts...)
		}
	}
	return parts
}

// changesOutsideTitles lists the changes that are in no quoted title. A title counts if it quotes the old text, or if
// the author has already edited it to quote the new.
func (r *rewording) changesOutsideTitles(quoteAlone []Edit) [][]pair {
	before, after := titleRanges(r.claim.Bindings), []page.Range(nil)
	if slices.ContainsFunc(r.claim.Bindings, func(s *claims.Binding) bool {
		_, quoted := r.now.Unquote(s.Template.Title)
		return quoted && s.Quotation == nil
	}) {
		_, outlines := r.reread(quoteAlone)
		for i, now := range outlines {
			if outlinesOf(r.claim)[i][0].Quotation == nil {
				after = append(after, titleRanges(now)...)
			}
		}
	}
	return hunks(r.pairs, func(p pair) bool { return p.differs() && !p.old.touches(before) && !p.now.touches(after) })
}

// updateScenarios gives the edits to the titles, steps and Examples. If any of them is in doubt, it gives only the
// reasons.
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
	for _, line := range slices.Sorted(maps.Keys(r.neededBy)) {
		for _, rule := range r.file.Rules {
			for _, t := range rule.Templates {
				if stepNumber(t, line) >= 0 && !slices.Contains(r.neededBy[line], t) {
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

// stepNumber gives the index of the written step on a line, or -1. Edits move lines, but keep that index.
func stepNumber(t *feature.Template, line int) int {
	return slices.IndexFunc(t.Written(), func(step model.Step) bool { return step.Line == line })
}

// reread checks the feature in memory as some edits would leave it, and gives it with the claim's outlines. It gives
// nil if the edits would add or remove a claim or an outline.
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

// validate checks the feature as some edits would leave it, and gives the reasons not to make them.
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
		} else if name, line := r.remainingClient(r.replaced[was.TitleLine], now); name != "" {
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

// stepToEdit names a step for the author, by its line in the unedited feature. It takes the line that the step would
// have after the edits. If no step would be there, it names the first step whose text would change.
func stepToEdit(before, after *feature.Template, line int) string {
	n, now := stepNumber(after, line), after.Written()
	for i, step := range before.Written() {
		if i == n || n < 0 && i < len(now) && step.Text != now[i].Text {
			return fmt.Sprintf("the step at line %d", step.Line)
		}
	}
	return "its steps"
}

// remainingClient finds a replaced client that some edited scenarios still run, and the line of that step. The edits
// reach neither a script nor the definition of one of the repository's own steps, so the client may remain there.
func (r *rewording) remainingClient(replaced []pair, scenarios []*claims.Binding) (name string, line int) {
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

// stepPart is one of the two halves of a scenario: its assertions, or its other steps.
type stepPart bool

const actions, assertions stepPart = false, true

// alike reports whether any scenario of one list has the same steps, in this half, as any of another.
func (part stepPart) alike(some, others []*claims.Binding) bool {
	key := func(s *claims.Binding) string {
		return rewrite.StepsKey(lists.Filter(s.Steps, func(step model.Step) bool { return stepPart(step.Asserts) == part }))
	}
	keys := lists.Map(some, key)
	return slices.ContainsFunc(others, func(s *claims.Binding) bool { return slices.Contains(keys, key(s)) })
}

// changesBoth reports whether a new scenario differs from the old ones both in its actions and in its assertions. One
// change could then make up for the other, and let a false sentence pass.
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
