package site

import (
	"cmp"
	"errors"
	"html"
	"html/template"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"verifydocs/internal/model"
	docpage "verifydocs/internal/page"
)

// A text is a page as one document draws it, with its marks, problems and pictures in place.
type text struct {
	*page
	Body template.HTML
	// Problems are those that have no place in Body.
	Problems []problem
	root     string
	unplaced []*claim
	err      error
}

func (s *site) draw(p *page, root string) *text {
	t := &text{page: p, root: root, unplaced: p.Unplaced()}
	t.Problems = slices.DeleteFunc(slices.Clone(s.Problems), func(found problem) bool { return found.page != p })
	t.Body = template.HTML(p.parsed.HTML(docpage.Hooks{
		Sentence: t.sentence, Row: t.row, Code: t.code, After: t.after, OmitTitle: true,
		Link:  func(target string) string { return s.link(p, root, target) },
		Image: func(source string) string { return p.images[source].Address() },
	}))
	return t
}

// A unit is a sentence, row or code block, as its template draws it.
type unit struct {
	ID     string
	Status model.Status // the worst of its claims
	Claims string       // their ids
	Marks  []mark
	Label  string
	Long   bool // a row of a table that is too wide for a phone
	// Before and HTML are trusted markup. A row's marks go between them.
	Before, HTML template.HTML
}

// A mark is the link that follows some text and tells its status.
type mark struct {
	ID, Href, Title string
	Status          model.Status
	// Loud puts the status in words, since there is something to act on.
	Loud bool
}

func (t *text) unit(index int, markup string) unit {
	u := unit{ID: unitID(index), HTML: template.HTML(markup)}
	claims := t.claimsOf[index]
	if len(claims) == 0 {
		if !quotes(t.unplaced, t.parsed.Units[index]) {
			u.Status = unproven
			u.Marks = []mark{{Href: t.root + Results + "#unproven", Title: meaning(unproven), Status: unproven}}
		}
		return u
	}
	var ids []string
	for _, c := range claims {
		ids = append(ids, c.ID)
		if t.runsOn(c, index) {
			continue
		}
		m := c.Mark()
		if index != slices.Max(c.Units) {
			m.ID = ""
		}
		u.Marks = append(u.Marks, m)
	}
	u.Status, u.Claims = slices.MaxFunc(claims, severity).Status, strings.Join(ids, " ")
	return u
}

// runsOn reports whether a claim also has the next sentence, so that one mark serves both.
func (t *text) runsOn(c *claim, index int) bool {
	if !slices.Contains(t.claimsOf[index+1], c) {
		return false
	}
	this, next := t.parsed.Units[index], t.parsed.Units[index+1]
	return this.Kind == docpage.Sentence && next.Kind == docpage.Sentence && next.Line <= this.EndLine+1
}

func (t *text) sentence(index int, markup string) string {
	// A space before the mark would let it wrap.
	trimmed := strings.TrimRight(markup, " ")
	return t.execute("sentence", t.unit(index, trimmed)) + markup[len(trimmed):]
}

// longRow is the number of characters from which a phone shows a row's cells one below another.
const longRow = 64

// In a table of many columns, a long name may wrap after a dot or an underscore.
const manyColumns = 4

var codeSpan, joint = regexp.MustCompile(`<code>[^<]*</code>`), regexp.MustCompile(`([._])(\pL)`)

// row names each cell's column, and puts the marks in the first, which a narrow screen shows without scrolling.
func (t *text) row(index int, cells string) string {
	parts := strings.SplitAfter(cells, "<td")
	for i, header := range t.parsed.HeaderCells(index) {
		if i < len(parts)-1 {
			parts[i] += ` data-column="` + html.EscapeString(header.Text) + `"`
		}
	}
	cells = strings.Join(parts, "")
	if len(t.parsed.HeaderCells(index)) >= manyColumns {
		cells = codeSpan.ReplaceAllStringFunc(cells, func(code string) string {
			return joint.ReplaceAllString(code, "$1<wbr>$2")
		})
	}
	opened := strings.Index(cells, ">") + 1
	u := t.unit(index, cells[opened:])
	u.Before = template.HTML(cells[:opened])
	u.Long = utf8.RuneCountInString(t.parsed.Units[index].Text) >= longRow
	return t.execute("row", u)
}

func (t *text) code(index int, source docpage.Unit) string {
	u := t.unit(index, highlight(source.Language, source.Text))
	u.Label = cmp.Or(source.Title, source.Language)
	return t.execute("code", u)
}

// after draws what follows a block: the problems on its lines, its drifted claims, and its pictures.
func (t *text) after(indexes []int) string {
	var notes struct {
		Problems []problem
		Drifted  []*claim
		Pictures []*picture
	}
	t.Problems = slices.DeleteFunc(t.Problems, func(found problem) bool {
		here := slices.Contains(indexes, found.unit)
		if here {
			notes.Problems = append(notes.Problems, found)
		}
		return here
	})
	for _, index := range indexes {
		for _, c := range having(t.claimsOf[index], drifted) {
			if c.Units[0] == index {
				notes.Drifted = append(notes.Drifted, c)
			}
		}
		notes.Pictures = append(notes.Pictures, t.pictures[index]...)
	}
	return t.execute("notes", notes)
}

func (t *text) execute(name string, data any) string {
	var out strings.Builder
	t.err = errors.Join(t.err, templates().ExecuteTemplate(&out, name, data))
	return out.String()
}
