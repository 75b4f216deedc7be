// Package site renders results as static pages: the guide with each claim marked by its status,
// a search, and the results of the run.
//
// Every page is self-contained, and its content security policy forbids any request, so the site
// works from a file:// address. Without its script, a proof still opens through its fragment and CSS.
package site

import (
	"bytes"
	"fmt"
	"slices"

	"verifydocs/cmd/verify-docs/internal/view"
	"verifydocs/internal/model"
)

// The entries at the top of a site. The guide's pages live under PagesDir, so none can clash with the others.
const (
	Index    = "index.html"
	Results  = "results.html"
	Search   = "search.html"
	PagesDir = "pages"
)

// Entries lists all that a site puts at the top of its directory.
var Entries = []string{Index, Results, Search, PagesDir}

// A site is a run arranged for the templates.
type site struct {
	Run     *model.Result
	Pages   []*page // in reading order
	Verdict verdict
	// Problems are those that no claim shows as its drift.
	Problems []problem
	byStem   map[string]*page
	roster   Roster
	sets     []string // of versions
}

// A document is what the layout template draws: a page of the guide, the results, or the search.
type document struct {
	Site     *site
	Root     string // the way up to the top of the site
	Title    string
	Text     *text
	Overview *overview
	// Index makes a search on the spot. Beside a Text, it makes the front page.
	Index *index
}

// Shows reports whether the document is this page of the guide.
func (d document) Shows(p *page) bool { return d.Text != nil && d.Text.page == p }

// Render returns the site's files, by slash-separated path.
func Render(run *model.Result, clients Roster) (map[string][]byte, error) {
	s := newSite(run, clients...)
	search := newIndex(s.Pages)
	documents := map[string]document{
		Results: {Title: "Results", Overview: newOverview(s)},
		Search:  {Title: "Search", Index: search},
	}
	documents[Index] = documents[Results]
	for i, p := range s.Pages {
		documents[p.file] = document{Title: p.Title, Root: p.root(), Text: s.draw(p, p.root())}
		if i == 0 {
			documents[Index] = document{Title: p.Title, Text: s.draw(p, ""), Index: search}
		}
	}
	files := map[string][]byte{}
	for name, doc := range documents {
		doc.Site = s
		var out bytes.Buffer
		err := templates().ExecuteTemplate(&out, "layout", doc)
		if err == nil && doc.Text != nil {
			err = doc.Text.err
		}
		if err != nil {
			return nil, fmt.Errorf("drawing %s: %w", name, err)
		}
		files[name] = bytes.ToValidUTF8(out.Bytes(), []byte("\uFFFD"))
	}
	return files, nil
}

// Wrote reports whether a file's content is that of a file of a site.
func Wrote(content []byte) bool {
	return bytes.Contains(content, []byte(`<main id="verify-docs-main"`))
}

// PageFiles gives the file that Render has for each page of a run, in the order of [view.Pages].
func PageFiles(run *model.Result) (files []string) {
	taken := names{}
	for _, source := range view.Pages(run) {
		files = append(files, taken.unique(fileStem(source.Page.Page))+".html")
	}
	return files
}

func newSite(run *model.Result, clients ...Client) *site {
	s := &site{Run: run, Verdict: judge(run), byStem: map[string]*page{}, roster: clients, sets: run.Sets()}
	files, problems := PageFiles(run), slices.Clone(run.Problems)
	for i, source := range view.Pages(run) {
		p := newPage(s, source, files[i])
		problems = slices.DeleteFunc(problems, p.takeDrift)
		p.placeClaims()
		s.Pages = append(s.Pages, p)
		s.byStem[stem(p.Name)] = p
	}
	for _, found := range problems {
		s.Problems = append(s.Problems, s.placeProblem(found))
	}
	putInReadingOrder(s.Pages)
	addPictures(s.Pages)
	return s
}

// Name is what the site calls itself: the title of its first page.
func (s *site) Name() string {
	if len(s.Pages) == 0 {
		return "verify-docs"
	}
	return s.Pages[0].Title
}

// Origins lists the runs that the results come from.
func (s *site) Origins() []model.Origin { return s.Verdict.origins }

func (s *site) scenarios() (all []*model.Scenario) {
	for _, c := range s.claims() {
		all = append(all, c.Scenarios...)
	}
	return all
}

func (s *site) claims() (all []*claim) {
	for _, p := range s.Pages {
		all = append(all, p.Claims...)
	}
	return all
}
