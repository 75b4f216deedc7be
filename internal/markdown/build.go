package markdown

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

type blockKind int

const (
	paragraphBlock blockKind = iota
	headingBlock
	codeBlock
	tableBlock
	listBlock
	itemBlock
	quoteBlock
	admonitionBlock
	labelBlock // of a tab
	ruleBlock
)

// block is a node of the page as it is drawn.
type block struct {
	kind       blockKind
	children   []*block
	first, end int    // its units and its children's
	text       *prose // of a paragraph, or the title of something else
	name       string // a heading's id, or an admonition's type
	number     int    // a heading's level, or an ordered list's start
	ordered    bool
	tight      bool // a paragraph that is the bare text of a list item
	head       []*prose
	alignments []east.Alignment
}

// builder fills a Page from goldmark's tree.
type builder struct {
	*Page
	source     []byte
	lineStarts []int
	slugs      slugger
	// counted and column remember the last position, so that a long line is counted once.
	counted, column int
}

func build(page *Page, source []byte, mdx bool) {
	b := &builder{Page: page, source: source, slugs: slugger{}}
	at := 0
	for line := range bytes.Lines(source) {
		b.lineStarts = append(b.lineStarts, at)
		at += len(line)
	}
	pc := newContext(source, mdx)
	root := pageParser.Parse(text.NewReader(source), parser.WithContext(pc))
	page.references = referencesOf(pc)
	page.Sections = []Section{{Line: 1}}
	page.blocks = b.children(root)
	b.endSection(max(1, len(b.lineStarts)))
}

func (b *builder) line(offset int) int {
	return max(1, sort.SearchInts(b.lineStarts, offset+1))
}

func (b *builder) addUnit(u Unit, start, last int) {
	u.Section, u.Line, u.EndLine = len(b.Sections)-1, b.line(start), b.line(last)
	if lineStart := b.lineStarts[u.Line-1]; b.counted < lineStart || b.counted > start {
		b.counted, b.column = lineStart, 0
	}
	b.column += utf8.RuneCount(b.source[b.counted:start])
	b.counted, u.Column = start, b.column+1
	b.Units = append(b.Units, u)
}

func (b *builder) endSection(line int) {
	last := &b.Sections[len(b.Sections)-1]
	last.End, last.EndLine = len(b.Units), line
}

// children builds the blocks under a node, and nests those between an admonition's fences.
func (b *builder) children(parent ast.Node) []*block {
	open := []*block{{}}
	var visit func(ast.Node)
	visit = func(parent ast.Node) {
		for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
			if node.Kind() == kindIndent {
				visit(node)
				continue
			}
			m, isMarkup := node.(*markupNode)
			if isMarkup && m.fence != nil && m.fence[1] == "" {
				open = open[:max(1, len(open)-1)]
				continue
			}
			first := len(b.Units)
			made := b.block(node)
			if made == nil {
				continue
			}
			made.first, made.end = first, len(b.Units)
			top := open[len(open)-1]
			top.children = append(top.children, made)
			if isMarkup && made.kind == admonitionBlock {
				open = append(open, made)
			}
		}
	}
	visit(parent)
	return open[0].children
}

func (b *builder) block(node ast.Node) *block {
	switch n := node.(type) {
	case *ast.Paragraph, *ast.TextBlock:
		return b.paragraph(node)
	case *ast.Heading:
		return b.heading(n)
	case *ast.FencedCodeBlock:
		return b.fence(n)
	case *ast.CodeBlock:
		lines := n.Lines()
		start := lines.At(0).Start
		b.addUnit(Unit{Kind: Code, Text: string(lines.Value(b.source)), CodeLine: b.line(start)}, start, lines.At(lines.Len()-1).Start)
		return &block{kind: codeBlock}
	case *east.Table:
		return b.table(n)
	case *ast.List:
		return &block{kind: listBlock, ordered: n.IsOrdered(), number: n.Start, children: b.children(n)}
	case *ast.ListItem:
		return &block{kind: itemBlock, children: b.children(n)}
	case *ast.Blockquote:
		return b.quote(n)
	case *ast.ThematicBreak:
		return &block{kind: ruleBlock}
	case *markupNode:
		return b.markup(n)
	}
	return nil
}

// flatten reads a node's text, and records its links and anchors.
func (b *builder) flatten(node ast.Node) *flattener {
	f := flatten(node, b.source)
	for _, link := range f.links {
		b.Links = append(b.Links, Link{Target: link.target, Line: b.line(max(link.offset, node.Pos()))})
	}
	b.addAnchors(f.tags)
	return f
}

func (b *builder) addAnchors(tags []markup) {
	for _, tag := range tags {
		for _, id := range []string{tag.attribute("id"), tag.attribute("name")} {
			if id != "" {
				b.anchors[id] = true
			}
		}
	}
}

func (b *builder) paragraph(node ast.Node) *block {
	f := b.flatten(node)
	p := f.prose()
	if len(p.runs) == 0 {
		return nil
	}
	isWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }
	if strings.ContainsFunc(p.text, isWord) || slices.ContainsFunc(p.runs, func(r run) bool { return r.code }) {
		floor := node.Lines().At(0).Start
		for _, s := range p.sentences(f.breaks) {
			// A sentence starts at the marks that open its emphasis, code or link.
			start, last := max(floor, f.offsets[s.start]), f.offsets[s.end-1]
			start = floor + len(bytes.TrimRight(b.source[floor:start], "*_~`["))
			b.addUnit(Unit{Kind: Sentence, Text: p.text[s.start:s.end], sentence: s}, start, max(start, last))
		}
	}
	return &block{kind: paragraphBlock, text: p, tight: node.Kind() == ast.KindTextBlock}
}

func (b *builder) heading(n *ast.Heading) *block {
	f := b.flatten(n)
	title := f.prose()
	id := b.slugs.id(title, string(f.raw), string(n.Lines().Value(b.source)))
	start := n.Pos()
	if n.Lines().Len() > 0 {
		start = n.Lines().At(0).Start
	}
	line := b.line(start)
	b.endSection(line - 1)
	if _, taken := b.sections[id]; !taken {
		b.sections[id] = len(b.Sections)
	}
	b.Sections = append(b.Sections, Section{ID: id, Title: title.text, Level: n.Level, Line: line, First: len(b.Units)})
	if b.Title == "" && n.Level == 1 {
		b.Title = title.text
	}
	return &block{kind: headingBlock, text: title, name: id, number: n.Level}
}

var (
	fenceLanguage = regexp.MustCompile(`^([^\s{=]*)(?:[\s{]|$)`)
	fenceTitle    = regexp.MustCompile(`(?:^|\s)title=(?:"([^"]*)"|'([^']*)')`)
	closingFence  = regexp.MustCompile("^[ \t>]*(?:```|~~~)[`~]*[ \t]*$")
)

func (b *builder) fence(n *ast.FencedCodeBlock) *block {
	u := Unit{Kind: Code, Text: string(n.Lines().Value(b.source))}
	if n.Info != nil {
		info := string(n.Info.Segment.Value(b.source))
		if match := fenceLanguage.FindStringSubmatch(info); match != nil {
			u.Language = match[1]
		}
		if match := fenceTitle.FindStringSubmatch(info); match != nil {
			u.Title = match[1] + match[2]
		}
	}
	if u.Language == "mdx-code-block" { // Docusaurus unwraps these, and they hold imports and tags
		return nil
	}
	start := b.blockStart(n, "`~")
	u.CodeLine = b.line(start) + 1
	end := min(b.line(start)+n.Lines().Len(), len(b.lineStarts))
	if end < len(b.lineStarts) {
		if next, _, _ := bytes.Cut(b.source[b.lineStarts[end]:], []byte("\n")); closingFence.Match(next) {
			end++
		}
	}
	b.addUnit(u, start, b.lineStarts[end-1])
	return &block{kind: codeBlock}
}

// blockStart finds the first of some marks on a block's line. Pos alone overshoots after a tab.
func (b *builder) blockStart(node ast.Node, marks string) int {
	lineStart := b.lineStarts[b.line(node.Pos())-1]
	return lineStart + max(0, bytes.IndexAny(b.source[lineStart:], marks))
}

func (b *builder) table(n *east.Table) *block {
	table := &block{kind: tableBlock, alignments: n.Alignments}
	header := ""
	for row := n.FirstChild(); row != nil; row = row.NextSibling() {
		var cells []*prose
		for cell := row.FirstChild(); cell != nil; cell = cell.NextSibling() {
			cells = append(cells, b.flatten(cell).prose())
		}
		if row.Kind() == east.KindTableHeader {
			table.head, header = cells, rowText(cells)
			continue
		}
		start := row.Pos() + prefixLength(b.source[row.Pos():], func(c byte) bool { return c == ' ' || c == '\t' })
		b.addUnit(Unit{Kind: Row, Text: rowText(cells), Header: header, head: table.head, cells: cells}, start, start)
	}
	return table
}

func rowText(cells []*prose) string {
	return joinCells(cells, func(p *prose) string { return p.text })
}

func joinCells(cells []*prose, text func(*prose) string) string {
	row := "|"
	for _, cell := range cells {
		if cell.text != "" {
			row += " " + strings.ReplaceAll(text(cell), "|", `\|`)
		}
		row += " |"
	}
	return row
}

var alertMark = regexp.MustCompile(`^\[!([A-Za-z]+)\]\s*$`)

// quote builds a block quote, or the admonition that GitHub makes of one that opens with [!NOTE].
func (b *builder) quote(n *ast.Blockquote) *block {
	made := &block{kind: quoteBlock}
	if first, ok := n.FirstChild().(*ast.Paragraph); ok {
		line := first.Lines().At(0)
		if match := alertMark.FindSubmatch(line.Value(b.source)); match != nil {
			for mark, ok := first.FirstChild().(*ast.Text); ok && mark.Segment.Start < line.Stop; mark, ok = first.FirstChild().(*ast.Text) {
				first.RemoveChild(first, mark)
			}
			made = b.admonition(string(match[1]), "")
		}
	}
	made.children = b.children(n)
	return made
}

func (b *builder) admonition(kind, rest string) *block {
	return &block{kind: admonitionBlock, name: strings.ToLower(kind), text: b.inline(admonitionTitle(kind, rest))}
}

func (b *builder) markup(n *markupNode) *block {
	if n.fence != nil {
		return b.admonition(n.fence[1], n.fence[2])
	}
	b.addAnchors(n.tags)
	for _, tag := range n.tags {
		if label := cmp.Or(tag.attribute("label"), tag.attribute("value")); tag.name == "TabItem" && label != "" {
			return &block{kind: labelBlock, text: b.inline(label)}
		}
	}
	return nil
}
