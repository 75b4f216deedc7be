// Package features holds the guide's features, so that the binary works anywhere.
package features

import "embed"

// FS is the features root: a directory for each page of the guide, and a file for each section.
//
//go:embed all:*/*.feature
var FS embed.FS
