// Package markdown reads a Markdown or MDX page as its reader sees it: sections
// of sentences, table rows and code blocks, each with its place in the file.
//
// [Parse] never fails, since any text is Markdown. Nothing is evaluated: imports,
// comments and JSX or HTML tags are dropped, and the text between tags is kept.
package markdown

import (
	"path"
	"strings"

	"github.com/yuin/goldmark/parser"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Page is a parsed page. Its methods are safe for concurrent use.
type Page struct {
	// Source is the page's Markdown, as Decode gives it.
	Source string
	// Title is the front matter's title, or else the first top-level heading. It may be empty.
	Title string
	// Position is the front matter's sidebar_position, if it has one.
	Position *float64
	// Sections are in page order. The first is the text before any heading, even when there is none.
	Sections []Section
	Units    []Unit
	Links    []Link

	blocks     []*block
	sections   map[string]int
	anchors    map[string]bool
	references map[string]parser.Reference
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
	// Language and Title come from a block's fence. CodeLine is its first line of code.
	Language, Title string
	CodeLine        int

	sentence    span
	head, cells []*prose
}

// Link is a link in the text of a page.
type Link struct {
	Target string
	Line   int
}

// IsPage reports whether a file name is that of a page.
func IsPage(name string) bool {
	ext := strings.ToLower(path.Ext(name))
	return ext == ".md" || ext == ".mdx"
}

// Decode turns a file's bytes into text without a byte order mark, and with LF line endings.
func Decode(content []byte) string {
	// The decoders put U+FFFD in place of bad input, so there is no error to handle.
	text, _, _ := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), content)
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

// Parse reads a page. Its name only decides whether it is MDX, where indentation never makes code.
func Parse(name string, content []byte) *Page {
	page := &Page{Source: Decode(content), sections: map[string]int{}, anchors: map[string]bool{}}
	source := []byte(page.Source)
	page.Title, page.Position = takeFrontMatter(source)
	build(page, source, strings.EqualFold(path.Ext(name), ".mdx"))
	return page
}

// Section finds a section's index by its heading id. The empty id means the text
// before the first heading or, when the page opens with its title, the title's section.
func (p *Page) Section(id string) (int, bool) {
	if id != "" {
		index, ok := p.sections[id]
		return index, ok
	}
	if p.Sections[0].End == 0 && len(p.Sections) > 1 && p.Sections[1].Level == 1 {
		return 1, true
	}
	return 0, true
}

// HasAnchor reports whether a link to #id lands on a heading, or on a tag with that id or name.
func (p *Page) HasAnchor(id string) bool {
	_, heading := p.sections[id]
	return heading || p.anchors[id]
}
