package page

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// builder makes a page from its parts, which a reader gives in the order of the page. Every offset is into the source.
type builder struct {
	*Page
	// counted and column remember the last position, so that a long line is counted once.
	counted, column int
	// recentAnchors are those since the last unit or heading. If a heading comes next, they lead to its section.
	recentAnchors []string
	slugs         map[string]int // how often slug has repeated each id
	gridCells     int            // how many cells the HTML tables have had so far
	openLists     int
}

func newBuilder(source string) *builder {
	p := &Page{Source: source, Sections: []Section{{Line: 1}}, sections: map[string]int{}, anchors: map[string]int{}}
	at := 0
	for line := range strings.Lines(source) {
		p.lineStarts = append(p.lineStarts, at)
		at += len(line)
	}
	return &builder{Page: p, slugs: map[string]int{}}
}

func (b *builder) addLink(target string, offset int) {
	b.Links = append(b.Links, Link{Target: target, Line: b.lineAt(offset)})
}

// addAnchor records an id that a link may lead to, other than a heading's. The first use of an id counts.
func (b *builder) addAnchor(id string, section int) {
	id = norm.NFC.String(id)
	if _, taken := b.anchors[id]; !taken && id != "" {
		b.anchors[id], b.recentAnchors = section, append(b.recentAnchors, id)
	}
}

// section is the index of the section that is being built.
func (b *builder) section() int { return len(b.Sections) - 1 }

// slug makes the id of the next heading as github-slugger does, which Docusaurus uses too.
func (b *builder) slug(title string) string {
	base := strings.Map(func(r rune) rune {
		switch {
		case r == ' ' || r == '-':
			return '-'
		case unicode.In(r, unicode.L, unicode.M, unicode.Nd, unicode.Nl, unicode.Pc):
			return r
		}
		return -1
	}, strings.ToLower(title))
	for id := base; ; id = base + "-" + strconv.Itoa(b.slugs[base]) {
		if _, taken := b.slugs[id]; !taken {
			b.slugs[id] = 0
			return id
		}
		b.slugs[base]++
	}
}

// addHeading starts a section.
func (b *builder) addHeading(level int, id string, title *prose, offset int) {
	id, line := norm.NFC.String(id), b.lineAt(offset)
	b.endSection(line - 1)
	b.Sections = append(b.Sections, Section{ID: id, Title: title.text, Level: level, Line: line, First: len(b.Units)})
	if _, taken := b.sections[id]; !taken {
		b.sections[id] = b.section()
	}
	for _, anchor := range b.recentAnchors {
		b.anchors[anchor] = b.section()
	}
	b.recentAnchors = nil
	if b.Title == "" && level == 1 {
		b.Title = title.text
	}
	isTitle := level == 1 && len(b.parts) == 0
	b.draw(func(r *renderer) { r.heading(level, id, title, isTitle) })
}

func (b *builder) endSection(line int) {
	last := &b.Sections[b.section()]
	last.End, last.EndLine = len(b.Units), line
	if last.First < last.End { // the next heading may share a line with it
		last.EndLine = max(line, b.Units[last.End-1].EndLine)
	}
}

// addParagraph adds the sentences of a paragraph. A tight paragraph is the text of a list item, and is drawn without
// <p>. opening is given the offset of a sentence's first character, and may move it back over markup such as "**".
func (b *builder) addParagraph(p *prose, tight bool, opening func(offset int) int) {
	drawn := func(r run) bool { return r.struck || r.figure != nil && r.figure.isImage }
	if !p.all().has(isVisible) && !slices.ContainsFunc(p.runs, drawn) {
		return
	}
	first := len(b.Units)
	if p.all().has(isAlphanumeric) || slices.ContainsFunc(p.runs, func(r run) bool { return r.code }) {
		for _, s := range p.sentences() {
			start, last := opening(p.origins.of(s.start).Start), p.origins.of(s.end-1).Start
			b.addUnit(Unit{Kind: Sentence, Text: p.text[s.start:s.end], span: s}, start, last)
		}
	}
	b.drawUnits(first, func(r *renderer, units []int) { r.paragraph(p, tight, units) })
}

// listing is the content of a code block.
type listing struct {
	language, title string
	line            int // of the first line of code
	text            []byte
	origins         origins
}

// write adds code, and the part of the source that it stands for.
func (l *listing) write(code string, from Range) {
	if code != "" {
		l.origins.add(Range{len(l.text), len(l.text) + len(code)}, from)
		l.text = append(l.text, code...)
	}
}

// addCode adds l.text[from:] as a code block. start and last are as for addUnit.
func (b *builder) addCode(l *listing, from, start, last int) {
	code := span{&prose{text: string(l.text), origins: l.origins, offset: start}, from, len(l.text)}
	u := Unit{Kind: Code, Text: code.text[from:], Language: l.language, Title: l.title, CodeLine: l.line, span: code}
	b.addUnit(u, start, last)
	b.drawUnits(len(b.Units)-1, func(r *renderer, units []int) { r.code(units[0]) })
}

// addUnit adds a unit that begins at the offset start. It ends on the line that holds last, if that line is later.
func (b *builder) addUnit(u Unit, start, last int) {
	u.Section, u.Line, u.EndLine = b.section(), b.lineAt(start), b.lineAt(max(start, last))
	if lineStart := b.lineStart(u.Line); b.counted < lineStart || b.counted > start {
		b.counted, b.column = lineStart, 0
	}
	b.column += utf8.RuneCountInString(b.Source[b.counted:start])
	u.InList = b.openLists > 0
	b.counted, u.offset, u.Column = start, start, b.column+1
	b.Units, b.recentAnchors = append(b.Units, u), nil
}
