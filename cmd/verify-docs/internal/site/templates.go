package site

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io/fs"
	"math"
	"strings"
	"sync"

	"verifydocs/cmd/verify-docs/internal/view"
	"verifydocs/internal/model"
)

//go:embed assets
var assets embed.FS

var templates = sync.OnceValue(func() *template.Template {
	style, script := joinAssets("assets/*.css"), joinAssets("assets/*.js")
	policy := fmt.Sprintf("default-src 'none'; base-uri 'none'; img-src data:; style-src %s; script-src %s",
		sourceHash(style), sourceHash(script))
	return template.Must(template.New("").Funcs(template.FuncMap{
		"style":    func() template.CSS { return template.CSS(style) },
		"script":   func() template.JS { return template.JS(script) },
		"policy":   func() string { return policy },
		"percent":  func(c model.Coverage) float64 { return math.Floor(c.Percent()) },
		"seconds":  func(s float64) string { return strings.ReplaceAll(view.Seconds(s), " ", "\u00a0") },
		"status":   func(s model.Status) model.Status { return s },
		"glyph":    glyph,
		"meaning":  meaning,
		"remedy":   remedy,
		"broker":   brokerTitle,
		"named":    view.Named,
		"title":    titlePieces,
		"join":     strings.Join,
		"count":    view.Count,
		"coverage": view.Coverage,
		"place":    view.Place,
		"ran":      view.Ran,
		"visible":  view.Visible,
	}).ParseFS(assets, "assets/*.html"))
})

// joinAssets joins some embedded files in the order of their names. Reading those cannot fail.
func joinAssets(pattern string) string {
	var joined strings.Builder
	names, _ := fs.Glob(assets, pattern)
	for _, name := range names {
		content, _ := assets.ReadFile(name)
		joined.Write(content)
	}
	return joined.String()
}

func sourceHash(source string) string {
	sum := sha256.Sum256([]byte(source))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
