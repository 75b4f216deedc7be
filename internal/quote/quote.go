// Package quote finds quotes on a page, finds what a drifted one has become, and writes
// new ones. A quote is lines of Markdown, and where it is found is a [Passage].
package quote

import (
	"iter"
	"regexp"
	"slices"
	"strings"
	"sync"

	"verifydocs/internal/page"
)

// Finder looks for quotes on one page. It is safe for concurrent use.
type Finder struct {
	*page.Page
	// Open and Close are signs that a quote may have around some of its words, for [Finder.Spans].
	// All else ignores them.
	Open, Close string

	textIndex func() textIndex
	wordIndex func() wordIndex
}

// NewFinder gives the finder for a page.
func NewFinder(p *page.Page) *Finder {
	open, close := signsFor(p.Source)
	f := &Finder{Page: p, Open: open, Close: close}
	f.textIndex, f.wordIndex = sync.OnceValue(f.indexTexts), sync.OnceValue(f.indexWords)
	return f
}

// Passage is consecutive units of a page, as Units[First:End].
type Passage struct{ First, End int }

// Units lists the indexes of the passage's units.
func (p Passage) Units() []int {
	units := make([]int, p.End-p.First)
	for i := range units {
		units[i] = p.First + i
	}
	return units
}

// Rendered gives a passage as rendered, and a row after its header.
func (p *Finder) Rendered(at Passage) string { return p.Map(at).Text }

// lineMarks are what a line copied from a list or a block quote starts with.
var lineMarks = regexp.MustCompile(`^(?:>\s*)*(?:(?:[-*+]|\d{1,9}[.)])\s+)?`)

// readings are the ways to take a quote as running text, in the order tried: as
// Markdown, as Markdown copied with its list marks, and as text copied from the rendered page.
var readings = []func(*Finder, []string) string{
	func(p *Finder, lines []string) string { return p.Text(strings.Join(lines, " ")) },
	(*Finder).signedRunning,
	func(_ *Finder, lines []string) string { return page.Literal(strings.Join(lines, " ")) },
}

// Running renders a quote as running text, without the list marks that were copied with it.
func (p *Finder) Running(lines []string) string { return p.unsigned(p.signedRunning(lines)) }

func (p *Finder) signedRunning(lines []string) string {
	bare := make([]string, len(lines))
	for i, line := range lines {
		bare[i] = lineMarks.ReplaceAllString(line, "")
		if rest, checked := strings.CutPrefix(bare[i], "[X] "); checked && bare[i] != line {
			bare[i] = "[x] " + rest
		}
	}
	return p.Text(strings.Join(bare, "\n"))
}

// Rows reads a quote as lines of a table, without the delimiter row. It gives nil if it is none.
func (p *Finder) Rows(quote []string) []string {
	rows := p.signedRows(quote)
	for i, row := range rows {
		rows[i] = p.unsigned(row)
	}
	return rows
}

func (p *Finder) signedRows(quote []string) []string {
	lines := slices.DeleteFunc(slices.Clone(quote), func(line string) bool { return line == "" })
	if len(lines) > 2 && page.IsDelimiterRow(lines[1]) {
		lines = slices.Delete(lines, 1, 2)
	}
	for i, line := range lines {
		if !strings.Contains(line, "|") || len(lines) == 1 && line[0] != '|' {
			return nil
		}
		lines[i] = p.RowText(line)
	}
	return lines
}

// Locate finds every occurrence of a quote within part of a page.
func (p *Finder) Locate(quote []string, within Passage) []Passage {
	var found []Passage
	if rows := p.Rows(quote); len(rows) == 2 {
		for _, i := range within.of(p.textIndex().units[rows[1]]) {
			if u := &p.Units[i]; u.Kind == page.Row && u.Header == rows[0] {
				found = append(found, Passage{i, i + 1})
			}
		}
	}
	for _, read := range readings {
		if len(found) > 0 {
			break
		}
		text := p.unsigned(read(p, quote))
		for _, i := range p.textIndex().openers(text, within) {
			if end, ok := p.sentencesFrom(i, text); ok && text != "" {
				found = append(found, Passage{i, end})
			}
		}
	}
	return found
}

// sentencesFrom reports whether text is exactly some sentences of one section, starting at a unit.
func (p *Finder) sentencesFrom(first int, text string) (end int, ok bool) {
	limit := p.Sections[p.Units[first].Section].End
	for end = first; end < limit && text != "" && p.Units[end].Kind == page.Sentence; end++ {
		if text, ok = strings.CutPrefix(text, p.Units[end].Text); !ok {
			return 0, false
		}
		text = strings.TrimPrefix(text, " ")
	}
	return end, text == ""
}

// Whole is all of the page.
func (p *Finder) Whole() Passage { return Passage{0, len(p.Units)} }

// Within is all of a section.
func (p *Finder) Within(section int) Passage {
	return Passage{p.Sections[section].First, p.Sections[section].End}
}

// quoteWidth is where written quotes wrap.
const quoteWidth = 96

// Write gives a quote that occurs once in its section, at the passage, or nothing if there is
// none with lines of at most longest bytes.
func (p *Finder) Write(at Passage, longest int) []string {
	lines := p.Quote(at.First, at.End)
	if p.Units[at.First].Kind == page.Sentence {
		lines = Wrap(strings.FieldsSeq(lines[0]))
	}
	tooLong := slices.ContainsFunc(lines, func(line string) bool { return len(line) > longest })
	if tooLong || !slices.Equal(p.Locate(lines, p.Within(p.Units[at.First].Section)), []Passage{at}) {
		return nil
	}
	return lines
}

// Wrap joins words into the lines of a written quote.
func Wrap(words iter.Seq[string]) (lines []string) {
	for word := range words {
		if last := len(lines) - 1; last >= 0 && len(lines[last])+1+len(word) <= quoteWidth {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}

// Holding finds the sentences that text is a part of.
func (p *Finder) Holding(text string, within Passage) (Passage, bool) {
	for _, unit := range p.shortlist(text, within) {
		if found, ok := p.holding(text, p.around(unit, len(text), within)); ok {
			return found, true
		}
	}
	return Passage{}, false
}

func (p *Finder) holding(text string, within Passage) (Passage, bool) {
	var all strings.Builder
	var ends []int
	for _, u := range p.Units[within.First:within.End] {
		if u.Kind == page.Sentence {
			all.WriteString(u.Text + " ")
		} else {
			all.WriteString("\n")
		}
		ends = append(ends, all.Len())
	}
	start := strings.Index(all.String(), text)
	if start < 0 {
		return Passage{}, false
	}
	found := Passage{within.First, within.First + 1}
	for _, end := range ends {
		if end <= start {
			found.First++
		}
		if end < start+len(text) {
			found.End++
		}
	}
	return found, true
}
