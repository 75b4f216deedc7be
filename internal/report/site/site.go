// Package site renders results as static pages: the guide with each claim marked
// by status, and an overview.
//
// Every page is self-contained, and its content security policy forbids any
// request, so the site works from a file:// address. A claim opens through its
// fragment and CSS alone; the script only adds conveniences.
package site

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"math"
	"slices"
	"strings"
	"sync"

	"verifydocs/internal/report/view"
	"verifydocs/internal/results"
)

// The entries at the top of a site. Guide pages live under PagesDir, so none can clash with the overview.
const (
	Index    = "index.html"
	PagesDir = "pages"
)

var (
	//go:embed assets/*.html
	templateFiles embed.FS
	//go:embed assets/base.css
	baseCSS string
	//go:embed assets/claims.css
	claimsCSS string
	//go:embed assets/overview.css
	overviewCSS string
	//go:embed assets/site.js
	script string
)

var templates = sync.OnceValue(func() *template.Template {
	style := baseCSS + claimsCSS + overviewCSS
	policy := fmt.Sprintf("default-src 'none'; base-uri 'none'; style-src %s; script-src %s", sourceHash(style), sourceHash(script))
	return template.Must(template.New("").Funcs(template.FuncMap{
		"style":    func() template.CSS { return template.CSS(style) },
		"script":   func() template.JS { return template.JS(script) },
		"policy":   func() string { return policy },
		"glyph":    func(s results.Status) string { return cmp.Or(glyphs[s], "?") },
		"percent":  func(c results.Coverage) float64 { return math.Floor(c.Percent()) },
		"failed":   func() results.Status { return results.Failed },
		"modelled": func() results.Status { return results.Modelled },
		"count":    view.Count,
		"coverage": view.Coverage,
		"meaning":  view.Meaning,
		"place":    view.Place,
		"ran":      view.Ran,
		"seconds":  func(s float64) string { return strings.ReplaceAll(view.Seconds(s), " ", "\u00a0") },
		"visible":  view.Visible,
	}).ParseFS(templateFiles, "assets/*.html"))
})

// glyphs tell statuses apart without colour.
var glyphs = map[results.Status]string{
	results.Passed: "✓", results.Verified: "✓", results.Modelled: "≈", results.Failed: "✕",
	results.NotRun: "?", results.KnownWrong: "!", results.Todo: "…", results.Exempt: "–",
}

func sourceHash(source string) string {
	sum := sha256.Sum256([]byte(source))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

// A site is a run arranged for the templates.
type site struct {
	Run      *results.Run
	Pages    []*page
	Pictures []*picture
	byStem   map[string]*page
}

// A document is what the layout template draws: the overview, or one page.
type document struct {
	Site     *site
	Root     string // the way up to the top of the site
	Title    string
	Page     *page
	Overview *overview
}

// Render returns the site's files, by slash-separated path.
func Render(run *results.Run) (map[string][]byte, error) {
	s := newSite(run)
	documents := map[string]document{Index: {Site: s, Title: "Overview", Overview: newOverview(s)}}
	for _, p := range s.Pages {
		if err := p.draw(s); err != nil {
			return nil, fmt.Errorf("drawing %s: %w", p.Name, err)
		}
		documents[p.file] = document{Site: s, Root: p.root(), Title: p.Title, Page: p}
	}
	files := map[string][]byte{}
	for name, doc := range documents {
		var out bytes.Buffer
		if err := templates().ExecuteTemplate(&out, "layout", doc); err != nil {
			return nil, fmt.Errorf("drawing %s: %w", name, err)
		}
		files[name] = bytes.ToValidUTF8(out.Bytes(), []byte("\uFFFD"))
	}
	return files, nil
}

func newSite(run *results.Run) *site {
	s := &site{Run: run, byStem: map[string]*page{}}
	files := names{}
	for _, source := range view.Pages(run) {
		p := newPage(source, files.unique(fileStem(source.Page.Page))+".html")
		s.Pages = append(s.Pages, p)
		s.byStem[stem(p.Name)] = p
	}
	slices.SortStableFunc(s.Pages, func(a, b *page) int {
		return cmp.Or(cmp.Compare(a.position(), b.position()), strings.Compare(a.Name, b.Name))
	})
	for i := 1; i < len(s.Pages); i++ {
		s.Pages[i-1].Next, s.Pages[i].Previous = s.Pages[i], s.Pages[i-1]
	}
	s.Pictures = append(offsetPictures(s.Pages), handOffPictures(s.Pages)...)
	return s
}
