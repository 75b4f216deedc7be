package site

import (
	"cmp"
	"slices"

	"verifydocs/cmd/verify-docs/internal/view"
	"verifydocs/internal/model"
)

// The site shows two statuses that results do not store.
const (
	drifted  model.Status = "drifted"  // of a claim whose quote is not on its page
	unproven model.Status = "unproven" // of text that no claim has
)

// statuses are in the order that the site lists them.
var statuses = append(slices.Clone(view.Statuses), drifted, unproven, otherReleases)

var glyphs = map[model.Status]string{
	model.Passed: "✓", model.Verified: "✓", model.Modelled: "≈", model.Failed: "✕", model.NotRun: "?",
	model.KnownWrong: "!", model.Todo: "…", model.Exempt: "–", drifted: "≠", unproven: "∅",
	otherReleases: "/",
}

// glyph tells statuses apart without colour.
func glyph(s model.Status) string { return cmp.Or(glyphs[s], "?") }

func meaning(s model.Status) string {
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
	order := []model.Status{
		model.Exempt, model.Todo, model.Verified, model.Modelled,
		model.NotRun, model.KnownWrong, drifted, model.Failed,
	}
	return cmp.Compare(slices.Index(order, a.Status), slices.Index(order, b.Status))
}

// A count is how many claims have one status.
type count struct {
	Status model.Status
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

func having(claims []*claim, status model.Status) []*claim {
	return slices.DeleteFunc(slices.Clone(claims), func(c *claim) bool { return c.Status != status })
}
