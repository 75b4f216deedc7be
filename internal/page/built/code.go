package built

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"verifydocs/internal/page"
)

// listing collects the text of a <pre> element.
type listing struct {
	*reader
	language string
	text     []piece
}

// code adds a code block, without line numbers, callouts, and blank lines at its ends. It gives nil for an empty one.
func (r *reader) code(n *html.Node, s scope) *page.Block {
	start := r.offsetOf(n)
	l := &listing{reader: r, language: s.language}
	if !s.Struck && !lineNumber.Match(n.Parent) {
		l.element(n, false)
	}
	text := trimBlankLines(l.text)
	if len(text) == 0 {
		return nil
	}
	code := page.Listing{Language: l.language, Title: r.title, Line: r.Line(text[0].from.Start)}
	for _, p := range text {
		code.Write(p.text, p.from)
	}
	last := text[len(text)-1].from.End - 1
	code.Write("\n", page.Range{Start: last, End: last + 1})
	r.title = ""
	return r.Code(code, start, max(start, last))
}

func (l *listing) element(n *html.Node, inBrokenLine bool) {
	if struck, hidden := conceals(n); struck || hidden || lineNumber.Match(n) {
		return
	}
	if isFurniture(n) { // as a callout, whose space would break a line that ends in a backslash
		l.text = trimEnd(l.text, " ")
		return
	}
	if language, named := languageOf(n); named && (n.DataAtom == atom.Pre || n.DataAtom == atom.Code) {
		l.language = language
	}
	inBrokenLine = inBrokenLine || brokenLine.Match(n)
	for child := range n.ChildNodes() {
		switch {
		case child.Type == html.ElementNode:
			l.element(child, inBrokenLine)
		case child.Type == html.TextNode && (!inBrokenLine || child.Data != "\n"):
			l.text = slices.AppendSeq(l.text, l.pieces(child))
		}
	}
	midLine := len(l.text) > 0 && !strings.HasSuffix(l.text[len(l.text)-1].text, "\n")
	if n.DataAtom == atom.Br || n.DataAtom == atom.Div && midLine {
		l.text = append(l.text, piece{"\n", page.Range{Start: l.at, End: l.at + 1}})
	}
}

// trimBlankLines cuts the blank lines before some code, and all white space after it.
func trimBlankLines(text []piece) []piece {
	const space = " \t\n"
	filled := func(p piece) bool { return strings.Trim(p.text, space) != "" }
	first := slices.IndexFunc(text, filled)
	if first < 0 {
		return nil
	}
	for i := first; i >= 0; i-- {
		p := &text[i]
		indent := len(p.text) - len(strings.TrimLeft(p.text, space))
		if cut := strings.LastIndexByte(p.text[:indent], '\n') + 1; cut > 0 {
			p.text, p.from.Start = p.text[cut:], p.from.Start+cut
			text = text[i:]
			break
		}
	}
	if text[0].text == "" {
		text = text[1:]
	}
	return trimEnd(text, space)
}

func trimEnd(text []piece, space string) []piece {
	for ; len(text) > 0; text = text[:len(text)-1] {
		last := &text[len(text)-1]
		if kept := strings.TrimRight(last.text, space); kept != "" {
			last.text, last.from.End = kept, last.from.End-(len(last.text)-len(kept))
			break
		}
	}
	return text
}
