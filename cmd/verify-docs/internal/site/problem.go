package site

import (
	"cmp"
	"slices"
	"strings"

	"verifydocs/cmd/verify-docs/internal/view"
	"verifydocs/internal/model"
	docpage "verifydocs/internal/page"
	"verifydocs/internal/quote"
)

// A problem is a fault or warning, with its place in the site if it has one.
type problem struct {
	model.Problem
	Href string
	page *page
	unit int // -1 if it is on no sentence, row or block
}

func (s *site) placeProblem(found model.Problem) problem {
	placed := problem{Problem: found, unit: -1}
	path, line := view.OnPage(found)
	i := slices.IndexFunc(s.Pages, func(p *page) bool { return p.path == path && path != "" })
	if i < 0 {
		return placed
	}
	p := s.Pages[i]
	placed.page, placed.Href = p, p.Href()
	placed.unit = slices.IndexFunc(p.parsed.Units, func(u docpage.Unit) bool { return u.Line <= line && line <= u.EndLine })
	// A built page may be all on one line, which then tells nothing.
	if placed.unit >= 0 && p.parsed.Units[0].Line == p.parsed.Units[len(p.parsed.Units)-1].EndLine {
		placed.unit = -1
	}
	if placed.unit >= 0 {
		placed.Href = p.unitHref(placed.unit)
	}
	return placed
}

// A drift is how a page has left a claim's quote behind.
type drift struct {
	model.Problem
	Changes []quote.Change
}

// Advice is what the problem says beyond the two wordings.
func (d *drift) Advice() string {
	lines := slices.DeleteFunc(strings.Split(d.Detail, "\n"), func(line string) bool {
		label, _, _ := strings.Cut(line, ":")
		return label == "quote" || label == "page" || label == "diff"
	})
	return strings.Join(lines, "\n")
}

// takeDrift reports whether a problem is the drift of a claim of this page. It then moves the claim
// to the page's new wording. The claim keeps the address of its quote, so that links to it still lead there.
func (p *page) takeDrift(found model.Problem) bool {
	if found.Quoted == "" || found.PagePath != p.path {
		return false
	}
	above := slices.DeleteFunc(slices.Clone(p.Claims), func(c *claim) bool {
		return c.File != found.Path || c.RuleLine > found.Line
	})
	if len(above) == 0 {
		return false
	}
	c := slices.MaxFunc(above, func(a, b *claim) int { return cmp.Compare(a.RuleLine, b.RuleLine) })
	c.Status, c.Quote, c.Units = drifted, found.Quoted, nil
	c.Drift = &drift{found, quote.Changes(found.Quoted, found.Found)}
	rest := found.Found
	for i, u := range p.parsed.Units {
		if len(c.Units) == 0 && u.Line != found.PageLine {
			continue
		}
		after, starts := strings.CutPrefix(strings.TrimPrefix(rest, u.Header+" "), u.Text)
		if starts && rest != "" {
			c.Units, rest = append(c.Units, i), strings.TrimPrefix(after, " ")
		} else if len(c.Units) > 0 {
			break
		}
	}
	return true
}
