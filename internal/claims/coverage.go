package claims

import (
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
)

// cover is how a unit stands. Where claims overlap, the highest wins.
type cover uint8

const (
	uncovered cover = iota
	exempt
	covered
)

func (c *Anchor) markCover() {
	state := uncovered
	if c.Tag == model.Exempt {
		state = exempt
	} else if len(c.Bindings) > 0 && c.Tag != model.Todo {
		state = covered
	}
	for _, unit := range c.Units {
		c.Link.Page.cover[unit] = max(c.Link.Page.cover[unit], state)
	}
}

func (p *Doc) coverage() model.Coverage {
	var counts [covered + 1]int
	for _, state := range p.cover {
		counts[state]++
	}
	return model.Coverage{Covered: counts[covered], Total: counts[covered] + counts[uncovered], Exempt: counts[exempt]}
}

// Uncovered lists the indexes of the page's units that have no scenario and are not exempt.
func (p *Doc) Uncovered() []int {
	return lists.Filter(p.Quotes.Whole().Units(), func(unit int) bool { return p.cover[unit] == uncovered })
}

// NotCovered gives the warning about such a unit. Its kind is NotCovered or NewText.
func (p *Doc) NotCovered(unit int, kind model.ProblemKind) model.Problem {
	u := p.Units[unit]
	reason := "not covered: " + Describe(u)
	if kind == model.NewText {
		reason = "new and " + reason
	}
	return model.Problem{Kind: kind, Path: p.Path, Line: u.Line, Reason: reason, Warning: true, PageText: u.Text}
}

// Uncovered lists what has no scenario and is not exempt, page by page. These are not among the guide's Problems.
func (g *Guide) Uncovered() (warnings []model.Problem) {
	for _, p := range g.Pages {
		for _, unit := range p.Uncovered() {
			warnings = append(warnings, p.NotCovered(unit, model.NotCovered))
		}
	}
	return warnings
}
