package site

import (
	"cmp"
	"slices"

	"verifydocs/internal/report/view"
	"verifydocs/internal/results"
)

// The site shows two statuses that results do not store.
const (
	drifted  results.Status = "drifted"  // of a claim whose quote is not on its page
	unproven results.Status = "unproven" // of text that no claim has
)

// statuses are in the order that the site lists them.
var statuses = append(slices.Clone(view.Statuses), drifted, unproven, otherReleases)

var glyphs = map[results.Status]string{
	results.Passed: "✓", results.Verified: "✓", results.Modelled: "≈", results.Failed: "✕", results.NotRun: "?",
	results.KnownWrong: "!", results.Todo: "…", results.Exempt: "–", drifted: "≠", unproven: "∅",
	otherReleases: "/",
}

// glyph tells statuses apart without colour.
func glyph(s results.Status) string { return cmp.Or(glyphs[s], "?") }

func meaning(s results.Status) string {
	switch s {
	case drifted:
		return "The page no longer says what its scenarios were written to prove."
	case unproven:
		return "No scenario tests it."
	case otherReleases:
		return "It is about other releases than those of one run."
	}
	return view.Meaning(s)
}

// severity orders statuses for text that several claims share.
func severity(a, b *claim) int {
	order := []results.Status{
		results.Exempt, results.Todo, results.Verified, results.Modelled,
		results.NotRun, results.KnownWrong, drifted, results.Failed,
	}
	return cmp.Compare(slices.Index(order, a.Status), slices.Index(order, b.Status))
}

// A count is how many claims have one status.
type count struct {
	Status results.Status
	Number int
}

func tally(claims []*claim) (counts []count) {
	for _, status := range statuses {
		if n := len(having(claims, status)); n > 0 {
			counts = append(counts, count{status, n})
		}
	}
	return counts
}

func having(claims []*claim, status results.Status) []*claim {
	return slices.DeleteFunc(slices.Clone(claims), func(c *claim) bool { return c.Status != status })
}
