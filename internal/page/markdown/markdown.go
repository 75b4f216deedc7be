// Package markdown is the Markdown and MDX format of a page.
//
// Nothing is evaluated: imports, comments and the tags of JSX, HTML and templates are dropped, and the text between
// tags is kept, unless they strike it out or hide it. Within running text, a tag that may draw something stays as a
// [page.Figure]. What a template would supply is listed as unread.
package markdown

import (
	"cmp"

	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"verifydocs/internal/page"
)

// Parse reads decoded Markdown. Any text is Markdown, so the only error is a [*page.Refusal] for a limit.
func Parse(source string) (*page.Page, error) { return parse(source, false) }

// ParseMDX is Parse for MDX, where indentation never makes code.
func ParseMDX(source string) (*page.Page, error) { return parse(source, true) }

func parse(source string, mdx bool) (*page.Page, error) {
	b := &builder{Builder: page.NewBuilder(source), text: source, source: []byte(source), slugs: page.Slugger{}}
	title, description, position := takeFrontMatter(b.source)
	b.parsed, b.context, b.unread = maskLinks(b.source), newContext(b.source, mdx), newUnread(b.Builder, b.source, mdx)
	var blocks []*page.Block
	passed := withinLimits(func() {
		root := pageParser.Parse(text.NewReader(b.parsed), parser.WithContext(b.context))
		b.inline = definitions{referencesOf(b.context), stateOf(b.context).footnotes}.inline
		blocks = b.children(root)
	})
	if passed != nil {
		return nil, &page.Refusal{Line: b.Line(passed.offset), Reason: passed.reason}
	}
	parsed := b.Finish(blocks, b.inline)
	parsed.Description = description
	parsed.Title, parsed.Position, parsed.Unread = cmp.Or(title, parsed.Title), position, b.unread.list()
	return parsed, nil
}
