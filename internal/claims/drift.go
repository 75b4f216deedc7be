package claims

import (
	"fmt"
	"strings"

	"verifydocs/internal/markdown"
)

// fix is a change to a feature that would follow a change to its page.
type fix struct {
	problem int // index into the feature's
	link    *docsLink
	claim   *Claim   // nil when the Docs: line is to change
	passage passage  // that the claim would quote
	lines   []string // the new quote
	// guessed is true for a heading found by its spelling alone.
	guessed bool
	// offered is true when Accept makes the fix unasked. Any other new quote needs its Rule named.
	offered bool
}

// missingQuote says what became of a quote that is not in its section.
func (f *feature) missingQuote(c *Claim) {
	page, section, line := c.link.page, c.link.section, c.quote.at[0]
	rows := c.quote.rows(page)
	text := withoutMarks(page, c.quote.lines)
	if text == "" {
		f.fault(line, "quote is empty", "")
		return
	}
	if moved := page.locate(c.quote, page.whole()); len(moved) > 0 {
		u := page.Units[moved[0].first]
		c.Result.Line = u.Line
		f.faultOnPage(line, page, u.Line, fmt.Sprintf("quote has moved from %s to another section", page.target(section)),
			fmt.Sprintf("it is at %s\nto follow it, give the Rule this line: Docs: %s", page.place(moved[0].first), page.target(u.Section)))
		return
	}

	reason := "quote not found in " + page.target(section)
	best := page.nearestPassage(c.quote, page.within(section))
	if best.score < closeMatch {
		if elsewhere := page.nearestPassage(c.quote, page.whole()); elsewhere.score >= closeMatch {
			best, reason = elsewhere, reason+"; the nearest text is in "+page.target(page.Units[elsewhere.first].Section)
			best.clear = false
		}
	}
	isRow := best.score > 0 && page.Units[best.first].Kind == markdown.Row
	if isRow {
		text = strings.Join(rows, " ")
	}
	if holder, ok := page.holding(text, page.within(section)); ok {
		reason = "quote is only part of a sentence in " + page.target(section)
		best = match{passage: holder, score: 1, clear: best.clear && best.passage == holder}
	} else if isRow && len(rows) != 2 {
		reason = "a quote from a table is its header row and then one other row"
		best.clear = best.clear && len(rows) == 1
	}
	if best.score < related {
		f.faultOnPage(line, page, c.Result.Line, reason,
			fmt.Sprintf("quote: %s\nnothing in the section is like it (%s:%d)", clip(text, 500), page.Path, c.Result.Line))
		return
	}

	c.Result.Line = page.Units[best.first].Line
	now := page.text(best.passage)
	f.faultOnPage(line, page, c.Result.Line, reason, fmt.Sprintf("quote: %s (%s:%d)\npage:  %s (%s)\ndiff:  %s",
		clip(text, 500), f.path, line, clip(now, 500), page.place(best.first), wordDiff(text, now)))
	proposal := &fix{problem: len(f.problems) - 1, link: c.link, claim: c, passage: best.passage}
	if best.clear {
		proposal.lines = page.write(best.passage)
	}
	f.fixes = append(f.fixes, proposal)
}

// holding finds the sentences that text is a part of.
func (p *Page) holding(text string, within passage) (passage, bool) {
	var all strings.Builder
	var ends []int
	for _, u := range p.Units[within.first:within.end] {
		if u.Kind == markdown.Sentence {
			all.WriteString(u.Text + " ")
		} else {
			all.WriteString("\n")
		}
		ends = append(ends, all.Len())
	}
	start := strings.Index(all.String(), text)
	if start < 0 {
		return passage{}, false
	}
	found := passage{within.first, within.first + 1}
	for _, end := range ends {
		if end <= start {
			found.first++
		}
		if end < start+len(text) {
			found.end++
		}
	}
	return found, true
}

// renamedHeading reports a heading that is gone. When the link's claims show where it
// went, it points the link there and returns true, so that they are checked in the same run.
func (f *feature) renamedHeading(link *docsLink) bool {
	page := link.page
	reason := fmt.Sprintf("no heading #%s in %s", link.id, page.Name)
	section, followed := page.sectionOfClaims(link.claims)
	found := followed
	if !followed {
		section, found = page.nearestSection(link.id)
	}
	if !found {
		f.faultOnPage(link.line, page, 1, reason, "the page has no headings; leave out the #id")
		return false
	}
	link.section = section
	f.faultOnPage(link.line, page, page.Sections[section].Line, reason, page.suggestSection(section))
	if followed || page.clearlyRenamed(link) {
		f.fixes = append(f.fixes, &fix{problem: len(f.problems) - 1, link: link, guessed: !followed})
	}
	return followed
}

// sectionOfClaims finds the one section that holds the claims' quotes and titled blocks,
// as they are or reworded. At least half of those must be found.
func (p *Page) sectionOfClaims(claims []*Claim) (section int, ok bool) {
	votes, voters := map[int]int{}, 0
	for _, c := range claims {
		var found []int
		if title, _ := blockTitle(c.Result.Block); len(c.quote.lines) > 0 {
			for _, at := range p.locate(c.quote, p.whole()) {
				found = append(found, at.first)
			}
			if best := p.nearestPassage(c.quote, p.whole()); len(found) == 0 && best.clear {
				found = []int{best.first}
			}
		} else if title != "" {
			found = p.blocksNamed(c.Result.Block, p.whole())
		} else {
			continue
		}
		if len(found) <= 1 {
			voters++
		}
		if len(found) == 1 {
			section = p.Units[found[0]].Section
			votes[section]++
		}
	}
	return section, len(votes) == 1 && 2*votes[section] >= voters && p.addressable(section)
}

// clearlyRenamed judges by spelling alone, for a link whose claims have no text to look for.
func (p *Page) clearlyRenamed(link *docsLink) bool {
	for _, c := range link.claims {
		if len(c.quote.lines) > 0 && len(p.locate(c.quote, p.within(link.section))) != 1 {
			return false
		}
	}
	score := likeness(link.id, p.Sections[link.section].ID)
	for i, other := range p.Sections {
		if i != link.section && likeness(link.id, other.ID) > score-clearLead {
			return false
		}
	}
	return score >= closeMatch
}

// offerFixes decides which fixes Accept may make, and says so in their problems. A passage
// or heading that another claim already has may only be the neighbour of a deleted one.
func (g *Guide) offerFixes() {
	type place struct {
		page  *Page
		index int
	}
	quoted, linked := map[place]bool{}, map[place]bool{}
	for _, c := range g.Claims {
		if c.link != nil && c.link.exact {
			linked[place{c.link.page, c.link.section}] = true
		}
		for _, unit := range c.quoteUnits {
			quoted[place{c.link.page, unit}] = true
		}
	}
	for _, f := range g.files {
		for _, x := range f.fixes {
			page, problem := x.link.page, &f.problems[x.problem]
			if x.claim == nil {
				x.offered = !x.guessed || !linked[place{page, x.link.section}]
			}
			for _, unit := range x.passage.units() {
				x.offered = x.offered || x.lines != nil && !quoted[place{page, unit}]
			}
			switch {
			case g.features.Embedded:
			case x.offered && x.claim == nil:
				problem.Detail += "\nto follow the new heading, run: verify-docs accept " + shellWord(f.path)
			case x.lines != nil:
				if !x.offered {
					problem.Detail += "\nanother claim already quotes this text"
				}
				problem.Detail += "\nif the scenarios prove the new wording too, run: verify-docs accept " +
					shellWord(fmt.Sprintf("%s:%d", f.path, x.claim.Result.RuleLine))
			case x.claim != nil:
				problem.Detail += "\nedit the quote yourself: the match is not clear enough for verify-docs accept"
			}
		}
	}
}

// shellWord quotes a path for a shell, if it needs it.
func shellWord(word string) string {
	if !strings.ContainsAny(word, " \t\n'\"\\$&|;<>()[]{}*?!#~`") {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
