package claims

import (
	"fmt"
	"path"
	"slices"
	"sync"

	"verifydocs/internal/model"
	"verifydocs/internal/page"
	"verifydocs/internal/quote"
	"verifydocs/internal/suggest"
)

// Spot is a passage of some page.
type Spot struct {
	Page *Page
	quote.Passage
}

// Section is the one that holds the passage.
func (s Spot) Section() int { return s.Page.Units[s.First].Section }

// Target gives its section as a Docs: line names it.
func (s Spot) Target() string { return s.Page.Target(s.Section()) }

// openingLength is how many bytes of a sentence or row the library's index holds.
const openingLength = 40

// indexOpenings reads every page, which is needed only once some text has left its own.
func (l *library) indexOpenings() map[string][]*Page {
	index := map[string][]*Page{}
	for _, p := range l.all() {
		for _, u := range p.Units {
			opening := u.Text[:min(len(u.Text), openingLength)]
			if known := index[opening]; u.Kind != page.Code && (len(known) == 0 || known[len(known)-1] != p) {
				index[opening] = append(known, p)
			}
		}
	}
	return index
}

// readAll gives each page that can be read.
func (l *library) readAll() []*Page {
	pages := make([]*Page, len(l.names()))
	inParallel(len(pages), func(i int) { pages[i], _ = l.page(l.names()[i]) })
	return slices.DeleteFunc(pages, func(p *Page) bool { return p == nil })
}

// find lists where a claim's quote stands, on any page.
func (l *library) find(c *Anchor) (spots []Spot) {
	if len(c.Rule.Quote.Lines) == 0 {
		return nil
	}
	finder := c.finder()
	var pages []*Page
	for _, text := range append(finder.Rows(c.Rule.Quote.Lines), finder.Running(c.Rule.Quote.Lines), finder.Read(c.Rule.Quote.Lines)) {
		for length := range min(len(text), openingLength) {
			pages = append(pages, l.openings()[text[:length+1]]...)
		}
	}
	for i, p := range pages {
		if !slices.Contains(pages[:i], p) && !l.isCopy(p, c.Link.Page) {
			for _, at := range p.Quotes.Locate(c.Rule.Quote.Lines, p.Quotes.Whole()) {
				spots = append(spots, Spot{p, at})
			}
		}
	}
	return spots
}

// isCopy reports whether a page is another version of one that is still there. Text that only the copy has
// was deleted or reworded, and has not moved.
func (l *library) isCopy(other, p *Page) bool {
	if p == nil || p == other {
		return false
	}
	known, _ := l.copies.LoadOrStore([2]*Page{other, p}, sync.OnceValue(func() bool {
		texts, shared := map[string]bool{}, 0
		for _, u := range other.Units {
			texts[u.Text] = true
		}
		for _, u := range p.Units {
			if texts[u.Text] {
				shared++
			}
		}
		return 2*shared > len(p.Units) || path.Base(p.Name) == path.Base(other.Name) && p.Title == other.Title
	}))
	return known.(func() bool)()
}

// moved describes a quote that stands word for word in another section, and gives the fix if there is one.
// The problem is nil if the quote stands nowhere.
func (l *library) moved(c *Anchor) (*model.Problem, *Fix) {
	from, where := c.Link.Page, "section"
	var spots []Spot
	for _, at := range from.Quotes.Locate(c.Rule.Quote.Lines, from.Quotes.Whole()) {
		spots = append(spots, Spot{from, at})
	}
	text, found := from.Quotes.Running(c.Rule.Quote.Lines), ""
	if len(spots) > 0 {
		c.Line, found = from.Units[spots[0].First].Line, text
	} else if spots, where = l.find(c), "page"; len(spots) == 0 {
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
	problem.Detail += "\nto follow it, give the Rule this line: Docs: " + to.Target()
	return problem, nil
}

// movedQuote reports a quote that has moved, if it has.
func (f *File) movedQuote(c *Anchor, pages *library) bool {
	problem, fix := pages.moved(c)
	if problem == nil {
		return false
	}
	if fix != nil {
		fix.problem, f.Fixes = len(f.Problems), append(f.Fixes, fix)
	}
	f.Problems = append(f.Problems, *problem)
	return true
}

// fits reports whether a Docs: line can name a spot's section, and the claim's blocks are there too. A block that
// is named by its position is not known to be, since the same position may hold other code.
func (c *Anchor) fits(to Spot) bool {
	var blocks []string
	if borrowed := c.Block == ""; c.Rule.Block != nil && (!borrowed || to.Page != c.Link.Page) {
		blocks = append(blocks, c.Rule.Block.Text)
	}
	for _, text := range c.Rule.StepTexts() {
		blocks = append(blocks, c.file.blockName(text))
	}
	return to.Page.Addressable(to.Section()) && !slices.ContainsFunc(blocks, func(name string) bool {
		title, _ := BlockTitle(name)
		return name != "" && (title == "" || len(to.Page.BlocksNamed(name, to.Page.Quotes.Within(to.Section()))) != 1)
	})
}

// sectionAt is a section of some page.
type sectionAt struct {
	page  *Page
	index int
}

// namesakes are the other pages that have the link's id or, for a link without one, the page with the nearest name.
func (l *library) namesakes(link *Link) []*Page {
	nearest := l.nearest(link.name)
	return filter(l.all(), func(p *Page) bool {
		_, has := p.FindSection(link.id)
		return has && (link.id != "" || p.Name == nearest) && p != link.Page && !l.isCopy(p, link.Page)
	})
}

// movedSection finds the one section on another page that holds a link's claims. Of several, it takes the one that
// has the link's id. Where the claims have no text to look for, the id alone decides, and that is a guess.
func (l *library) movedSection(link *Link) (to sectionAt, guessed bool) {
	var quoting []*Page
	hasText := false
	for _, c := range link.Anchors {
		hasText = hasText || c.hasText()
		for _, spot := range l.find(c) {
			if spot.Page != link.Page && !slices.Contains(quoting, spot.Page) {
				quoting = append(quoting, spot.Page)
			}
		}
	}
	if len(quoting) == 0 {
		quoting = l.namesakes(link)
	}
	var found []sectionAt
	for _, p := range quoting {
		section, holds := p.sectionOfClaims(link.Anchors)
		if !hasText {
			section, holds = p.FindSection(link.id)
		}
		if holds {
			found = append(found, sectionAt{p, section})
		}
	}
	if len(found) > 1 {
		found = filter(found, func(s sectionAt) bool { return s.page.Sections[s.index].ID == link.id })
	}
	if len(found) != 1 {
		return sectionAt{}, false
	}
	return found[0], !hasText
}

// hasText reports whether the claim has a quote or a block's title, by which it can be found anywhere.
func (c *Anchor) hasText() bool {
	title, _ := BlockTitle(c.Block)
	return len(c.Rule.Quote.Lines) > 0 || title != ""
}

// scattered finds the section of a link's first claim, if each of its claims stands in just one place.
func (l *library) scattered(link *Link) (first sectionAt) {
	for _, c := range slices.Backward(link.Anchors) {
		spots := l.find(c)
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
		return c.Rule.WholeSection() || len(p.Quotes.Locate(c.Rule.Quote.Lines, within)) > 0 ||
			p.Quotes.Nearest(c.Rule.Quote.Lines, within).Score >= quote.Close
	}
	return slices.ContainsFunc(link.Anchors, needsMore) && len(p.Blocks(within))+len(p.Tables(link.Section)) == 0 &&
		!slices.ContainsFunc(link.Anchors, stayed)
}

// emptiedSection points a link to where all that stood under its heading has gone, if its claims show that.
func (f *File) emptiedSection(link *Link, pages *library) {
	from := link.Page
	section, followed := from.sectionOfClaims(link.Anchors)
	to, guessed := sectionAt{from, section}, false
	if !followed {
		to, guessed = pages.movedSection(link)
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
func (f *File) follow(link *Link, pages *library) bool {
	to, guessed := pages.movedSection(link)
	if to.page == nil {
		to = pages.scattered(link)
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
	f.Problems[last].Detail = suggest.WithOddity(link.name+link.id, fmt.Sprintf("%s %s (%s:%d)",
		verb, to.page.Target(to.index), to.page.Path, to.page.Sections[to.index].Line))
	f.Fixes = append(f.Fixes, &Fix{problem: last, Link: link, to: to, guessed: guessed})
}

// followRenames points a link that its own claims could not place to where the other links to its section were
// followed. If its page is gone, the page that all other links were followed to will also do.
func (g *Guide) followRenames() {
	pages, sections := map[string][]*Page{}, map[[2]string][]sectionAt{}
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
		placed := map[*Link]sectionAt{}
		for _, link := range f.Links {
			if followed[link] || link.problem == nil {
				continue
			}
			if to := sections[[2]string{link.name, link.id}]; len(to) == 1 {
				placed[link] = to[0]
			} else if to := pages[link.name]; link.Page == nil && len(to) == 1 {
				if section, has := to[0].FindSection(link.id); has {
					placed[link] = sectionAt{to[0], section}
				}
			}
		}
		f.Fixes = slices.DeleteFunc(f.Fixes, func(x *Fix) bool { return placed[x.Link].page != nil })
		for _, link := range f.Links {
			if to, ok := placed[link]; ok {
				f.pointTo(link, to, false)
			}
		}
	}
}

func including[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}
