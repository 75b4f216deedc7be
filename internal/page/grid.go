package page

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// MaxCells is the most cells that the tables of a page may hold.
const MaxCells = 1_000_000

// GridRow is a row of an HTML table.
type GridRow struct {
	Offset int
	InHead bool // of a <thead>
	Cells  []GridCell
}

// GridCell is a <td> or a <th>.
type GridCell struct {
	Text   *Prose
	Offset int
	Header bool
	// RowSpan and ColumnSpan are the attributes, as written.
	RowSpan, ColumnSpan string
}

func (r GridRow) heads() bool {
	return r.InHead || !slices.ContainsFunc(r.Cells, func(c GridCell) bool { return !c.Header && c.Text.text != "" }) &&
		slices.ContainsFunc(r.Cells, func(c GridCell) bool { return c.Header })
}

// Grid adds an HTML table, or gives nil if it has no text. A cell stands in every row and column that it spans.
// The header is the last of the heading rows that open the table, and is blank if there is none.
func (b *Builder) Grid(grid []GridRow) (*Block, *Refusal) {
	var head TableRow
	var rows []TableRow
	var above []spanning // by column
	for _, given := range grid {
		row := TableRow{Offset: given.Offset}
		above = spread(&row, given.Cells, above, MaxCells-b.cells)
		if b.cells+len(above)*(len(rows)+1) > MaxCells {
			return nil, &Refusal{Line: b.Line(row.Offset), Reason: fmt.Sprintf("tables hold more than %d cells", MaxCells)}
		}
		switch {
		case row.Empty():
		case len(rows) == 0 && given.heads():
			head = row
		default:
			rows = append(rows, row)
		}
	}
	if len(rows) == 0 && head.Empty() {
		return nil, nil
	}
	b.cells += len(above) * (len(rows) + 1)
	if head.Empty() {
		head.Offset = rows[0].Offset
	}
	head.pad(len(above))
	for i := range rows {
		rows[i].pad(len(above))
	}
	made := b.Table(head, rows, make([]string, len(above)))
	for i := range rows {
		b.page.Units[b.Count()-1-i].inGrid = true
	}
	return made, nil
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
			if opens(text+" ", sentences[first:]) {
				rows = append(rows, i)
			}
		}
	}
	return rows
}

// opens reports whether some text, with a space after it, is the first few of some sentences.
func opens(text string, sentences []string) bool {
	for _, sentence := range sentences {
		rest, found := strings.CutPrefix(text, sentence+" ")
		if text = rest; !found || rest == "" {
			return found
		}
	}
	return false
}

// spanning is a cell, and the number of further rows that it reaches into.
type spanning struct {
	text *Prose
	rows int
}

// spread fills a row with its own cells and those that reach down into it. It stops once past the most columns.
func spread(row *TableRow, cells []GridCell, above []spanning, most int) []spanning {
	inherit := func() {
		for at := len(row.cells); at < len(above) && above[at].rows > 0; at++ {
			above[at].rows--
			row.cells = append(row.cells, above[at].text)
		}
	}
	for _, cell := range cells {
		inherit()
		for range min(spanOf(cell.ColumnSpan), most+1-len(row.cells)) {
			if len(row.cells) == len(above) {
				above = append(above, spanning{})
			}
			above[len(row.cells)] = spanning{cell.Text, spanOf(cell.RowSpan) - 1}
			row.AddCell(cell.Text, cell.Offset)
			row.last = cell.Text.all().source(Range{len(cell.Text.text), len(cell.Text.text)}).Start
		}
	}
	for inherit(); len(row.cells) < len(above); inherit() {
		row.pad(len(row.cells) + 1)
	}
	return above
}

// spanOf reads a span as HTML or JSX writes it.
func spanOf(attribute string) int {
	const most = 1000 // as in browsers
	n, _ := strconv.Atoi(strings.Trim(attribute, "{} "))
	return min(max(n, 1), most)
}

func (r *TableRow) pad(columns int) {
	for len(r.cells) < columns {
		r.AddCell(&Prose{}, r.Offset)
	}
}
