package built

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"verifydocs/internal/page"
)

// reader makes a page of the parser's tree.
type reader struct {
	*page.Builder
	source  string
	at      int // the offset of the last text or placed tag
	slugs   page.Slugger
	refusal *page.Refusal

	blocks []*page.Block // of the innermost container
	text   *page.Writer  // of the paragraph, heading or cell; nil between them
	labels []*page.Prose // of the tabs that are still to come
	title  string        // of the code block that comes next
}

// scope is what an element takes from those around it.
type scope struct {
	page.Style
	language string
	tight    bool        // directly in a list item
	note     *page.Block // the admonition
	// flat is true in a heading, a title or a cell, where all is one text.
	flat bool
	// inCells collects the code blocks in a table's cells.
	inCells *[]func()
}

// blocksOf reads the children of a container.
func (r *reader) blocksOf(n *html.Node, s scope) []*page.Block {
	outer := r.blocks
	r.blocks = nil
	r.children(n, s)
	r.endParagraph(s)
	inner := r.blocks
	r.blocks = outer
	return inner
}

// flatten reads the children of an element as one text.
func (r *reader) flatten(n *html.Node, s scope) *page.Prose {
	outer := r.text
	r.text, s.flat = page.NewWriter(0), true
	r.text.Title = n.DataAtom != atom.Td && n.DataAtom != atom.Th || s.inCells == nil
	r.children(n, s)
	prose := r.text.Prose()
	r.text = outer
	return prose
}

// add appends the block that build makes, if it makes one.
func (r *reader) add(build func() *page.Block) {
	first := r.Count()
	if made := build(); made != nil {
		made.First, made.End = first, r.Count()
		r.blocks = append(r.blocks, made)
	}
}

func (r *reader) endParagraph(s scope) {
	switch {
	case r.text == nil:
	case s.flat:
		r.text.Space(r.at, s.Style)
	default:
		r.add(func() *page.Block {
			made := r.Paragraph(r.text.Prose(), func(offset int) int { return offset })
			if made != nil {
				made.Tight = s.tight
			}
			return made
		})
		r.text = nil
	}
}

func (r *reader) writer() *page.Writer {
	if r.text == nil {
		r.text = page.NewWriter(0)
	}
	return r.text
}

func (r *reader) children(parent *html.Node, s scope) {
	for n := range parent.ChildNodes() {
		switch {
		case n.Type == html.ElementNode:
			r.element(n, s)
		case n.Type == html.TextNode && (r.text != nil || strings.TrimSpace(n.Data) != ""):
			r.write(n, s.Style)
		}
	}
}

// breakHints only tell a browser where it may wrap a line.
const breakHints = "\u00ad\u200b\u2060"

func (r *reader) write(n *html.Node, s page.Style) {
	w := r.writer()
	numbered := n.PrevSibling != nil && footnoteLabel.Match(n.PrevSibling) // and then ". "
	for p := range r.pieces(n) {
		verbatim := len(p.text) == p.from.End-p.from.Start
		for at := 0; at < len(p.text); {
			character, size := utf8.DecodeRuneInString(p.text[at:])
			switch {
			case numbered && character == '.', character >= utf8.RuneSelf && strings.ContainsRune(breakHints, character):
			case verbatim:
				size = w.Letter(p.text[at:], p.from.Start+at, s)
			default:
				w.Add(character, p.from, s)
			}
			at, numbered = at+size, false
		}
	}
}

// blockTags end a paragraph.
var blockTags = strings.Fields("address article aside blockquote body caption center dd details dialog div dl dt " +
	"fieldset figcaption figure form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main menu ol p pre section " +
	"summary table tbody td tfoot th thead tr ul")

func (r *reader) element(n *html.Node, s scope) {
	struck, hidden := conceals(n)
	if figure, is := r.figureOf(n, s); is && !struck {
		r.addFigure(figure, r.offsetOf(n), s)
		if !figure.Opens {
			r.Anchor(anchorOf(n))
			if !hidden && isBlank(n) {
				r.children(n, s)
			}
			return
		}
		defer func() { r.addFigure(page.ClosingTag(n.Data), r.at, s) }()
	}
	switch {
	case hidden || n.DataAtom == atom.Svg || n.DataAtom == atom.Input:
		return
	case !s.flat && tabLabel.Match(n):
		r.labels = append(r.labels, r.flatten(n, scope{}))
		return
	case isFurniture(n) || footnoteLabel.Match(n) || r.isPermalink(n):
		return
	case codeTitle.Match(n):
		title := r.flatten(n, scope{}).Text()
		if !r.defers(s, func() { r.title = title }) {
			r.title = title
		}
		return
	}
	inner := s
	inner.Struck = s.Struck || struck
	if language, named := languageOf(n); named {
		inner.language = language
	}
	if title := attribute(n, "title"); title != "" && n.DataAtom == atom.Div && codeWrapper.Match(n) {
		r.title = title
	}
	if !slices.Contains(blockTags, n.Data) {
		r.Anchor(anchorOf(n))
		r.inline(n, inner)
		return
	}
	r.endParagraph(s)
	r.Anchor(anchorOf(n))
	inner.tight = n.DataAtom == atom.Li
	switch {
	case n.DataAtom == atom.Pre && r.defers(s, func() { r.add(func() *page.Block { return r.code(n, inner) }) }):
	case s.flat:
		r.children(n, inner)
	default:
		r.block(n, inner)
	}
	r.endParagraph(inner)
}

func (r *reader) addFigure(f page.Figure, offset int, s scope) {
	r.writer().Figure(f, page.Range{Start: offset, End: offset + 1}, s.Style)
}

// defers reports whether the scope is a cell, and then keeps some work for after its table.
func (r *reader) defers(s scope, work func()) bool {
	if s.inCells != nil {
		*s.inCells = append(*s.inCells, work)
	}
	return s.inCells != nil
}

// isPermalink reports whether an element is a heading's link to itself, shown as a sign such as ¶ or #.
func (r *reader) isPermalink(n *html.Node) bool {
	if n.DataAtom != atom.A || !strings.HasPrefix(attribute(n, "href"), "#") || !heading.Match(n.Parent) {
		return false
	}
	return !strings.ContainsFunc(r.flatten(n, scope{}).Text(), func(c rune) bool {
		return unicode.IsLetter(c) || unicode.IsNumber(c)
	})
}

func (r *reader) inline(n *html.Node, s scope) {
	switch n.DataAtom {
	case atom.Br:
		r.writer().Space(r.at, s.Style)
	case atom.Em, atom.I, atom.Cite:
		s.Emphasis = true
	case atom.Strong, atom.B:
		s.Strong = true
	case atom.Code, atom.Tt, atom.Samp:
		s.Code = true
	case atom.A:
		if s.Link = strings.TrimSpace(attribute(n, "href")); s.Link != "" {
			r.Link(s.Link, r.offsetOf(n))
		}
	}
	r.children(n, s)
}

func (r *reader) block(n *html.Node, s scope) {
	contain := func(made *page.Block) {
		r.add(func() *page.Block {
			made.Children = r.blocksOf(n, s)
			return made
		})
	}
	switch {
	case heading.Match(n):
		r.add(func() *page.Block { return r.heading(n, s) })
	case n.DataAtom == atom.Pre:
		r.add(func() *page.Block { return r.code(n, s) })
	case n.DataAtom == atom.Table && !isLayout(n):
		r.table(n, s)
	case n.DataAtom == atom.Hr:
		r.blocks = append(r.blocks, &page.Block{Kind: page.RuleBlock})
	case tabPanel.Match(n):
		r.tab(n, s)
	case s.note != nil && admonitionTitle.Match(n):
		if title := r.flatten(n, s); title.Text() != "" {
			s.note.Text = title
		}
	case caption.Match(n):
		r.label(r.flatten(n, s))
	case admonition.Match(n):
		s.note = newAdmonition(n)
		contain(s.note)
	case n.DataAtom == atom.Ul || n.DataAtom == atom.Ol:
		start, _ := strconv.Atoi(cmp.Or(attribute(n, "start"), "1"))
		contain(&page.Block{Kind: page.ListBlock, Ordered: n.DataAtom == atom.Ol, Number: start})
	case n.DataAtom == atom.Li:
		contain(&page.Block{Kind: page.ItemBlock})
	case n.DataAtom == atom.Blockquote:
		contain(&page.Block{Kind: page.QuoteBlock})
	default:
		r.children(n, s)
	}
}

func newAdmonition(n *html.Node) *page.Block {
	kind := cmp.Or(admonitionKind.FindString(attribute(n, "class")), "note")
	title := page.NewWriter(0)
	title.Literal(strings.ToUpper(kind[:1])+kind[1:], 0, page.Style{})
	return &page.Block{Kind: page.AdmonitionBlock, Name: kind, Text: title.Prose()}
}

func (r *reader) label(text *page.Prose) {
	r.add(func() *page.Block { return &page.Block{Kind: page.LabelBlock, Text: text} })
}

// tab reads a tab under its label. Most themes list all the labels first.
func (r *reader) tab(n *html.Node, s scope) {
	var later []*page.Prose
	if len(r.labels) > 0 {
		r.label(r.labels[0])
		later = r.labels[1:]
	}
	r.labels = nil
	r.children(n, s)
	r.labels = later
}

func (r *reader) heading(n *html.Node, s scope) *page.Block {
	offset, title := r.offsetOf(n), r.flatten(n, s)
	id := headingID(n)
	if id == "" {
		id = r.slugs.Slug(title.Text())
	}
	return r.Heading(int(n.Data[1]-'0'), id, title, offset)
}

// headingID finds the id of a heading, of the section that it opens, or of an anchor in it.
func headingID(n *html.Node) string {
	id := attribute(n, "id")
	if id == "" && opensSection(n) {
		id = attribute(n.Parent, "id")
	}
	for inner := range n.Descendants() {
		id = cmp.Or(id, anchorOf(inner))
	}
	return id
}

func opensSection(n *html.Node) bool {
	for before := n.PrevSibling; before != nil; before = before.PrevSibling {
		if before.FirstChild != nil {
			return false
		}
	}
	return n.Parent.DataAtom == atom.Section || slices.Contains(strings.Fields(attribute(n.Parent, "class")), "section")
}
