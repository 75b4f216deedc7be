package site

import (
	"cmp"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io/fs"
	"math"
	"slices"
	"strings"

	"verifydocs/cmd/verify-docs/internal/view"
	"verifydocs/internal/model"
	"verifydocs/internal/quote"
)

//go:embed assets
var assets embed.FS

// statuses are in the order that the site lists them.
var statuses = append(slices.Clone(view.Statuses), view.Drifted, view.Unproven, view.OtherReleases)

// glyphs tell statuses apart without colour.
var glyphs = map[model.Status]string{
	model.Passed: "✓", model.Verified: "✓", model.Modelled: "≈", model.Failed: "✕", model.NotRun: "?",
	model.KnownWrong: "!", model.Todo: "…", model.Exempt: "–", view.Drifted: "≠", view.Unproven: "∅",
	view.OtherReleases: "/",
}

func parseTemplates(s *site) *template.Template {
	style, script := joinAssets("assets/*.css"), joinAssets("assets/*.js")
	searcher := searchScript()
	policy := fmt.Sprintf("default-src 'none'; base-uri 'none'; img-src data:; style-src %s; script-src %s %s",
		sourceHash(style), sourceHash(script), sourceHash(searcher))
	return template.Must(template.New("").Funcs(template.FuncMap{
		"style":    func() template.CSS { return template.CSS(style) },
		"script":   func() template.JS { return template.JS(script) },
		"searcher": func() template.JS { return template.JS(searcher) },
		"policy":   func() string { return policy },
		"percent":  func(c model.Coverage) float64 { return math.Floor(c.Percent()) },
		"seconds":  func(s float64) string { return strings.ReplaceAll(view.Seconds(s), " ", "\u00a0") },
		"statuses": func() []model.Status { return statuses },
		"glyph":    func(s model.Status) string { return cmp.Or(glyphs[s], "?") },
		"titleOf":  s.roster.title,
		"origins":  origins,
		"remedy":   remedy,
		"title":    titlePieces,
		"changes":  quote.Changes,
		"set":      view.Set,
		"onSet":    view.OnSet,
		"subject":  view.Subject,
		"count":    view.Count,
		"coverage": view.Coverage,
		"place":    view.Place,
		"visible":  view.Visible,
	}).ParseFS(assets, "assets/*.html"))
}

// searchScript is the module that only a page with the full search carries. Its libraries come with their licences.
// A browser hashes a script after it has turned each CRLF into LF.
func searchScript() string {
	licences := joinAssets("assets/lib/*/[Ll][Ii][Cc]*")
	script := "/*\n" + licences + "*/\n" + joinAssets("assets/lib/*/*.js") + joinAssets("assets/search/*.js")
	return strings.ReplaceAll(script, "\r\n", "\n")
}

// joinAssets joins some embedded files in the order of their names. Reading those cannot fail.
func joinAssets(pattern string) string {
	var joined strings.Builder
	names, _ := fs.Glob(assets, pattern)
	for _, name := range names {
		content, _ := assets.ReadFile(name)
		joined.Write(content)
		joined.WriteByte('\n')
	}
	return joined.String()
}

func sourceHash(source string) string {
	sum := sha256.Sum256([]byte(source))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
