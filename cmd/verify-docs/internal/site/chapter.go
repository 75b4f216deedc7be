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
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
	"verifydocs/internal/page"
	"verifydocs/internal/suggest"
)

// A chapter is a page of the guide, as the site shows it.
type chapter struct {
	model.LinkedPage
	Parsed         *page.Page
	Proofs         proofs
	Previous, Next *chapter
	// Alarm is the status that the sidebar shows beside it. It is empty unless a claim has failed or drifted.
	Alarm model.Status
	// folder is the name under which the sidebar lists it, if any.
	folder   string
	position int // in reading order
	notices  []notice
	site     *site
	file     string             // within the site
	proofsOf map[int]proofs     // by unit
	pictures map[int][]*picture // by the last unit of their claim
	inProofs map[*model.Scenario]*picture
}

func newChapter(s *site, linked model.LinkedPage, file string, claims []*model.Claim) *chapter {
	ch := &chapter{
		LinkedPage: linked, Parsed: page.ParseOrBlank(linked.Page, []byte(linked.Source)),
		site: s, file: file, proofsOf: map[int]proofs{}, pictures: map[int][]*picture{},
		inProofs: map[*model.Scenario]*picture{},
	}
	ch.Title = cmp.Or(ch.Title, ch.Parsed.Title, ch.Page)
	for _, c := range claims {
		ch.Proofs = append(ch.Proofs, &proof{Claim: new(*c), chapter: ch})
	}
	return ch
}

// placeProofs gives each claim an ID, which stored results may lack, and indexes the claims by their units.
func (ch *chapter) placeProofs() {
	model.Identify(lists.Map(ch.Proofs, func(p *proof) *model.Claim { return p.Claim }))
	units := ch.Parsed.Units
	for _, p := range ch.Proofs {
		p.Units = lists.Filter(p.Units, func(i int) bool { return i >= 0 && i < len(units) })
		// Another release may have split the page into other units. No badge is better than one on the wrong text.
		fits := slices.ContainsFunc(p.Units, func(i int) bool { return units[i].Line == p.Line })
		if !fits && (p.Quote != "" || p.Block != "") {
			p.Units = nil
		}
		if p.Status == model.Failed || p.Status == view.Drifted && ch.Alarm == "" {
			ch.Alarm = p.Status
		}
		slices.Sort(p.Units)
		p.Units = slices.Compact(p.Units)
		for _, unit := range p.Units {
			ch.proofsOf[unit] = append(ch.proofsOf[unit], p)
		}
	}
}

// Href leads to the page from the top of the site.
func (ch *chapter) Href() string { return (&url.URL{Path: ch.file}).String() }

// unitID is the address of a sentence, row or block on its page. Unlike a claim's, it does not outlive an edit.
func unitID(unit int) string { return fmt.Sprint("at-unit-", unit) }

func (ch *chapter) unitHref(unit int) string { return ch.Href() + "#" + unitID(unit) }

// Sections lists the sections whose headings are from level 2 down to the deepest level.
func (ch *chapter) Sections(deepest int) []page.Section {
	return lists.Filter(ch.Parsed.Sections, func(s page.Section) bool { return s.Level >= 2 && s.Level <= deepest })
}

// Unplaced lists the claims that have no place in the page's text.
func (ch *chapter) Unplaced() proofs {
	return lists.Filter(ch.Proofs, func(p *proof) bool { return len(p.Units) == 0 })
}

// A passage is a sentence, row or block in a list that links to it.
type passage struct{ Href, Text string }

const longestPassage = 300

// Unproven lists what coverage misses: the text that has no scenario, and is not exempt.
func (ch *chapter) Unproven() (list []passage) {
	unplaced := ch.Unplaced()
	for i, u := range ch.Parsed.Units {
		if slices.ContainsFunc(ch.proofsOf[i], (*proof).covers) || unplaced.anyQuotes(u) {
			continue
		}
		if u.Kind == page.Code {
			first, _, _ := strings.Cut(u.Text, "\n")
			u.Text = "Code block: " + cmp.Or(u.Title, first)
		}
		list = append(list, passage{ch.unitHref(i), suggest.Clip(u.Text, longestPassage)})
	}
	return list
}

// putInReadingOrder keeps the pages of a folder together, in the order of their sidebar_position. Pages
// without one come last, an index before the rest. Folders follow their first pages, and then their depth.
func putInReadingOrder(all []*chapter) {
	folder := func(ch *chapter) string { return path.Dir(stem(ch.Page)) }
	position := func(ch *chapter) float64 { return *cmp.Or(ch.Parsed.Position, new(math.Inf(1))) }
	lowest := map[string]float64{}
	for _, group := range lists.Groups(all, folder) {
		lowest[folder(group[0])] = slices.Min(lists.Map(group, position))
	}
	slices.SortStableFunc(all, func(a, b *chapter) int {
		return cmp.Or(
			cmp.Compare(lowest[folder(a)], lowest[folder(b)]),
			strings.Count(stem(a.Page), "/")-strings.Count(stem(b.Page), "/"), strings.Compare(folder(a), folder(b)),
			cmp.Compare(position(a), position(b)), oneIf(b.isIndex())-oneIf(a.isIndex()), strings.Compare(a.Page, b.Page))
	})
	for i, ch := range all {
		if ch.position = i; i > 0 {
			all[i-1].Next, ch.Previous = ch, all[i-1]
		}
		// An index that is alone in its folder, as in a built site, stands for that folder.
		alone := ch.isIndex() && (i+1 == len(all) || path.Dir(all[i+1].Page) != path.Dir(ch.Page))
		if dir := folder(ch); dir != "." && !alone {
			ch.folder = dir
		}
	}
}

func (ch *chapter) isIndex() bool {
	return slices.Contains([]string{"index", "readme"}, strings.ToLower(path.Base(stem(ch.Page))))
}
