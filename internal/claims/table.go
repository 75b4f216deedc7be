package claims

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"verifydocs/internal/feature"
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
	"verifydocs/internal/page"
	"verifydocs/internal/tie"
)

// column is a column of a table, in one of its rows.
type column struct {
	name       string
	page.Range // of the cell, in the claim's text
	// held is true when some outline of the Rule has the column, and used when a step of one has its cells.
	held, used bool
}

// IsRow reports whether the claim is one row of a Table: line.
func (c *Anchor) IsRow() bool { return c.Rule.Table != nil && c.quoteUnits != nil }

// expandTable gives an anchor for each row of the table that the Rule names, or just this one if there is no such table.
func (c *Anchor) expandTable() (rows []*Anchor) {
	if c.Rule.Table == nil || !c.placed {
		return []*Anchor{c}
	}
	p, label := c.Link.Page, c.Rule.Table
	tables := p.Tables(c.Link.Section)
	position, _ := strconv.Atoi(label.Text)
	if position < 1 || position > len(tables) {
		var lines []string
		for i, table := range tables {
			u := p.Units[table.First]
			lines = append(lines, fmt.Sprintf("Table: %d is %s (%s:%d)", i+1, u.Header, p.Path, u.Line))
		}
		c.file.faultOnPage(label.Line, p, c.Line, fmt.Sprintf("no table %s in %s", label.Text, p.Target(c.Link.Section)),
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

// Rows lists the claims of the anchor's Rule.
func (c *Anchor) Rows() []*Anchor {
	return lists.Filter(c.file.Anchors, func(row *Anchor) bool { return row.Rule == c.Rule })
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
		separator := page.Range{Start: cell.Start + at[0], End: cell.Start + at[1]}
		if !tie.Overlaps(separator, c.text.Code...) {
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

func isName(t tie.Term) bool { return t.Outcome == nil && t.Kind != tie.Number }

// StaleExamples is an outline whose Examples are no longer its Rule's table.
type StaleExamples struct {
	Outline []*feature.Template
	// Rows are the claims of the table, as the page has it now.
	Rows []*Anchor
}

// bindTable gives the rows of a Rule's table their scenarios. The first row also gets the contrasts.
func (f *File) bindTable(rows []*Anchor) {
	first := rows[0]
	for _, outline := range first.Rule.Outlines() {
		if first.takesColumn(outline[0]) {
			f.bindExamples(rows, outline)
			continue
		}
		for _, t := range outline {
			first.add(t, t.Cells)
		}
	}
	for _, row := range rows {
		for i := range row.columns {
			row.columns[i].used = slices.ContainsFunc(rows, func(other *Anchor) bool { return other.columns[i].used })
			if row.columns[i].used {
				row.tied = append(row.tied, row.columns[i].Range)
			}
		}
	}
	f.checkColumns(first)
}

// takesColumn reports whether a template's Examples have some column of the claim's table.
func (c *Anchor) takesColumn(t *feature.Template) bool {
	return slices.ContainsFunc(t.Columns, func(name string) bool { return c.column(name) != nil })
}

// bindExamples gives each row of a table the row of an outline's Examples that says the same.
func (f *File) bindExamples(rows []*Anchor, outline []*feature.Template) {
	for _, t := range outline {
		if i := slices.IndexFunc(t.Columns, func(name string) bool { return rows[0].column(name) == nil }); i >= 0 {
			f.faultOnPage(t.HeaderLine, rows[0].Link.Page, 0, fmt.Sprintf("the table has no column %q", t.Columns[i]),
				"the Examples are the page's table, whose headers are: "+rows[0].headers())
			f.unclear[rows[0].Rule] = true
			return
		}
	}
	left, inOrder := slices.Clone(outline), true
	var lacking []*Anchor
	for _, row := range rows {
		for _, name := range outline[0].Columns {
			row.column(name).held = true
		}
		i := slices.IndexFunc(left, row.says)
		if i < 0 {
			lacking = append(lacking, row)
			continue
		}
		row.bindRow(left[i])
		left, inOrder = slices.Delete(left, i, i+1), inOrder && i == 0
	}
	if len(lacking)+len(left) > 0 || !inOrder {
		f.staleExamples(StaleExamples{outline, rows}, lacking, left)
	}
}

// says reports whether a row of Examples has the claim's cells.
func (c *Anchor) says(t *feature.Template) bool {
	return !slices.ContainsFunc(t.Columns, func(name string) bool { return !c.HasCell(name, t.Cell(name)) })
}

// HasCell reports whether a cell of Examples is that of the claim's row, as rendered or as Markdown.
func (c *Anchor) HasCell(column, written string) bool {
	cell, ok := c.Cell(column)
	return ok && (page.Literal(written) == cell || c.finder().Text(written) == cell)
}

// staleExamples reports the rows that only the page has, and those that only the Examples have.
func (f *File) staleExamples(stale StaleExamples, lacking []*Anchor, left []*feature.Template) {
	f.StaleExamples, f.unclear[stale.Rows[0].Rule] = append(f.StaleExamples, stale), true
	header := stale.Outline[0]
	if len(lacking)+len(left) == 0 {
		f.Fault(header.HeaderLine, "the Examples are not in the order of the page's table", "").Kind = model.StaleTable
	}
	for i, row := range lacking {
		var cells []string
		for _, name := range header.Columns {
			cell, _ := row.Cell(name)
			cells = append(cells, cell)
		}
		line, reason := header.HeaderLine, "the Examples lack a row of the page's table"
		detail := fmt.Sprintf("page:     | %s | (%s:%d)", strings.Join(cells, " | "), row.Path, row.Line)
		if i < len(left) {
			line, reason = left[i].Line, "this row of Examples is not as the page's table has it"
			detail = fmt.Sprintf("Examples: | %s |\n%s", strings.Join(left[i].Cells, " | "), detail)
		}
		f.faultOnPage(line, row.Link.Page, row.Line, reason, detail).Kind = model.StaleTable
	}
	for _, t := range left[min(len(left), len(lacking)):] {
		f.Fault(t.Line, "the page's table lacks this row of Examples", "").Kind = model.StaleTable
	}
}

// mostRuns is how many scenarios the lists in one row may make of an outline.
const mostRuns = 1000

// bindRow gives a row of a table the scenarios of one outline: one for each choice of an item from the cells in use.
func (c *Anchor) bindRow(t *feature.Template) {
	f, whole := c.file, make([]page.Range, len(t.Columns))
	for i, name := range t.Columns {
		whole[i] = c.column(name).Range
	}
	choices := [][]page.Range{whole}
	for i, name := range t.Columns {
		if !t.Uses(name) {
			continue
		}
		c.column(name).used = true
		items := c.items(whole[i])
		for n, item := range items {
			if slices.ContainsFunc(items[:n], func(earlier page.Range) bool { return c.words(earlier) == c.words(item) }) {
				f.Problems = append(f.Problems, c.listedTwice(t.Line, item))
			}
		}
		if len(choices)*len(items) > mostRuns {
			f.Fault(t.Line, fmt.Sprintf("the lists in this row would make over %d scenarios", mostRuns), "")
			return
		}
		var longer [][]page.Range
		for _, choice := range choices {
			for _, item := range items {
				longer = append(longer, slices.Replace(slices.Clone(choice), i, i+1, item))
			}
		}
		choices = longer
	}
	for _, choice := range choices {
		cells := make([]string, len(choice))
		for i, item := range choice {
			cells[i] = c.words(item)
		}
		for _, s := range c.add(t, cells) {
			s.tieCells(choice)
		}
	}
}

// tieCells notes where the scenario has each cell of its row. A cell in use is tied even if no step has it.
func (s *Binding) tieCells(items []page.Range) {
	for i, name := range s.Template.Columns {
		if !s.Template.Uses(name) {
			continue
		}
		m := tie.Match{Term: tie.Term{Range: items[i], Text: s.Cells[i]}, Column: name}
		for _, m.Place = range s.placesOf(name) {
			s.Matches = append(s.Matches, m)
		}
	}
}

// placesOf lists the steps and rows that a column fills, or else gives one place outside the steps.
func (s *Binding) placesOf(column string) (places []tie.Place) {
	for i, step := range s.Steps {
		for _, fill := range lists.Filter(step.Fills, func(fill model.Fill) bool { return fill.Name == column }) {
			place, isRow := tie.Place{Step: i}, func(row []string) bool { return fill.Row != "" && row[0] == fill.Row }
			if row := slices.IndexFunc(step.Table, isRow); row >= 0 {
				place.Part, place.Row = tie.Cell, row
			}
			places = including(places, place)
		}
	}
	if places == nil {
		return []tie.Place{{Part: tie.VersionsLine, Step: -1}}
	}
	return places
}

func (c *Anchor) headers() string {
	var names []string
	for _, column := range c.columns {
		names = append(names, column.name)
	}
	return "| " + strings.Join(names, " | ") + " |"
}

// checkColumns reports the columns that no outline holds, and those that no step uses.
func (f *File) checkColumns(c *Anchor) {
	if c.Rule.Untested() || !c.isSound() {
		return
	}
	if !slices.ContainsFunc(c.columns, func(column column) bool { return column.used }) {
		f.Fault(c.Rule.Table.Line, "no step uses a column of the table",
			"write a Scenario Outline whose Examples are the table, with these headers: "+c.headers())
		f.unclear[c.Rule] = true
		return
	}
	for _, column := range c.columns {
		orUnbound := fmt.Sprintf(", or give the Rule this line: Unbound: %s: REASON", column.name)
		switch {
		case column.used:
		case slices.ContainsFunc(c.Rule.Unbound, func(e feature.Unbound) bool { return c.Render(e.Text) == column.name }):
		case column.held:
			f.Fault(c.Rule.Table.Line, fmt.Sprintf("no step uses the column <%s>, so no run judges its cells", column.name),
				"use it"+orUnbound).Warning = true
		default:
			f.Fault(c.Rule.Table.Line, fmt.Sprintf("no outline has the table's column %q", column.name),
				"add it to the Examples"+orUnbound)
			f.unclear[c.Rule] = true
		}
	}
}
