package site

import (
	"cmp"
	"errors"
	"html/template"
	"math"
	"net/url"
	"slices"
	"strings"

	"verifydocs/internal/markdown"
	"verifydocs/internal/report/view"
	"verifydocs/internal/results"
)

// A page is one page of the guide.
type page struct {
	Name, Title    string
	Coverage       results.Coverage
	Counts         view.Counts
	Claims         []*claim
	Previous, Next *page
	Body           template.HTML
	Problems       []results.Problem // those that have no place in Body
	path, file     string            // of the source, and within the site
	parsed         *markdown.Page
}

func newPage(source view.Page, file string) *page {
	name := source.Page.Page
	parsed := markdown.Parse(name, []byte(source.Source))
	p := &page{
		Name: name, Title: cmp.Or(source.Title, parsed.Title, name), Coverage: source.Coverage,
		Counts: view.Tally(source.Claims), path: source.Path, file: file, parsed: parsed,
	}
	ids := names{}
	for _, c := range source.Claims {
		p.Claims = append(p.Claims, &claim{Claim: c, ID: ids.unique(claimID(c)), page: p})
	}
	return p
}

// Href leads to the page from the top of the site.
func (p *page) Href() string { return (&url.URL{Path: p.file}).String() }

// Outline lists the page's main sections.
func (p *page) Outline() []markdown.Section {
	return slices.DeleteFunc(slices.Clone(p.parsed.Sections), func(s markdown.Section) bool { return s.Level != 2 })
}

// Unmarked lists the claims that have no place in Body.
func (p *page) Unmarked() []*claim {
	return slices.DeleteFunc(slices.Clone(p.Claims), func(c *claim) bool { return c.marked })
}

func (p *page) root() string { return strings.Repeat("../", strings.Count(p.file, "/")) }

// position is the page's sidebar_position. Pages without one come last.
func (p *page) position() float64 {
	if p.parsed.Position == nil {
		return math.Inf(1)
	}
	return *p.parsed.Position
}

// draw renders the page's Markdown with its claims and problems in place.
func (p *page) draw(s *site) error {
	for _, problem := range s.Run.Problems {
		if path, _ := view.OnPage(problem); path == p.path {
			p.Problems = append(p.Problems, problem)
		}
	}
	m := &marker{page: p, claims: map[int][]*claim{}}
	for _, c := range p.Claims {
		for _, index := range c.Units {
			m.claims[index] = append(m.claims[index], c)
		}
	}
	p.Body = template.HTML(p.parsed.HTML(markdown.Hooks{
		Sentence: m.sentence, Row: m.row, Code: m.code, After: m.problems, OmitTitle: true,
		Link: func(target string) string { return s.link(p, target) },
	}))
	return m.err
}

// A marker supplies the hooks that mark the claimed units of one page.
type marker struct {
	page   *page
	claims map[int][]*claim // by unit
	err    error
}

// A unit is a sentence, row or code block, as its template draws it.
type unit struct {
	Status results.Status // the worst of its claims, if it has any
	IDs    string         // of its claims
	Marks  []*claim       // the claims that end here
	Label  string
	// Before and HTML are trusted markup. A row's marks go between them.
	Before, HTML template.HTML
}

func (m *marker) unit(index int, html string) unit {
	u := unit{HTML: template.HTML(html)}
	claims := m.claims[index]
	if len(claims) == 0 {
		return u
	}
	var ids []string
	for _, c := range claims {
		ids = append(ids, c.ID)
		if index == slices.Max(c.Units) && !c.marked {
			c.marked = true
			u.Marks = append(u.Marks, c)
		}
	}
	u.Status, u.IDs = slices.MaxFunc(claims, severity).Status, strings.Join(ids, " ")
	return u
}

func (m *marker) sentence(index int, html string) string {
	if len(m.claims[index]) == 0 {
		return html
	}
	for _, c := range m.claims[index] {
		if c.Quote != "" {
			c.Sentences = append(c.Sentences, template.HTML(html))
		}
	}
	return m.execute("sentence", m.unit(index, html))
}

// row puts the marks in the first cell, which a narrow screen shows without scrolling.
func (m *marker) row(index int, cells string) string {
	source := m.page.parsed.Units[index]
	for _, c := range m.claims[index] {
		if c.Quote != "" {
			c.Cells = pairCells(source.Header, source.Text)
		}
	}
	opened := strings.Index(cells, ">") + 1
	u := m.unit(index, cells[opened:])
	u.Before = template.HTML(cells[:opened])
	return m.execute("row", u)
}

// pairCells pairs a row with its header, unless a pipe inside a cell makes that ambiguous.
func pairCells(header, row string) []cell {
	split := func(text string) []string {
		return strings.Split(strings.TrimSuffix(strings.TrimPrefix(text, "|"), "|"), "|")
	}
	headers, values := split(header), split(row)
	if len(headers) != len(values) {
		return nil
	}
	cells := make([]cell, len(values))
	for i := range cells {
		cells[i] = cell{strings.TrimSpace(headers[i]), strings.TrimSpace(values[i])}
	}
	return cells
}

func (m *marker) code(index int, source markdown.Unit) string {
	u := m.unit(index, highlight(source.Language, source.Text))
	u.Label = cmp.Or(source.Title, source.Language)
	return m.execute("code", u)
}

// problems draws, after a block, the problems on its lines.
func (m *marker) problems(indexes []int) string {
	first, last := m.page.parsed.Units[indexes[0]], m.page.parsed.Units[indexes[len(indexes)-1]]
	var here, elsewhere []results.Problem
	for _, p := range m.page.Problems {
		if _, line := view.OnPage(p); first.Line <= line && line <= last.EndLine {
			here = append(here, p)
		} else {
			elsewhere = append(elsewhere, p)
		}
	}
	m.page.Problems = elsewhere
	return m.execute("problems", here)
}

func (m *marker) execute(name string, data any) string {
	var out strings.Builder
	m.err = errors.Join(m.err, templates().ExecuteTemplate(&out, name, data))
	return out.String()
}
