package page

import (
	"bytes"
	"html"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// inline renders a quote or a title as running text. Text that is past the limits stays as it is.
func (p *Page) inline(markdown string) *prose {
	// The links and anchors that the reader records go to a page that is thrown away.
	r := newMarkdownReader(newBuilder(""), []byte(markdown))
	r.footnotes = p.footnotes
	context := parser.WithContext(withReferences{r.context, p.references})
	var root ast.Node
	if withinLimits(func() { root = textParser.Parse(text.NewReader(r.masked), context) }) != nil {
		return literal(markdown)
	}
	f := &flattener{reader: r}
	for paragraph := range children(root) {
		f.children(paragraph, style{})
		f.addSpace(0, style{})
	}
	return f.finish()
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

// concealer is the outermost open element that strikes out or hides its content. It may span blocks.
type concealer struct {
	name   string
	open   int  // how many elements of that name are open, so that the right closing tag ends it
	struck bool // it strikes out its content, and does not hide it
}

func (c *concealer) isOpen() bool { return c.open > 0 }

// follow must see every tag of the page, in order. It records the tag's anchors, tracks whether the text after it is
// concealed, and lists the tag as unread if a template would replace it with text.
func (r *markdownReader) follow(m markup) {
	r.addAnchors(m)
	c := &r.concealer
	switch same := c.isOpen() && strings.EqualFold(m.name, c.name); {
	case same && m.closing:
		c.open--
	case same && m.opens():
		c.open++
	case !c.isOpen() && m.opens():
		if struck, hidden := m.element().conceals(); struck || hidden {
			*c = concealer{name: m.name, open: 1, struck: !hidden}
		}
	}
	// The tag of a table or a <pre> comes here only if it could not be read as such.
	if !c.isOpen() && (m.suppliesText() || m.opens() && (m.name == "table" || m.name == "pre")) {
		r.addUnread(m.offset, m.end())
	}
}

func (r *markdownReader) addAnchors(m markup) {
	r.addAnchor(m.listedID, r.section())
	if m.name != "" {
		r.addAnchor(m.attribute("id"), r.section())
		r.addAnchor(m.attribute("name"), r.section())
	}
}

// flattener turns the inline children of blocks into one prose.
type flattener struct {
	writer
	reader     *markdownReader
	start      int  // where the block starts in the source
	inPipeCell bool // in a cell of a Markdown table, pipes are escaped even in code and tags
	codeTags   int  // how many <code> tags are open
	emptyEnd   int  // where the last tag ends or, if its element is empty, where its closing tag does
	tags       []markup
}

// flatten reads a block's text.
func (r *markdownReader) flatten(n ast.Node) *flattener {
	f := &flattener{reader: r, start: n.Pos(), inPipeCell: n.Kind() == east.KindTableCell}
	f.title = n.Kind() == ast.KindHeading
	f.children(n, style{})
	return f
}

// tagged gives a style with the effect of the tags that are open: code, struck out or hidden.
func (f *flattener) tagged(s style) style {
	c := f.reader.concealer
	s.codeTag, s.struck, s.hidden = f.codeTags > 0, s.struck || c.isOpen() && c.struck, c.isOpen() && !c.struck
	return s
}

func (f *flattener) children(parent ast.Node, s style) {
	for node := range children(parent) {
		f.node(node, s)
	}
}

// inlineLanguage opens a code span that MkDocs is to highlight.
var inlineLanguage = regexp.MustCompile(`^#![a-z][\w+]* +`)

func (f *flattener) node(node ast.Node, s style) {
	source := f.reader.source
	switch n := node.(type) {
	case *ast.Text:
		f.segment(n.Segment.Start, n.Segment.Stop, f.tagged(s))
		if n.SoftLineBreak() || n.HardLineBreak() {
			f.addSpace(n.Segment.Stop, f.tagged(s))
		}
	case *ast.AutoLink:
		if s.link = string(n.URL(source)); n.AutoLinkType == ast.AutoLinkEmail {
			s.link = "mailto:" + s.link
		}
		label := n.Label(source)
		f.literal(string(label), n.Pos()+max(0, bytes.Index(source[n.Pos():], label)), f.tagged(s))
	case *ast.Image:
		// What stands in a description has no effect on the page.
		description := flattener{reader: &markdownReader{builder: newBuilder(""), source: source}}
		description.children(n, style{})
		f.addFigure(image(description.finish().text, destination(n.Destination)), byteAt(n.Pos()), f.tagged(s))
		return
	case *east.TaskCheckBox:
		f.addFigure(checkbox(n.IsChecked), byteAt(n.Pos()), f.tagged(s))
		f.addSpace(n.Pos(), f.tagged(s))
	case *markupNode:
		f.markup(n.markup, s)
	case *ast.CodeSpan:
		s.code = true
		if first, ok := n.FirstChild().(*ast.Text); ok {
			first.Segment.Start += len(inlineLanguage.Find(first.Segment.Value(source)))
		}
	case *ast.Emphasis:
		s.emphasis, s.strong = s.emphasis || n.Level == 1, s.strong || n.Level == 2
	case *east.Strikethrough:
		s.struck = true
	case *ast.Link:
		if target := destination(n.Destination); !hasTemplate(target) {
			s.link = target
			f.reader.addLink(target, max(n.Pos(), f.start))
		}
	}
	f.children(node, s)
}

func destination(written []byte) string {
	return html.UnescapeString(string(util.UnescapePunctuations(written)))
}

func (f *flattener) markup(m markup, s style) {
	f.tags = append(f.tags, m)
	if m.length > 0 && m.end() != f.emptyEnd { // an empty element is one figure, with its closing tag
		written, rest := string(f.reader.source[m.offset:m.end()]), f.reader.source[m.end():]
		if f.inPipeCell {
			written, m.arguments = unescapePipes(written), []byte(unescapePipes(string(m.arguments)))
		}
		f.emptyEnd = m.end() + m.closerLength(rest)
		f.addFigure(m.figure(written, rest), Range{m.offset, m.end()}, f.tagged(s))
	}
	f.reader.follow(m)
	switch {
	case m.name == "code" && m.opens():
		f.codeTags++
	case m.name == "code" && m.closing:
		f.codeTags = max(0, f.codeTags-1)
	case slices.Contains(blockTags, m.name):
		f.prose.breaks = append(f.prose.breaks, len(f.text))
		fallthrough
	case m.name == "br":
		f.addSpace(m.offset, f.tagged(s))
	}
}

// segment adds source text, with escapes and entities resolved outside code.
func (f *flattener) segment(start, end int, s style) {
	shown, isCode := !s.hidden && !s.struck, s.code || s.codeTag
	if shown && isCode {
		f.reader.unreadInCode(start, end)
	}
	text := string(f.reader.source[start:end])
	for at := start; at < end; {
		characters, length := f.special(text[at-start:], s)
		if length == 0 {
			if shown && !isCode {
				f.reader.unreadInText(at)
			}
			length = f.letter(text[at-start:], at, s)
		}
		for _, r := range characters {
			f.add(r, Range{at, at + length}, s)
		}
		at += length
	}
}

var entity = regexp.MustCompile(`^&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|([A-Za-z][A-Za-z0-9]{1,31}));`)

// special resolves the escape or entity at the start of some text. The length is 0 if there is none.
func (f *flattener) special(text string, s style) (characters string, length int) {
	if text[0] == '\\' && len(text) > 1 && (!s.code && util.IsPunct(text[1]) || f.inPipeCell && text[1] == '|') {
		return text[1:2], 2
	}
	if text[0] != '&' || s.code {
		return "", 0
	}
	match := entity.FindStringSubmatch(text[:min(len(text), 40)])
	if match == nil {
		return "", 0
	}
	if match[1] == "" {
		return html.UnescapeString(match[0]), len(match[0])
	}
	if named, ok := util.LookUpHTML5EntityByName(match[1]); ok {
		return string(named.Characters), len(match[0])
	}
	return "", 0
}
