package page

import (
	"sort"
	"strings"
	"unicode/utf8"
)

// Range is part of a string, in bytes, as text[Start:End].
type Range struct{ Start, End int }

// Place is where some text stands in a page's file: its first character and its last, both included.
// All count from 1, and columns count characters.
type Place struct {
	Line, Column       int
	EndLine, EndColumn int
}

// origins map rendered text to the source, in the order of the text.
type origins []origin

// origin is a stretch of text and its source. If the two are equally long they match byte for byte.
// If not, as with an entity or an escape, every byte of the text stands for the whole of the source.
type origin struct{ text, source Range }

func (o origin) verbatim() bool { return o.text.End-o.text.Start == o.source.End-o.source.Start }

func (list *origins) add(text, source Range) {
	next := origin{text, source}
	if n := len(*list); n > 0 {
		if last := &(*list)[n-1]; last.source.End == source.Start && last.verbatim() && next.verbatim() {
			last.text.End, last.source.End = text.End, source.End
			return
		}
	}
	*list = append(*list, next)
}

// of gives the source of one byte of the text. There must be at least one origin.
func (list origins) of(at int) Range {
	o := list[sort.Search(len(list)-1, func(i int) bool { return list[i].text.End > at })]
	if !o.verbatim() {
		return o.source
	}
	start := min(o.source.Start+at-o.text.Start, o.source.End-1)
	return Range{start, start + 1}
}

// source gives the source of a range of the span's text, which is cut to fit the span.
// An empty range stands for the character at its start.
func (s span) source(r Range) Range {
	if s.start == s.end {
		return Range{s.offset, s.offset + 1}
	}
	first := max(s.start, min(s.start+r.Start, s.end-1))
	last := max(first, min(s.start+r.End, s.end)-1)
	return Range{s.origins.of(first).Start, s.origins.of(last).End}
}

// codeSpans gives the ranges of the span's text that are code, without white space at their edges.
func (s span) codeSpans() []Range {
	var spans []Range
	at := 0
	s.each(func(r run, text string) {
		if code := strings.TrimSpace(text); (r.Code || r.CodeTag) && code != "" {
			start := at + strings.Index(text, code)
			spans = append(spans, Range{start, start + len(code)})
		}
		at += len(text)
	})
	return spans
}

// Locate finds a range of a unit's Text in the file. Markup around the range, such as backticks, lies outside
// the place. An empty range gives the character at its start, and one that runs past the text is cut to fit.
// In a row, an edge that falls between cells moves inward to the nearest cell.
func (p *Page) Locate(unit int, r Range) Place {
	u := &p.Units[unit]
	switch {
	case u.Kind == Row:
		return p.place(u, rowSource(u.cells, r))
	case u.Text == "":
		return p.place(u, Range{u.offset, u.offset + 1})
	}
	return p.place(u, u.span.source(r))
}

// CodeSpans gives the ranges of a sentence's or a row's Text that are code spans, in order. A block has none.
func (p *Page) CodeSpans(unit int) []Range {
	u := &p.Units[unit]
	if u.Kind == Sentence {
		return u.span.codeSpans()
	}
	var spans []Range
	for i, within := range cellRanges(u.cells) {
		cell := u.cells[i]
		var done Range // the last offset that was mapped, in the cell and in the row
		inRow := func(at int) int {
			done = Range{at, done.End + len(escapePipes(cell.text[done.Start:at]))}
			return within.Start + done.End
		}
		for _, code := range cell.all().codeSpans() {
			spans = append(spans, Range{inRow(code.Start), inRow(code.End)})
		}
	}
	return spans
}

// Cell is a cell of a table's row or header.
type Cell struct {
	// Text is the cell as rendered. Its pipes are not escaped, as they are in the row.
	Text string
	// Range is the cell's part of the row's Unit.Text, or of its Unit.Header.
	Range Range
	// Place is that of the whole text. A cell that the row leaves out has the row's own.
	Place Place

	page *Page
	unit *Unit
	span span
}

// Locate finds a range of the cell's Text in the file, as [Page.Locate] does for a unit.
func (c Cell) Locate(r Range) Place { return c.page.place(c.unit, c.span.source(r)) }

// CodeSpans gives the ranges of the cell's Text that are code spans, in order.
func (c Cell) CodeSpans() []Range { return c.span.codeSpans() }

// Cells gives a row's cells, one for each column. Other units have none.
func (p *Page) Cells(unit int) []Cell { return p.cells(&p.Units[unit], p.Units[unit].cells) }

// HeaderCells gives the cells of the header of a row's table. Other units have none.
func (p *Page) HeaderCells(unit int) []Cell { return p.cells(&p.Units[unit], p.Units[unit].head) }

func (p *Page) cells(u *Unit, row []*Prose) []Cell {
	var cells []Cell
	for i, within := range cellRanges(row) {
		cell := Cell{Text: row[i].text, Range: within, page: p, unit: u, span: row[i].all()}
		cell.Place = cell.Locate(Range{0, len(cell.Text)})
		cells = append(cells, cell)
	}
	return cells
}

func escapePipes(text string) string { return strings.ReplaceAll(text, "|", `\|`) }

// cellRanges gives each cell's part of the text that rowText writes.
func cellRanges(cells []*Prose) []Range {
	ranges := make([]Range, len(cells))
	at := len("|")
	for i, cell := range cells {
		if cell.text != "" {
			at += len(" ")
		}
		ranges[i] = Range{at, at + len(escapePipes(cell.text))}
		at = ranges[i].End + len(" |")
	}
	return ranges
}

// rowSource gives the source of a range of a row's text.
func rowSource(cells []*Prose, r Range) Range {
	ranges := cellRanges(cells)
	first := sort.Search(len(cells)-1, func(i int) bool { return ranges[i].End > r.Start })
	last := max(first, sort.Search(len(cells), func(i int) bool { return ranges[i].Start >= r.End })-1)
	inCell := func(i, at int) Range {
		text, at := cells[i].text, max(0, at-ranges[i].Start)
		escaped := escapePipes(text)
		at -= strings.Count(escaped[:min(at+1, len(escaped))], "|")
		return cells[i].all().source(Range{at, at})
	}
	return Range{inCell(first, r.Start).Start, inCell(last, max(r.Start, r.End-1)).End}
}

// lineAt gives the line that holds a byte of the source.
func (p *Page) lineAt(offset int) int {
	return max(1, sort.SearchInts(p.lineStarts, offset+1))
}

func (p *Page) place(u *Unit, source Range) Place {
	line, column := p.position(u, source.Start)
	endLine, endColumn := p.position(u, max(source.Start, source.End-1))
	return Place{line, column, endLine, endColumn}
}

// position finds the character that holds a byte. It counts from the unit where it can, since a line may be long.
func (p *Page) position(u *Unit, offset int) (line, column int) {
	offset = min(offset, len(p.Source)-1)
	for offset > 0 && !utf8.RuneStart(p.Source[offset]) {
		offset--
	}
	line = p.lineAt(offset)
	if line == u.Line && offset >= u.offset {
		return line, u.Column + utf8.RuneCountInString(p.Source[u.offset:offset])
	}
	return line, 1 + utf8.RuneCountInString(p.Source[p.lineStarts[line-1]:offset])
}
