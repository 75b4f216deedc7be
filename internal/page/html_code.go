package page

import (
	"bytes"
	"sort"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// code adds a <pre>, without line numbers, callouts, and blank lines at its ends, unless that leaves nothing.
func (r *htmlReader) code(n *html.Node, s scope) {
	start, l := r.offsetOf(n), &listing{language: s.language, title: r.codeTitle}
	if !s.struck && !lineNumber.Match(n.Parent) {
		r.collect(l, n, false)
	}
	const space = " \t\n"
	if l.trimEnd(space); len(l.text) == 0 {
		return
	}
	indent := len(l.text) - len(bytes.TrimLeft(l.text, space))
	first, last := bytes.LastIndexByte(l.text[:indent], '\n')+1, l.origins.of(len(l.text)-1).End-1
	l.write("\n", byteAt(last))
	l.line, r.codeTitle = r.lineAt(l.origins.of(first).Start), ""
	r.addCode(l, first, start, last)
}

// collect adds the code that an element shows to a listing.
func (r *htmlReader) collect(l *listing, n *html.Node, inBrokenLine bool) {
	if struck, hidden := conceals(n); struck || hidden || lineNumber.Match(n) {
		return
	}
	if isBoilerplate(n) { // as a callout, whose space would break a line that ends in a backslash
		l.trimEnd(" ")
		return
	}
	if language, named := languageOf(n); named && (n.DataAtom == atom.Pre || n.DataAtom == atom.Code) {
		l.language = language
	}
	inBrokenLine = inBrokenLine || brokenLine.Match(n)
	for child := range n.ChildNodes() {
		switch {
		case child.Type == html.ElementNode:
			r.collect(l, child, inBrokenLine)
		case child.Type == html.TextNode && (!inBrokenLine || child.Data != "\n"):
			r.eachText(child, l.write)
		}
	}
	midLine := len(l.text) > 0 && !bytes.HasSuffix(l.text, []byte("\n"))
	if n.DataAtom == atom.Br || n.DataAtom == atom.Div && midLine {
		l.write("\n", byteAt(r.at))
	}
}

// trimEnd cuts some characters from the end of the code.
func (l *listing) trimEnd(characters string) {
	l.text = bytes.TrimRight(l.text, characters)
	kept := sort.Search(len(l.origins), func(i int) bool { return l.origins[i].text.Start >= len(l.text) })
	if l.origins = l.origins[:kept]; kept > 0 {
		last := &l.origins[kept-1]
		last.source.End -= last.text.End - len(l.text)
		last.text.End = len(l.text)
	}
}
