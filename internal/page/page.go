// Package page is a page as its reader sees it, whatever its format: sections of
// sentences, table rows and code blocks, each with its place in the file.
//
// Each sentence, row or block is a [Unit]. Words that are struck out or hidden belong to no unit. Anything visible that
// is not words, such as an image, is a figure. A unit's text holds the figure's markup, so a quote must hold it too.
//
// [Parse] picks one of two readers, in markdown*.go and html*.go. Both hand what they find to a builder. An [Excerpt]
// maps rendered text back to its place in the file, and [Page.HTML] draws the page again for the site.
package page

import (
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/yuin/goldmark/parser"
	"golang.org/x/text/unicode/norm"
)

// Page is a parsed page. Its methods are safe for concurrent use.
type Page struct {
	// Source is the page's file, as Decode gives it.
	Source string
	// Title is the front matter's title, or else the first top-level heading. It may be empty.
	Title string
	// Description is the front matter's, if it has one.
	Description string
	// Position is the front matter's sidebar_position, if it has one.
	Position *float64
	// Sections are in page order. The first is the text before any heading, even when there is none.
	Sections []Section
	Units    []Unit
	Links    []Link
	// Built is true for a site generator's HTML, whose Source also holds menus, footers and the like.
	Built bool
	// Unread are the template constructs that only a site generator can turn into text: the first of each line.
	Unread []Construct

	parts      []func(*renderer) // each draws the next piece of the page
	lineStarts []int
	sections   map[string]int // from a heading's id to its section
	anchors    map[string]int // from any other id to its section, or to noSection
	// references and footnotes are the labels that a Markdown page defines, and that its quotes may use.
	references map[string]parser.Reference
	footnotes  map[string]bool
}

// Section is a heading and what follows it, up to the next heading of any level.
type Section struct {
	ID      string // empty for the text before any heading
	Title   string
	Level   int // 0 for the text before any heading
	Line    int
	EndLine int
	// First and End bound the section's units, as Page.Units[First:End].
	First, End int
	// Tables counts the section's tables, including those without rows.
	Tables int
}

// Kind tells the units apart.
type Kind int

// The kinds of unit.
const (
	Sentence Kind = iota
	Row
	Code
)

// Unit is the smallest part of a page that a claim can be about.
type Unit struct {
	Kind    Kind
	Section int // index into Page.Sections
	// Line and Column count from 1, Column in characters. A fenced block starts at its fence.
	Line, Column int
	EndLine      int
	// Text is a sentence as rendered, a row as "| a | b |", or a block's code.
	Text string
	// Header is the header of a row's table, in the form of Text.
	Header string
	// Table is the position of a row's table among those of its section, from 1.
	Table int
	// InList says that it is part of a list's item.
	InList bool
	// Language and Title come from a block's fence. CodeLine is its first line of code.
	Language, Title string
	CodeLine        int

	offset      int      // where the unit starts in the source
	span        span     // the text of a sentence or a code block
	head, cells []*prose // the cells of a row's header, and of the row
	inGrid      bool     // whether it is a row of an HTML table
}

// Link is a link in the text of a page.
type Link struct {
	Target string
	Line   int
}

// Construct is a template's tag, variable or include.
type Construct struct {
	Text string
	Line int
}

// noSection is the section of an anchor outside the page's content.
const noSection = -1

// Section finds a section's index by its heading id, or by an anchor that stands in it or just above it.
// The empty id means the text before the first heading or, when the page opens with its title, the title's section.
func (p *Page) Section(id string) (int, bool) {
	if id != "" {
		id = norm.NFC.String(id)
		if index, ok := p.sections[id]; ok {
			return index, true
		}
		index, ok := p.anchors[id]
		return max(0, index), ok && index != noSection
	}
	if p.Sections[0].End == 0 && len(p.Sections) > 1 && p.Sections[1].Level == 1 {
		return 1, true
	}
	return 0, true
}

// IDs lists the ids that name a section, each once.
func (p *Page) IDs() (ids []string) {
	for id := range p.sections {
		ids = append(ids, id)
	}
	for id, section := range p.anchors {
		if _, isHeading := p.sections[id]; !isHeading && section != noSection {
			ids = append(ids, id)
		}
	}
	return slices.DeleteFunc(ids, func(id string) bool { return id == "" })
}

// HasAnchor reports whether a link to #id lands on a heading, or on a tag with that id or name.
func (p *Page) HasAnchor(id string) bool {
	id = norm.NFC.String(id)
	_, heading := p.sections[id]
	_, anchor := p.anchors[id]
	return heading || anchor
}

// Content gives text that changes when a section does: its source, without blank lines at its ends.
// For a built page it is the section's units, since markup may differ from one build to the next.
func (p *Page) Content(section int) string {
	s := p.Sections[section]
	if !p.Built {
		return strings.TrimSpace(p.Source[p.lineStart(s.Line):p.lineStart(s.EndLine+1)])
	}
	var content strings.Builder
	fmt.Fprintf(&content, "%q %q\n", s.ID, s.Title)
	for _, u := range p.Units[s.First:s.End] {
		fmt.Fprintf(&content, "%q %q %q %q\n", u.Language, u.Title, u.Header, u.Text)
	}
	return content.String()
}

// WholeContent is Content for the whole page.
func (p *Page) WholeContent() string {
	if !p.Built {
		return p.Source
	}
	var content strings.Builder
	for section := range p.Sections {
		content.WriteString(p.Content(section))
	}
	return content.String()
}

// lineAt gives the line that holds a byte of the source.
func (p *Page) lineAt(offset int) int { return max(1, sort.SearchInts(p.lineStarts, offset+1)) }

// lineStart gives the offset of a line, or the length of the source if it has no such line.
func (p *Page) lineStart(line int) int {
	if line > len(p.lineStarts) {
		return len(p.Source)
	}
	return p.lineStarts[line-1]
}
