package claims

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"verifydocs/internal/lists"
	"verifydocs/internal/page"
	"verifydocs/internal/quote"
	"verifydocs/internal/shell"
	"verifydocs/internal/source"
	"verifydocs/internal/suggest"
)

// sectionAt is a section of some page.
type sectionAt struct {
	page  *Doc
	index int
}

// missingPage reports a page that cannot be read. If it is gone and its claims are on another, it points the link
// there and returns true.
func (f *File) missingPage(link *Link, err error) bool {
	pages := f.guide.library
	detail, gone := "", errors.Is(err, source.ErrMissing)
	if gone || errors.Is(err, source.ErrLeavesRoot) || !page.IsPage(link.name) {
		detail = "Docs: takes a path under " + pages.docs.Path(".")
		if other := pages.nearest(link.name); other != "" {
			detail = "nearest page: " + other
		}
	}
	problem := f.Fault(link.Line, fmt.Sprintf("page %s %s", link.name, err), suggest.WithOddity(link.name, detail))
	if build := f.guide.BuildCommand(link.name); !build.IsZero() {
		problem.Advise("to build it", build)
	}
	// The address of a built page has no extension.
	gone = gone || path.Ext(link.name) == "" && pages.byName().hasBuilt
	if gone {
		link.problem = new(len(f.Problems) - 1)
	}
	return gone && f.follow(link)
}

// BuildCommand gives the command that builds a page, if the docs root has that file and it needs a build.
func (g *Guide) BuildCommand(name string) shell.Command {
	if !page.NeedsBuild(name) {
		return shell.Command{}
	}
	if _, err := fs.Stat(g.Docs.FS, name); err != nil {
		return shell.Command{}
	}
	return page.BuildCommand(g.Docs.Path("."), name)
}

var unspacedHeading = regexp.MustCompile(`(?m)^ {0,3}#{1,6}[\x{a0}\x{202f}]`)

// missingHeading reports a heading that is gone. When the link's claims show where it
// went, it points the link there and returns true, so that they are checked in the same run.
func (f *File) missingHeading(link *Link) bool {
	p := link.Page
	reason := fmt.Sprintf("no heading #%s in %s", link.id, p.Name)
	if at := unspacedHeading.FindStringIndex(p.Source); at != nil {
		reason += fmt.Sprintf(", whose line %d is no heading because a no-break space follows its #",
			1+strings.Count(p.Source[:at[0]], "\n"))
	}
	section, followed := p.sectionOfClaims(link.Anchors)
	found := followed
	if !followed {
		section, found = p.nearestSection(link.id)
	}
	if link.Section = section; found {
		f.faultOnPage(link.Line, p, p.Sections[section].Line, reason,
			suggest.WithOddity(link.id, "nearest heading: "+p.heading(section)))
	} else {
		f.faultOnPage(link.Line, p, 1, reason, "the page has no headings; leave out the #id")
	}
	link.problem = new(len(f.Problems) - 1)
	if !followed && (!found || !p.clearlyRenamed(link)) {
		return f.follow(link)
	}
	f.Fixes = append(f.Fixes, &Fix{problem: *link.problem, Link: link, to: sectionAt{p, section}, guessed: !followed})
	return followed
}

// sectionOfClaims finds the one section that holds the claims' quotes and titled blocks,
// as they are or reworded. At least half of those must be found.
func (p *Doc) sectionOfClaims(anchors []*Anchor) (section int, ok bool) {
	votes, voters := map[int]int{}, 0
	for _, c := range lists.Filter(anchors, (*Anchor).hasText) {
		found := c.candidatesOn(p)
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

// candidatesOn lists the units of a page at which the claim's quote may begin, or else those with its block's title.
func (c *Anchor) candidatesOn(p *Doc) (units []int) {
	if !c.hasQuote() {
		return p.BlocksNamed(c.Block, p.Quotes.Whole())
	}
	for _, at := range c.spotsOn(p) {
		units = append(units, at.First)
	}
	if units == nil {
		if best := p.Quotes.Nearest(c.Rule.Quote.Lines, p.Quotes.Whole()); best.Clear {
			return []int{best.First}
		}
	}
	return units
}

// clearlyRenamed judges by spelling alone, for a link whose claims have no text to look for.
func (p *Doc) clearlyRenamed(link *Link) bool {
	for _, c := range link.Anchors {
		if c.hasQuote() && len(c.findQuote(p, p.Quotes.Within(link.Section))) != 1 {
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

// movedSection finds the one section on another page that holds a link's claims. Of several, it takes the one that
// has the link's id. Where the claims have no text to look for, the id alone decides, and that is a guess.
func (l *library) movedSection(link *Link) (to sectionAt, guessed bool) {
	hasText := slices.ContainsFunc(link.Anchors, (*Anchor).hasText)
	var withID, others []sectionAt
	for _, p := range l.likelyPages(link) {
		section, holds := p.FindSection(link.id)
		if !holds && len(withID)+len(others) > 1 || len(withID) > 1 { // the page could not change the answer
			continue
		}
		if hasText {
			section, holds = p.sectionOfClaims(link.Anchors)
		}
		if holds && p.Sections[section].ID == link.id {
			withID = append(withID, sectionAt{p, section})
		} else if holds {
			others = append(others, sectionAt{p, section})
		}
	}
	switch {
	case len(withID) == 1:
		return withID[0], !hasText
	case len(withID) == 0 && len(others) == 1:
		return others[0], !hasText
	}
	return sectionAt{}, false
}

// likelyPages are the other pages that have a quote of the link's claims, or else its namesakes.
func (l *library) likelyPages(link *Link) (pages []*Doc) {
	var quoted []*Anchor // on several pages
	for _, c := range link.Anchors {
		spots := c.spots()
		for _, spot := range spots {
			if spot.Page != link.Page {
				pages = including(pages, spot.Page)
			}
		}
		if len(spots) > 1 {
			quoted = append(quoted, c)
		}
	}
	if len(pages) == 0 {
		return l.namesakes(link)
	}
	if len(quoted) == 0 {
		return pages
	}
	// Where a quote stands on many pages, its spots may leave out the one that has the link's id.
	return including(pages, lists.Filter(l.namesakes(link), func(p *Doc) bool {
		return slices.ContainsFunc(quoted, func(c *Anchor) bool { return len(c.spotsOn(p)) > 0 })
	})...)
}

// hasText reports whether the claim has a quote or a block's title, by which it can be found anywhere.
func (c *Anchor) hasText() bool {
	title, _ := BlockTitle(c.Block)
	return c.hasQuote() || title != ""
}

// scattered finds the section of a link's first claim, if each of its claims stands in just one place.
func (link *Link) scattered() (first sectionAt) {
	for _, c := range slices.Backward(link.Anchors) {
		spots := c.spots()
		if len(spots) != 1 || !c.fits(spots[0]) {
			return sectionAt{}
		}
		first = sectionAt{spots[0].Page, spots[0].Section()}
	}
	return first
}

// isEmptied reports whether a link's heading is still there, but with none of its claims' quotes, and with no table
// or block for those that need one. Such claims cannot be found one by one.
func (link *Link) isEmptied() bool {
	p, within := link.Page, link.Page.Quotes.Within(link.Section)
	needsMore := func(c *Anchor) bool { return c.Rule.Table != nil || c.Block != "" }
	stayed := func(c *Anchor) bool {
		return c.Rule.WholeSection() || len(c.findQuote(p, within)) > 0 ||
			p.Quotes.Nearest(c.Rule.Quote.Lines, within).Score >= quote.Close
	}
	return slices.ContainsFunc(link.Anchors, needsMore) && len(p.Blocks(within))+len(p.Tables(link.Section)) == 0 &&
		!slices.ContainsFunc(link.Anchors, stayed)
}

// emptiedSection points a link to where all that stood under its heading has gone, if its claims show that.
func (f *File) emptiedSection(link *Link) {
	from := link.Page
	section, followed := from.sectionOfClaims(link.Anchors)
	to, guessed := sectionAt{from, section}, false
	if !followed {
		to, guessed = f.guide.library.movedSection(link)
	}
	if to.page != nil && !guessed {
		f.faultOnPage(link.Line, from, from.Sections[link.Section].Line,
			fmt.Sprintf("the text of %s has moved to another section", from.Target(link.Section)), "")
		f.pointTo(link, to, false)
		link.Page, link.Section, link.exact = to.page, to.index, false
	}
}

// follow points a link to where its section has gone, beside the problem that was reported last. It reports
// whether the claims can be checked there.
func (f *File) follow(link *Link) bool {
	to, guessed := f.guide.library.movedSection(link)
	if to.page == nil {
		to = link.scattered()
	}
	if to.page == nil {
		return false
	}
	f.pointTo(link, to, guessed)
	if !guessed {
		link.Page, link.Section = to.page, to.index
	}
	return !guessed
}

func (f *File) pointTo(link *Link, to sectionAt, guessed bool) {
	last := len(f.Problems) - 1
	if link.problem != nil {
		last = *link.problem
	}
	verb := "its claims are now in"
	if guessed {
		verb = "it may have become"
	}
	f.Problems[last].Detail = suggest.WithOddity(link.name+link.id, verb+" "+to.page.heading(to.index))
	f.Fixes = append(f.Fixes, &Fix{problem: last, Link: link, to: to, guessed: guessed})
}

// followRenames points a link that its own claims could not place to where the other links to its section were
// followed. If its page is gone, the page that all other links were followed to will also do.
func (g *Guide) followRenames() {
	pages, sections := map[string][]*Doc{}, map[[2]string][]sectionAt{}
	followed := map[*Link]bool{}
	for _, f := range g.Files {
		for _, x := range f.Fixes {
			if link := x.Link; x.Claim == nil && link.problem != nil && !x.guessed {
				target := [2]string{link.name, link.id}
				followed[link] = true
				pages[link.name], sections[target] = including(pages[link.name], x.to.page), including(sections[target], x.to)
			}
		}
	}
	for _, f := range g.Files {
		for _, link := range lists.Filter(f.Links, func(link *Link) bool { return link.problem != nil && !followed[link] }) {
			to := sections[[2]string{link.name, link.id}]
			if others := pages[link.name]; len(to) != 1 && link.Page == nil && len(others) == 1 {
				if section, has := others[0].FindSection(link.id); has {
					to = []sectionAt{{others[0], section}}
				}
			}
			if len(to) == 1 {
				f.Fixes = slices.DeleteFunc(f.Fixes, func(x *Fix) bool { return x.Link == link })
				f.pointTo(link, to[0], false)
			}
		}
	}
}
