// Package formats has moved into package page.
package formats

import "verifydocs/internal/page"

// These are the functions of package page.
var (
	IsPage, IsMarkdown, IsBuilt, NeedsBuild, IsSource = page.IsPage, page.IsMarkdown, page.IsBuilt, page.NeedsBuild, page.IsSource
	Stem, Refuse, Parse, ParseOrBlank                 = page.Stem, page.Refuse, page.Parse, page.ParseOrBlank
)
