package claims

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"verifydocs/internal/model"
	"verifydocs/internal/quote"
	"verifydocs/internal/suggest"
)

// Fix is a change to a feature that would follow a change to its page.
type Fix struct {
	Link  *Link
	Claim *Anchor  // nil when the Docs: line is to change
	Spot           // that the claim would quote
	Lines []string // the new quote; nil when the match is not clear, or the quote only moved
	// Moved is true when the quote stands word for word in another section.
	Moved bool
	// Offered is true when accept makes the fix unasked. Any other new quote needs its Rule named.
	Offered bool

	problem int       // index into the file's
	to      sectionAt // that the Docs: line would name
	guessed bool      // the heading was found by its spelling alone
}

// Docs gives the Docs: line's text, once the fix is made.
func (x *Fix) Docs() string {
	if x.Claim != nil {
		return x.Target()
	}
	return x.to.page.Target(x.to.index)
}

// missingQuote says what became of a quote that is not in its section.
func (f *File) missingQuote(c *Anchor, pages *library) {
	page, section, line := c.Link.Page, c.Link.Section, c.Rule.Quote.At[0]
	rows := page.Quotes.Rows(c.Rule.Quote.Lines)
	text := page.Quotes.Running(c.Rule.Quote.Lines)
	if text == "" {
		f.fault(line, "quote is empty", "")
		return
	}
	reason := "quote not found in " + page.Target(section)
	best := page.Quotes.Nearest(c.Rule.Quote.Lines, page.Quotes.Within(section))
	// A sentence that was reworded here may stand as it was on another page.
	if stayed := len(page.Quotes.Locate(c.Rule.Quote.Lines, page.Quotes.Whole())) > 0; (stayed || !best.Clear) &&
		f.movedQuote(c, pages) {
		return
	}
	if best.Score < quote.Close {
		if elsewhere := page.Quotes.Nearest(c.Rule.Quote.Lines, page.Quotes.Whole()); elsewhere.Score >= quote.Close {
			best, reason = elsewhere, reason+"; the nearest text is in "+page.Target(page.Units[elsewhere.First].Section)
			best.Clear = best.Clear && c.fits(Spot{page, best.Passage})
		}
	}
	isRow := best.Score > 0 && page.Units[best.First].Header != ""
	if isRow {
		text = strings.Join(rows, " ")
	}
	if holder, ok := page.Quotes.Holding(text, page.Quotes.Within(section)); ok {
		reason = "quote is only part of a sentence in " + page.Target(section)
		best = quote.Match{Passage: holder, Score: 1, Clear: best.Clear && best.Passage == holder}
	} else if isRow && len(rows) != 2 {
		reason = "a quote from a table is its header row and then one other row"
		best.Clear = best.Clear && len(rows) == 1
	}
	if best.Score < quote.Related {
		f.faultOnPage(line, page, c.Line, reason, fmt.Sprintf(
			"quote: %s\nnothing in the section is like it (%s:%d)", suggest.Clip(text, 500), page.Path, c.Line))
		f.Problems[len(f.Problems)-1].Quoted = text
		f.Problems[len(f.Problems)-1].Kind = model.QuoteDrifted
		return
	}

	c.Line = page.Units[best.First].Line
	now := page.Quotes.Rendered(best.Passage)
	f.faultOnPage(line, page, c.Line, reason, fmt.Sprintf("quote: %s (%s:%d)\npage:  %s (%s)\ndiff:  %s",
		suggest.Clip(text, 500), f.Path, line, suggest.Clip(now, 500), page.place(best.First), quote.Diff(text, now)))
	f.Problems[len(f.Problems)-1].Quoted, f.Problems[len(f.Problems)-1].Found = text, now
	f.Problems[len(f.Problems)-1].Kind = model.QuoteDrifted
	proposal := &Fix{problem: len(f.Problems) - 1, Link: c.Link, Claim: c, Spot: Spot{page, best.Passage}}
	if best.Clear {
		proposal.Lines = page.Write(best.Passage)
	}
	f.Fixes = append(f.Fixes, proposal)
}

var unspacedHeading = regexp.MustCompile(`(?m)^ {0,3}#{1,6}[\x{a0}\x{202f}]`)

// missingHeading reports a heading that is gone. When the link's claims show where it
// went, it points the link there and returns true, so that they are checked in the same run.
func (f *File) missingHeading(link *Link, pages *library) bool {
	page := link.Page
	reason := fmt.Sprintf("no heading #%s in %s", link.id, page.Name)
	if at := unspacedHeading.FindStringIndex(page.Source); at != nil {
		reason += fmt.Sprintf(", whose line %d is no heading because a no-break space follows its #",
			1+strings.Count(page.Source[:at[0]], "\n"))
	}
	section, followed := page.sectionOfClaims(link.Anchors)
	found := followed
	if !followed {
		section, found = page.nearestSection(link.id)
	}
	if link.Section = section; found {
		f.faultOnPage(link.Line, page, page.Sections[section].Line, reason,
			suggest.WithOddity(link.id, page.suggestSection(section)))
	} else {
		f.faultOnPage(link.Line, page, 1, reason, "the page has no headings; leave out the #id")
	}
	link.problem = new(len(f.Problems) - 1)
	if !followed && (!found || !page.clearlyRenamed(link)) {
		return f.follow(link, pages)
	}
	f.Fixes = append(f.Fixes, &Fix{problem: *link.problem, Link: link, to: sectionAt{page, section}, guessed: !followed})
	return followed
}

// sectionOfClaims finds the one section that holds the claims' quotes and titled blocks,
// as they are or reworded. At least half of those must be found.
func (p *Page) sectionOfClaims(claims []*Anchor) (section int, ok bool) {
	votes, voters := map[int]int{}, 0
	for _, c := range claims {
		var found []int
		if title, _ := BlockTitle(c.Block); len(c.Rule.Quote.Lines) > 0 {
			for _, at := range p.Quotes.Locate(c.Rule.Quote.Lines, p.Quotes.Whole()) {
				found = append(found, at.First)
			}
			if len(found) == 0 {
				if best := p.Quotes.Nearest(c.Rule.Quote.Lines, p.Quotes.Whole()); best.Clear {
					found = []int{best.First}
				}
			}
		} else if title != "" {
			found = p.BlocksNamed(c.Block, p.Quotes.Whole())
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
	return section, len(votes) == 1 && 2*votes[section] >= voters && p.Addressable(section)
}

// clearlyRenamed judges by spelling alone, for a link whose claims have no text to look for.
func (p *Page) clearlyRenamed(link *Link) bool {
	for _, c := range link.Anchors {
		if len(c.Rule.Quote.Lines) > 0 && len(p.Quotes.Locate(c.Rule.Quote.Lines, p.Quotes.Within(link.Section))) != 1 {
			return false
		}
	}
	score := suggest.Likeness(link.id, p.Sections[link.Section].ID)
	for i, other := range p.Sections {
		if i != link.Section && suggest.Likeness(link.id, other.ID) > score-quote.ClearLead {
			return false
		}
	}
	return score >= quote.Close
}

// offerFixes decides which fixes accept may make, and says so in their problems. A passage
// or heading that another claim already has may only be the neighbour of a deleted one.
func (g *Guide) offerFixes(pages *library) {
	type place struct {
		page  *Page
		index int
	}
	quoted, linked := map[place]bool{}, map[place]bool{}
	for _, c := range g.Anchors {
		if c.Link != nil && c.Link.exact {
			linked[place{c.Link.Page, c.Link.Section}] = true
		}
		for _, unit := range c.quoteUnits {
			quoted[place{c.Link.Page, unit}] = true
		}
	}
	for _, f := range g.Files {
		for _, x := range f.Fixes {
			problem := &f.Problems[x.problem]
			isFree := func(unit int) bool { return !quoted[place{x.Page, unit}] }
			if x.Lines != nil && !slices.ContainsFunc(x.Units(), isFree) { // it only seemed reworded
				if moved, fix := pages.moved(x.Claim); fix != nil {
					fix.problem = x.problem
					*problem, *x, fix.Claim.Drift = *moved, *fix, moved
				}
			}
			if x.Claim == nil {
				x.Offered = !x.guessed || !linked[place{x.to.page, x.to.index}]
			}
			// A sentence that is only like the quote, in another section, may be about something else.
			certain := x.Moved || x.Lines != nil && x.Section() == x.Link.Section
			x.Offered = x.Offered || certain && slices.ContainsFunc(x.Units(), isFree)
			switch {
			case g.Features.Embedded:
			case x.Offered && x.Claim == nil && x.to.page.Name == x.Link.name:
				problem.Detail += "\nto follow the new heading, run: verify-docs accept " + shellWord(f.Path)
			case x.Offered:
				problem.Detail += "\nto follow the page, run: verify-docs accept " + shellWord(f.Path)
			case x.Moved:
				problem.Detail += "\nanother claim already quotes it there" +
					"\nto follow it all the same, run: verify-docs accept " + x.Claim.RulePath()
			case x.Lines != nil && !certain:
				problem.Detail += "\nif that is the same statement, run: verify-docs accept " + x.Claim.RulePath()
			case x.Lines != nil:
				problem.Detail += "\nanother claim already quotes this text" +
					"\nif the scenarios prove the new wording too, run: verify-docs accept " + x.Claim.RulePath()
			case x.Claim != nil:
				problem.Detail += "\nedit the quote yourself: the match is not clear enough for verify-docs accept"
			}
		}
	}
}

// RulePath names the claim's Rule as FEATURE:LINE, for a shell.
func (c *Anchor) RulePath() string {
	return shellWord(fmt.Sprint(c.File, ":", c.RuleLine))
}

// shellWord quotes a path for a shell, if it needs it.
func shellWord(word string) string {
	if !strings.ContainsAny(word, " \t\n'\"\\$&|;<>()[]{}*?!#~`") {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
