package page

import (
	"bytes"
	"cmp"
	"iter"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
	"go.yaml.in/yaml/v3"
)

// markdownReader reads a page of Markdown or MDX, or a quote. It has goldmark parse the source, and then builds the
// page from goldmark's tree.
//
// Nothing is evaluated: imports, comments and the tags of JSX, HTML and templates are dropped, and the text between
// tags is kept, unless they strike it out or hide it. Within running text, a tag that may draw something stays as a
// figure. What a template would supply is listed as unread.
type markdownReader struct {
	*builder
	parseState
	source []byte // the page's, with its front matter blanked
	masked []byte // source after maskLinks, which is what goldmark parses
	mdx    bool

	concealer   concealer
	admonitions int     // how many fenced admonitions are open in the innermost container
	raw         [][]int // the parts of the source that Liquid leaves as they are, in order
}

func readMarkdown(b *builder, mdx bool) {
	b.references, b.footnotes = map[string]parser.Reference{}, map[string]bool{}
	source := []byte(b.Source)
	b.takeFrontMatter(source)
	r := newMarkdownReader(b, source)
	r.mdx, r.pageParser = mdx, pageParser
	if bytes.Contains(source, []byte("endraw")) {
		r.raw = rawRegion.FindAllSubmatchIndex(source, -1)
	}
	root := pageParser.Parse(text.NewReader(r.masked), parser.WithContext(r.context))
	for _, reference := range r.context.References() {
		b.references[util.ToLinkReference(reference.Label())] = reference
	}
	r.contents(root)
	slices.SortStableFunc(b.Unread, func(a, b Construct) int { return a.Line - b.Line })
	b.Unread = slices.CompactFunc(b.Unread, func(a, b Construct) bool { return a.Line == b.Line })
}

// firstField matches text that opens with a key of YAML or TOML, after any comments.
var firstField = regexp.MustCompile(`^(?:#.*\n)*[a-z_][\w.-]*(?::\s| *=)`)

// takeFrontMatter reads the front matter and blanks it in place, so that offsets stay true.
func (b *builder) takeFrontMatter(source []byte) {
	body, length := frontMatter(source)
	// Front matter that is not YAML is the site generator's to report. Here it only gives no title.
	// It is read as a tree, since decoding compares every key with every other.
	var document yaml.Node
	_ = yaml.Unmarshal(body, &document)
	for _, fields := range document.Content {
		for i := 1; fields.Kind == yaml.MappingNode && i < len(fields.Content); i += 2 {
			key, value := fields.Content[i-1].Value, cmp.Or(fields.Content[i].Alias, fields.Content[i]).Value
			if key == "title" {
				b.Title = value
			} else if key == "description" {
				b.Description = value
			} else if n, err := strconv.ParseFloat(value, 64); key == "sidebar_position" && err == nil && !math.IsNaN(n) {
				b.Position = &n
			}
		}
	}
	for i, c := range source[:length] {
		if c != '\n' {
			source[i] = ' '
		}
	}
}

// frontMatter gives the text between the opening fences, and the length up to the end of the second.
func frontMatter(source []byte) (body []byte, length int) {
	blank := bytes.LastIndexByte(source[:len(source)-len(bytes.TrimLeft(source, " \t\n"))], '\n') + 1
	first, rest, _ := bytes.Cut(source[blank:], []byte("\n"))
	fence := string(bytes.TrimRight(first, " \t"))
	if fence != "---" && fence != "+++" {
		return nil, 0
	}
	// Hugo allows blank lines above front matter. There, only a field tells it from text between two rules.
	if blank > 0 && !firstField.Match(rest) {
		return nil, 0
	}
	size := 0
	for line := range bytes.Lines(rest) {
		if string(bytes.TrimRight(line, " \t\n")) == fence {
			return rest[:size], blank + len(first) + 1 + size + len(line)
		}
		size += len(line)
	}
	return nil, 0
}

// contents builds the blocks of a container, and then closes any fenced admonition that was left open in it.
func (r *markdownReader) contents(parent ast.Node) {
	outer := r.admonitions
	r.admonitions = 0
	r.blocks(parent)
	for range r.admonitions {
		r.closeAdmonition()
	}
	r.admonitions = outer
}

func (r *markdownReader) blocks(parent ast.Node) {
	for node := range children(parent) {
		r.block(node)
	}
}

func children(parent ast.Node) iter.Seq[ast.Node] {
	return func(yield func(ast.Node) bool) {
		for node := parent.FirstChild(); node != nil && yield(node); {
			node = node.NextSibling()
		}
	}
}

func (r *markdownReader) block(node ast.Node) {
	if node.IsRaw() && r.concealer.isOpen() { // code
		return
	}
	contents := func() { r.contents(node) }
	switch n := node.(type) {
	case *ast.Paragraph, *ast.TextBlock:
		r.paragraph(node)
	case *ast.Heading:
		r.heading(n)
	case *ast.FencedCodeBlock:
		r.fencedCode(n)
	case *ast.CodeBlock:
		lines := linesOf(n)
		r.addCode(r.listing(lines, r.lineAt(lines[0].Start)), 0, lines[0].Start, lines[len(lines)-1].Start)
	case *east.Table:
		r.table(n)
	case *ast.List:
		r.drawList(n.IsOrdered(), n.Start, contents)
	case *ast.ListItem:
		r.drawElement("li", contents)
	case *ast.Blockquote:
		if kind := r.takeAlertMark(n); kind != "" {
			r.admonitionAround(n, kind, "")
		} else {
			r.drawElement("blockquote", contents)
		}
	case *ast.ThematicBreak:
		r.drawTag("<hr>")
	case *extensionNode:
		for _, tag := range n.tags {
			r.follow(tag)
		}
		if n.code != nil && !r.concealer.isOpen() {
			n.code()
		}
		if n.build != nil {
			n.build()
		} else {
			r.blocks(n)
		}
	}
}

func linesOf(n ast.Node) []text.Segment { return n.Lines().Sliced(0, n.Lines().Len()) }

// startOf gives the offset of a block's first line, or otherwise if the block has no lines.
func startOf(n ast.Node, otherwise int) int {
	if n.Lines().Len() == 0 {
		return otherwise
	}
	return n.Lines().At(0).Start
}

func (r *markdownReader) paragraph(n ast.Node) {
	f := r.flatten(n)
	made := f.finish()
	if slices.ContainsFunc(f.tags, func(m markup) bool { return m.contents }) ||
		slices.Contains([]string{"[TOC]", "[[toc]]", "[[TOC]]"}, made.text) {
		return // a table of contents takes its place
	}
	floor := startOf(n, 0)
	r.addParagraph(made, n.Kind() == ast.KindTextBlock, func(start int) int {
		// A sentence starts at the marks that open its emphasis, code or link.
		return floor + len(bytes.TrimRight(r.source[floor:max(floor, start)], "*_~`[<"))
	})
}

var (
	explicitID = regexp.MustCompile(`\s*\{#([^\s{}]+)\}$`)
	commentID  = regexp.MustCompile(`(?:\{\s*/\*\s*#(\S+?)\s*\*/\s*\}|<!--\s*#(\S+?)\s*-->)\s*$`)
)

// heading starts a section. An explicit id is no part of the title.
func (r *markdownReader) heading(n *ast.Heading) {
	f := r.flatten(n)
	title, source, id := f.finish(), string(n.Lines().Value(r.source)), ""
	if i := slices.IndexFunc(f.tags, func(m markup) bool { return m.listedID != "" }); i >= 0 {
		id = f.tags[i].listedID
	} else if match := explicitID.FindStringSubmatch(source); match != nil {
		id = match[1]
		if at := explicitID.FindStringIndex(title.text); at != nil {
			title.runs, title.text = title.runs[:title.runAt(at[0]-1)+1], title.text[:at[0]]
		}
	} else if match := commentID.FindStringSubmatch(source); match != nil {
		id = match[1] + match[2]
	} else {
		id = r.slug(strings.TrimSpace(string(f.raw)))
	}
	r.addHeading(n.Level, id, title, startOf(n, n.Pos()))
}

var alertMark = regexp.MustCompile(`^\[!([A-Za-z]+)\]\s*$`)

// takeAlertMark removes the [!NOTE] by which GitHub makes an admonition of a block quote, and gives its type.
func (r *markdownReader) takeAlertMark(n *ast.Blockquote) string {
	first, ok := n.FirstChild().(*ast.Paragraph)
	if !ok {
		return ""
	}
	line := first.Lines().At(0)
	match := alertMark.FindSubmatch(line.Value(r.source))
	for match != nil {
		mark, ok := first.FirstChild().(*ast.Text)
		if !ok || mark.Segment.Start >= line.Stop {
			return string(match[1])
		}
		first.RemoveChild(first, mark)
	}
	return ""
}

// admonition opens an admonition. The title is written as in ":::note Title" or ":::note[Title]", and defaults to kind.
func (r *markdownReader) admonition(kind, title string) {
	title = strings.TrimSpace(title)
	if end := strings.LastIndexByte(title, ']'); strings.HasPrefix(title, "[") && end > 0 {
		title = title[1:end]
	}
	if title == "" || title[0] == '{' {
		title = defaultTitle(kind)
	}
	r.openAdmonition(kind, r.inline(title))
}

func (r *markdownReader) admonitionAround(n ast.Node, kind, title string) {
	r.admonition(kind, title)
	r.contents(n)
	r.closeAdmonition()
}

// fence opens an admonition at its opening line or, if kind is empty, closes the innermost one.
func (r *markdownReader) fence(n ast.Node, kind, title string) {
	if kind != "" {
		r.admonition(kind, title)
		r.admonitions++
		checkDepth(r.admonitions, n.Pos())
	} else if r.admonitions > 0 {
		r.closeAdmonition()
		r.admonitions--
	}
}

var noteKind = regexp.MustCompile(`\b(?:note|tip|info|warning|caution|danger)\b`)

// tagLine builds a line of tags, which may end an admonition, and may start a tab or another admonition.
func (r *markdownReader) tagLine(n *extensionNode) {
	if slices.ContainsFunc(n.tags, func(m markup) bool { return m.closing && m.isNote() }) {
		r.fence(n, "", "")
	}
	for _, tag := range n.tags {
		switch label := cmp.Or(tag.attribute("label"), tag.attribute("value")); {
		case tag.closing:
			continue
		case tag.name == "TabItem" && label != "":
			r.drawLabel(r.inline(label))
		case tag.template == "tab":
			r.drawLabel(r.inline(captured(firstArgument, string(tag.arguments))))
		case tag.isNote():
			r.fence(n, cmp.Or(string(noteKind.Find(tag.arguments)), tag.template), "")
		default:
			continue
		}
		return
	}
}
