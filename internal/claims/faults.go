package claims

import (
	"slices"

	"verifydocs/internal/results"
)

// AtFault gives the claims that one of the guide's problems, other than a warning, is about. Whatever their
// scenarios did, it would prove nothing of the page. A problem in a page, such as a broken link, is about no claim.
func (g *Guide) AtFault() map[*Claim]bool {
	files := map[string]*File{}
	for _, f := range g.Files {
		files[f.Path] = f
	}
	atFault := map[*Claim]bool{}
	for _, p := range g.Problems {
		if f := files[p.Path]; f != nil && !p.Warning {
			for _, c := range g.concerned(f, p) {
				atFault[c] = true
			}
		}
	}
	for _, c := range g.Claims {
		if !c.placed || c.Rule.Unsound {
			atFault[c] = true
		}
	}
	return atFault
}

// concerned lists the claims that a problem in a feature is about.
func (g *Guide) concerned(f *File, p results.Problem) (claims []*Claim) {
	if slices.ContainsFunc(f.Links, func(l *Link) bool { return l.Line == p.Line }) {
		return filter(f.Claims, func(c *Claim) bool { return c.Link != nil && c.Link.Line == p.Line })
	}
	if len(f.Definitions) > 0 && (f.FirstRuleLine == 0 || p.Line < f.FirstRuleLine) {
		users, line := Selection{}, -1
		if p.Line >= f.Definitions[0].Line {
			line = p.Line
		}
		g.selectUsers(users, f, line)
		for c := range users {
			claims = append(claims, c)
		}
		if line >= 0 {
			return claims
		}
	}
	// What stands above the first Rule serves them all.
	within := filter(f.Claims, func(c *Claim) bool { return p.Line < f.FirstRuleLine || c.Rule.Extent.Holds(p.Line) })
	rows := filter(within, func(c *Claim) bool {
		return c.isRow() && c.Result.Path == p.PagePath && c.Result.Line == p.PageLine
	})
	if len(rows) > 0 {
		return append(claims, rows...)
	}
	return append(claims, within...)
}
