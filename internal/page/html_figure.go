package page

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// isCustom reports whether an element's name is that of a web component.
func isCustom(name string) bool { return strings.Contains(name, "-") }

// figureOf gives what an element draws besides the text in it, or nil.
func (r *htmlReader) figureOf(n *html.Node, s scope) *figure {
	e := elementOf(n)
	e.empty = isBlank(n)
	var found *figure
	switch {
	case n.DataAtom == atom.Div && s.afterTable == nil: // between blocks, it only arranges them
	case n.DataAtom == atom.Span && (n.FirstChild != nil || spacer.Match(n)): // a highlighter puts one around a space
	case isCustom(n.Data) || n.DataAtom == atom.Svg:
		found = e.tag()
	default:
		for inner := range n.ChildNodes() {
			if inner.DataAtom == atom.Source && (n.DataAtom == atom.Video || n.DataAtom == atom.Audio) {
				e.attributes = append(slices.Clip(e.attributes), html.Attribute{Key: "src", Val: attribute(inner, "src")})
			}
		}
		found = e.figure()
	}
	if found == nil || e.hidesItself() || isBoilerplate(n) {
		return nil
	}
	if n.DataAtom == atom.Svg {
		return r.drawing(n)
	}
	return found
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

// drawing gives an SVG element as its label and a digest, without the ids that a generator may number anew each time.
func (r *htmlReader) drawing(svg *html.Node) *figure {
	var all strings.Builder
	isID := func(a html.Attribute) bool { return a.Key == "id" || a.Key == "aria-labelledby" }
	for _, n := range slices.AppendSeq([]*html.Node{svg}, svg.Descendants()) {
		switch n.Type {
		case html.TextNode:
			r.eachText(n, func(text string, _ Range) { all.WriteString(strings.Join(strings.Fields(text), "")) })
		case html.ElementNode:
			all.WriteString(element{name: n.Data, attributes: slices.DeleteFunc(slices.Clone(n.Attr), isID)}.tag().markup)
		}
	}
	label := slices.DeleteFunc(slices.Clone(svg.Attr), func(a html.Attribute) bool { return a.Key != "aria-label" })
	return element{"svg", append(label, html.Attribute{Key: "drawing", Val: digest(all.String())}), true}.tag()
}
