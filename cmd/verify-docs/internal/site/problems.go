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
	Href string
	unit int // -1 if it is on no sentence, row or block
}

// placeProblems gives each of the run's problems to the claim whose drift it is, or else makes a notice of it.
func (s *site) placeProblems() {
	byPath := map[string][]*chapter{} // Docs: lines may spell a page that is gone in several ways
	for _, ch := range s.Chapters {
		byPath[ch.Path] = append(byPath[ch.Path], ch)
	}
	for _, problem := range s.Run.Problems {
		if slices.ContainsFunc(byPath[problem.PagePath], func(ch *chapter) bool { return ch.takeDrift(problem) }) {
			continue
		}
		n := notice{Problem: problem, unit: -1}
		if path, line := view.OnPage(problem); path != "" && byPath[path] != nil {
			ch := byPath[path][0]
			n = ch.newNotice(problem, line)
			ch.notices = append(ch.notices, n)
		}
		s.Notices = append(s.Notices, n)
	}
}

func (ch *chapter) newNotice(problem model.Problem, line int) notice {
	units := ch.Parsed.Units
	unit := slices.IndexFunc(units, func(u page.Unit) bool { return u.Line <= line && line <= u.EndLine })
	// A built page may be all on one line, which then tells nothing.
	if unit < 0 || units[0].Line == units[len(units)-1].EndLine {
		return notice{problem, ch.Href(), -1}
	}
	return notice{problem, ch.unitHref(unit), unit}
}

// takeDrift reports whether a problem is the drift of a claim of this page. It then moves the claim
// to the page's new wording. The claim keeps the address of its quote, so that links to it still lead there.
func (ch *chapter) takeDrift(problem model.Problem) bool {
	if problem.Quoted == "" {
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
