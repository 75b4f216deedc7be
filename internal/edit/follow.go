package edit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"verifydocs/internal/claims"
	"verifydocs/internal/feature"
	"verifydocs/internal/page"
	"verifydocs/internal/quote"
)

// proposal is the new wording of a quote that has drifted.
type proposal struct {
	claim *claims.Claim
	lines []string
	// objections are the reasons to leave the quote alone unless its Rule is named. With no lines, it is left anyway.
	objections []string
	// notes say what would be lost.
	notes []string
	// move is the fix whose section the Rule must name too, if the new wording is in another.
	move []*claims.Fix
}

func wordingOf(c *claims.Claim) wording {
	w := wording{text: c.Text, values: c.Values()}
	marks := slices.Clone(c.Marks)
	slices.SortStableFunc(marks, func(a, b claims.Mark) int { return cmp.Or(a.Start-b.Start, b.End-a.End) })
	for _, m := range marks {
		if n := len(w.marks); n > 0 && w.marks[n-1].Range == m.Range {
			w.marks[n-1].names = append(w.marks[n-1].names, m.Name)
		} else {
			w.marks = append(w.marks, mark{m.Range, []string{m.Name}})
		}
	}
	return w
}

func wordingAt(p *claims.Page, at quote.Passage, clients []string) wording {
	return wording{text: p.Quotes.Rendered(at), values: p.Values(at, clients)}
}

func meanings(c *claims.Claim) meant {
	known := map[[2]string]bool{}
	for _, m := range c.Marks {
		for _, meaning := range c.Meanings(m.Name) {
			known[[2]string{m.Name, meaning.Text}] = true
		}
	}
	return func(name, text string) bool { return known[[2]string{name, text}] }
}

// propose words a claim's quote as a passage of its page, with its marks carried over.
func (a *acceptance) propose(c *claims.Claim, at quote.Passage) proposal {
	old, now := wordingOf(c), wordingAt(c.Link.Page, at, a.guide.Clients)
	made := proposal{claim: c}
	result, ok := carry(old, now, meanings(c))
	if !ok {
		made.objections = []string{fmt.Sprintf("it has over %d words, too many to compare", longest)}
		if len(old.marks) > 0 {
			return made
		}
	}
	made.objections = append(made.objections, objections(old, now, result.changes, a.strict)...)
	for _, m := range result.dropped {
		made.objections = append(made.objections, fmt.Sprintf("no words replace %q, the mark %s", old.at(m.Range), m))
	}
	for _, m := range slices.Concat(result.dropped, result.unlisted) {
		made.notes = append(made.notes, fmt.Sprintf("the mark %s on %q is dropped", m, old.at(m.Range)))
	}
	now.marks = result.marks
	made.lines = write(c.Link.Page, at, now)
	if made.lines == nil || len(c.Marks) < len(c.Rule.Quote.Marks) && !marksAreText(c) {
		made.lines, made.objections = nil, []string{"its marks cannot be carried over"}
	}
	return made
}

// marksAreText reports whether the page itself has what looks like a mark in the claim's quote.
func marksAreText(c *claims.Claim) bool {
	return slices.ContainsFunc(c.Rule.Quote.Marks, func(m feature.Mark) bool {
		return hasMarkSyntax(c.Link.Page, m.Name)
	})
}

func hasMarkSyntax(p *claims.Page, name string) bool {
	return strings.Contains(p.Source, "](<"+name+">)")
}

// refilled finds the one passage that no claim quotes and that differs from a quote only in its marked words.
// A short sentence or a row can change so, and be like its old self no more.
func (a *acceptance) refilled(c *claims.Claim) (found quote.Passage, ok bool) {
	p, old := c.Link.Page, wordingOf(c)
	if len(old.marks) == 0 {
		return found, false
	}
	groups := outermost(old.marks)
	head, tail := old.text[:groups[0][0].Start], old.text[groups[len(groups)-1][0].End:]
	section, isMeant, anchors := p.Quotes.Within(c.Link.Section), meanings(c), old.anchors()
	for first := section.First; first < section.End; first++ {
		for at := (quote.Passage{First: first, End: first + 1}); a.isFree(p, at, section); at.End++ {
			text := p.Quotes.Rendered(at)
			if !strings.HasPrefix(text, head) && !strings.HasPrefix(head, text) || len(text) > 2*len(old.text)+100 {
				break
			}
			lacks := func(word string) bool { return !strings.Contains(text, word) }
			if !strings.HasSuffix(text, tail) || slices.ContainsFunc(anchors, lacks) {
				continue
			}
			// With no unmarked word any sentence would fit, so the new words must be like the old.
			made, compared := carry(old, wordingAt(p, at, a.guide.Clients), isMeant)
			if !compared || len(made.changes)+len(made.dropped) > 0 || len(anchors) == 0 && made.unlike {
				continue
			}
			if ok {
				return found, false
			}
			found, ok = at, true
		}
	}
	return found, ok
}

// isFree reports whether a passage can be quoted, and no claim quotes its last unit.
func (a *acceptance) isFree(p *claims.Page, at, section quote.Passage) bool {
	if at.End > section.End || a.quoted[place{p, at.End - 1}] {
		return false
	}
	first, last := p.Units[at.First].Kind, p.Units[at.End-1].Kind
	return first == page.Sentence && last == page.Sentence || first == page.Row && at.End == at.First+1
}

// anchors are the unmarked words, other than those of lists.
func (w wording) anchors() []string {
	return w.words(slices.DeleteFunc(w.find(wholeWord, page.Range{End: len(w.text)}), func(word page.Range) bool {
		return slices.Contains([]string{"and", "or"}, w.at(word)) ||
			slices.ContainsFunc(w.marks, func(m mark) bool { return overlaps(word, m.Range) })
	}))
}
