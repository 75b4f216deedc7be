package claims

import (
	"fmt"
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
	to      sectionAt // that the Docs: line would name, for a fix of that line
	guessed bool      // the heading was found by its spelling alone
}

// Spot is a passage of some page.
type Spot struct {
	Page *Doc
	quote.Passage
}

// Section is the one that holds the passage.
func (s Spot) Section() int { return s.Page.Units[s.First].Section }

// Target gives its section as a Docs: line names it.
func (s Spot) Target() string { return s.Page.Target(s.Section()) }

// Docs gives the Docs: line's text, once the fix is made.
func (x *Fix) Docs() string {
	if x.Claim != nil {
		return x.Target()
	}
	return x.to.page.Target(x.to.index)
}

// Renames reports whether the fix is for a heading that has changed on its page.
func (x *Fix) Renames() bool { return x.Claim == nil && x.to.page.Name == x.Link.name }

// ProblemOf gives the problem that a fix would mend.
func (f *File) ProblemOf(x *Fix) model.Problem { return f.Problems[x.problem] }

// findQuote lists the places of the claim's quote in part of a page.
func (c *Anchor) findQuote(p *Doc, within quote.Passage) []quote.Passage {
	return p.Quotes.Locate(c.Rule.Quote.Lines, within)
}

// missingQuote says what became of a quote that is not in its section.
func (c *Anchor) missingQuote() {
	f, p := c.file, c.Link.Page
	best := p.Quotes.Nearest(c.Rule.Quote.Lines, p.Quotes.Within(c.Link.Section))
	stayed := len(c.findQuote(p, p.Quotes.Whole())) > 0
	var (
		problem *model.Problem
		fix     *Fix
	)
	switch {
	case p.Quotes.Running(c.Rule.Quote.Lines) == "":
		problem = &model.Problem{Path: f.Path, Line: c.Rule.Quote.At[0], Reason: "quote is empty"}
	case stayed || !best.Clear: // a sentence that was reworded here may stand as it was on another page
		problem, fix = c.moved()
	}
	if problem == nil {
		problem, fix = c.reworded(best)
	}
	if fix != nil {
		fix.problem, f.Fixes = len(f.Problems), append(f.Fixes, fix)
	}
	if f.Problems = append(f.Problems, *problem); !stayed {
		c.Drift = problem
	}
}

// reworded compares a quote with the page's nearest text, given the best in its section. There is a fix if any text
// is like it.
func (c *Anchor) reworded(best quote.Match) (*model.Problem, *Fix) {
	p, section, lines := c.Link.Page, c.Link.Section, c.Rule.Quote.Lines
	reason, text, rows := "quote not found in "+p.Target(section), p.Quotes.Running(lines), p.Quotes.Rows(lines)
	if best.Score < quote.Close {
		if elsewhere := p.Quotes.Nearest(lines, p.Quotes.Whole()); elsewhere.Score >= quote.Close {
			best, reason = elsewhere, reason+"; the nearest text is in "+p.Target(p.Units[elsewhere.First].Section)
			best.Clear = best.Clear && c.fits(Spot{p, best.Passage})
		}
	}
	isRow := best.Score > 0 && p.Units[best.First].Header != ""
	if isRow {
		text = strings.Join(rows, " ")
	}
	if whole, ok := p.Quotes.Holding(text, p.Quotes.Within(section)); ok {
		reason = "quote is only part of a sentence in " + p.Target(section)
		best = quote.Match{Passage: whole, Score: 1, Clear: best.Clear && best.Passage == whole}
	} else if isRow && len(rows) != 2 {
		reason = "a quote from a table is its header row and then one other row"
		best.Clear = best.Clear && len(rows) == 1
	}
	problem := &model.Problem{
		Kind: model.QuoteDrifted, Path: c.File, Line: c.Rule.Quote.At[0], PagePath: p.Path, PageLine: c.Line,
		Reason: reason, Detail: "quote: " + suggest.Clip(text, 500), Quoted: text,
	}
	if best.Score < quote.Related {
		problem.Advice = fmt.Sprintf("nothing in the section is like it (%s:%d)", p.Path, c.Line)
		return problem, nil
	}
	c.Line = p.Units[best.First].Line
	problem.PageLine, problem.Found = c.Line, p.Quotes.Map(best.Passage).Text
	problem.Detail += fmt.Sprintf(" (%s:%d)\npage:  %s (%s)\ndiff:  %s",
		c.File, problem.Line, suggest.Clip(problem.Found, 500), p.place(best.First), quote.Diff(text, problem.Found))
	fix := &Fix{Link: c.Link, Claim: c, Spot: Spot{p, best.Passage}}
	if best.Clear {
		fix.Lines = p.Write(best.Passage)
	}
	return problem, fix
}

// moved describes a quote that stands word for word in another section, and gives the fix if there is one.
// The problem is nil if the quote stands nowhere.
func (c *Anchor) moved() (*model.Problem, *Fix) {
	from, where := c.Link.Page, "section"
	spots, text, found := c.spotsOn(from), from.Quotes.Running(c.Rule.Quote.Lines), ""
	if len(spots) > 0 {
		c.Line, found = from.Units[spots[0].First].Line, text
	} else if spots, where = c.spots(), "page"; len(spots) == 0 {
		return nil, nil
	}
	to := spots[0]
	problem := &model.Problem{
		Kind: model.QuoteMoved, Path: c.File, Line: c.Rule.Quote.At[0], PagePath: from.Path, PageLine: c.Line,
		Reason: fmt.Sprintf("quote has moved from %s to another %s", from.Target(c.Link.Section), where),
		Detail: "it is at " + to.Page.place(to.First), Quoted: text, Found: found,
	}
	if len(spots) == 1 && c.fits(to) {
		return problem, &Fix{Link: c.Link, Claim: c, Spot: to, Moved: true}
	}
	if len(spots) > 1 {
		problem.Detail += ", and at " + spots[1].Page.place(spots[1].First)
	}
	problem.Advice = "to follow it, give the Rule this line: Docs: " + to.Target()
	return problem, nil
}

// spotsOn lists where the claim's quote stands on a page.
func (c *Anchor) spotsOn(p *Doc) (spots []Spot) {
	for _, at := range c.findQuote(p, p.Quotes.Whole()) {
		spots = append(spots, Spot{p, at})
	}
	return spots
}

// spots lists where the claim's quote stands, on pages that are no copy of its own. Of many places, it gives a few.
func (c *Anchor) spots() (spots []Spot) {
	if !c.hasQuote() {
		return nil
	}
	l := c.file.guide.library
	for _, p := range l.quoting(c) {
		if !l.isCopy(p, c.Link.Page) {
			spots = append(spots, c.spotsOn(p)...)
		}
	}
	return spots
}

// fits reports whether a Docs: line can name a spot's section, and the claim's blocks are there too. A block that
// is named by its position is not known to be, since the same position may hold other code.
func (c *Anchor) fits(to Spot) bool {
	var blocks []string
	if borrowed := c.Block == ""; c.Rule.Block != nil && (!borrowed || to.Page != c.Link.Page) {
		blocks = append(blocks, c.Rule.Block.Text)
	}
	for _, t := range c.Rule.Templates {
		s, _ := t.Bind(t.Cells, nil)
		for _, step := range s.Steps {
			blocks = append(blocks, step.Argument("block"))
		}
	}
	return to.Page.Addressable(to.Section()) && !slices.ContainsFunc(blocks, func(name string) bool {
		title, _ := BlockTitle(name)
		return name != "" && (title == "" || len(to.Page.BlocksNamed(name, to.Page.Quotes.Within(to.Section()))) != 1)
	})
}

// offerFixes decides which fixes accept may make unasked. A passage
// or heading that another claim already has may only be the neighbour of a deleted one.
func (g *Guide) offerFixes() {
	type unitAt struct {
		page  *Doc
		index int
	}
	quoted, linked := map[unitAt]bool{}, map[sectionAt]bool{}
	for _, c := range g.Anchors {
		if c.Link != nil && c.Link.exact {
			linked[sectionAt{c.Link.Page, c.Link.Section}] = true
		}
		for _, unit := range c.quoteUnits {
			quoted[unitAt{c.Link.Page, unit}] = true
		}
	}
	for _, f := range g.Files {
		for _, x := range f.Fixes {
			problem := &f.Problems[x.problem]
			isFree := func(unit int) bool { return !quoted[unitAt{x.Page, unit}] }
			if x.Lines != nil && !slices.ContainsFunc(x.Units(), isFree) { // it only seemed reworded
				if moved, fix := x.Claim.moved(); fix != nil {
					fix.problem = x.problem
					*problem, *x, fix.Claim.Drift = *moved, *fix, moved
				}
			}
			if x.Claim == nil {
				x.Offered = !x.guessed || !linked[x.to]
			} else {
				x.Offered = x.IsCertain() && slices.ContainsFunc(x.Units(), isFree)
			}
		}
	}
}

// IsCertain reports whether the new quote is the same statement. A sentence that is only like the quote, in another
// section, may be about something else.
func (x *Fix) IsCertain() bool { return x.Moved || x.Lines != nil && x.Section() == x.Link.Section }
