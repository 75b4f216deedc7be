// Package site renders results as static pages that work offline.
package site

import "verifydocs/internal/results"

// The entries at the top of a site. Guide pages live under PagesDir, so none can clash with the overview.
const (
	Index    = "index.html"
	PagesDir = "pages"
)

// Render returns the site's files, by slash-separated path.
func Render(*results.Run) (map[string][]byte, error) {
	return map[string][]byte{Index: []byte("<!doctype html><title>verify-docs</title>\n")}, nil
}
