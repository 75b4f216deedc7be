package model

import (
	"encoding/base64"
	"maps"
	"path"
	"slices"
	"strings"
)

// LinkedPage is a page that some feature links to, as results hold it.
type LinkedPage struct {
	Page     string   `json:"page"` // under the docs root
	Path     string   `json:"path"` // from the working directory
	Title    string   `json:"title"`
	Source   string   `json:"source"` // the text of its file, for the site
	Coverage Coverage `json:"coverage"`
	// Images are keyed by the address that the page gives them.
	Images map[string]Image `json:"images,omitempty"`
}

// Source is a place in a file from which an HTML page was built. It is zero if it is not known.
type Source struct {
	Path string `json:"path"`
	Line int    `json:"line,omitempty"`
}

// Coverage counts sentences and code blocks. Exempt ones are outside Total.
type Coverage struct {
	Covered int `json:"covered"`
	Total   int `json:"total"`
	Exempt  int `json:"exempt"`
}

// Percent is the covered share. With nothing to cover it is 100.
func (c Coverage) Percent() float64 {
	if c.Total == 0 {
		return 100
	}
	return 100 * float64(c.Covered) / float64(c.Total)
}

// Coverage adds up the coverage of all pages.
func (r *Result) Coverage() Coverage {
	var sum Coverage
	for _, p := range r.Pages {
		sum.Covered += p.Coverage.Covered
		sum.Total += p.Coverage.Total
		sum.Exempt += p.Coverage.Exempt
	}
	return sum
}

// AllPages lists the linked pages, then those that only claims name. These have no source or coverage.
func (r *Result) AllPages() []LinkedPage {
	pages := slices.Clone(r.Pages)
	for _, c := range r.Claims {
		pages = append(pages, LinkedPage{Page: c.Page, Path: c.Path})
	}
	seen := map[string]bool{}
	return slices.DeleteFunc(pages, func(p LinkedPage) bool {
		repeated := seen[p.Page]
		seen[p.Page] = true
		return repeated
	})
}

// Image is a file that a page shows. Results hold it, so that a site can be built far from the docs.
type Image struct {
	Type string `json:"type"`
	Data []byte `json:"data"`
}

var imageTypes = map[string]string{
	".png": "image/png", ".jpg": "image/jpeg", ".jpeg": "image/jpeg", ".gif": "image/gif",
	".webp": "image/webp", ".avif": "image/avif", ".svg": "image/svg+xml",
}

// ImageType gives the media type of an image by its file name, or "" for any other file.
func ImageType(name string) string { return imageTypes[strings.ToLower(path.Ext(name))] }

// Address gives the image as a data URL, or "" if stored results give it a type that is not an image type.
func (i Image) Address() string {
	if !slices.Contains(slices.Collect(maps.Values(imageTypes)), i.Type) {
		return ""
	}
	return "data:" + i.Type + ";base64," + base64.StdEncoding.EncodeToString(i.Data)
}
