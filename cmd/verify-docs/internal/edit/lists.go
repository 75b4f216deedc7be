package edit

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"verifydocs/internal/claims"
	"verifydocs/internal/feature"
	"verifydocs/internal/model"
	"verifydocs/internal/page"
	"verifydocs/internal/tie"
)

// listOf finds the list of a title, written there as <name>, that a token is part of.
func listOf(s *claims.Binding, t token) *tie.List {
	for _, list := range s.Quotation.Lists {
		if within(t.Range, page.Range{Start: list.Items[0].Start, End: list.Items[len(list.Items)-1].End}) {
			return &list
		}
	}
	return nil
}

// columnOf names the column of Examples that has the old values of a pair as a list. A title may spell clients out,
// and they are then a column's if no other column has them, and the outline's steps do not name them.
func (k *carrier) columnOf(s *claims.Binding, p pair) string {
	if list := listOf(s, p.old); list != nil {
		return list.Name
	}
	columns := slices.DeleteFunc(slices.Clone(s.Template.Columns), func(name string) bool {
		return p.old.kind != client || strings.Contains(s.Template.Title, "<"+name+">") || !s.Template.Uses(name) ||
			slices.ContainsFunc(p.old.values(), func(item token) bool { return len(k.rowsWith(name, item)) == 0 })
	})
	if len(columns) != 1 || slices.ContainsFunc(s.Template.Written(), func(step model.Step) bool {
		return step.Line > k.titleLine() && k.newClient(withoutQuoted(step.Text), p) != ""
	}) {
		return ""
	}
	return columns[0]
}

// withColumn gives a pair a new column, if one value became a list of values that a step can take by turns. Two
// names of settings are not such a list, nor two pieces of a script: the sentence may mean both at once.
func (k *carrier) withColumn(s *claims.Binding, p pair) pair {
	at, tied := tieOf(s, p.old)
	switch {
	case len(p.old.values()) != 1 || len(p.now.values()) < 2 || k.columnOf(s, p) != "":
	case p.old.kind == client:
		p.column = "client"
	case p.old.kind == code && tied && (at.Part == tie.StepText || at.Part == tie.Cell && at.Column > 0):
		p.column = "value"
	}
	return p
}

// noteList notes a change to a column, which each row of an outline comes upon. They stay in the quote's order.
func (k *carrier) noteList(column string, p pair) {
	at, known := slices.BinarySearchFunc(k.lists[column], p, func(a, b pair) int { return a.old.Start - b.old.Start })
	if !known {
		k.lists[column] = slices.Insert(k.lists[column], at, p)
	}
}

// addColumn runs a scenario, or each row of an outline, once for each item of a new list.
func (k *carrier) addColumn(changes []pair) error {
	p := changes[0]
	if slices.Contains(k.outline[0].Columns, p.column) || slices.ContainsFunc(changes, func(other pair) bool {
		return other.String() != p.String()
	}) {
		return fmt.Errorf("%s, and the scenario at line %d has another list of that kind; edit its Examples", p, k.titleLine())
	}
	var cells []string
	for _, item := range p.now.values() {
		cells = append(cells, k.cellFor(p.column, item))
	}
	if k.outline[0].Columns == nil {
		k.makeOutline(k.outline[0], p.column, cells)
	} else {
		k.examples.multiply(p.column, cells)
	}
	return nil
}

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
	for _, item := range gained {
		models, err := k.modelRows(column, item, changes)
		if err != nil {
			return err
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
			return touches(token{Range: at}, k.scenarios[0].Quotation.Parts)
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

// modelRows gives the rows whose other cells a new item takes: those of the item before it in the list, or else of the
// first. Where the items differ in a column that the title names, only a person can tell which cell is the new item's.
func (k *carrier) modelRows(column string, item token, changes []pair) ([]*feature.Template, error) {
	first := k.outline[0]
	model := first.Cell(column)
	for _, p := range changes {
		for _, v := range p.now.values() {
			if rows := k.rowsWith(column, v); v.Start < item.Start && len(rows) > 0 {
				model = rows[0].Cell(column)
			}
		}
	}
	for _, name := range first.Columns {
		cells := map[string][]string{} // of each item
		for _, t := range k.outline {
			cells[t.Cell(column)] = append(cells[t.Cell(column)], t.Cell(name))
		}
		differs := func(others []string) bool { return !slices.Equal(others, cells[model]) }
		switch {
		case name == column || !slices.ContainsFunc(slices.Collect(maps.Values(cells)), differs):
		case strings.Contains(first.Title, "<"+name+">"):
			return nil, fmt.Errorf("the list gained %q, and it is not clear which <%s> goes with it; "+
				"add it to the Examples at line %d", item.text, name, first.HeaderLine)
		default:
			k.copied = append(k.copied, fmt.Sprintf("%s has the <%s> of %s; edit it if it needs another", item.text, name, model))
		}
	}
	return slices.DeleteFunc(slices.Clone(k.outline), func(t *feature.Template) bool { return t.Cell(column) != model }), nil
}
