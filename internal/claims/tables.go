package claims

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"verifydocs/internal/page"
	"verifydocs/internal/quote"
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
func (f *File) resolveTable(c *Claim) (rows []*Claim) {
	p, label := c.Link.Page, c.Rule.Table
	tables := p.Tables(c.Link.Section)
	position, _ := strconv.Atoi(label.Text)
	if position < 1 || position > len(tables) {
		var lines []string
		for i, table := range tables {
			u := p.Units[table.First]
			lines = append(lines, fmt.Sprintf("Table: %d is %s (%s:%d)", i+1, u.Header, p.Path, u.Line))
		}
		f.faultOnPage(label.Line, p, c.Result.Line, fmt.Sprintf("no table %s in %s", label.Text, p.Target(c.Link.Section)),
			cmp.Or(strings.Join(lines, "\n"), "the section has no tables"))
		return []*Claim{c}
	}
	for _, unit := range tables[position-1].Units() {
		row := *c
		row.quoteUnits, row.text = []int{unit}, p.Quotes.Map(quote.Passage{First: unit, End: unit + 1})
		row.Text = row.text.Text
		row.Result.Line, row.Result.Quote = p.Units[unit].Line, row.Text
		row.Result.Units = append([]int{unit}, c.Result.Units...)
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
}

// columns lists the columns of a claim that is a row of a Table: line.
func (c *Claim) columns() (columns []column) {
	p, unit := c.Link.Page, c.quoteUnits[0]
	names, start := p.ColumnNames(unit), len(c.Text)-len(p.Units[unit].Text)
	for i, cell := range p.Cells(unit) {
		columns = append(columns, column{names[i], quote.Shift(cell.Range, start)})
	}
	return columns
}

// readCells makes a mark of each cell of a row, or of each item in it.
func (c *Claim) readCells() {
	for _, column := range c.columns() {
		c.names = append(c.names, column.name)
		for _, item := range c.items(column) {
			c.Marks = append(c.Marks, Mark{item, column.name, c.words(item), c.Rule.Table.Line})
		}
	}
}

var listSeparator = regexp.MustCompile(`,? (?:and|or) |, `)

// items cuts a cell that lists clients, code spans or texts with meanings. Any other cell is one item.
func (c *Claim) items(cell column) []page.Range {
	meant := len(c.Meanings(cell.name)) > 0
	if meant && c.valuesOf(cell.name, c.words(cell.Range)) != nil {
		return []page.Range{cell.Range}
	}
	var items []page.Range
	start := cell.Start
	for _, at := range listSeparator.FindAllStringIndex(c.Text[cell.Start:cell.End], -1) {
		items = append(items, page.Range{Start: start, End: cell.Start + at[0]})
		start = cell.Start + at[1]
	}
	items = append(items, page.Range{Start: start, End: cell.End})
	for _, item := range items {
		known := value.IsClient(c.words(item), c.file.clients) || slices.Contains(c.text.Code, item)
		if meant {
			known = c.valuesOf(cell.name, c.words(item)) != nil
		}
		if !known {
			return []page.Range{cell.Range}
		}
	}
	return items
}

// checkColumns reports the columns that no step uses. No quote holds them, so nothing would notice a change.
func (f *File) checkColumns(c *Claim, used map[string]bool) {
	if c.Rule.Untested() || c.Rule.Unsound {
		return
	}
	if !slices.ContainsFunc(c.names, func(name string) bool { return used[name] }) {
		f.fault(c.Rule.Table.Line, "no step uses a column of the table",
			"its headers are: <"+strings.Join(c.names, ">, <")+">")
		return
	}
	for _, name := range c.names {
		if !used[name] && !c.excusesColumn(name) {
			f.fault(c.Rule.Table.Line, fmt.Sprintf("no step uses the column <%s>, so its cells may say anything", name),
				fmt.Sprintf("use it, or give the Rule this line: Unbound: %s: REASON", name)).Warning = true
		}
	}
}
