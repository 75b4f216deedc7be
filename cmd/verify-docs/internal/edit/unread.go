package edit

import (
	"math"

	"verifydocs/internal/claims"
	"verifydocs/internal/model"
)

// Unread warns of the template constructs in what Draft drafts for a target, since the draft lacks what they give.
func Unread(g *claims.Guide, target string) (warnings []model.Problem) {
	parts, err := findParts(g, target)
	if err != nil { // Draft reports it
		return nil
	}
	for _, p := range parts {
		first, last := 1, math.MaxInt
		if p.section >= 0 {
			first, last = p.page.Sections[p.section].Line, p.page.Sections[p.section].EndLine
		}
		warnings = append(warnings, p.page.Warnings(first, last)...)
	}
	return warnings
}
