package markdown

import (
	"bytes"
	"html"
	"regexp"
	"slices"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/util"

	"verifydocs/internal/page"
)

// flattener turns the inline children of one block into prose.
type flattener struct {
	*page.Writer
	source   []byte
	inCell   bool
	veil     *veil
	unread   *unread // nil for a quote
	codeTags int     // that are open
	emptyEnd int     // of the last tag, or of its element if that is empty
	links    []placedLink
	tags     []markup
}

type placedLink struct {
	target string
	offset int
}

// newFlattener makes room for about size bytes of text.
func newFlattener(source []byte, size int) *flattener {
	return &flattener{Writer: page.NewWriter(size), source: source, veil: &veil{}}
}

// tagged adds to a style what the open tags do.
func (f *flattener) tagged(s page.Style) page.Style {
	s.CodeTag = f.codeTags > 0
	s.Struck = s.Struck || f.veil.drawn() && f.veil.struck
	s.Hidden = f.veil.drawn() && !f.veil.struck
	return s
}

func (f *flattener) children(parent ast.Node, s page.Style) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		f.node(node, s)
	}
}

// inlineLanguage opens a code span that MkDocs is to highlight.
var inlineLanguage = regexp.MustCompile(`^#![a-z][\w+]* +`)

func (f *flattener) node(node ast.Node, s page.Style) {
	switch n := node.(type) {
	case *ast.Text:
		f.segment(n.Segment.Start, n.Segment.Stop, s)
		if n.SoftLineBreak() || n.HardLineBreak() {
			f.Space(n.Segment.Stop, f.tagged(s))
		}
	case *ast.AutoLink:
		if s.Link = string(n.URL(f.source)); n.AutoLinkType == ast.AutoLinkEmail {
			s.Link = "mailto:" + s.Link
		}
		label := n.Label(f.source)
		f.Literal(string(label), n.Pos()+max(0, bytes.Index(f.source[n.Pos():], label)), f.tagged(s))
	case *ast.Image:
		description := newFlattener(f.source, 0)
		description.children(n, page.Style{})
		f.Figure(page.Image(description.Prose().Text(), destination(n.Destination)), firstByte(n), f.tagged(s))
		return
	case *east.TaskCheckBox:
		f.Figure(page.Checkbox(n.IsChecked), firstByte(n), f.tagged(s))
		f.Space(n.Pos(), f.tagged(s))
	case *inlineMarkupNode:
		f.markup(n.markup, s)
	case *ast.CodeSpan:
		s.Code = true
		if first, ok := n.FirstChild().(*ast.Text); ok {
			first.Segment.Start += len(inlineLanguage.Find(first.Segment.Value(f.source)))
		}
	case *ast.Emphasis:
		s.Emphasis, s.Strong = s.Emphasis || n.Level == 1, s.Strong || n.Level == 2
	case *east.Strikethrough:
		s.Struck = true
	case *ast.Link:
		if target := destination(n.Destination); !hasTemplate(target) {
			s.Link, f.links = target, append(f.links, placedLink{target, n.Pos()})
		}
	}
	f.children(node, s)
}

func firstByte(n ast.Node) page.Range { return page.Range{Start: n.Pos(), End: n.Pos() + 1} }

func destination(written []byte) string {
	return html.UnescapeString(string(util.UnescapePunctuations(written)))
}

func (f *flattener) markup(m markup, s page.Style) {
	f.tags = append(f.tags, m)
	f.addFigure(m, f.tagged(s))
	f.veil.track(m)
	if f.unread != nil && !f.veil.drawn() {
		f.unread.inMarkup(m)
	}
	if m.name == "code" && m.opens() {
		f.codeTags++
	} else if m.name == "code" && m.closing {
		f.codeTags = max(0, f.codeTags-1)
	}
	if slices.Contains(blockTags, m.name) {
		f.Break()
		f.Space(m.offset, f.tagged(s))
	} else if m.name == "br" {
		f.Space(m.offset, f.tagged(s))
	}
}

// addFigure adds what a reader sees of some markup. An empty element is one figure, with its closing tag.
func (f *flattener) addFigure(m markup, s page.Style) {
	from := page.Range{Start: m.offset, End: m.offset + m.length}
	if m.length == 0 || from.End == f.emptyEnd {
		return
	}
	written, rest := f.source[from.Start:from.End], f.source[from.End:]
	if f.inCell {
		unescape := func(text []byte) []byte { return bytes.ReplaceAll(text, []byte(`\|`), []byte("|")) }
		written, m.attributes = unescape(written), unescape(m.attributes)
	}
	f.emptyEnd = from.End + m.closerLength(rest)
	if figure, is := m.figure(written, rest); is {
		f.Figure(figure, from, s)
	}
}

var entity = regexp.MustCompile(`^&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|([A-Za-z][A-Za-z0-9]{1,31}));`)

// segment adds source text, with escapes and entities resolved outside code.
func (f *flattener) segment(at, end int, s page.Style) {
	s = f.tagged(s)
	text, start := string(f.source[at:end]), at
	watched := f.unread != nil && !s.Hidden && !s.Struck
	if watched && (s.Code || s.CodeTag) {
		f.unread.inCode(at, end)
		watched = false
	}
	for at < end {
		characters, length := f.special(f.source[at:end], s)
		if length == 0 {
			if watched {
				f.unread.inText(at)
			}
			length = f.Letter(text[at-start:], at, s)
		}
		for _, r := range characters {
			f.Add(r, page.Range{Start: at, End: at + length}, s)
		}
		at += length
	}
}

// special resolves the escape or entity at the start of some text. The length is 0 if there is none.
func (f *flattener) special(text []byte, s page.Style) (characters string, length int) {
	switch {
	case text[0] == '\\' && len(text) > 1 && (!s.Code && util.IsPunct(text[1]) || f.inCell && text[1] == '|'):
		return string(text[1:2]), 2
	case text[0] == '&' && !s.Code:
		return resolveEntity(text)
	}
	return "", 0
}

func resolveEntity(text []byte) (characters string, length int) {
	match := entity.FindSubmatch(text[:min(len(text), 40)])
	if match == nil {
		return "", 0
	}
	if match[1] == nil {
		return html.UnescapeString(string(match[0])), len(match[0])
	}
	if named, ok := util.LookUpHTML5EntityByName(string(match[1])); ok {
		return string(named.Characters), len(match[0])
	}
	return "", 0
}
