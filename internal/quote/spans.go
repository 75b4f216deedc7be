package quote

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"verifydocs/internal/page"
)

// signsFor picks a pair of rare brackets that a page lacks. They are punctuation,
// so that emphasis beside one renders as it does beside the bracket of a link.
func signsFor(source string) (open, close string) {
	for _, first := range []rune{'\u2e55', '\u2e57', '\u2e59', '\u2e5b', '\u2e22', '\u2e24'} {
		open, close = string(first), string(first+1)
		if !strings.Contains(source, open) && !strings.Contains(source, close) {
			break
		}
	}
	return open, close
}

// unsigned gives rendered text without the signs.
func (p *Finder) unsigned(text string) string {
	if !strings.Contains(text, p.Open) {
		return text
	}
	return page.Literal(strings.NewReplacer(p.Open, "", p.Close, "").Replace(text))
}

// Read renders a quote that may not be on the page, in the form of [Finder.Rendered].
func (p *Finder) Read(quote []string) string {
	if rows := p.Rows(quote); rows != nil {
		return strings.Join(rows, " ")
	}
	return p.Running(quote)
}

// FiguresIn gives the ranges of a quote's figures in text, which is the quote as rendered.
func (p *Finder) FiguresIn(quote []string, text string) []page.Range {
	ranges := page.FindFigures(text, p.figuresOf(quote))
	for _, at := range checkbox.FindAllStringIndex(text, -1) {
		ranges = append(ranges, page.Range{Start: at[0], End: at[1]})
	}
	return ranges
}

// checkbox is one in a quote, which has no list to tell it from text.
var checkbox = regexp.MustCompile(`\[[ x]\]`)

func (p *Finder) figuresOf(quote []string) []string {
	figures := p.FiguresOf(strings.ReplaceAll(strings.Join(quote, " "), `\|`, "|"))
	for i, markup := range figures {
		figures[i] = p.unsigned(markup)
	}
	return figures
}

// Spans finds the parts of a quote that stand between signs, in the order in which they end.
// They are ranges of text, which is the quote as rendered. A part that renders as nothing is missing.
func (p *Finder) Spans(quote []string, text string) []page.Range {
	if spans, ok := p.align(strings.Join(p.signedRows(quote), " "), text); ok {
		return spans
	}
	for _, read := range readings {
		if spans, ok := p.align(read(p, quote), text); ok {
			return spans
		}
	}
	return nil
}

// align walks through two texts that differ only in signs and spaces, if they do.
func (p *Finder) align(signed, text string) (spans []page.Range, ok bool) {
	var starts []int
	at := 0
	for _, r := range signed {
		next := len(text) - len(strings.TrimLeft(text[at:], " "))
		switch sign := string(r); {
		case r == ' ':
		case sign == p.Open:
			starts = append(starts, next)
		case sign == p.Close && len(starts) > 0:
			spans = append(spans, page.Range{Start: min(at, starts[len(starts)-1]), End: at})
			starts = starts[:len(starts)-1]
		case strings.HasPrefix(text[next:], sign):
			at = next + utf8.RuneLen(r)
		default:
			return nil, false
		}
	}
	return spans, at == len(text)
}

// piece is a sentence or a cell, within the text of its passage.
type piece struct {
	page.Range
	locate func(page.Range) page.Place
	code   []page.Range
}

func (p *Finder) pieces(at Passage, text string) (pieces []piece) {
	done := 0
	find := func(part string) int {
		start := done + max(0, strings.Index(text[done:], part))
		done = min(len(text), start+len(part))
		return start
	}
	for _, unit := range at.Units() {
		u := &p.Units[unit]
		if u.Kind == page.Row {
			pieces = append(pieces, cellPieces(p.HeaderCells(unit), find(u.Header))...)
			pieces = append(pieces, cellPieces(p.Cells(unit), find(u.Text))...)
			continue
		}
		locate := func(r page.Range) page.Place { return p.Page.Locate(unit, r) }
		start := find(u.Text)
		pieces = append(pieces, piece{page.Range{Start: start, End: done}, locate, p.CodeSpans(unit)})
	}
	return pieces
}

// cellPieces maps between cells and their row's text, where each pipe of a cell has a backslash.
func cellPieces(cells []page.Cell, row int) (pieces []piece) {
	for _, cell := range cells {
		escaped := strings.ReplaceAll(cell.Text, "|", `\|`)
		inCell := func(at int) int { return at - strings.Count(escaped[:min(at, len(escaped))], "|") }
		inRow := func(at int) int { return at + strings.Count(cell.Text[:at], "|") }
		next := piece{Range: Shift(cell.Range, row), locate: func(r page.Range) page.Place {
			return cell.Locate(page.Range{Start: inCell(r.Start), End: inCell(r.End)})
		}}
		for _, code := range cell.CodeSpans() {
			next.code = append(next.code, page.Range{Start: inRow(code.Start), End: inRow(code.End)})
		}
		pieces = append(pieces, next)
	}
	return pieces
}

// Shift moves a range.
func Shift(r page.Range, by int) page.Range {
	return page.Range{Start: r.Start + by, End: r.End + by}
}

// Map relates a passage's rendered text to the page's file.
type Map struct {
	// Text is the passage as rendered. Code and Figures are the ranges of it that are code spans and figures.
	Text          string
	Code, Figures []page.Range

	pieces []piece
}

// Map gives the map of a passage of sentences, or of one row.
func (p *Finder) Map(at Passage) Map {
	text := p.Rendered(at)
	m := Map{Text: text, pieces: p.pieces(at, text)}
	var figures []string
	for _, unit := range at.Units() {
		figures = append(figures, p.Figures(unit)...)
	}
	m.Figures = page.FindFigures(text, figures)
	for _, piece := range m.pieces {
		for _, code := range piece.code {
			m.Code = append(m.Code, Shift(code, piece.Start))
		}
	}
	return m
}

// Place finds a range of the text in the file. It is zero for a map of no passage.
func (m Map) Place(r page.Range) (place page.Place) {
	for _, piece := range m.pieces {
		touches := piece.Start < r.End && r.Start < piece.End || piece.Range == r
		if !touches {
			continue
		}
		part := page.Range{Start: max(r.Start, piece.Start), End: min(r.End, piece.End)}
		found := piece.locate(Shift(part, -piece.Start))
		if place.Line == 0 {
			place = found
		}
		place.EndLine, place.EndColumn = found.EndLine, found.EndColumn
	}
	return place
}
