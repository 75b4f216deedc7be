package upgrade

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"verifydocs/internal/claims"
	"verifydocs/internal/page"
	"verifydocs/internal/tie"
)

// quoteTitles gives a quoted title to each piece that is no contrast.
func (p *part) quoteTitles() {
	for _, one := range p.pieces {
		if !one.yields(p.claims[0].whole()) {
			one.quoted = p.claims[0].title(one, nil)
		}
	}
}

func (c *claim) whole() page.Range { return page.Range{End: len(c.Text)} }

// marks are those whose values the piece runs with.
func (p *piece) marks() []mark {
	return slices.DeleteFunc(slices.Clone(p.runs[0].claim.marks), func(m mark) bool {
		return !slices.ContainsFunc(p.runs, func(x *run) bool { return m.isIn(x.marks()) })
	})
}

// yields reports whether another piece has all of this one's marks in some words, and more. Those words are then
// about the other.
func (p *piece) yields(words page.Range) bool {
	own := within(words, p.marks())
	return slices.ContainsFunc(p.part.pieces, func(other *piece) bool {
		more := within(words, other.marks())
		return len(more) > len(own) && !slices.ContainsFunc(own, func(m mark) bool { return !m.isIn(more) })
	})
}

func (p *piece) owns(words page.Range) bool {
	return len(within(words, p.marks())) > 0 && !p.yields(words)
}

func (m mark) isIn(marks []mark) bool {
	return slices.ContainsFunc(marks, func(other mark) bool { return other.cell == m.cell })
}

func within(words page.Range, marks []mark) []mark {
	return slices.DeleteFunc(slices.Clone(marks), func(m mark) bool { return !tie.Overlaps(words, m.Range) })
}

func rangesOf(marks []mark) (ranges []page.Range) {
	for _, m := range marks {
		ranges = append(ranges, m.Range)
	}
	return ranges
}

// list gives the words that list a name's marks, as in "Java, Sarama and franz-go". It is empty unless they stand so.
func (c *claim) list(name string) page.Range {
	marks := c.marksNamed(name)
	for i := 1; i < len(marks); i++ {
		if end, start := marks[i-1].End, marks[i].Start; end > start || !isSeparator(c.Text[end:start]) {
			return page.Range{}
		}
	}
	return page.Range{Start: marks[0].Start, End: marks[len(marks)-1].End}
}

func isSeparator(text string) bool { return text != "" && listSeparator.FindString(text) == text }

// standsForList reports whether a title can have a name in the place of the list of its marks.
func (c *claim) standsForList(name string) bool {
	marks := c.marksNamed(name)
	return len(marks) > 1 && c.list(name).End > 0 && !c.rule.refusedList && !slices.ContainsFunc(marks, mark.isMeant)
}

// isMeant reports whether a Means: line turns the mark's words into others.
func (m mark) isMeant() bool { return !slices.Equal(m.values, []string{m.text}) }

// clientsIn finds the names of clients in some of the claim's text.
func (c *claim) clientsIn(r page.Range) (found []page.Range) {
	for _, v := range c.values() {
		if v.Kind == tie.Client && tie.Overlaps(v.Range, r) {
			found = append(found, v.Range)
		}
	}
	return found
}

// apart gives those of the run's words that need a title of their own. Rows of one outline can share the others.
func (x *run) apart() (words string) {
	for _, m := range x.marks() {
		if !x.claim.standsForList(m.name) && x.claim.clientsIn(m.Range) == nil {
			words += m.text + "\n"
		}
	}
	return words
}

var (
	// sentenceEnd also parts the cells of a row.
	sentenceEnd = regexp.MustCompile(`[.!?。]+(?: |$)|(?:^| )\|(?: \|)*(?: |$)`)
	clauseEnd   = regexp.MustCompile(`[,;:] (?:(?:and|but|or|while|so) )?| (?:and|but|while) `)
	// looseEnds matches any text. Its group is that without the punctuation and conjunctions at its ends.
	looseEnds = regexp.MustCompile(`(?s)^(?:[ ,;|]|[.:] |(?:and|or) )*(.*?)(?:[ ,;|]| and| or)*$`)
)

// split cuts some of the claim's text at separators that are in no code span, mark or list.
func (c *claim) split(r page.Range, separator *regexp.Regexp) (parts []page.Range) {
	whole := slices.Clone(c.Code)
	for _, m := range c.marks {
		whole = append(whole, m.Range, c.list(m.name))
	}
	start := r.Start
	for _, at := range separator.FindAllStringIndex(c.Text[r.Start:r.End], -1) {
		cut := page.Range{Start: r.Start + at[0], End: r.Start + at[1]}
		if !tie.Overlaps(cut, whole...) {
			parts, start = append(parts, page.Range{Start: start, End: cut.Start}), cut.End
		}
	}
	parts = append(parts, page.Range{Start: start, End: r.End})
	return slices.DeleteFunc(parts, func(part page.Range) bool { return part.Start == part.End })
}

// title quotes the words that a piece proves, less some that it is to leave out.
func (c *claim) title(p *piece, omitted []page.Range) string {
	own := rangesOf(p.marks())
	others := slices.DeleteFunc(rangesOf(c.marks), func(r page.Range) bool { return tie.Overlaps(r, own...) })
	// In a title, the page's own <name> would be taken for one that Examples must fill.
	for _, at := range anyName.FindAllStringIndex(c.Text, -1) {
		omitted = append(omitted, c.withCode(page.Range{Start: at[0], End: at[1]}))
	}
	var stretches []string
	for _, r := range c.without(c.proved(p, others), slices.Concat(others, omitted)) {
		stretches = append(stretches, c.withLists(r, p.columns))
	}
	if stretches == nil {
		return ""
	}
	return `"` + strings.Join(stretches, " … ") + `"`
}

// proved gives the sentences that have a piece's marks, less the clauses that are about others. A sentence with no
// mark counts if the steps have one of its code spans, or if the Rule has no mark and no other scenario.
func (c *claim) proved(p *piece, others []page.Range) (kept []page.Range) {
	own, steps, joins := p.marks(), fmt.Sprint(p.runs[0].steps), false
	for _, sentence := range c.split(c.whole(), sentenceEnd) {
		named := !tie.Overlaps(sentence, others...) && slices.ContainsFunc(c.Code, func(code page.Range) bool {
			return tie.Overlaps(code, sentence) && strings.Contains(steps, strings.TrimSuffix(c.words(code), "()"))
		})
		keep := named || p.owns(sentence) || len(c.marks) == 0 && len(p.part.pieces) == 1
		for _, clause := range c.split(sentence, clauseEnd) {
			if len(within(clause, c.marks)) > 0 { // one with no mark goes with the one before it
				keep = p.owns(clause)
			}
			switch {
			case keep && joins:
				kept[len(kept)-1].End = clause.End
			case keep:
				kept = append(kept, clause)
			default:
				kept = append(kept, c.spans(within(clause, own))...)
			}
			joins = keep
		}
	}
	return kept
}

// withCode widens a range so that it cuts no code span.
func (c *claim) withCode(r page.Range) page.Range {
	for _, code := range c.Code {
		if tie.Overlaps(r, code) {
			r = page.Range{Start: min(r.Start, code.Start), End: max(r.End, code.End)}
		}
	}
	return r
}

// spans gives the words of some marks, with any code span that they are in. Neighbours and lists stay whole.
func (c *claim) spans(marks []mark) (spans []page.Range) {
	for _, m := range marks {
		m.Range = c.withCode(m.Range)
		if last := len(spans) - 1; last >= 0 && (m.Start <= spans[last].End+1 || isSeparator(c.Text[spans[last].End:m.Start])) {
			spans[last].End = max(spans[last].End, m.End)
		} else {
			spans = append(spans, m.Range)
		}
	}
	return spans
}

// without takes some words out of some ranges, and the separators of lists that this leaves. A code span stays whole.
func (c *claim) without(ranges, words []page.Range) (left []page.Range) {
	add := func(start, end int) {
		text := c.Text[start:max(start, end)]
		if at := looseEnds.FindStringSubmatchIndex(text); at[2] < at[3] {
			left = append(left, page.Range{Start: start + at[2], End: start + at[3]})
		}
	}
	slices.SortFunc(words, func(a, b page.Range) int { return a.Start - b.Start })
	for _, r := range ranges {
		for _, gone := range words {
			if tie.Overlaps(r, gone) && c.withCode(gone) == gone {
				add(r.Start, gone.Start)
				r.Start = gone.End
			}
		}
		add(r.Start, r.End)
	}
	return left
}

// withLists writes some of the claim's text as Markdown, with the names of some columns in the place of their lists.
func (c *claim) withLists(r page.Range, columns []string) string {
	for _, name := range columns {
		if list := c.list(name); c.standsForList(name) && r.Start <= list.Start && list.End <= r.End {
			return c.withLists(page.Range{Start: r.Start, End: list.Start}, columns) + "<" + name + ">" +
				c.withLists(page.Range{Start: list.End, End: r.End}, columns)
		}
	}
	return claims.Markdown(c.page.Quotes, c.Map, r)
}
