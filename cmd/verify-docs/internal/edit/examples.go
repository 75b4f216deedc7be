package edit

import (
	"fmt"
	"slices"
	"strings"

	"verifydocs/cmd/verify-docs/internal/rewrite"
	"verifydocs/internal/claims"
	"verifydocs/internal/feature"
	"verifydocs/internal/lists"
)

// examples is all the Examples of an outline, while they are edited.
type examples struct {
	file *claims.File
	// lines are those from the first block's tags to the last block's last row.
	lines  feature.Lines
	blocks []*block
	rows   []*exampleRow
	edited bool
}

// block is one Examples keyword, with its tags and its header.
type block struct {
	// above has the blank lines and comments before it. opening has its lines from its tags up to its header.
	above, opening []string
	header         rewrite.Row
	columns        []string
}

type exampleRow struct {
	rewrite.Row
	block    *block
	above    []string          // comments and blank lines
	template *feature.Template // nil for a new row
}

func readExamples(f *claims.File, rows []*feature.Template) *examples {
	e, source := &examples{file: f}, rewrite.Split(f.Source)
	if rows[0].Columns == nil {
		return e
	}
	e.lines = feature.Lines{First: rows[0].ExamplesLine, Last: rows[0].ExamplesLine - 1}
	for i, t := range rows {
		if i == 0 || t.HeaderLine != rows[i-1].HeaderLine {
			e.blocks = append(e.blocks, &block{
				above: source[e.lines.Last : t.ExamplesLine-1], opening: source[t.ExamplesLine-1 : t.HeaderLine-1],
				header: rewrite.ReadRow(source[t.HeaderLine-1]), columns: t.Columns,
			})
			e.lines.Last = t.HeaderLine
		}
		row := &exampleRow{rewrite.ReadRow(source[t.Line-1]), e.blocks[len(e.blocks)-1], source[e.lines.Last : t.Line-1], t}
		e.rows, e.lines.Last = append(e.rows, row), t.Line
	}
	return e
}

func (e *examples) rowOf(t *feature.Template) *exampleRow {
	return e.rows[slices.IndexFunc(e.rows, func(row *exampleRow) bool { return row.template == t })]
}

// set gives a row another cell.
func (e *examples) set(t *feature.Template, column, cell string) {
	e.rowOf(t).Cells[slices.Index(t.Columns, column)], e.edited = rewrite.Escape(cell), true
}

// newRow makes a row to go between two others, either of which may be nil. It joins the block that has both. Otherwise
// it joins one with no tags if it can, since a tag may keep a row from running.
func (e *examples) newRow(before, after *exampleRow, cell func(column string) string) *exampleRow {
	var near []*block
	for _, row := range []*exampleRow{before, after} {
		if row != nil {
			near = append(near, row.block)
		}
	}
	if len(near) < 2 || near[0] != near[1] {
		near = append(near, e.blocks...)
	}
	b := near[max(0, slices.IndexFunc(near, func(b *block) bool { return len(linesStarting(b.opening, "@")) == 0 }))]
	return &exampleRow{Row: rewrite.NewRow(b.header.Indent, lists.Map(b.columns, cell)), block: b}
}

// linesStarting picks the lines that begin with a sign, such as that of a tag or a comment.
func linesStarting(lines []string, sign string) []string {
	return lists.Filter(lines, func(line string) bool { return strings.HasPrefix(rewrite.Unindented(line), sign) })
}

// multiply adds a first column, and repeats each row for each of some cells.
func (e *examples) multiply(column string, cells []string) {
	for _, b := range e.blocks {
		b.header.Cells = slices.Concat([]string{column}, b.header.Cells)
	}
	var rows []*exampleRow
	for _, row := range e.rows {
		for _, cell := range cells {
			again := *row
			again.Cells, row.above = slices.Concat([]string{rewrite.Escape(cell)}, row.Cells), nil
			rows = append(rows, &again)
		}
	}
	e.rows, e.edited = rows, true
}

// arrange replaces the rows with some others. The comments above a removed row move to the next row that stays.
func (e *examples) arrange(rows []*exampleRow) {
	var orphans []string
	for _, row := range e.rows {
		if orphans = append(orphans, row.above...); slices.Contains(rows, row) {
			row.above, orphans = orphans, nil
		}
	}
	last := rows[len(rows)-1]
	last.above = slices.Concat(last.above, orphans)
	e.rows, e.edited = rows, true
}

// edits writes the Examples again, if they were edited. A row must keep its tags, so a block is repeated if another
// block's rows come between its own. A block with no rows left keeps only its comments.
func (e *examples) edits() []Edit {
	if !e.edited {
		return nil
	}
	var texts []string
	opened := map[*block]bool{}
	for start, end := 0, 0; start < len(e.rows); start = end {
		b := e.rows[start].block
		table := []rewrite.Row{b.header}
		for ; end < len(e.rows) && e.rows[end].block == b; end++ {
			table = append(table, e.rows[end].Row)
		}
		switch {
		case start == 0:
			texts = linesStarting(b.above, "#")
		case opened[b] || b == e.blocks[0]:
			texts = append(texts, "")
		default:
			texts = append(texts, b.above...)
		}
		lines := rewrite.Align(table)
		texts, opened[b] = append(append(texts, b.opening...), lines[0]), true
		for i, row := range e.rows[start:end] {
			texts = append(append(texts, row.above...), lines[1+i])
		}
	}
	for _, b := range lists.Filter(e.blocks, func(b *block) bool { return !opened[b] }) {
		texts = append(texts, linesStarting(slices.Concat(b.above, b.opening), "#")...)
	}
	return editLines(e.file, e.lines.First, e.lines.Last, texts)
}

// proposeTables gives, for each named Rule whose Examples are no longer its table, the edits that copy the table.
func (a *acceptance) proposeTables(f *claims.File) (all []proposal) {
	for _, stale := range f.StaleExamples {
		named := slices.MaxFunc(stale.Rows, func(x, y *claims.Anchor) int { return int(a.named[x] - a.named[y]) })
		if a.named[named] == unnamed {
			continue
		}
		if len(all) == 0 || all[len(all)-1].claim.Rule != named.Rule {
			all = append(all, proposal{claim: named})
		}
		all[len(all)-1].copyTable(readExamples(f, stale.Outline), stale)
	}
	return all
}

// copyTable adds the edits that make an outline's Examples its table again.
func (p *proposal) copyTable(e *examples, stale claims.StaleExamples) {
	former, rows := formerRows(stale), []*exampleRow(nil)
	for i, claim := range stale.Rows {
		cellOf := func(column string) string {
			cell, _ := claim.Cell(column)
			return cell
		}
		if t := former[i]; t != nil {
			for _, column := range changedCells(t, claim) {
				e.set(t, column, cellOf(column))
				p.checkCell(t, column, cellOf(column))
			}
			rows = append(rows, e.rowOf(t))
			continue
		}
		var before, after *exampleRow
		if i > 0 {
			before = rows[i-1]
		}
		if later := lists.Filter(former[i:], func(t *feature.Template) bool { return t != nil }); len(later) > 0 {
			after = e.rowOf(later[0])
		}
		rows = append(rows, e.newRow(before, after, cellOf))
	}
	e.arrange(rows)
	p.edits, p.objections = append(p.edits, e.edits()...), slices.Compact(p.objections)
}

// checkCell objects to a new cell that no step of the Rule uses, or that changes both what its row does and what it
// asserts.
func (p *proposal) checkCell(t *feature.Template, column, cell string) {
	c, cells := p.claim, slices.Clone(t.Cells)
	cells[slices.Index(t.Columns, column)] = cell
	old, oldProblems := c.Bind(t, t.Cells)
	now, problems := c.Bind(t, cells)
	isColumn := func(name string) bool { return c.Render(name) == c.Render(column) }
	usesColumn := func(t *feature.Template) bool { return slices.ContainsFunc(lists.Filter(t.Columns, isColumn), t.Uses) }
	if !slices.ContainsFunc(c.Rule.Templates, usesColumn) {
		p.objections = append(p.objections, fmt.Sprintf(
			"no step uses the column %q, so no run would judge that %q became %q", column, t.Cell(column), cell))
	} else if len(oldProblems)+len(problems) == 0 && changesBoth(old, now) {
		p.objections = append(p.objections, fmt.Sprintf("%q became %q, and the column %q is both in what the "+
			"outline at line %d does and in what it asserts", t.Cell(column), cell, column, t.TitleLine))
	}
}

// changedCells names the columns in which a row of Examples differs from a row of the page.
func changedCells(t *feature.Template, row *claims.Anchor) []string {
	return lists.Filter(t.Columns, func(name string) bool { return !row.HasCell(name, t.Cell(name)) })
}

// formerRows gives, for each row of a table, the row of Examples that it was, or nil if it is new. That is the one
// that is the same, or else has the same first cell, or else is the closest of those that are left.
func formerRows(stale claims.StaleExamples) []*feature.Template {
	former := make([]*feature.Template, len(stale.Rows))
	match := func(fits func(t *feature.Template, changed []string) bool) {
		for i, row := range stale.Rows {
			for _, t := range stale.Outline {
				if former[i] == nil && !slices.Contains(former, t) && fits(t, changedCells(t, row)) {
					former[i] = t
				}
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
