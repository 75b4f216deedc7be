// Package built is the HTML format of a page: the output of a site generator.
//
// It reads the main content, as a browser parses it. No script runs and no style sheet is read, so
// themes.go lists the markup by which generators set navigation, tabs, notes and code apart.
package built

import (
	"cmp"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"

	"verifydocs/internal/page"
)

// Parse reads a decoded page, whose quotes inline is to render. The only error is a [*page.Refusal] for a limit.
func Parse(source string, inline page.Inline) (*page.Page, error) {
	r := &reader{Builder: page.NewBuilder(source), source: source, slugs: page.Slugger{}}
	document, refusal := r.parse(page.Range{End: len(source)})
	if refusal != nil {
		return nil, refusal
	}
	blocks := r.blocksOf(mainContent(document), scope{})
	if r.refusal != nil {
		return nil, r.refusal
	}
	for n := range document.Descendants() {
		r.OuterAnchor(anchorOf(n))
	}
	title := ""
	if n := cascadia.Query(document, documentTitle); n != nil && n.FirstChild != nil {
		title = r.flatten(n, scope{}).Text()
	}
	parsed := r.Finish(blocks, inline)
	parsed.Title, parsed.Built = cmp.Or(parsed.Title, title), true
	return parsed, nil
}

// Code adds the <pre> element in part of another format's source to its page. It gives nil if that holds no code.
func Code(b *page.Builder, source string, within page.Range) (*page.Block, *page.Refusal) {
	r := &reader{Builder: b, source: source}
	document, refusal := r.parse(within)
	if refusal != nil {
		return nil, refusal
	}
	if n := cascadia.Query(document, preformatted); n != nil {
		return r.code(n, scope{}), nil
	}
	return nil, nil
}

// mainContent finds the element that holds the page's own text.
func mainContent(document *html.Node) *html.Node {
	content := document
	if found := outermost(document, landmark); len(found) == 1 {
		content = found[0]
	}
	// An article may also be one card among the text, and then it lacks the title.
	if found := outermost(content, article); len(found) == 1 {
		if all := outermost(content, heading); len(all) > 0 && within(all[0], found[0]) {
			return found[0]
		}
	}
	return content
}

// outermost lists the shown elements below one that match, and lie in no other that does.
func outermost(parent *html.Node, m cascadia.Matcher) (found []*html.Node) {
	for n := range parent.ChildNodes() {
		if n.Type != html.ElementNode {
			continue
		}
		inner := []*html.Node{n}
		if !m.Match(n) {
			inner = outermost(n, m)
		}
		// Furniture has many selectors, so they are tried only on the way to a match.
		if len(inner) > 0 && !isHidden(n) && !isFurniture(n) {
			found = append(found, inner...)
		}
	}
	return found
}

func within(n, ancestor *html.Node) bool {
	for above := range n.Ancestors() {
		if above == ancestor {
			return true
		}
	}
	return false
}
