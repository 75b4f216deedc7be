// Package docs holds the guide and the manual, so that the binary works anywhere.
package docs

import "embed"

// FS is the docs root: the guide's pages under guide/, and the manual that they link to.
//
//go:embed all:guide *.md reference
var FS embed.FS
