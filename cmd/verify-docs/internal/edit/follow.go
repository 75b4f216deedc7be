package edit

import (
	"fmt"
	"slices"
	"strings"

	"verifydocs/internal/claims"
	"verifydocs/internal/feature"
	"verifydocs/internal/model"
	"verifydocs/internal/page"
	"verifydocs/internal/quote"
)

// proposal is the edits that would make a Rule follow its page.
type proposal struct {
	claim   *claims.Anchor
	changes []replacement
	// objections are the reasons to leave the Rule alone unless it is named.
	objections []string
	// byHand is true when its scenarios need a person. The changes are then to the quote alone, and there are none
	// if a scenario could then pass on an old value.
	byHand bool
	// move is the fix whose section the Rule must name too, if the new wording is in another.
	move []*claims.Fix
}

// rewording is a claim's quote beside the text that it has become.
type rewording struct {
	file     *claims.File
	claim    *claims.Anchor
	clients  model.Clients
	old, now wording
	text     quote.Map // of now
	pairs    []pair
	// replaced has, for the line of a title, the clients that are to change in all of its steps.
	replaced map[int][]pair
	// copied are notes on the rows of Examples that are new.
	copied []string
}

// propose words a claim's quote as a passage of its page, and carries what changed into its scenarios.
func (a *acceptance) propose(f *claims.File, c *claims.Anchor, at quote.Passage, move []*claims.Fix) proposal {
	lines := requote(c, at)
	made := proposal{
		claim: c, move: move, changes: []replacement{{at: c.Rule.Quote.At, label: feature.QuoteLabel, texts: lines}},
	}
	r := &rewording{file: f, claim: c, clients: a.guide.Clients, text: c.Link.Page.Quotes.Map(at), replaced: map[int][]pair{}}
	r.old, r.now = oldWording(c, r.clients), wordingOf(r.text, r.clients)
	if max(len(r.old.tokens), len(r.now.tokens)) > longest {
		made.objections = []string{fmt.Sprintf("it has over %d words, too many to compare", longest)}
		return made
	}
	r.pairs = compare(r.old, r.now)
	made.objections = untitledChanges(r.untitled(slices.Concat(made.changes, relink(move))), a.strict)
	made.objections = slices.Concat(made.objections, r.exclusions(), r.inherited())
	carried, doubts := r.carry()
	if len(doubts) == 0 && len(carried) > 0 {
		doubts = r.try(slices.Concat(made.changes, carried, relink(move)))
	}
	if made.byHand = len(doubts) > 0; made.byHand {
		made.objections = append(doubts, made.objections...)
		if slices.ContainsFunc(r.pairs, pair.isNewTerm) && !r.leavesFault(slices.Concat(made.changes, relink(move))) {
			made.changes, made.move = nil, nil
		}
		return made
	}
	made.changes = append(made.changes, carried...)
	made.changes[len(made.changes)-1].notes = append(r.copied, r.notes()...)
	return made
}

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

// slack is how many bytes a line of a quote may grow by, and not be wrapped again.
const slack = 12

// untitled lists the changes that no quoted title has, in its old words or, if a person has edited it, in its new.
func (r *rewording) untitled(changes []replacement) [][]pair {
	before, after := titled(r.claim.Bindings), []page.Range(nil)
	if then := r.withEditedTitles(changes); then != nil {
		for i, outline := range r.claim.Rule.Outlines() {
			if scenariosOf(r.claim, outline)[0].Quotation == nil {
				after = append(after, titled(scenariosOf(then, then.Rule.Outlines()[i]))...)
			}
		}
	}
	return runs(r.pairs, func(p pair) bool { return p.differs() && !touches(p.old, before) && !touches(p.now, after) })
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

// withEditedTitles gives the claim with its new quote, if some title is in double quotes and not in the old.
func (r *rewording) withEditedTitles(changes []replacement) (then *claims.Anchor) {
	if slices.ContainsFunc(r.claim.Bindings, func(s *claims.Binding) bool {
		_, quoted := r.now.Unquote(s.Template.Title)
		return quoted && s.Quotation == nil
	}) {
		_, then = r.reread(changes)
	}
	return then
}

// scenariosOf lists the scenarios that a claim has of one scenario or outline of its feature.
func scenariosOf(c *claims.Anchor, outline []*feature.Template) []*claims.Binding {
	return slices.DeleteFunc(slices.Clone(c.Bindings), func(s *claims.Binding) bool {
		return s.Template.TitleLine != outline[0].TitleLine
	})
}

// refilled finds the one passage that no claim quotes and that differs from a quote only in values and outcomes.
// A short sentence or a row can change so, and be like its old self no more.
func (a *acceptance) refilled(c *claims.Anchor) (found quote.Passage, ok bool) {
	if titled(c.Bindings) == nil {
		return found, false
	}
	p, old := c.Link.Page, oldWording(c, a.guide.Clients)
	section := p.Quotes.Within(c.Link.Section)
	for first := section.First; first < section.End; first++ {
		for at := (quote.Passage{First: first, End: first + 1}); a.isFree(p, at, section); at.End++ {
			now := wordingOf(p.Quotes.Map(at), a.guide.Clients)
			n := len(now.tokens)
			if n > len(old.tokens) || !differOnlyInTerms(wording{tokens: old.tokens[:n]}, now) {
				break
			}
			if n < len(old.tokens) {
				continue
			}
			if ok {
				return found, false
			}
			found, ok = at, true
		}
	}
	return found, ok && p.Write(found) != nil
}

// isFree reports whether a passage can be quoted, and no claim quotes its last unit.
func (a *acceptance) isFree(p *claims.Doc, at, section quote.Passage) bool {
	if at.End > section.End || a.quoted[place{p, at.End - 1}] {
		return false
	}
	first, last := p.Units[at.First].Kind, p.Units[at.End-1].Kind
	return first == page.Sentence && last == page.Sentence || first == page.Row && at.End == at.First+1
}
