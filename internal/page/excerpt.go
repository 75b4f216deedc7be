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

func byteAt(offset int) Range { return Range{offset, offset + 1} }

// Excerpt is some rendered text of a page, with the way back to its file.
type Excerpt struct {
	Text string
	// Code and Figures are the ranges of Text that are code spans and figures, in order. A code block has none.
	Code, Figures []Range

	page   *Page
	pieces []piece
}

// piece is a sentence, cell or code block, and its range of an excerpt's text.
type piece struct {
	Range
	unit  *Unit
	span  span
	inRow bool // whether the excerpt is a whole row, in which the pipes within a cell are escaped
}

// Excerpt gives a unit's Text.
func (p *Page) Excerpt(unit int) Excerpt {
	u := &p.Units[unit]
	e := Excerpt{Text: u.Text, page: p}
	e.addUnit(u, 0)
	return e
}

// Quoted gives Units[first:end] as a quote holds them: sentences in one text, or a row after its header.
func (p *Page) Quoted(first, end int) Excerpt {
	if end == first+1 && p.Units[first].Kind == Sentence {
		return p.Excerpt(first)
	}
	var texts []string
	for _, u := range p.Units[first:end] {
		texts = append(texts, u.Header, u.Text)
	}
	e, done := Excerpt{Text: Literal(strings.Join(texts, " ")), page: p}, 0
	find := func(part string) int {
		start := done + max(0, strings.Index(e.Text[done:], part))
		done = min(len(e.Text), start+len(part))
		return start
	}
	for i := first; i < end; i++ {
		u := &p.Units[i]
		e.addRow(u, u.head, find(u.Header))
		e.addUnit(u, find(u.Text))
	}
	return e
}

// addUnit adds the pieces of a unit whose Text begins at e.Text[at].
func (e *Excerpt) addUnit(u *Unit, at int) {
	if u.Kind == Row {
		e.addRow(u, u.cells, at)
	} else {
		e.add(piece{Range{at, at}, u, u.span, false})
	}
}

// addRow adds a piece for each cell of a row that begins at e.Text[at], laid out as joinCells writes it.
func (e *Excerpt) addRow(u *Unit, cells []*prose, at int) {
	at += len("|")
	for _, cell := range cells {
		if cell.text != "" {
			at += len(" ")
		}
		e.add(piece{Range{at, at}, u, cell.all(), true})
		at += len(escapePipes(cell.text)) + len(" |")
	}
}

// add adds a piece whose range is still empty. It extends the range over the piece's text, and records the code spans
// and figures in it.
func (e *Excerpt) add(c piece) {
	if c.unit.Kind == Code {
		c.End = len(e.Text)
	}
	c.span.each(func(r run, text string) {
		if c.inRow {
			text = escapePipes(text)
		}
		shown := strings.TrimSpace(text)
		start := c.End + strings.Index(text, shown)
		c.End += len(text)
		switch found := (Range{start, start + len(shown)}); {
		case shown == "" || found.End > len(e.Text):
		case r.figure != nil:
			e.Figures = append(e.Figures, found)
		case r.code || r.codeTag:
			e.Code = append(e.Code, found)
		}
	})
	e.pieces = append(e.pieces, c)
}

// Locate finds a range of the text in the file. Markup around the range, such as backticks, lies outside the place.
// An empty range gives the character at its start, one that runs past the text is cut to fit, and an edge that falls
// between cells moves inward to the nearest cell. The place is zero for text that is not from a page.
func (e Excerpt) Locate(r Range) (place Place) {
	all := e.pieces
	if len(all) == 0 {
		return place
	}
	first := sort.Search(len(all)-1, func(i int) bool { return all[i].End > r.Start || all[i].Range == r })
	last := max(first, sort.Search(len(all), func(i int) bool { return all[i].Start >= r.End })-1)
	start, end := all[first].source(r.Start).Start, all[last].source(max(r.Start, r.End-1)).End
	place.Line, place.Column = e.page.position(all[first].unit, start)
	place.EndLine, place.EndColumn = e.page.position(all[last].unit, max(start, end-1))
	return place
}

// source maps an offset in the excerpt's text to the page's source. An offset outside the piece moves to its edge.
func (c piece) source(at int) Range {
	s := c.span
	if s.start == s.end {
		return byteAt(s.offset)
	}
	at = max(0, at-c.Start)
	if c.inRow {
		escaped := escapePipes(s.text)
		at -= strings.Count(escaped[:min(at+1, len(escaped))], "|")
	}
	return s.origins.of(min(s.start+at, s.end-1))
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

// Cell is a cell of a table's row or header. The pipes in its Text are not escaped, as they are in the row.
type Cell struct {
	Excerpt
	// Range is the cell's part of the row's Unit.Text, or of its Unit.Header.
	Range Range
	// Place is that of the whole text. A cell that the row leaves out has the row's own.
	Place Place
}

// Cells gives a row's cells, one for each column. Other units have none.
func (p *Page) Cells(unit int) []Cell { return p.cells(&p.Units[unit], p.Units[unit].cells) }

// HeaderCells gives the cells of the header of a row's table. Other units have none.
func (p *Page) HeaderCells(unit int) []Cell { return p.cells(&p.Units[unit], p.Units[unit].head) }

func (p *Page) cells(u *Unit, row []*prose) (cells []Cell) {
	var whole Excerpt
	whole.addRow(u, row, 0)
	for _, c := range whole.pieces {
		e := Excerpt{Text: c.span.text, page: p}
		e.add(piece{unit: u, span: c.span})
		cells = append(cells, Cell{e, c.Range, e.Locate(Range{0, len(e.Text)})})
	}
	return cells
}

// Words gives a unit's Text without its figures, as [Blank] does.
func (p *Page) Words(unit int) string {
	e := p.Excerpt(unit)
	return Blank(e.Text, e.Figures)
}

// Blank gives a text with a space in the place of each byte in some ranges.
func Blank(text string, ranges []Range) string {
	blanked := []byte(text)
	for _, r := range ranges {
		copy(blanked[r.Start:], strings.Repeat(" ", r.End-r.Start))
	}
	return string(blanked)
}
