package trace

import (
	"slices"
	"sort"
	"strings"
	"sync"

	"verifydocs/internal/claims"
	"verifydocs/internal/model"
	"verifydocs/internal/page"
)

// Run gives a Source to each problem, failure and claim on a built page of the guide, if it finds one.
// Where nothing was run, no output names a claim unless it was reworded, so the others are passed over.
func Run(run *model.Result, guide *claims.Guide) {
	sources := sync.OnceValue(func() *Sources { return Around(guide.Docs, guide.Features) })
	built := map[string]*claims.Page{}
	for _, p := range guide.Pages {
		if p.Built {
			built[p.Path] = p
		}
	}
	for i := range run.Problems {
		problem := &run.Problems[i]
		if p := built[problem.PagePath]; p != nil {
			problem.Source = sources().onLine(p, problem.PageLine, problem.Found+problem.Reason)
		} else if p := built[problem.Path]; p != nil {
			problem.Source = sources().onLine(p, problem.Line, problem.Reason)
		}
	}
	for i := range run.Claims {
		c := run.Claims[i]
		p := built[c.Path]
		if p == nil || len(c.Units) == 0 || run.CheckOnly && c.Reworded == nil {
			continue
		}
		c.Source = sources().near(p.Name, p.Page, c.Units[0], 0)
		for _, s := range c.Scenarios {
			if s.Failure != nil {
				unit, offset := blamed(p.Page, c.Units, s.Failure)
				s.Failure.Source = sources().near(p.Name, p.Page, unit, offset)
			}
		}
	}
}

// blamed finds the line of code or the words at fault, as an offset in one of a claim's units.
func blamed(p *page.Page, units []int, f *model.Failure) (unit, offset int) {
	for _, unit := range units {
		u := p.Units[unit]
		lines := slices.Collect(strings.Lines(u.Text))
		if line := f.PageLine - u.CodeLine; u.Kind == page.Code && line >= 0 && line < len(lines) {
			return unit, len(strings.Join(lines[:line], ""))
		}
		for at := 0; f.PageLine == 0 && len(f.Ties()) > 0 && at < len(u.Text); at++ {
			words := f.Ties()[0]
			if !strings.HasPrefix(u.Text[at:], words.Text) {
				continue
			}
			if place := p.Locate(unit, page.Range{Start: at, End: at}); place.Line == words.Line && place.Column == words.Column {
				return unit, at
			}
		}
	}
	return units[0], 0
}

// onLine finds what a message is about on a line. A line may hold a whole page, and then only its file may be known.
func (s *Sources) onLine(p *claims.Page, line int, message string) model.Source {
	var units []int
	first := sort.Search(len(p.Sections), func(i int) bool { return p.Sections[i].EndLine >= line })
	heading := -1
	for i := first; i < len(p.Sections) && p.Sections[i].Line <= line; i++ {
		if p.Sections[i].Line == line && p.Sections[i].Level > 0 && heading < 0 {
			heading = i
		}
		for unit := p.Sections[i].First; unit < p.Sections[i].End; unit++ {
			if p.Units[unit].Line <= line && line <= p.Units[unit].EndLine {
				units = append(units, unit)
			}
		}
	}
	named := slices.DeleteFunc(slices.Clone(units),
		func(unit int) bool { return !strings.Contains(message, p.Units[unit].Text) })
	switch {
	case len(named) > 0:
		longest := slices.MaxFunc(named, func(a, b int) int { return len(p.Units[a].Text) - len(p.Units[b].Text) })
		return s.near(p.Name, p.Page, longest, 0)
	case len(units) == 0 && heading >= 0:
		return s.heading(p.Name, p.Page, heading)
	case len(units) == 0:
		return model.Source{}
	}
	found := s.near(p.Name, p.Page, units[0], 0)
	if p.Units[units[0]].Section != p.Units[units[len(units)-1]].Section {
		found.Line = 0
	}
	return found
}
