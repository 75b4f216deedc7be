package claims

import "verifydocs/internal/model"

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

func (p *Page) coverage() model.Coverage {
	var counts [covered + 1]int
	for _, state := range p.cover {
		counts[state]++
	}
	return model.Coverage{Covered: counts[covered], Total: counts[covered] + counts[uncovered], Exempt: counts[exempt]}
}

// Uncovered lists the indexes of the page's units that have no scenario and are not exempt.
func (p *Page) Uncovered() []int {
	var units []int
	for unit, state := range p.cover {
		if state == uncovered {
			units = append(units, unit)
		}
	}
	return units
}

// Warning gives a warning on a unit's line, with the unit's text after the prefix.
func (p *Page) Warning(unit int, prefix string) model.Problem {
	return model.Problem{Path: p.Path, Line: p.Units[unit].Line, Reason: prefix + Describe(p.Units[unit]), Warning: true}
}

// Uncovered lists what has no scenario and is not exempt, page by page, as warnings
// whose Reason is "not covered: " and the text. They are not among the guide's Problems.
func (g *Guide) Uncovered() []model.Problem {
	var list []model.Problem
	for _, page := range g.Pages {
		for _, unit := range page.Uncovered() {
			list = append(list, page.Warning(unit, "not covered: "))
		}
	}
	return list
}
