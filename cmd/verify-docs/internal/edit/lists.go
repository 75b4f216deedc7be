package edit

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"verifydocs/cmd/verify-docs/internal/rewrite"
	"verifydocs/internal/claims"
	"verifydocs/internal/feature"
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
	"verifydocs/internal/page"
	"verifydocs/internal/tie"
)

// listOf gives the name of the column that a scenario's title has, as <name>, in the place of the list with some token.
// It is empty if the token is in no such list.
func listOf(s *claims.Binding, t token) string {
	for _, list := range s.Quotation.Lists {
		if t.within(page.Range{Start: list.Items[0].Start, End: list.Items[len(list.Items)-1].End}) {
			return list.Name
		}
	}
	return ""
}

// columnOf names the column of Examples that holds the old values of a pair, if there is one. That is the list's <name>
// in the title. If the title spells out clients, it is the only column that has them all, provided that no step names
// them itself.
func (o *outline) columnOf(s *claims.Binding, p pair) string {
	if list := listOf(s, p.old); list != "" || p.old.kind != client {
		return list
	}
	columns := lists.Filter(s.Template.Columns, func(name string) bool {
		return !strings.Contains(s.Template.Title, "<"+name+">") && s.Template.Uses(name) &&
			!slices.ContainsFunc(valuesOf(p.old), func(item token) bool { return len(o.rowsWith(name, item)) == 0 })
	})
	if len(columns) != 1 || slices.ContainsFunc(s.Template.Written(), func(step model.Step) bool {
		return step.Line > o.titleLine && o.newClient(tie.OwnWords(step.Text), p) != ""
	}) {
		return ""
	}
	return columns[0]
}

// withColumn sets the pair's column if one value became a list whose items a step can take one at a time. It does not
// for the names of settings or for parts of a script, since the sentence may mean all of those together.
func (o *outline) withColumn(s *claims.Binding, p pair) pair {
	switch at := tiedPlace(s, p.old); {
	case len(valuesOf(p.old)) != 1 || len(valuesOf(p.now)) < 2 || o.columnOf(s, p) != "":
	case p.old.kind == client:
		p.column = "client"
	case p.old.kind == code && at != nil && (at.Part == tie.StepText || at.Part == tie.Cell && at.Column > 0):
		p.column = "value"
	}
	return p
}

// noteList records a change to a column's list, in the order of the quote. Each row of an outline reports the same
// change, so repeats are ignored.
func (o *outline) noteList(column string, p pair) {
	at, known := slices.BinarySearchFunc(o.lists[column], p, func(a, b pair) int { return a.old.Start - b.old.Start })
	if !known {
		o.lists[column] = slices.Insert(o.lists[column], at, p)
	}
}

// addColumn runs a scenario, or each row of an outline, once for each item of a new list.
func (o *outline) addColumn(changes []pair) error {
	p, t := changes[0], o.rows[0]
	isOther := func(other pair) bool { return other.String() != p.String() }
	if slices.Contains(t.Columns, p.column) || slices.ContainsFunc(changes, isOther) {
		return fmt.Errorf("%s, and the scenario at line %d has another list of that kind; edit its Examples",
			p, o.titleLine)
	}
	cells := lists.Map(valuesOf(p.now), func(item token) string { return o.cellFor(p.column, item) })
	if t.Columns != nil {
		o.examples.multiply(p.column, cells)
		return nil
	}
	// The scenario becomes an outline, in the language and with the indentation of its feature.
	indent, steps, last := o.source.Indent(o.titleLine), t.Written(), lastLine(t)
	_, title, _ := strings.Cut(o.changes[o.titleLine][0], ":")
	o.changes[o.titleLine] = []string{indent + o.file.Dialect.ScenarioOutlineKeywords()[0] + ":" + title}
	examples := rewrite.Examples(o.file.File, indent, o.source.Indent(steps[len(steps)-1].Line), oneColumn(p.column, cells))
	o.changes[last] = slices.Concat(o.source.Current(last, o.changes), []string{""}, examples)
	return nil
}

// oneColumn gives the rows of a table with a single column.
func oneColumn(header string, cells []string) [][]string {
	return slices.Collect(slices.Chunk(append([]string{header}, cells...), 1))
}

// rowsWith lists the rows of the outline that have an item of a list in some column.
func (o *outline) rowsWith(column string, item token) []*feature.Template {
	return lists.Filter(o.rows, func(t *feature.Template) bool {
		cell := o.claim.Render(t.Cell(column))
		return cell == item.text || item.kind == client && strings.EqualFold(cell, item.text)
	})
}

// updateColumn makes a column follow the changes to its list. A new item takes over the rows of a removed one, if there
// is any.
func (o *outline) updateColumn(column string, changes []pair) error {
	old, now := sides(changes)
	items := valuesOf(now...)
	hasRows := func(item token) bool { return len(o.rowsWith(column, item)) > 0 }
	isLost := func(item token) bool { return hasRows(item) && !slices.Contains(textsOf(items), item.text) }
	lost := lists.Filter(valuesOf(old...), isLost)
	gained := slices.DeleteFunc(slices.Clone(items), hasRows)
	if listOf(o.scenarios[0], changes[0].old) == "" && o.runsOtherClients(column) {
		lost = nil // the rows stay, since words such as "every client" may still cover them
	}
	for ; len(lost) > 0 && len(gained) > 0; lost, gained = lost[1:], gained[1:] {
		for _, t := range o.rowsWith(column, lost[0]) {
			o.examples.set(t, column, o.cellFor(column, gained[0]))
		}
	}
	if len(lost)+len(gained) == 0 {
		return nil
	}
	gone := slices.Concat(lists.Map(lost, func(item token) []*feature.Template { return o.rowsWith(column, item) })...)
	rows := lists.Filter(o.examples.rows, func(row *exampleRow) bool { return !slices.Contains(gone, row.template) })
	for _, item := range gained {
		sources, err := o.rowsToCopy(column, item, items)
		if err != nil {
			return err
		}
		for _, source := range sources {
			row := o.examples.newRow(rows[len(rows)-1], nil, func(name string) string {
				if name == column {
					return o.cellFor(column, item)
				}
				return source.Cell(name)
			})
			end := len(rows)
			for end > 0 && rows[end-1].block != row.block {
				end--
			}
			rows = slices.Insert(rows, end, row)
		}
	}
	if len(rows) == 0 {
		return fmt.Errorf("no row would be left of the Examples at line %d; edit them", o.rows[0].HeaderLine)
	}
	o.examples.arrange(rows)
	return nil
}

// runsOtherClients reports whether a column has a client that the title does not name.
func (o *outline) runsOtherClients(column string) bool {
	inTitle := func(at page.Range) bool { return tie.Overlaps(at, o.scenarios[0].Quotation.Parts...) }
	return slices.ContainsFunc(o.rows, func(t *feature.Template) bool {
		return !slices.ContainsFunc(o.old.Occurrences(o.claim.Render(t.Cell(column))), inTitle)
	})
}

// cellFor writes an item as the column's first cell is written.
func (o *outline) cellFor(column string, item token) string {
	if strings.HasPrefix(o.rows[0].Cell(column), "`") {
		return page.CodeSpan(item.text)
	}
	if named, isClient := o.clients.Named(item.text); isClient && strings.EqualFold(named.Name, item.text) {
		return named.Name
	}
	return item.text
}

// rowsToCopy gives the rows that a new item of a list copies: those of the item before it, or else those of the first.
// It gives an error if the items differ in another column of the title, since only the author knows that cell.
func (o *outline) rowsToCopy(column string, item token, items []token) ([]*feature.Template, error) {
	first := o.rows[0]
	source := first.Cell(column)
	for _, v := range items {
		if rows := o.rowsWith(column, v); v.Start < item.Start && len(rows) > 0 {
			source = rows[0].Cell(column)
		}
	}
	for _, name := range first.Columns {
		cells := map[string][]string{} // this column's cells, by item
		for _, t := range o.rows {
			cells[t.Cell(column)] = append(cells[t.Cell(column)], t.Cell(name))
		}
		differs := func(others []string) bool { return !slices.Equal(others, cells[source]) }
		switch {
		case name == column || !slices.ContainsFunc(slices.Collect(maps.Values(cells)), differs):
		case strings.Contains(first.Title, "<"+name+">"):
			return nil, fmt.Errorf("the list gained %q, and it is not clear which <%s> goes with it; "+
				"add it to the Examples at line %d", item.text, name, first.HeaderLine)
		default:
			note := fmt.Sprintf("%s has the <%s> of %s; edit it if it needs another", item.text, name, source)
			o.notes = append(o.notes, note)
		}
	}
	return lists.Filter(o.rows, func(t *feature.Template) bool { return t.Cell(column) == source }), nil
}
