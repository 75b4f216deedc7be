// Package site renders results as static pages: the guide with each claim marked by its status,
// a search, and the results of the run.
//
// Every page is self-contained, and its content security policy forbids any request, so the site
// works from a file:// address. Without its script, a proof still opens through its fragment and CSS.
package site

import (
	"bytes"
	"fmt"
	"html/template"
	"strings"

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
	Run      *model.Result
	Chapters []*chapter // in reading order
	Verdict  verdict
	Origins  []model.Origin
	// Notices are the problems that no claim shows as its drift.
	Notices   []notice
	byStem    map[string]*chapter
	roster    Roster
	sets      []string // of versions
	templates *template.Template
}

// A document is what the layout template draws: a page of the guide, the results, or the search.
type document struct {
	Site    *site
	Root    string // the way up to the top of the site
	Title   string
	Text    *text
	Results bool
	// Index is set on a page that has the full search: the search page, and the front page, which also has a Text.
	Index *index
}

// Render returns the site's files, by slash-separated path.
func Render(run *model.Result, clients Roster) (map[string][]byte, error) {
	s := newSite(run, clients...)
	s.templates = parseTemplates(s)
	search := newIndex(s.Chapters)
	documents := map[string]document{Results: {Title: "Results", Results: true}, Search: {Title: "Search", Index: search}}
	documents[Index] = documents[Results]
	for i, ch := range s.Chapters {
		root := strings.Repeat("../", strings.Count(ch.file, "/"))
		documents[ch.file] = document{Title: ch.Title, Root: root, Text: ch.draw(root)}
		if i == 0 {
			documents[Index] = document{Title: ch.Title, Text: ch.draw(""), Index: search}
		}
	}
	files := map[string][]byte{}
	for name, doc := range documents {
		doc.Site = s
		var out bytes.Buffer
		err := s.templates.ExecuteTemplate(&out, "layout", doc)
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

// Wrote reports whether an HTML file was written by Render.
func Wrote(content []byte) bool {
	return bytes.Contains(content, []byte(`<main id="verify-docs-main"`))
}

func newSite(run *model.Result, clients ...Client) *site {
	s := &site{
		Run: run, Verdict: newVerdict(run), Origins: origins(run.Scenarios()),
		byStem: map[string]*chapter{}, roster: clients, sets: run.Sets(),
	}
	files, claims := PageFiles(run), run.ClaimsByPage()
	for i, linked := range run.AllPages() {
		ch := newChapter(s, linked, files[i], claims[linked.Page])
		s.Chapters, s.byStem[stem(ch.Page)] = append(s.Chapters, ch), ch
	}
	s.placeProblems()
	for _, ch := range s.Chapters {
		ch.placeProofs()
	}
	putInReadingOrder(s.Chapters)
	for _, ch := range s.Chapters {
		ch.addHandOffPictures()
		ch.addCrashPictures()
	}
	addOffsetPicture(s.Chapters)
	return s
}

// Name is what the site calls itself: the title of its first page.
func (s *site) Name() string {
	if len(s.Chapters) == 0 {
		return "verify-docs"
	}
	return s.Chapters[0].Title
}

// Proofs lists those of all pages.
func (s *site) Proofs() (all proofs) {
	for _, ch := range s.Chapters {
		all = append(all, ch.Proofs...)
	}
	return all
}
