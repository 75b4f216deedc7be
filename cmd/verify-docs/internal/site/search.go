package site

import (
	"cmp"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"verifydocs/cmd/verify-docs/internal/view"
	"verifydocs/internal/model"
	docpage "verifydocs/internal/page"
)

// An index is what can be searched. search.js reads its Sections, and a reader without JavaScript its Terms.
type index struct {
	Sections []*indexed
	Terms    []term
}

// An indexed is one section of a page.
type indexed struct {
	Page    string  `json:"page"`
	Title   string  `json:"title"`
	Href    string  `json:"href"`
	Entries []entry `json:"entries"`
}

// An entry is a sentence, row or block, or an error that a scenario observed.
type entry struct {
	ID   string `json:"id"` // on the section's page
	Kind string `json:"kind,omitempty"`
	Text string `json:"text"`
	// Terms are its code spans, which a pasted message may hold.
	Terms []string `json:"terms,omitempty"`
}

// A term is a setting, an error or another name that the guide writes as code.
type term struct {
	Text     string
	Sections []*indexed
}

var (
	nameLike  = regexp.MustCompile(`^\pL.{3,78}$`)
	failsStep = regexp.MustCompile(`\bfails\b`)
)

func newIndex(pages []*page) *index {
	all, uses := &index{Sections: []*indexed{}}, map[string][]*indexed{}
	for _, p := range pages {
		for _, s := range p.parsed.Sections {
			section := &indexed{Page: p.Title, Title: cmp.Or(s.Title, p.Title), Entries: []entry{}}
			section.Href = (&url.URL{Path: p.file, Fragment: s.ID}).String()
			for unit := s.First; unit < s.End; unit++ {
				section.Entries = append(section.Entries, p.entries(unit)...)
			}
			for _, e := range section.Entries {
				for _, name := range e.Terms {
					uses[name] = append(uses[name], section)
				}
			}
			if s.ID != "" || len(section.Entries) > 0 {
				all.Sections = append(all.Sections, section)
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(uses)) {
		all.Terms = append(all.Terms, term{name, slices.Compact(uses[name])})
	}
	slices.SortStableFunc(all.Terms, func(a, b term) int {
		return strings.Compare(strings.ToLower(a.Text), strings.ToLower(b.Text))
	})
	return all
}

// entries gives a unit, and then the errors that the claims ending there observed, in the software's own words.
func (p *page) entries(unit int) []entry {
	u := p.parsed.Units[unit]
	own := entry{ID: unitID(unit), Text: u.Text}
	for _, span := range p.parsed.CodeSpans(unit) {
		if code := u.Text[span.Start:span.End]; nameLike.MatchString(code) {
			own.Terms = append(own.Terms, code)
		}
	}
	switch u.Kind {
	case docpage.Code:
		own.Kind = "code"
	case docpage.Sentence:
		own.Text = docpage.Literal(p.parsed.Words(unit))
	case docpage.Row:
		var cells []string
		for _, cell := range p.parsed.Cells(unit) {
			cells = append(cells, cell.Text)
		}
		own.Text = strings.Join(cells, " · ")
	}
	all := []entry{own}
	for _, c := range p.claimsOf[unit] {
		for _, s := range c.Scenarios {
			for _, step := range s.Steps {
				if unit != c.Units[0] || step.Status != model.Passed || !failsStep.MatchString(step.Text) {
					continue
				}
				text := view.Shorten(strings.Join(strings.Fields(view.Visible(step.Observed)), " "), 2*longestPassage)
				if text != "" && !slices.ContainsFunc(all, func(e entry) bool { return e.Text == text }) {
					all = append(all, entry{ID: c.ID, Kind: "error", Text: text})
				}
			}
		}
	}
	return all
}
