package markdown

import (
	"html"
	"regexp"
	"slices"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/util"
)

// prose is running text as rendered, with white space collapsed. Its styles are flat
// runs and not a tree, so that it can be cut between sentences in the middle of one.
type prose struct {
	text string
	runs []run
}

// run is the style of a prose's text from start to the start of the next run.
type run struct {
	start int
	style
	image string // a run without text: what an image shows
}

type style struct {
	emphasis, strong, struck, code bool
	link                           string
}

// span is part of a prose's text.
type span struct {
	*prose
	start, end int
}

func (p *prose) all() span { return span{p, 0, len(p.text)} }

// runAt gives the index of the run that holds a byte of the text.
func (p *prose) runAt(at int) int {
	return sort.Search(len(p.runs), func(i int) bool { return p.runs[i].start > at }) - 1
}

// each visits the runs of a span with their text. An image goes with the text after it.
func (s span) each(visit func(run, string)) {
	first := max(0, s.runAt(s.start-1))
	for i := first; i < len(s.runs) && s.runs[i].start <= s.end; i++ {
		r, end := s.runs[i], len(s.text)
		if i+1 < len(s.runs) {
			end = s.runs[i+1].start
		}
		from, to := max(r.start, s.start), min(end, s.end)
		switch {
		case from < to:
			visit(r, s.text[from:to])
		case r.image != "" && r.start >= s.start && (r.start < s.end || s.end == len(s.text)):
			visit(r, "")
		}
	}
}

// flattener turns the inline children of one block into prose.
type flattener struct {
	source []byte
	inCell bool

	text    []byte
	runs    []run
	offsets []int  // in the source, for each byte of text
	breaks  []int  // where a tag ends a sentence
	raw     []byte // the text with its white space, which heading ids keep
	links   []placedLink
	tags    []markup

	space      bool // white space is pending
	spaceStyle style
}

type placedLink struct {
	target string
	offset int
}

// newFlattener makes room for about size bytes of text.
func newFlattener(source []byte, size int) *flattener {
	return &flattener{source: source, text: make([]byte, 0, size), raw: make([]byte, 0, size), offsets: make([]int, 0, size)}
}

func flatten(node ast.Node, source []byte) *flattener {
	size := 0
	if node.Type() == ast.TypeBlock && node.Lines().Len() > 0 {
		lines := node.Lines()
		size = lines.At(lines.Len()-1).Stop - lines.At(0).Start
	}
	f := newFlattener(source, size)
	f.inCell = node.Kind() == east.KindTableCell
	f.children(node, style{})
	return f
}

func (f *flattener) prose() *prose { return &prose{text: string(f.text), runs: f.runs} }

func (f *flattener) children(parent ast.Node, s style) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		f.node(node, s)
	}
}

func (f *flattener) node(node ast.Node, s style) {
	switch n := node.(type) {
	case *ast.Text:
		f.segment(n.Segment.Start, n.Segment.Stop, s)
		if n.SoftLineBreak() || n.HardLineBreak() {
			f.add(' ', 0, s)
		}
	case *ast.AutoLink:
		if s.link = string(n.URL(f.source)); n.AutoLinkType == ast.AutoLinkEmail {
			s.link = "mailto:" + s.link
		}
		f.addAll(string(n.Label(f.source)), n.Pos(), s)
	case *ast.Image:
		alt := string(flatten(n, f.source).text)
		f.runs = append(f.runs, run{start: len(f.text), style: s, image: strings.TrimSuffix("image: "+alt, ": ")})
		return
	case *inlineMarkupNode:
		f.markup(n.markup, s)
	case *ast.CodeSpan:
		s.code = true
	case *ast.Emphasis:
		s.emphasis, s.strong = s.emphasis || n.Level == 1, s.strong || n.Level == 2
	case *east.Strikethrough:
		s.struck = true
	case *ast.Link:
		s.link = html.UnescapeString(string(util.UnescapePunctuations(n.Destination)))
		f.links = append(f.links, placedLink{s.link, n.Pos()})
	}
	f.children(node, s)
}

func (f *flattener) markup(m markup, s style) {
	f.tags = append(f.tags, m)
	if slices.Contains(blockTags, m.name) {
		f.breaks = append(f.breaks, len(f.text))
		f.add(' ', 0, s)
	} else if m.name == "br" {
		f.add(' ', 0, s)
	}
}

var entity = regexp.MustCompile(`^&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|([A-Za-z][A-Za-z0-9]{1,31}));`)

// segment adds source text, with escapes and entities resolved outside code.
func (f *flattener) segment(at, end int, s style) {
	for at < end {
		r, size := utf8.DecodeRune(f.source[at:end])
		if r == '\\' && at+1 < end {
			if next := f.source[at+1]; !s.code && util.IsPunct(next) || f.inCell && next == '|' {
				r, size = rune(next), 2
			}
		} else if r == '&' && !s.code {
			if characters, length := resolveEntity(f.source[at:end]); length > 0 {
				f.addAll(characters, at, s)
				at += length
				continue
			}
		}
		f.add(r, at, s)
		at += size
	}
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

func (f *flattener) addAll(text string, offset int, s style) {
	for _, r := range text {
		f.add(r, offset, s)
	}
}

func (f *flattener) add(r rune, offset int, s style) {
	if unicode.IsControl(r) && !unicode.IsSpace(r) {
		r = utf8.RuneError
	}
	f.raw = utf8.AppendRune(f.raw, r)
	if unicode.IsSpace(r) {
		f.space, f.spaceStyle = true, s
		return
	}
	f.flushSpace(r)
	f.put(r, offset, s)
}

// flushSpace writes pending white space, except between characters of a script
// that has no spaces, where it only comes from wrapping.
func (f *flattener) flushSpace(next rune) {
	last, size := utf8.DecodeLastRune(f.text)
	if f.space && size > 0 && (!unspaced(last) || !unspaced(next)) {
		f.put(' ', f.offsets[len(f.offsets)-1], f.spaceStyle)
	}
	f.space = false
}

func (f *flattener) put(r rune, offset int, s style) {
	if n := len(f.runs); n == 0 || f.runs[n-1].style != s || f.runs[n-1].image != "" {
		f.runs = append(f.runs, run{start: len(f.text), style: s})
	}
	f.text = utf8.AppendRune(f.text, r)
	for len(f.offsets) < len(f.text) {
		f.offsets = append(f.offsets, offset)
	}
}

// unspaced reports whether a character is Chinese or Japanese, or their punctuation.
func unspaced(r rune) bool {
	return r >= 0x3001 && (r <= 0x30FF || r >= 0xFF01 && r <= 0xFF9F || unicode.Is(unicode.Han, r))
}
