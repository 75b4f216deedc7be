package site

import (
	"cmp"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"verifydocs/cmd/verify-docs/internal/view"
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
	"verifydocs/internal/page"
	"verifydocs/internal/suggest"
)

// An index is what can be searched. search.js reads its Sections, and a reader without JavaScript its Terms.
type index struct {
	Sections []*indexedSection
	Terms    []term
}

// An indexedSection is one section of a page, as search.js reads it.
type indexedSection struct {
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
	Sections []*indexedSection
}

var nameLike = regexp.MustCompile(`^\pL.{3,78}$`)

func newIndex(chapters []*chapter) *index {
	all, uses := &index{Sections: []*indexedSection{}}, map[string][]*indexedSection{}
	for _, ch := range chapters {
		for _, s := range ch.Parsed.Sections {
			section := &indexedSection{Page: ch.Title, Title: cmp.Or(s.Title, ch.Title), Entries: []entry{}}
			section.Href = (&url.URL{Path: ch.file, Fragment: s.ID}).String()
			for unit := s.First; unit < s.End; unit++ {
				section.Entries = append(section.Entries, ch.entries(unit)...)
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

// entries gives the entry of a unit, and then one for each error that was observed by the claims that start there.
func (ch *chapter) entries(unit int) []entry {
	u := ch.Parsed.Units[unit]
	own := entry{ID: unitID(unit), Text: u.Text}
	for _, span := range ch.Parsed.Excerpt(unit).Code {
		if code := u.Text[span.Start:span.End]; nameLike.MatchString(code) {
			own.Terms = append(own.Terms, code)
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
