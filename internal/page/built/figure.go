package built

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"verifydocs/internal/page"
)

// isCustom reports whether an element's name is that of a web component.
func isCustom(name string) bool { return strings.Contains(name, "-") }

// mayBeFigure spares most elements a closer look. An empty <div> between blocks only arranges them,
// and a highlighter puts a <span> around a space.
func mayBeFigure(n *html.Node, s scope) bool {
	switch n.DataAtom {
	case atom.Div:
		return s.inCells != nil && isBlank(n)
	case atom.Span:
		return n.FirstChild == nil && !spacer.Match(n)
	default:
		return page.MayBeIcon(n.Data) && isBlank(n) || page.Draws(n.Data) || isCustom(n.Data) || n.DataAtom == atom.Svg
	}
}

// figureOf gives what an element draws besides the text in it, if anything.
func (r *reader) figureOf(n *html.Node, s scope) (_ page.Figure, is bool) {
	if !mayBeFigure(n, s) {
		return page.Figure{}, false
	}
	if _, hidden := page.Conceals("", attributes(n)); hidden || isFurniture(n) {
		return page.Figure{}, false
	}
	e := page.Element{Name: n.Data, Empty: isBlank(n)}
	for name, value := range attributes(n) {
		if name != offsetAttribute {
			e.Attributes = append(e.Attributes, page.Attribute{Name: name, Value: value})
		}
	}
	switch {
	case n.DataAtom == atom.Svg:
		e.Attributes = slices.DeleteFunc(e.Attributes, func(a page.Attribute) bool { return a.Name != "aria-label" })
		e.Attributes, e.Empty = append(e.Attributes, page.Attribute{Name: "drawing", Value: r.drawing(n)}), true
		return e.Tag(), true
	case isCustom(n.Data):
		return e.Tag(), true
	case n.DataAtom == atom.Video || n.DataAtom == atom.Audio:
		for inner := range n.ChildNodes() {
			if inner.DataAtom == atom.Source {
				e.Attributes = append(e.Attributes, page.Attribute{Name: "src", Value: attribute(inner, "src")})
			}
		}
	}
	return e.Figure()
}

// isBlank reports whether an element holds nothing but white space and comments.
func isBlank(n *html.Node) bool {
	for inner := range n.ChildNodes() {
		if inner.Type != html.CommentNode && (inner.Type != html.TextNode || strings.TrimSpace(inner.Data) != "") {
			return false
		}
	}
	return true
}

// drawing is a digest of an SVG element, without the ids that a generator may number anew in each build.
func (r *reader) drawing(svg *html.Node) string {
	var all strings.Builder
	for _, n := range append([]*html.Node{svg}, slices.Collect(svg.Descendants())...) {
		switch n.Type {
		case html.TextNode:
			for p := range r.pieces(n) {
				all.WriteString(strings.Join(strings.Fields(p.text), ""))
			}
		case html.ElementNode:
			e := page.Element{Name: n.Data}
			for name, value := range attributes(n) {
				if name != offsetAttribute && name != "id" && name != "aria-labelledby" {
					e.Attributes = append(e.Attributes, page.Attribute{Name: name, Value: value})
				}
			}
			all.WriteString(e.Tag().Markup)
		default:
		}
	}
	return page.Digest(all.String())
}
