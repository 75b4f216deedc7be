package page

import (
	"cmp"
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// readHTML reads the main content of a site generator's output. No script runs and no style sheet is read, so
// html_themes.go lists the markup by which generators set navigation, tabs, notes and code apart.
func readHTML(b *builder) {
	r := &htmlReader{builder: b}
	document := r.parse(Range{End: len(b.Source)})
	r.contents(mainContent(document), scope{})
	for n := range document.Descendants() {
		b.addAnchor(anchorOf(n), noSection)
	}
	if n := cascadia.Query(document, documentTitle); n != nil && b.Title == "" {
		b.Title = r.flatten(n, scope{}).text
	}
	b.Built = true
}

// htmlReader makes a page of the parser's tree.
type htmlReader struct {
	*builder
	at        int      // the last known offset in the source: that of the last text, or of one of placedTags
	text      *writer  // the paragraph, heading or cell that is being read, or nil between them
	labels    []*prose // the labels of the tabs that are still to come
	codeTitle string   // the title of the code block that comes next
}

// scope is what an element inherits from its ancestors.
type scope struct {
	style
	language  string
	tight     bool   // directly in a list item
	noteTitle *prose // the title of the enclosing admonition, which an element in it may overwrite
	// flat is true in a heading, a title or a cell, where block elements do not start new paragraphs.
	flat bool
	// afterTable collects the work of adding the code blocks in a table's cells. It is nil outside a table.
	afterTable *[]func()
}

// outsideTable does some work now or, in a table, once its rows are added.
func (s scope) outsideTable(work func()) {
	if s.afterTable == nil {
		work()
	} else {
		*s.afterTable = append(*s.afterTable, work)
	}
}

// contents reads the children of a container, to the end of their last paragraph.
func (r *htmlReader) contents(n *html.Node, s scope) {
	r.children(n, s)
	r.endParagraph(s)
}

// flatten reads the children of an element as one text.
func (r *htmlReader) flatten(n *html.Node, s scope) *prose {
	outer := r.text
	defer func() { r.text = outer }()
	isCell := (n.DataAtom == atom.Td || n.DataAtom == atom.Th) && s.afterTable != nil
	r.text, s.flat = &writer{title: !isCell}, true
	r.children(n, s)
	return r.text.finish()
}

func (r *htmlReader) endParagraph(s scope) {
	switch {
	case r.text == nil:
	case s.flat:
		r.text.addSpace(r.at, s.style)
	default:
		r.addParagraph(r.text.finish(), s.tight, func(offset int) int { return offset })
		r.text = nil
	}
}

func (r *htmlReader) writer() *writer {
	if r.text == nil {
		r.text = &writer{}
	}
	return r.text
}

func (r *htmlReader) children(parent *html.Node, s scope) {
	for n := range parent.ChildNodes() {
		switch {
		case n.Type == html.ElementNode:
			r.element(n, s)
		case n.Type == html.TextNode && (r.text != nil || strings.TrimSpace(n.Data) != ""):
			r.write(n, s.style)
		}
	}
}

// breakHints only tell a browser where it may wrap a line.
const breakHints = "\u00ad\u200b\u2060"

func (r *htmlReader) write(n *html.Node, s style) {
	w := r.writer()
	numbered := n.PrevSibling != nil && footnoteLabel.Match(n.PrevSibling) // the "." of "1." is dropped too
	r.eachText(n, func(text string, from Range) {
		for at := 0; at < len(text); {
			character, size := utf8.DecodeRuneInString(text[at:])
			switch {
			case numbered && character == '.', character >= utf8.RuneSelf && strings.ContainsRune(breakHints, character):
			case len(text) == from.End-from.Start:
				size = w.letter(text[at:], from.Start+at, s)
			default:
				w.add(character, from, s)
			}
			at, numbered = at+size, false
		}
	})
}

// blockElements end a paragraph.
var blockElements = strings.Fields("address article aside blockquote body caption center dd details dialog div dl dt " +
	"fieldset figcaption figure form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main menu ol p pre section " +
	"summary table tbody td tfoot th thead tr ul")

func (r *htmlReader) element(n *html.Node, s scope) {
	struck, hidden := conceals(n)
	if f := r.figureOf(n, s); f != nil && !struck {
		r.writer().addFigure(f, byteAt(r.offsetOf(n)), s.style)
		if !f.opens {
			r.addAnchor(anchorOf(n), r.section())
			if !hidden && isBlank(n) {
				r.children(n, s)
			}
			return
		}
		defer func() { r.writer().addFigure(closingTag(n.Data), byteAt(r.at), s.style) }()
	}
	switch {
	case hidden || n.DataAtom == atom.Svg || n.DataAtom == atom.Input:
		return
	case !s.flat && tabLabel.Match(n):
		r.labels = append(r.labels, r.flatten(n, scope{}))
		return
	case isBoilerplate(n) || footnoteLabel.Match(n) || r.isPermalink(n):
		return
	case codeTitle.Match(n):
		title := r.flatten(n, scope{}).text
		s.outsideTable(func() { r.codeTitle = title })
		return
	}
	inner := s
	inner.struck = s.struck || struck
	if language, named := languageOf(n); named {
		inner.language = language
	}
	if title := attribute(n, "title"); title != "" && n.DataAtom == atom.Div && codeWrapper.Match(n) {
		r.codeTitle = title
	}
	if !slices.Contains(blockElements, n.Data) {
		r.addAnchor(anchorOf(n), r.section())
		r.inline(n, inner)
		return
	}
	r.endParagraph(s)
	r.addAnchor(anchorOf(n), r.section())
	inner.tight = n.DataAtom == atom.Li
	r.block(n, inner)
	r.endParagraph(inner)
}

// isPermalink reports whether an element is a heading's link to itself, shown as a sign such as ¶ or #.
func (r *htmlReader) isPermalink(n *html.Node) bool {
	return n.DataAtom == atom.A && strings.HasPrefix(attribute(n, "href"), "#") && heading.Match(n.Parent) &&
		!strings.ContainsFunc(r.flatten(n, scope{}).text, isAlphanumeric)
}

func (r *htmlReader) inline(n *html.Node, s scope) {
	switch n.DataAtom {
	case atom.Br:
		r.writer().addSpace(r.at, s.style)
	case atom.Em, atom.I, atom.Cite:
		s.emphasis = true
	case atom.Strong, atom.B:
		s.strong = true
	case atom.Code, atom.Tt, atom.Samp:
		s.code = true
	case atom.A:
		if s.link = strings.TrimSpace(attribute(n, "href")); s.link != "" {
			r.addLink(s.link, r.offsetOf(n))
		}
	}
	r.children(n, s)
}

func (r *htmlReader) block(n *html.Node, s scope) {
	contents := func() { r.contents(n, s) }
	switch {
	case n.DataAtom == atom.Pre && (!s.flat || s.afterTable != nil):
		s.outsideTable(func() { r.code(n, s) })
	case s.flat:
		r.children(n, s)
	case heading.Match(n):
		offset, title, id := r.offsetOf(n), r.flatten(n, s), headingID(n)
		if id == "" {
			id = r.slug(title.text)
		}
		r.addHeading(int(n.Data[1]-'0'), id, title, offset)
	case n.DataAtom == atom.Table && !layoutTable.Match(n) && cascadia.Query(n, majorHeading) == nil:
		r.table(n, s)
	case n.DataAtom == atom.Hr:
		r.drawTag("<hr>")
	case tabPanel.Match(n):
		r.tab(n, s)
	case s.noteTitle != nil && admonitionTitle.Match(n):
		if title := r.flatten(n, s); title.text != "" {
			*s.noteTitle = *title
		}
	case caption.Match(n):
		r.drawLabel(r.flatten(n, s))
	case admonition.Match(n):
		kind := cmp.Or(admonitionKind.FindString(attribute(n, "class")), "note")
		s.noteTitle = literal(defaultTitle(kind))
		r.openAdmonition(kind, s.noteTitle)
		r.contents(n, s)
		r.closeAdmonition()
	case n.DataAtom == atom.Ul || n.DataAtom == atom.Ol:
		start, _ := strconv.Atoi(cmp.Or(attribute(n, "start"), "1"))
		r.drawList(n.DataAtom == atom.Ol, start, contents)
	case n.DataAtom == atom.Li || n.DataAtom == atom.Blockquote:
		r.drawElement(n.Data, contents)
	default:
		r.children(n, s)
	}
}

// tab reads a tab under its label. Most themes list all the labels first.
func (r *htmlReader) tab(n *html.Node, s scope) {
	var later []*prose
	if len(r.labels) > 0 {
		r.drawLabel(r.labels[0])
		later = r.labels[1:]
	}
	r.labels = nil
	r.children(n, s)
	r.labels = later
}

// table adds a table's rows, and then the code blocks that stand in its cells.
func (r *htmlReader) table(n *html.Node, s scope) {
	var rows []gridRow
	s.afterTable = new([]func())
	for group, s := range r.shown(n, s) {
		if group.DataAtom == atom.Caption {
			r.drawLabel(r.flatten(group, s))
			continue
		}
		for tr, s := range r.shown(group, s) {
			row := gridRow{offset: r.offsetOf(tr), inHead: group.DataAtom == atom.Thead}
			for cell, s := range r.shown(tr, s) {
				offset, text := r.offsetOf(cell), r.flatten(cell, s)
				text.offset, row.cells = offset, append(row.cells, gridCell{elementOf(cell), text})
			}
			rows = append(rows, row)
		}
	}
	r.addGrid(rows)
	for _, work := range *s.afterTable {
		work()
	}
}

// shown yields the elements directly under one, apart from those that are hidden, and records their anchors.
func (r *htmlReader) shown(parent *html.Node, s scope) iter.Seq2[*html.Node, scope] {
	return func(yield func(*html.Node, scope) bool) {
		for n := range parent.ChildNodes() {
			if struck, hidden := conceals(n); n.Type == html.ElementNode && !hidden {
				inner := s
				inner.struck = s.struck || struck
				r.addAnchor(anchorOf(n), r.section())
				if !yield(n, inner) {
					return
				}
			}
		}
	}
}
