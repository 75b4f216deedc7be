package markdown

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"

	"verifydocs/internal/page"
)

// builder makes a page of goldmark's tree.
type builder struct {
	*page.Builder
	text    string
	source  []byte // the text, with its front matter blanked
	parsed  []byte // the source as the parser has it
	context parser.Context
	inline  page.Inline
	slugs   page.Slugger
	veil    veil
	unread  *unread
}

// add appends the block that build makes, if it makes one.
func (b *builder) add(blocks []*page.Block, build func() *page.Block) []*page.Block {
	first := b.Count()
	made := build()
	if made == nil {
		return blocks
	}
	made.First, made.End = first, b.Count()
	return append(blocks, made)
}

// within gives a block, unless it passed a limit.
func (b *builder) within(made *page.Block, passed *page.Refusal) *page.Block {
	if passed != nil {
		panic(&refusal{b.LineStart(passed.Line), passed.Reason})
	}
	return made
}

// children builds the blocks under a node, and nests those between an admonition's fences.
func (b *builder) children(parent ast.Node) []*page.Block {
	open := []*page.Block{{}}
	var visit func(ast.Node)
	visit = func(parent ast.Node) {
		for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
			top := open[len(open)-1]
			m, isMarkup := node.(*markupNode)
			if isMarkup && m.endsAdmonition() {
				open = open[:max(1, len(open)-1)]
			}
			if region, ok := node.(*regionNode); ok {
				top.Children = append(top.Children, b.region(region)...)
			}
			before := len(top.Children)
			top.Children = b.add(top.Children, func() *page.Block { return b.block(node) })
			if made := top.Children[before:]; isMarkup && len(made) > 0 && made[0].Kind == page.AdmonitionBlock {
				open = append(open, made[0])
				checkDepth(len(open)-1, node.Pos())
			}
			if box, ok := node.(*boxNode); ok && !box.isAdmonition() || node.Kind() == kindIndent || node.Kind() == kindRegion {
				visit(node)
			}
		}
	}
	visit(parent)
	return open[0].Children
}

func (b *builder) block(node ast.Node) *page.Block {
	if node.IsRaw() && b.veil.drawn() { // code
		return nil
	}
	switch n := node.(type) {
	case *ast.Paragraph, *ast.TextBlock:
		return b.paragraph(node)
	case *ast.Heading:
		return b.heading(n)
	case *ast.FencedCodeBlock:
		return b.fence(n)
	case *ast.CodeBlock:
		return b.indented(n)
	case *east.Table:
		return b.table(n)
	case *ast.List:
		return &page.Block{Kind: page.ListBlock, Ordered: n.IsOrdered(), Number: n.Start, Children: b.children(n)}
	case *ast.ListItem:
		return &page.Block{Kind: page.ItemBlock, Children: b.children(n)}
	case *ast.Blockquote:
		return b.quote(n)
	case *ast.ThematicBreak:
		return &page.Block{Kind: page.RuleBlock}
	case *markupNode:
		return b.markup(n)
	case *boxNode:
		return b.box(n)
	}
	return nil
}

func (b *builder) region(n *regionNode) []*page.Block {
	b.follow(n.before)
	if n.parts != nil {
		return b.htmlTable(n)
	}
	if b.veil.drawn() {
		return nil
	}
	return b.add(nil, func() *page.Block { return b.regionCode(n) })
}

// flattener makes room for about size bytes of the page's text.
func (b *builder) flattener(size int) *flattener {
	f := newFlattener(b.source, size)
	f.veil, f.unread = &b.veil, b.unread
	return f
}

// flatten reads a block's text.
func (b *builder) flatten(node ast.Node) *flattener {
	size := 0
	if lines := node.Lines(); lines.Len() > 0 {
		size = lines.At(lines.Len()-1).Stop - lines.At(0).Start
	}
	f := b.flattener(size)
	f.inCell, f.Title = node.Kind() == east.KindTableCell, node.Kind() == ast.KindHeading
	f.children(node, page.Style{})
	b.record(f, node.Pos())
	return f
}

// record keeps the links and anchors of the text that starts at an offset.
func (b *builder) record(f *flattener, offset int) {
	for _, link := range f.links {
		b.Link(link.target, max(link.offset, offset))
	}
	b.addAnchors(f.tags...)
}

func (b *builder) addAnchors(tags ...markup) {
	for _, tag := range tags {
		b.Anchor(tag.listedID)
		if tag.name != "" {
			b.Anchor(tag.attribute("id"))
			b.Anchor(tag.attribute("name"))
		}
	}
}

// follow takes the tags that stand between blocks.
func (b *builder) follow(tags []markup) {
	b.addAnchors(tags...)
	for _, tag := range tags {
		b.veil.track(tag)
		if !b.veil.drawn() {
			b.unread.inMarkup(tag)
		}
	}
}

func (b *builder) paragraph(node ast.Node) *page.Block {
	f := b.flatten(node)
	if slices.ContainsFunc(f.tags, func(m markup) bool { return m.contents }) ||
		slices.Contains([]string{"[TOC]", "[[toc]]", "[[TOC]]"}, f.Prose().Text()) {
		return nil // a table of contents takes its place
	}
	made := b.Paragraph(f.Prose(), func(start int) int {
		// A sentence starts at the marks that open its emphasis, code or link.
		floor := node.Lines().At(0).Start
		return floor + len(bytes.TrimRight(b.source[floor:max(floor, start)], "*_~`[<"))
	})
	if made != nil {
		made.Tight = node.Kind() == ast.KindTextBlock
	}
	return made
}

func (b *builder) heading(n *ast.Heading) *page.Block {
	f := b.flatten(n)
	title := f.Prose()
	id := headingID(b.slugs, title, f, string(n.Lines().Value(b.source)))
	start := n.Pos()
	if n.Lines().Len() > 0 {
		start = n.Lines().At(0).Start
	}
	return b.Heading(n.Level, id, title, start)
}

var alertMark = regexp.MustCompile(`^\[!([A-Za-z]+)\]\s*$`)

// quote builds a block quote, or the admonition that GitHub makes of one that opens with [!NOTE].
func (b *builder) quote(n *ast.Blockquote) *page.Block {
	made := &page.Block{Kind: page.QuoteBlock}
	if first, ok := n.FirstChild().(*ast.Paragraph); ok {
		line := first.Lines().At(0)
		if match := alertMark.FindSubmatch(line.Value(b.source)); match != nil {
			for mark := first.FirstChild(); isTextBefore(mark, line.Stop); mark = first.FirstChild() {
				first.RemoveChild(first, mark)
			}
			made = b.admonition(string(match[1]), "")
		}
	}
	made.Children = b.children(n)
	return made
}

func isTextBefore(node ast.Node, offset int) bool {
	plain, ok := node.(*ast.Text)
	return ok && plain.Segment.Start < offset
}

func (b *builder) admonition(kind, rest string) *page.Block {
	title := b.inline(admonitionTitle(kind, rest))
	return &page.Block{Kind: page.AdmonitionBlock, Name: strings.ToLower(kind), Text: title}
}

func (b *builder) label(text string) *page.Block {
	return &page.Block{Kind: page.LabelBlock, Text: b.inline(text)}
}

func (b *builder) box(n *boxNode) *page.Block {
	switch {
	case n.isAdmonition():
		made := b.admonition(n.name, n.title)
		made.Children = b.children(n)
		return made
	case n.name == "tab":
		return b.label(n.title)
	}
	return nil
}

func (b *builder) markup(n *markupNode) *page.Block {
	if n.fence != nil && n.fence[1] != "" {
		// As in ::: module.Class, for mkdocstrings, and :::code source="a.java":::, for Microsoft Learn.
		if strings.HasPrefix(n.fence[2], ".") || strings.Contains(n.fence[2], " source=") {
			b.unread.add(n.Pos(), n.end)
		}
		return b.admonition(n.fence[1], n.fence[2])
	}
	b.follow(n.tags)
	for _, tag := range n.tags {
		switch label := cmp.Or(tag.attribute("label"), tag.attribute("value")); {
		case tag.closing:
		case tag.name == "TabItem" && label != "":
			return b.label(label)
		case tag.template == "tab":
			return b.label(tag.argument())
		case slices.Contains(noteShortcodes, tag.template):
			return b.admonition(cmp.Or(noteKind.FindString(string(tag.attributes)), tag.template), "")
		}
	}
	return nil
}

var noteKind = regexp.MustCompile(`\b(?:note|tip|info|warning|caution|danger)\b`)
