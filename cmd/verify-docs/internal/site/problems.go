package site

import (
	"cmp"
	"slices"
	"strings"

	"verifydocs/cmd/verify-docs/internal/view"
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
	"verifydocs/internal/page"
)

// A notice is a fault or warning, with its place in the site if it has one.
type notice struct {
	model.Problem
	Href    string
	chapter *chapter
	unit    int // -1 if it is on no sentence, row or block
}

func (s *site) newNotice(problem model.Problem) notice {
	path, line := view.OnPage(problem)
	i := slices.IndexFunc(s.Chapters, func(ch *chapter) bool { return ch.Path == path && path != "" })
	if i < 0 {
		return notice{Problem: problem, unit: -1}
	}
	ch, units := s.Chapters[i], s.Chapters[i].Parsed.Units
	unit := slices.IndexFunc(units, func(u page.Unit) bool { return u.Line <= line && line <= u.EndLine })
	// A built page may be all on one line, which then tells nothing.
	if unit < 0 || units[0].Line == units[len(units)-1].EndLine {
		return notice{problem, ch.Href(), ch, -1}
	}
	return notice{problem, ch.unitHref(unit), ch, unit}
}

// takeDrift reports whether a problem is the drift of a claim of this page. It then moves the claim
// to the page's new wording. The claim keeps the address of its quote, so that links to it still lead there.
func (ch *chapter) takeDrift(problem model.Problem) bool {
	if problem.Quoted == "" || problem.PagePath != ch.Path {
		return false
	}
	above := lists.Filter(ch.Proofs, func(p *proof) bool { return p.File == problem.Path && p.RuleLine <= problem.Line })
	if len(above) == 0 {
		return false
	}
	p := slices.MaxFunc(above, func(a, b *proof) int { return cmp.Compare(a.RuleLine, b.RuleLine) })
	p.Status, p.Quote, p.Units, p.Drift = view.Drifted, problem.Quoted, nil, &problem
	rest := problem.Found
	for i, u := range ch.Parsed.Units {
		if len(p.Units) == 0 && u.Line != problem.PageLine {
			continue
		}
		after, starts := strings.CutPrefix(strings.TrimPrefix(rest, u.Header+" "), u.Text)
		if starts && rest != "" {
			p.Units, rest = append(p.Units, i), strings.TrimPrefix(after, " ")
		} else if len(p.Units) > 0 {
			break
		}
	}
	return true
}
