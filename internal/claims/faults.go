package claims

import (
	"slices"

	"verifydocs/internal/model"
)

// AtFault gives the claims that one of the guide's problems, other than a warning, is about. Whatever their
// scenarios did, it would prove nothing of the page. A problem in a page, such as a broken link, is about no claim.
func (g *Guide) AtFault() map[*Anchor]bool {
	files := map[string]*File{}
	for _, f := range g.Files {
		files[f.Path] = f
	}
	atFault := map[*Anchor]bool{}
	for _, p := range g.Problems {
		if f := files[p.Path]; f != nil && !p.Warning {
			for _, c := range g.concerned(f, p) {
				atFault[c] = true
			}
		}
	}
	for _, c := range g.Anchors {
		if !c.placed || c.Rule.Unsound {
			atFault[c] = true
		}
	}
	return atFault
}

// concerned lists the claims that a problem in a feature is about.
func (g *Guide) concerned(f *File, p model.Problem) (claims []*Anchor) {
	if slices.ContainsFunc(f.Links, func(l *Link) bool { return l.Line == p.Line }) {
		return filter(f.Anchors, func(c *Anchor) bool { return c.Link != nil && c.Link.Line == p.Line })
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
	within := filter(f.Anchors, func(c *Anchor) bool { return p.Line < f.FirstRuleLine || c.Rule.Extent.Holds(p.Line) })
	rows := filter(within, func(c *Anchor) bool {
		return c.isRow() && c.Path == p.PagePath && c.Line == p.PageLine
	})
	if len(rows) > 0 {
		return append(claims, rows...)
	}
	return append(claims, within...)
}
