package edit

import (
	"fmt"
	"slices"
	"strings"

	"verifydocs/internal/feature"
	"verifydocs/internal/page"
)

// rowsWith lists the rows of the outline that have an item of a list in some column.
func (k *carrier) rowsWith(column string, item token) []*feature.Template {
	return slices.DeleteFunc(slices.Clone(k.outline), func(t *feature.Template) bool {
		cell := k.claim.Render(t.Cell(column))
		return cell != item.text && (item.kind != client || !strings.EqualFold(cell, item.text))
	})
}

// relist makes a column of Examples follow the changes to its list. A new item takes the rows of a lost one, if any.
func (k *carrier) relist(column string, changes []pair) error {
	var lost, gained []token
	for _, p := range changes {
		lost, gained = append(lost, p.old.values()...), append(gained, p.now.values()...)
	}
	lost = slices.DeleteFunc(lost, func(t token) bool {
		return slices.Contains(textsOf(gained), t.text) || len(k.rowsWith(column, t)) == 0
	})
	gained = slices.DeleteFunc(gained, func(t token) bool { return len(k.rowsWith(column, t)) > 0 })
	if listOf(k.scenarios[0], changes[0].old) == nil && k.runsOtherClients(column) {
		lost = nil // words such as "every client" may still be about them
	}
	for ; len(lost) > 0 && len(gained) > 0; lost, gained = lost[1:], gained[1:] {
		for _, t := range k.rowsWith(column, lost[0]) {
			k.examples.set(t, column, k.cellFor(column, gained[0]))
		}
	}
	if len(lost)+len(gained) == 0 {
		return nil
	}
	rows := slices.DeleteFunc(slices.Clone(k.examples.rows), func(row *exampleRow) bool {
		return slices.ContainsFunc(lost, func(t token) bool { return slices.Contains(k.rowsWith(column, t), row.template) })
	})
	models, clear := k.modelRows(column)
	for _, item := range gained {
		if !clear {
			return fmt.Errorf("the list gained %q, and the other columns do not show what its row should have; "+
				"add it to the Examples at line %d", item.text, k.outline[0].HeaderLine)
		}
		for _, model := range models {
			row := k.examples.newRow(rows[len(rows)-1], nil, func(name string) string {
				if name == column {
					return k.cellFor(column, item)
				}
				return model.Cell(name)
			})
			end := len(rows)
			for end > 0 && rows[end-1].block != row.block {
				end--
			}
			rows = slices.Insert(rows, end, row)
		}
	}
	if len(rows) == 0 {
		return fmt.Errorf("no row would be left of the Examples at line %d; edit them", k.outline[0].HeaderLine)
	}
	k.examples.arrange(rows)
	return nil
}

// runsOtherClients reports whether a column has a client that the title does not name.
func (k *carrier) runsOtherClients(column string) bool {
	return slices.ContainsFunc(k.outline, func(t *feature.Template) bool {
		return !slices.ContainsFunc(k.old.Occurrences(k.claim.Render(t.Cell(column))), func(at page.Range) bool {
			return touches(token{Range: at}, k.scenarios[0].Title.Parts)
		})
	})
}

// cellFor writes an item as the column's first cell is written.
func (k *carrier) cellFor(column string, item token) string {
	if strings.HasPrefix(k.outline[0].Cell(column), "`") {
		return page.CodeSpan(item.text)
	}
	if named, isClient := k.clients.Named(item.text); isClient && strings.EqualFold(named.Name, item.text) {
		return named.Name
	}
	return item.text
}

// modelRows gives the rows of a list's first item. They are clear as a model for a new item's if there are no other
// columns, or if there are several items and all have the same in those.
func (k *carrier) modelRows(column string) (models []*feature.Template, clear bool) {
	others := map[string][]string{}
	first := k.outline[0]
	for _, t := range k.outline {
		var cells []string
		for _, name := range first.Columns {
			if name != column {
				cells = append(cells, t.Cell(name))
			}
		}
		others[t.Cell(column)] = append(others[t.Cell(column)], fmt.Sprintf("%q", cells))
		if t.Cell(column) == first.Cell(column) {
			models = append(models, t)
		}
	}
	for _, cells := range others {
		if !slices.Equal(cells, others[first.Cell(column)]) {
			return nil, false
		}
	}
	return models, len(first.Columns) == 1 || len(others) > 1
}
