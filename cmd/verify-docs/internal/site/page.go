package site

import (
	"cmp"
	"fmt"
	"math"
	"net/url"
	"path"
	"slices"
	"strings"

	"verifydocs/cmd/verify-docs/internal/view"
	"verifydocs/internal/model"
	docpage "verifydocs/internal/page"
	"verifydocs/internal/page/formats"
)

// A page is one page of the guide.
type page struct {
	Name, Title    string
	Coverage       model.Coverage
	Claims         []*claim
	Previous, Next *page
	// Folder is the name of its folder, if it is the first page there and the site has several.
	Folder     string
	site       *site
	path, file string // of the source, and within the site
	parsed     *docpage.Page
	images     map[string]model.Image
	claimsOf   map[int][]*claim   // by unit
	pictures   map[int][]*picture // by the unit whose block they follow
}

func newPage(s *site, source view.Page, file string) *page {
	name := source.Page.Page
	parsed := formats.ParseOrBlank(name, []byte(source.Source))
	p := &page{
		Name: name, Title: cmp.Or(source.Title, parsed.Title, name), Coverage: source.Coverage,
		site: s, path: source.Path, file: file, parsed: parsed, images: source.Images,
		claimsOf: map[int][]*claim{}, pictures: map[int][]*picture{},
	}
	for _, c := range source.Claims {
		p.Claims = append(p.Claims, &claim{Claim: s.roster.entitle(c), page: p, LeftOut: s.Verdict.LeftOut})
	}
	return p
}

// placeClaims gives each claim its address, which stored results may lack, and its units.
func (p *page) placeClaims() {
	var all []*model.Claim
	for _, c := range p.Claims {
		all = append(all, c.Claim)
		if !p.holds(c) {
			c.Units = nil
		}
		c.Units = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(c.Units))),
			func(i int) bool { return !p.has(i) })
		for _, unit := range c.Units {
			p.claimsOf[unit] = append(p.claimsOf[unit], c)
		}
	}
	model.Identify(all)
}

func (p *page) has(unit int) bool { return unit >= 0 && unit < len(p.parsed.Units) }

// holds reports whether a claim's units are where it stands. Results of a release that cut the page
// into other units may miss, and no mark is better than one on the wrong sentence.
func (p *page) holds(c *claim) bool {
	return c.Quote == "" && c.Block == "" ||
		slices.ContainsFunc(c.Units, func(i int) bool { return p.has(i) && p.parsed.Units[i].Line == c.Line })
}

// Href leads to the page from the top of the site.
func (p *page) Href() string { return (&url.URL{Path: p.file}).String() }

func (p *page) root() string { return strings.Repeat("../", strings.Count(p.file, "/")) }

// unitID is the address of a sentence, row or block on its page. Unlike a claim's, it does not outlive an edit.
func unitID(unit int) string { return fmt.Sprint("at-unit-", unit) }

func (p *page) unitHref(unit int) string { return p.Href() + "#" + unitID(unit) }

// Outline lists the page's main sections.
func (p *page) Outline() []docpage.Section {
	return slices.DeleteFunc(slices.Clone(p.parsed.Sections), func(s docpage.Section) bool { return s.Level != 2 })
}

// Contents lists those and the sections one level below.
func (p *page) Contents() []docpage.Section {
	return slices.DeleteFunc(slices.Clone(p.parsed.Sections),
		func(s docpage.Section) bool { return s.Level != 2 && s.Level != 3 })
}

// Description is what the page says that it is about, if it does.
func (p *page) Description() string { return p.parsed.Description }

// Counts tallies the page's claims.
func (p *page) Counts() []count { return tally(p.Claims) }

// Has reports whether some claim has this status.
func (p *page) Has(status model.Status) bool {
	return slices.ContainsFunc(p.Claims, func(c *claim) bool { return c.Status == status })
}

// Unplaced lists the claims that have no place in the page's text.
func (p *page) Unplaced() []*claim {
	return slices.DeleteFunc(slices.Clone(p.Claims), func(c *claim) bool { return len(c.Units) > 0 })
}

// A passage is a sentence, row or block in a list that links to it.
type passage struct{ Href, Text string }

// Unproven lists what coverage misses: the text that has no scenario, and is not exempt.
func (p *page) Unproven() (list []passage) {
	unplaced := p.Unplaced()
	for i, u := range p.parsed.Units {
		if slices.ContainsFunc(p.claimsOf[i], (*claim).covers) || quotes(unplaced, u) {
			continue
		}
		if u.Kind == docpage.Code {
			first, _, _ := strings.Cut(u.Text, "\n")
			u.Text = "Code block: " + cmp.Or(u.Title, first)
		}
		list = append(list, passage{p.unitHref(i), view.Shorten(u.Text, longestPassage)})
	}
	return list
}

const longestPassage = 300

// quotes reports whether one of some claims that have lost their place is about the unit.
func quotes(unplaced []*claim, u docpage.Unit) bool {
	return slices.ContainsFunc(unplaced, func(c *claim) bool { return c.covers() && strings.Contains(c.Quote, u.Text) })
}

// putInReadingOrder keeps the pages of a folder together, in the order of their sidebar_position. Pages
// without one come last, an index before the rest. Folders follow their first pages, and then their depth.
func putInReadingOrder(pages []*page) {
	folder := func(p *page) string { return path.Dir(stem(p.Name)) }
	lowest := map[string]float64{}
	for _, p := range pages {
		if position, seen := lowest[folder(p)]; !seen || p.position() < position {
			lowest[folder(p)] = p.position()
		}
	}
	slices.SortStableFunc(pages, func(a, b *page) int {
		return cmp.Or(
			cmp.Compare(lowest[folder(a)], lowest[folder(b)]),
			strings.Count(stem(a.Name), "/")-strings.Count(stem(b.Name), "/"), strings.Compare(folder(a), folder(b)),
			cmp.Compare(a.position(), b.position()), merit(b.isIndex())-merit(a.isIndex()), strings.Compare(a.Name, b.Name))
	})
	for i := 1; i < len(pages); i++ {
		pages[i-1].Next, pages[i].Previous = pages[i], pages[i-1]
		if dir := folder(pages[i]); dir != folder(pages[i-1]) && dir != "." && !pages[i].standsForFolder(pages[i+1:]) {
			pages[i].Folder = dir
		}
	}
}

// standsForFolder reports whether the page is its folder's index and nothing else is there, as in a built site.
func (p *page) standsForFolder(later []*page) bool {
	return p.isIndex() && (len(later) == 0 || path.Dir(later[0].Name) != path.Dir(p.Name))
}

func (p *page) isIndex() bool {
	return slices.Contains([]string{"index", "readme"}, strings.ToLower(path.Base(stem(p.Name))))
}

func (p *page) position() float64 {
	if p.parsed.Position == nil {
		return math.Inf(1)
	}
	return *p.parsed.Position
}
