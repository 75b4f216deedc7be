package site

import (
	"cmp"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"verifydocs/cmd/verify-docs/internal/lookup"
	"verifydocs/cmd/verify-docs/internal/view"
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
	"verifydocs/internal/page"
	"verifydocs/internal/suggest"
)

// An index is what can be searched. The script reads it as JSON, and a reader without JavaScript reads its Terms.
type index struct {
	Sections  []*indexedSection `json:"sections"`
	Catalogue *lookup.Catalogue `json:"catalogue"`
	// Linked gives the place in Sections for each link of the catalogue.
	Linked map[string]int `json:"linked"`
	Terms  []term         `json:"-"`
}

// An indexedSection is one section of a page.
type indexedSection struct {
	Page    string  `json:"page"`
	Title   string  `json:"title"`
	Href    string  `json:"href"`
	Entries []entry `json:"entries"`
	// Software matches a query that names what the page is about, such as Spring. A general page has none.
	Software *regexp.Regexp `json:"software,omitempty"`
}

// An entry is a sentence, row or block, or an error that a scenario observed.
type entry struct {
	ID   string `json:"id"` // on the section's page
	Kind string `json:"kind,omitempty"`
	Text string `json:"text"`
	// Links are the places in the index of the sections that it links to, and so describes in other words.
	Links []int `json:"links,omitempty"`
	// names are its code spans.
	names []string
}

// A term is a setting, an error or another name that the guide writes as code.
type term struct {
	Text     string
	Sections []*indexedSection
}

var nameLike = regexp.MustCompile(`^\pL.{3,78}$`)

// A sectionAt is a section of a chapter, by its index.
type sectionAt struct {
	*chapter
	section int
}

func newIndex(chapters []*chapter) *index {
	all, places := &index{Sections: []*indexedSection{}}, map[sectionAt]int{}
	for _, ch := range chapters {
		software := lookup.Software(ch.Parsed)
		for i, s := range ch.Parsed.Sections {
			if s.ID != "" || s.First < s.End {
				places[sectionAt{ch, i}] = len(all.Sections)
				all.Sections = append(all.Sections, &indexedSection{
					Page: ch.Title, Title: cmp.Or(s.Title, ch.Title), Entries: []entry{}, Software: software,
					Href: (&url.URL{Path: ch.file, Fragment: s.ID}).String(),
				})
			}
		}
	}
	for _, ch := range chapters {
		links := ch.linksByUnit(places)
		for i, unit := range ch.Parsed.Units {
			entries, section := ch.entries(i), all.Sections[places[sectionAt{ch, unit.Section}]]
			entries[0].Links = links[i]
			section.Entries = append(section.Entries, entries...)
		}
	}
	all.addTerms()
	all.addErrors(chapters, places)
	return all
}

func (all *index) addTerms() {
	uses := map[string][]*indexedSection{}
	for _, section := range all.Sections {
		for _, e := range section.Entries {
			for _, name := range e.names {
				uses[name] = append(uses[name], section)
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(uses)) {
		all.Terms = append(all.Terms, term{name, slices.Compact(uses[name])})
	}
	slices.SortStableFunc(all.Terms, func(a, b term) int {
		return strings.Compare(strings.ToLower(a.Text), strings.ToLower(b.Text))
	})
}

// addErrors makes the catalogue that diagnose would make of these pages, less any section that the site lacks.
func (all *index) addErrors(chapters []*chapter, places map[sectionAt]int) {
	pages, byName := map[string]*page.Page{}, map[string]*chapter{}
	var claims []*model.Claim
	for _, ch := range chapters {
		pages[ch.Page], byName[ch.Page] = ch.Parsed, ch
		claims = append(claims, lists.Map(ch.Proofs, func(p *proof) *model.Claim { return p.Claim })...)
	}
	all.Catalogue, all.Linked = lookup.New(pages, claims), map[string]int{}
	all.Catalogue.Errors = slices.DeleteFunc(all.Catalogue.Errors, func(e lookup.Error) bool {
		place, found := byName[e.Page].placeOf(e.Section, places)
		if found {
			all.Linked[e.Link] = place
		}
		return !found
	})
}

// placeOf gives the place in the index of the section that has an id.
func (ch *chapter) placeOf(id string, places map[sectionAt]int) (int, bool) {
	section, exists := ch.Parsed.Section(id)
	place, indexed := places[sectionAt{ch, section}]
	return place, exists && indexed
}

// linksByUnit gives the places of the sections that each sentence or row links to.
func (ch *chapter) linksByUnit(places map[sectionAt]int) map[int][]int {
	links := map[int][]int{}
	var pending []int // since the last unit
	finish := func(unit int, _ string) string {
		links[unit], pending = pending, nil
		return ""
	}
	ch.Parsed.HTML(page.Hooks{Sentence: finish, Row: finish, Link: func(target string) string {
		u, err := url.Parse(target)
		if err != nil || u.Scheme != "" || u.Host != "" {
			return ""
		}
		to := ch
		if u.Path != "" {
			to = ch.site.find(ch, u.Path)
		}
		if to != nil {
			if place, found := to.placeOf(u.Fragment, places); found {
				pending = append(pending, place)
			}
		}
		return ""
	}})
	return links
}

// entries gives the entry of a unit, and then one for each error that was observed by the claims that start there.
func (ch *chapter) entries(unit int) []entry {
	u := ch.Parsed.Units[unit]
	own := entry{ID: unitID(unit), Text: u.Text}
	for _, span := range ch.Parsed.Excerpt(unit).Code {
		if code := u.Text[span.Start:span.End]; nameLike.MatchString(code) {
			own.names = append(own.names, code)
		}
	}
	switch u.Kind {
	case page.Code:
		own.Kind = "code"
	case page.Sentence:
		own.Text = page.Literal(ch.Parsed.Words(unit))
	case page.Row:
		own.Text = strings.Join(lists.Map(ch.Parsed.Cells(unit), func(cell page.Cell) string { return cell.Text }), " · ")
	}
	all := []entry{own}
	for _, e := range ch.proofsOf[unit].evidence((*model.Scenario).Selected) {
		for _, step := range e.Steps {
			if unit != e.Proof.Units[0] || step.Status != model.Passed || step.Kind != model.StepFails {
				continue
			}
			text := suggest.Clip(view.OneLine(view.Visible(step.Observed)), 2*longestPassage)
			if text != "" && !slices.ContainsFunc(all, func(known entry) bool { return known.Text == text }) {
				all = append(all, entry{ID: e.Proof.ID, Kind: "error", Text: text})
			}
		}
	}
	return all
}
