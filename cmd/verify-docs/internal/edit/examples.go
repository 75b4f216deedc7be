package edit

import (
	"cmp"
	"slices"
	"strings"

	gherkin "github.com/cucumber/gherkin/go/v42"

	"verifydocs/internal/feature"
)

// examples is all the Examples of an outline, while they are edited.
type examples struct {
	source []string
	// lines are those from the first block's tags to the last block's last row.
	lines  feature.Lines
	blocks []*block
	rows   []*exampleRow
	edited bool
}

// block is one Examples keyword, with its tags and its header.
type block struct {
	// above is the blank lines and comments before it, and opening its lines from its tags to just before its header.
	above, opening []string
	header         gridRow
	columns        []string
	tags           string
}

type exampleRow struct {
	gridRow
	block    *block
	above    []string          // comments and blank lines
	template *feature.Template // nil for a new row
}

func readExamples(source []string, outline []*feature.Template) *examples {
	e := &examples{source: source}
	if outline[0].Columns == nil {
		return e
	}
	for i, t := range outline {
		if i == 0 || t.HeaderLine != outline[i-1].HeaderLine {
			e.readBlock(t)
		}
		e.rows = append(e.rows, &exampleRow{
			gridRow: readRow(source[t.Line-1]), block: e.blocks[len(e.blocks)-1], template: t,
			above: source[e.lines.Last : t.Line-1],
		})
		e.lines.Last = t.Line
	}
	return e
}

// readBlock reads the lines above a block's first row.
func (e *examples) readBlock(t *feature.Template) {
	first := t.ExamplesLine
	b := &block{opening: e.source[first-1 : t.HeaderLine-1], header: readRow(e.source[t.HeaderLine-1]), columns: t.Columns}
	for _, line := range b.opening {
		if strings.HasPrefix(unindented(line), "@") {
			b.tags += unindented(line)
		}
	}
	if e.blocks == nil {
		e.lines.First = first
	} else {
		b.above = e.source[e.lines.Last : first-1]
	}
	e.blocks, e.lines.Last = append(e.blocks, b), t.HeaderLine
}

func (e *examples) rowOf(t *feature.Template) *exampleRow {
	return e.rows[slices.IndexFunc(e.rows, func(row *exampleRow) bool { return row.template == t })]
}

// set gives a row another cell.
func (e *examples) set(t *feature.Template, column, cell string) {
	e.rowOf(t).cells[slices.Index(t.Columns, column)], e.edited = escapeCell(cell), true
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
	b := near[max(0, slices.IndexFunc(near, func(b *block) bool { return b.tags == "" }))]
	row := &exampleRow{gridRow: gridRow{indent: b.header.indent}, block: b}
	for _, column := range b.columns {
		row.cells = append(row.cells, escapeCell(cell(column)))
	}
	return row
}

// multiply adds a first column, and repeats each row for each of some cells.
func (e *examples) multiply(column string, cells []string) {
	for _, b := range e.blocks {
		b.header.cells = slices.Concat([]string{column}, b.header.cells)
	}
	var rows []*exampleRow
	for _, row := range e.rows {
		for _, cell := range cells {
			again := *row
			again.cells, row.above = slices.Concat([]string{escapeCell(cell)}, row.cells), nil
			rows = append(rows, &again)
		}
	}
	e.rows, e.edited = rows, true
}

// makeOutline gives a plain scenario Examples of one column, in the language and with the indentation of its feature.
func (e *stepEdits) makeOutline(t *feature.Template, column string, cells []string) {
	language := gherkin.DefaultDialect
	document, _ := gherkin.ParseGherkinDocument(strings.NewReader(strings.Join(e.source, "\n")), func() string { return "" })
	if document != nil && document.Feature != nil {
		language = document.Feature.Language
	}
	dialect := gherkin.DialectsBuiltin().GetDialect(language)
	outer := feature.Indent(e.source[t.TitleLine-1])
	_, title, _ := strings.Cut(e.lines[t.TitleLine], ":")
	e.lines[t.TitleLine] = outer + dialect.ScenarioOutlineKeywords()[0] + ":" + title

	steps := t.Written()
	inner := feature.Indent(e.source[steps[len(steps)-1].Line-1])
	var rows []gridRow
	for _, cell := range append([]string{column}, cells...) {
		rows = append(rows, gridRow{indent: inner + strings.TrimPrefix(inner, outer), cells: []string{escapeCell(cell)}})
	}
	last := t.Lines[len(t.Lines)-1].Last
	opening := []string{cmp.Or(e.lines[last], e.source[last-1]), "", inner + dialect.ExamplesKeywords()[0] + ":"}
	e.lines[last] = strings.Join(append(opening, align(rows)...), "\n")
}

// arrange makes some rows the only ones, in their order. The comments above a row that goes pass to the next.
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

// changes writes the Examples again, if they were edited. Each row keeps its tags, so a block opens again where the
// order of the rows needs it, and one that has no rows left goes.
func (e *examples) changes() []replacement {
	if !e.edited {
		return nil
	}
	var texts []string
	opened := map[*block]bool{}
	for start, end := 0, 0; start < len(e.rows); start = end {
		b := e.rows[start].block
		grid := []gridRow{b.header}
		for ; end < len(e.rows) && e.rows[end].block == b; end++ {
			grid = append(grid, e.rows[end].gridRow)
		}
		switch {
		case start == 0:
			texts = comments(b.above)
		case opened[b] || b == e.blocks[0]:
			texts = append(texts, "")
		default:
			texts = append(texts, b.above...)
		}
		lines := align(grid)
		texts, opened[b] = append(append(texts, b.opening...), lines[0]), true
		for i, row := range e.rows[start:end] {
			texts = append(append(texts, row.above...), lines[1+i])
		}
	}
	for _, b := range e.blocks {
		if !opened[b] {
			texts = append(texts, comments(slices.Concat(b.above, b.opening))...)
		}
	}
	return replaceLines(e.source, e.lines, texts)
}

func comments(lines []string) []string {
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return !strings.HasPrefix(unindented(line), "#") })
}
