package page

import (
	"slices"
	"strconv"
	"strings"
)

// tableRow is a table's header, or one of its rows.
type tableRow struct {
	offset int
	last   int // an offset on its last line, if that is another
	cells  []*prose
}

func (r *tableRow) isEmpty() bool {
	return !slices.ContainsFunc(r.cells, func(cell *prose) bool { return cell.text != "" })
}

// pad adds empty cells, up to a number of columns.
func (r *tableRow) pad(columns int) {
	for len(r.cells) < columns {
		r.cells = append(r.cells, &prose{offset: r.offset})
	}
}

// addTable adds a table with a column for each alignment, which is left, center, right or empty.
func (b *builder) addTable(head tableRow, rows []tableRow, alignments []string, isGrid bool) {
	section, first := &b.Sections[b.section()], len(b.Units)
	section.Tables++
	head.pad(len(alignments))
	u := Unit{Kind: Row, Header: rowText(head.cells), Table: section.Tables, head: head.cells, inGrid: isGrid}
	for _, row := range rows {
		row.pad(len(alignments))
		u.Text, u.cells = rowText(row.cells), row.cells
		b.addUnit(u, row.offset, row.last)
	}
	b.drawUnits(first, func(r *renderer, units []int) { r.table(head.cells, alignments, units) })
}

func rowText(cells []*prose) string {
	return joinCells(cells, func(cell *prose) string { return cell.text })
}

func joinCells(cells []*prose, text func(*prose) string) string {
	var row strings.Builder
	row.WriteString("|")
	for _, cell := range cells {
		if cell.text != "" {
			row.WriteString(" " + escapePipes(text(cell)))
		}
		row.WriteString(" |")
	}
	return row.String()
}

func escapePipes(text string) string { return strings.ReplaceAll(text, "|", `\|`) }

func unescapePipes(text string) string { return strings.ReplaceAll(text, `\|`, "|") }

// gridRow is a row of an HTML table, before its cells are spread over the rows and columns that they span.
type gridRow struct {
	offset int
	inHead bool // whether it is in a <thead>
	cells  []gridCell
}

// gridCell is a <td> or a <th>.
type gridCell struct {
	element
	*prose
}

// spans reads the rowspan or colspan, as HTML or JSX writes it.
func (c gridCell) spans(attribute string) int {
	const most = 1000 // as in browsers
	n, _ := strconv.Atoi(strings.Trim(c.value(attribute), "{} "))
	return min(max(n, 1), most)
}

func (r gridRow) isHeading() bool {
	isHeader := func(c gridCell) bool { return c.name == "th" }
	isData := func(c gridCell) bool { return !isHeader(c) && c.text != "" }
	return r.inHead || slices.ContainsFunc(r.cells, isHeader) && !slices.ContainsFunc(r.cells, isData)
}

// addGrid adds an HTML table, unless it has no text. A cell stands in every row and column that it spans.
// The header is the last of the heading rows that open the table, and is blank if there is none.
func (b *builder) addGrid(grid []gridRow) {
	var head tableRow
	var rows []tableRow
	var above []spanning // by column
	for _, given := range grid {
		row := tableRow{offset: given.offset}
		above = row.spread(given.cells, above, maxCells-b.gridCells)
		checkCells(b.gridCells+len(above)*(len(rows)+1), row.offset)
		switch {
		case row.isEmpty():
		case len(rows) == 0 && given.isHeading():
			head = row
		default:
			rows = append(rows, row)
		}
	}
	if head.isEmpty() {
		if len(rows) == 0 {
			return
		}
		head.offset = rows[0].offset
	}
	b.gridCells += len(above) * (len(rows) + 1)
	b.addTable(head, rows, make([]string, len(above)), true)
}

// spanning is a cell, and the number of further rows that it reaches into.
type spanning struct {
	text *prose
	rows int
}

// spread fills the row with its own cells and with those that a rowspan brings down from above, and gives what the next
// row inherits. It adds no cells of its own once it has more than most columns, so that the caller can refuse the page.
func (r *tableRow) spread(cells []gridCell, above []spanning, most int) []spanning {
	inherit := func() {
		for at := len(r.cells); at < len(above) && above[at].rows > 0; at++ {
			above[at].rows--
			r.cells = append(r.cells, above[at].text)
		}
	}
	for _, cell := range cells {
		inherit()
		for range min(cell.spans("colspan"), most+1-len(r.cells)) {
			if len(r.cells) == len(above) {
				above = append(above, spanning{})
			}
			above[len(r.cells)] = spanning{cell.prose, cell.spans("rowspan") - 1}
			r.cells = append(r.cells, cell.prose)
		}
		r.last = piece{span: cell.all()}.source(len(cell.text)).Start
	}
	for inherit(); len(r.cells) < len(above); inherit() {
		r.pad(len(r.cells) + 1)
	}
	return above
}

// RowsSaying lists the rows of a section's HTML tables in whose cells some text stands as whole sentences.
func (p *Page) RowsSaying(section int, text string) (rows []int) {
	for i := p.Sections[section].First; i < p.Sections[section].End; i++ {
		if !p.Units[i].inGrid {
			continue
		}
		var sentences []string
		for _, cell := range p.Units[i].cells {
			for _, s := range cell.sentences() {
				sentences = append(sentences, cell.text[s.start:s.end])
			}
		}
		for first := range sentences {
			if isFirstSentences(text+" ", sentences[first:]) {
				rows = append(rows, i)
			}
		}
	}
	return rows
}

// isFirstSentences reports whether text is exactly the first one or more of the sentences, each followed by a space.
func isFirstSentences(text string, sentences []string) bool {
	for _, sentence := range sentences {
		rest, found := strings.CutPrefix(text, sentence+" ")
		if text = rest; !found || rest == "" {
			return found
		}
	}
	return false
}
