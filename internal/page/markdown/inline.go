package markdown

import (
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"verifydocs/internal/page"
)

// Inline renders a quote of a page that has no link definitions, such as one in another format.
func Inline(markdown string) *page.Prose { return definitions{}.inline(markdown) }

// definitions are a page's link definitions, and the labels of its footnotes.
type definitions struct {
	references map[string]parser.Reference
	footnotes  map[string]bool
}

// inline renders running text. Text that is past the limits stays as it is.
func (d definitions) inline(markdown string) *page.Prose {
	source := []byte(markdown)
	pc := withReferences{newContext(source, false), d.references}
	stateOf(pc).footnotes = d.footnotes
	f := newFlattener(source, len(source))
	var root ast.Node
	if withinLimits(func() { root = quoteParser.Parse(text.NewReader(maskLinks(source)), parser.WithContext(pc)) }) != nil {
		f.Literal(markdown, 0, page.Style{})
		return f.Prose()
	}
	for paragraph := root.FirstChild(); paragraph != nil; paragraph = paragraph.NextSibling() {
		f.children(paragraph, page.Style{})
		f.Space(0, page.Style{})
	}
	return f.Prose()
}

// withReferences is a parser context that knows a page's link definitions.
type withReferences struct {
	parser.Context
	references map[string]parser.Reference
}

func (c withReferences) Reference(label string) (parser.Reference, bool) {
	reference, ok := c.references[label]
	return reference, ok
}

func referencesOf(pc parser.Context) map[string]parser.Reference {
	references := map[string]parser.Reference{}
	for _, reference := range pc.References() {
		references[util.ToLinkReference(reference.Label())] = reference
	}
	return references
}
