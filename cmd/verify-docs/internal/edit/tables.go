package edit

import (
	"fmt"
	"slices"
	"strings"

	"verifydocs/internal/claims"
	"verifydocs/internal/feature"
)

// proposeTables gives, for each selected Rule whose Examples are no longer its table, the edits that copy the table.
func (a *acceptance) proposeTables(f *claims.File) (all []proposal) {
	for _, stale := range f.StaleExamples {
		named := slices.MaxFunc(stale.Rows, func(x, y *claims.Anchor) int { return int(a.named[x] - a.named[y]) })
		if a.named[named] == unnamed {
			continue
		}
		if len(all) == 0 || all[len(all)-1].claim.Rule != named.Rule {
			all = append(all, proposal{claim: named})
		}
		copyTable(&all[len(all)-1], strings.Split(f.Source, "\n"), stale)
	}
	return all
}

// copyTable adds to a proposal the edits that make an outline's Examples its table again.
func copyTable(p *proposal, source []string, stale claims.StaleExamples) {
	e, sources := readExamples(source, stale.Outline), formerRows(stale)
	rows := make([]*exampleRow, len(stale.Rows))
	for i, t := range sources {
		if t == nil {
			continue
		}
		rows[i] = e.rowOf(t)
		for _, name := range changedCells(t, stale.Rows[i]) {
			cell, _ := stale.Rows[i].Cell(name)
			e.set(t, name, cell)
			if !isUsed(p.claim, name) {
				p.objections = append(p.objections, fmt.Sprintf(
					"no step uses the column %q, so no run would judge that %q became %q", name, t.Cell(name), cell))
			} else if feedsBoth(p.claim, t, name, cell) {
				p.objections = append(p.objections, fmt.Sprintf("%q became %q, and the column %q is both in what the "+
					"outline at line %d does and in what it asserts", t.Cell(name), cell, name, t.TitleLine))
			}
		}
	}
	for i, claim := range stale.Rows {
		if rows[i] != nil {
			continue
		}
		var before, after *exampleRow
		if i > 0 {
			before = rows[i-1]
		}
		if next := slices.IndexFunc(rows[i:], func(row *exampleRow) bool { return row != nil }); next >= 0 {
			after = rows[i+next]
		}
		rows[i] = e.newRow(before, after, func(name string) string {
			cell, _ := claim.Cell(name)
			return cell
		})
	}
	e.arrange(rows)
	p.changes, p.objections = append(p.changes, e.changes()...), slices.Compact(p.objections)
}

// isUsed reports whether a step of some outline of a claim's Rule has the cells of a column.
func isUsed(c *claims.Anchor, column string) bool {
	return slices.ContainsFunc(c.Rule.Templates, func(t *feature.Template) bool {
		return slices.ContainsFunc(t.Columns, func(name string) bool {
			return c.Render(name) == c.Render(column) && t.Uses(name)
		})
	})
}

// feedsBoth reports whether a new cell would change both the actions of its row and the assertions.
func feedsBoth(c *claims.Anchor, t *feature.Template, column, cell string) bool {
	cells := slices.Clone(t.Cells)
	cells[slices.Index(t.Columns, column)] = cell
	old, oldProblems := c.Bind(t, t.Cells)
	now, problems := c.Bind(t, cells)
	return len(oldProblems)+len(problems) == 0 && changesBoth(old, now)
}

// changedCells names the columns in which a row of Examples differs from a row of the page.
func changedCells(t *feature.Template, row *claims.Anchor) []string {
	return slices.DeleteFunc(slices.Clone(t.Columns), func(name string) bool { return row.HasCell(name, t.Cell(name)) })
}

// formerRows gives, for each row of a table, the row of Examples that it was, or nil if it is new. That is the one
// that is the same, or else has the same first cell, or else is the closest of those that are left.
func formerRows(stale claims.StaleExamples) []*feature.Template {
	former, left := make([]*feature.Template, len(stale.Rows)), slices.Clone(stale.Outline)
	match := func(fits func(t *feature.Template, changed []string) bool) {
		for i, row := range stale.Rows {
			if former[i] != nil {
				continue
			}
			if j := slices.IndexFunc(left, func(t *feature.Template) bool { return fits(t, changedCells(t, row)) }); j >= 0 {
				former[i] = left[j]
				left = slices.Delete(left, j, j+1)
			}
		}
	}
	match(func(_ *feature.Template, changed []string) bool { return len(changed) == 0 })
	match(func(t *feature.Template, changed []string) bool { return changed[0] != t.Columns[0] })
	for most := range len(stale.Outline[0].Columns) {
		match(func(_ *feature.Template, changed []string) bool { return len(changed) <= most+1 })
	}
	return former
}
