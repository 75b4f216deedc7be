package view

import (
	"cmp"
	"strings"

	"verifydocs/internal/model"
)

// Set names a set of versions.
func Set(with string) string { return cmp.Or(with, "the pinned versions") }

// Cell words a status in a table by version.
func Cell(status model.Status) string { return cmp.Or(string(status), "-") }

// Named is a scenario's name, with the versions that its run chose.
func Named(s *model.Scenario) string {
	if s.With == "" {
		return s.Name
	}
	return s.Name + " [" + s.With + "]"
}

// Brief is a claim's Subject without the header that a table's row has before it.
func Brief(c *model.Claim) string {
	subject := Subject(c)
	if _, row, isRow := strings.Cut(subject, "| | "); isRow && strings.HasPrefix(subject, "|") {
		return "| " + row
	}
	return subject
}
