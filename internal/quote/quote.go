// Package quote finds quotes on a page, finds what a drifted one has become, and writes
// new ones. A quote is lines of Markdown, and where it is found is a [Passage].
package quote

import (
	"iter"
	"regexp"
	"slices"
	"sort"
	"strings"
	"sync"
	"unicode/utf8"

	"verifydocs/internal/page"
)

// Finder looks for quotes on one page. It is safe for concurrent use.
type Finder struct {
	*page.Page
	// Open and Close are signs that a quote may have around some of its words, for [Finder.Spans].
	// All else ignores them.
	Open, Close string

	byText    map[string][]int // the sentences and rows that have each text
	lengths   []int            // of those texts, ascending
	wordIndex func() wordIndex
}

// NewFinder gives the finder for a page.
func NewFinder(p *page.Page) *Finder {
	f := &Finder{Page: p, byText: map[string][]int{}}
	f.wordIndex = sync.OnceValue(f.indexWords)
	// The signs are rare brackets that the page lacks. As punctuation, they affect emphasis as a link's brackets do.
	for _, first := range "\u2e55\u2e57\u2e59\u2e5b\u2e22\u2e24" {
		f.Open, f.Close = string(first), string(first+1)
		if !strings.Contains(p.Source, f.Open) && !strings.Contains(p.Source, f.Close) {
			break
		}
	}
	for i, u := range p.Units {
		if u.Kind != page.Code {
			f.byText[u.Text], f.lengths = append(f.byText[u.Text], i), append(f.lengths, len(u.Text))
		}
	}
	slices.Sort(f.lengths)
	f.lengths = slices.Compact(f.lengths)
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

// of gives those of some ascending units that are in the passage.
func (p Passage) of(units []int) []int {
	return units[sort.SearchInts(units, p.First):sort.SearchInts(units, p.End)]
}

// Whole is all of the page.
func (p *Finder) Whole() Passage { return Passage{0, len(p.Units)} }

// Within is all of a section.
func (p *Finder) Within(section int) Passage {
	return Passage{p.Sections[section].First, p.Sections[section].End}
}

// Map gives a passage of sentences, or one row after its header.
func (p *Finder) Map(at Passage) page.Excerpt { return p.Quoted(at.First, at.End) }

// Shift moves a range.
func Shift(r page.Range, by int) page.Range {
	return page.Range{Start: r.Start + by, End: r.End + by}
}

// Locate finds every occurrence of a quote within part of a page.
func (p *Finder) Locate(quote []string, within Passage) []Passage {
	var found []Passage
	if rows := p.Rows(quote); len(rows) == 2 {
		for _, i := range within.of(p.byText[rows[1]]) {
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
		for _, length := range p.lengths[:sort.SearchInts(p.lengths, len(text)+1)] {
			for _, first := range within.of(p.byText[text[:length]]) {
				if end, ok := p.sentencesFrom(first, text); ok {
					found = append(found, Passage{first, end})
				}
			}
		}
	}
	slices.SortFunc(found, func(a, b Passage) int { return a.First - b.First })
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

// unsigned gives rendered text without the signs.
func (p *Finder) unsigned(text string) string {
	if !strings.Contains(text, p.Open) {
		return text
	}
	return page.Literal(strings.NewReplacer(p.Open, "", p.Close, "").Replace(text))
}

// Read renders a quote that may not be on the page, in the form of [Finder.Map].
func (p *Finder) Read(quote []string) string {
	if rows := p.Rows(quote); rows != nil {
		return strings.Join(rows, " ")
	}
	return p.Running(quote)
}

// FiguresIn gives the ranges of a quote's figures in text, which is the quote as rendered.
func (p *Finder) FiguresIn(quote []string, text string) []page.Range {
	ranges := p.findFigures(quote, text)
	for _, at := range checkbox.FindAllStringIndex(text, -1) {
		ranges = append(ranges, page.Range{Start: at[0], End: at[1]})
	}
	return ranges
}

// checkbox is one in a quote, which has no list to tell it from text.
var checkbox = regexp.MustCompile(`\[[ x]\]`)

// findFigures is FiguresIn without the checkboxes. It passes over the figures that the text lacks.
func (p *Finder) findFigures(quote []string, text string) (ranges []page.Range) {
	done := 0
	for _, markup := range p.FiguresOf(strings.ReplaceAll(strings.Join(quote, " "), `\|`, "|")) {
		if markup = p.unsigned(markup); strings.HasPrefix(text, "|") {
			markup = strings.ReplaceAll(markup, "|", `\|`)
		}
		if at := strings.Index(text[done:], markup); at >= 0 {
			done += at + len(markup)
			ranges = append(ranges, page.Range{Start: done - len(markup), End: done})
		}
	}
	return ranges
}

// Spans finds the parts of a quote that stand between signs, in the order in which they end.
// They are ranges of text, which is the quote as rendered. A part that renders as nothing is missing.
func (p *Finder) Spans(quote []string, text string) []page.Range {
	if spans, ok := p.align(strings.Join(p.signedRows(quote), " "), text); ok {
		return spans
	}
	for _, read := range readings {
		if spans, ok := p.align(read(p, quote), text); ok {
			return spans
		}
	}
	return nil
}

// align walks through two texts that differ only in signs and spaces, if they do.
func (p *Finder) align(signed, text string) (spans []page.Range, ok bool) {
	var starts []int
	at := 0
	for _, r := range signed {
		next := len(text) - len(strings.TrimLeft(text[at:], " "))
		switch sign := string(r); {
		case r == ' ':
		case sign == p.Open:
			starts = append(starts, next)
		case sign == p.Close && len(starts) > 0:
			spans = append(spans, page.Range{Start: min(at, starts[len(starts)-1]), End: at})
			starts = starts[:len(starts)-1]
		case strings.HasPrefix(text[next:], sign):
			at = next + utf8.RuneLen(r)
		default:
			return nil, false
		}
	}
	return spans, at == len(text)
}
