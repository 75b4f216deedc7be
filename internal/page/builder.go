package page

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// BlockKind tells the blocks apart.
type BlockKind int

// The kinds of block. A [Builder] makes the first four, and a format makes the others itself.
const (
	ParagraphBlock BlockKind = iota
	HeadingBlock
	CodeBlock
	TableBlock
	ListBlock
	ItemBlock
	QuoteBlock
	AdmonitionBlock
	LabelBlock // of a tab
	RuleBlock
)

// Block is a node of the page as it is drawn.
type Block struct {
	Kind     BlockKind
	Children []*Block
	// First and End bound its units and its children's. The format sets them from [Builder.Count].
	First, End int
	Text       *Prose // of a paragraph, or the title of something else
	Name       string // a heading's id, or an admonition's type
	Number     int    // a heading's level, or an ordered list's start
	Ordered    bool
	Tight      bool // a paragraph that is the bare text of a list item

	head       []*Prose
	alignments []string
}

// Builder makes a page from its parts, which a format gives in the order of the page.
// Every offset is into the source.
type Builder struct {
	page *Page
	// counted and column remember the last position, so that a long line is counted once.
	counted, column int
	// loose are the anchors since the last unit or heading. A heading that comes next takes them.
	loose []string
	cells int // of HTML tables
}

// NewBuilder starts a page of some decoded text.
func NewBuilder(source string) *Builder {
	p := &Page{Source: source, Sections: []Section{{Line: 1}}, sections: map[string]int{}, anchors: map[string]int{}}
	at := 0
	for line := range strings.Lines(source) {
		p.lineStarts = append(p.lineStarts, at)
		at += len(line)
	}
	return &Builder{page: p}
}

// Finish gives the page of its outermost blocks. inline is to render its quotes.
func (b *Builder) Finish(blocks []*Block, inline Inline) *Page {
	b.endSection(max(1, len(b.page.lineStarts)))
	b.page.blocks, b.page.inline = blocks, inline
	return b.page
}

// Count is the number of units so far.
func (b *Builder) Count() int { return len(b.page.Units) }

// Line gives the line that holds an offset.
func (b *Builder) Line(offset int) int { return b.page.lineAt(offset) }

// LineStart gives the offset of a line, or the length of the source if it has no such line.
func (b *Builder) LineStart(line int) int { return b.page.lineStart(line) }

// Link records a link in the text.
func (b *Builder) Link(target string, offset int) {
	b.page.Links = append(b.page.Links, Link{Target: target, Line: b.Line(offset)})
}

// Anchor records an id that a link may lead to, other than a heading's.
func (b *Builder) Anchor(id string) {
	if b.addAnchor(id, len(b.page.Sections)-1) {
		b.loose = append(b.loose, norm.NFC.String(id))
	}
}

// OuterAnchor is Anchor for an id that is in no section, such as a menu's.
func (b *Builder) OuterAnchor(id string) { b.addAnchor(id, noSection) }

// addAnchor reports whether the id is new.
func (b *Builder) addAnchor(id string, section int) bool {
	id = norm.NFC.String(id)
	if _, taken := b.page.anchors[id]; taken || id == "" {
		return false
	}
	b.page.anchors[id] = section
	return true
}

// Heading starts a section.
func (b *Builder) Heading(level int, id string, title *Prose, offset int) *Block {
	p, line := b.page, b.Line(offset)
	id = norm.NFC.String(id)
	b.endSection(line - 1)
	if _, taken := p.sections[id]; !taken {
		p.sections[id] = len(p.Sections)
	}
	for _, anchor := range b.loose {
		p.anchors[anchor] = len(p.Sections)
	}
	b.loose = nil
	p.Sections = append(p.Sections, Section{ID: id, Title: title.text, Level: level, Line: line, First: b.Count()})
	if p.Title == "" && level == 1 {
		p.Title = title.text
	}
	return &Block{Kind: HeadingBlock, Text: title, Name: id, Number: level}
}

func (b *Builder) endSection(line int) {
	last := &b.page.Sections[len(b.page.Sections)-1]
	last.End, last.EndLine = b.Count(), line
	if last.First < last.End { // the next heading may share a line with it
		last.EndLine = max(line, b.page.Units[last.End-1].EndLine)
	}
}

// Paragraph adds the sentences of some prose. It gives nil when there is nothing to draw.
// opening may move the offset at which a sentence starts back, over the markup that opens it.
func (b *Builder) Paragraph(p *Prose, opening func(offset int) int) *Block {
	words := WithoutFigures(p.text, p.all().figures())
	drawn := func(r run) bool { return r.Struck || r.figure != nil && r.figure.isImage }
	if strings.TrimSpace(words) == "" && !slices.ContainsFunc(p.runs, drawn) {
		return nil
	}
	isWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }
	if strings.ContainsFunc(words, isWord) || slices.ContainsFunc(p.runs, func(r run) bool { return r.Code }) {
		for _, s := range p.sentences() {
			start, last := opening(p.origins.of(s.start).Start), p.origins.of(s.end-1).Start
			b.addUnit(Unit{Kind: Sentence, Text: p.text[s.start:s.end], span: s}, start, max(start, last))
		}
	}
	return &Block{Kind: ParagraphBlock, Text: p}
}

// Listing is the content of a code block.
type Listing struct {
	Language, Title string
	Line            int // of the first line of code

	text    []byte
	origins origins
}

// Write adds code, and the part of the source that it stands for.
func (l *Listing) Write(code string, from Range) {
	if code != "" {
		l.origins.add(Range{len(l.text), len(l.text) + len(code)}, from)
		l.text = append(l.text, code...)
	}
}

// Code adds a code block that starts at one offset, and ends on the line of another.
func (b *Builder) Code(l Listing, start, last int) *Block {
	code := &Prose{text: string(l.text), origins: l.origins}
	u := Unit{Kind: Code, Text: code.text, Language: l.Language, Title: l.Title, CodeLine: l.Line, span: code.all()}
	b.addUnit(u, start, last)
	return &Block{Kind: CodeBlock}
}

// TableRow is a table's header, or one of its rows.
type TableRow struct {
	Offset int
	last   int // an offset on its last line, if that is another
	cells  []*Prose
}

// AddCell adds the next cell.
func (r *TableRow) AddCell(content *Prose, offset int) {
	content.offset = offset
	r.cells = append(r.cells, content)
}

// Empty reports whether no cell has text.
func (r *TableRow) Empty() bool {
	return !slices.ContainsFunc(r.cells, func(cell *Prose) bool { return cell.text != "" })
}

// Table adds a table. Every row has a cell for each alignment, which is left, center, right or empty.
func (b *Builder) Table(head TableRow, rows []TableRow, alignments []string) *Block {
	section := &b.page.Sections[len(b.page.Sections)-1]
	section.Tables++
	u := Unit{Kind: Row, Header: rowText(head.cells), Table: section.Tables, head: head.cells}
	for _, row := range rows {
		u.Text, u.cells = rowText(row.cells), row.cells
		b.addUnit(u, row.Offset, max(row.Offset, row.last))
	}
	return &Block{Kind: TableBlock, head: head.cells, alignments: alignments}
}

func rowText(cells []*Prose) string { return joinCells(cells, (*Prose).Text) }

func joinCells(cells []*Prose, text func(*Prose) string) string {
	var row strings.Builder
	row.WriteString("|")
	for _, cell := range cells {
		if cell.text != "" {
			row.WriteString(" " + escapePipes(text(cell)))
		}
		row.WriteString(" |")
	}
	return row.String()
}

func (b *Builder) addUnit(u Unit, start, last int) {
	u.Section, u.Line, u.EndLine = len(b.page.Sections)-1, b.Line(start), b.Line(last)
	if lineStart := b.LineStart(u.Line); b.counted < lineStart || b.counted > start {
		b.counted, b.column = lineStart, 0
	}
	b.column += utf8.RuneCountInString(b.page.Source[b.counted:start])
	b.counted, u.offset, u.Column = start, start, b.column+1
	b.page.Units, b.loose = append(b.page.Units, u), nil
}
