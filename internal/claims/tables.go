package claims

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"verifydocs/internal/page"
	"verifydocs/internal/quote"
	"verifydocs/internal/tie"
	"verifydocs/internal/value"
)

// Tables lists the tables of a section that have rows, each as the passage of its rows.
func (p *Page) Tables(section int) []quote.Passage {
	var tables []quote.Passage
	var header page.Place
	for _, unit := range p.Quotes.Within(section).Units() {
		cells := p.HeaderCells(unit)
		if len(cells) == 0 {
			continue
		}
		if len(tables) == 0 || cells[0].Place != header {
			tables, header = append(tables, quote.Passage{First: unit}), cells[0].Place
		}
		tables[len(tables)-1].End = unit + 1
	}
	return tables
}

// resolveTable gives a claim for each row of the table that a Rule names, or its own if there is no such table.
func (f *File) resolveTable(c *Anchor) (rows []*Anchor) {
	p, label := c.Link.Page, c.Rule.Table
	tables := p.Tables(c.Link.Section)
	position, _ := strconv.Atoi(label.Text)
	if position < 1 || position > len(tables) {
		var lines []string
		for i, table := range tables {
			u := p.Units[table.First]
			lines = append(lines, fmt.Sprintf("Table: %d is %s (%s:%d)", i+1, u.Header, p.Path, u.Line))
		}
		f.faultOnPage(label.Line, p, c.Line, fmt.Sprintf("no table %s in %s", label.Text, p.Target(c.Link.Section)),
			cmp.Or(strings.Join(lines, "\n"), "the section has no tables"))
		return []*Anchor{c}
	}
	for _, unit := range tables[position-1].Units() {
		row := *c
		row.Claim = new(*c.Claim)
		row.quoteUnits, row.Line = []int{unit}, p.Units[unit].Line
		row.Units = append([]int{unit}, c.Units...)
		rows = append(rows, &row)
	}
	return rows
}

// ColumnNames lists the names that a Table: line gives to the columns of a row.
func (p *Page) ColumnNames(unit int) (names []string) {
	for i, header := range p.HeaderCells(unit) {
		name := cmp.Or(header.Text, fmt.Sprint("column ", i+1))
		if slices.Contains(names, name) {
			name = fmt.Sprint(name, " ", i+1)
		}
		names = append(names, name)
	}
	return names
}

// column is a column of a table, in one of its rows.
type column struct {
	name       string
	page.Range // of the cell, in the claim's text
	// held is true when some outline of the Rule has the column, and used when a step of one has its cells.
	held, used bool
}

// isRow reports whether the claim is one row of a Table: line.
func (c *Anchor) isRow() bool { return c.Rule.Table != nil && c.quoteUnits != nil }

func (c *Anchor) readColumns() {
	p, unit := c.Link.Page, c.quoteUnits[0]
	names, start := p.ColumnNames(unit), len(c.Text)-len(p.Units[unit].Text)
	for i, cell := range p.Cells(unit) {
		c.columns = append(c.columns, column{name: names[i], Range: quote.Shift(cell.Range, start)})
	}
}

// column finds the table's column for one of Examples. It gives nil if there is none.
func (c *Anchor) column(name string) *column {
	name = c.Render(name)
	if i := slices.IndexFunc(c.columns, func(column column) bool { return column.name == name }); i >= 0 {
		return &c.columns[i]
	}
	return nil
}

// Cell gives the cell that a row of a table has for a column of Examples, as rendered.
func (c *Anchor) Cell(name string) (text string, ok bool) {
	if column := c.column(name); column != nil {
		return c.words(column.Range), true
	}
	return "", false
}

// items cuts a cell that lists clients or code spans. Any other cell is one item.
func (c *Anchor) items(cell page.Range) (items []page.Range) {
	start := cell.Start
	for _, at := range tie.Separator.FindAllStringIndex(c.Text[cell.Start:cell.End], -1) {
		if separator := (page.Range{Start: cell.Start + at[0], End: cell.Start + at[1]}); !tie.Overlaps(separator, c.text.Code...) {
			items, start = append(items, page.Range{Start: start, End: separator.Start}), separator.End
		}
	}
	items = append(items, page.Range{Start: start, End: cell.End})
	for _, item := range items {
		opens := slices.IndexFunc(c.Terms, func(t tie.Term) bool { return t.Start == item.Start })
		closes := slices.IndexFunc(c.Terms, func(t tie.Term) bool { return t.End == item.End })
		// An item may be a client with its form, as in Flink `KafkaSource`.
		if opens < 0 || closes < opens || closes > opens+1 || !isName(c.Terms[opens]) || !isName(c.Terms[closes]) ||
			closes > opens && c.Terms[closes].Start != c.Terms[opens].End+1 {
			return []page.Range{cell}
		}
	}
	return items
}

func isName(t tie.Term) bool { return t.Outcome == nil && t.Kind != value.Number }
