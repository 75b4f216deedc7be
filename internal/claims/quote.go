package claims

import (
	"regexp"
	"slices"
	"strings"

	"verifydocs/internal/markdown"
)

// quote is the > lines of a Rule, without their marks.
type quote struct {
	lines []string
	at    []int // in the feature
}

// passage is consecutive units of a page, as Units[first:end].
type passage struct{ first, end int }

func (p passage) units() []int {
	units := make([]int, p.end-p.first)
	for i := range units {
		units[i] = p.first + i
	}
	return units
}

// text gives a passage as rendered, and a row after its header.
func (p *Page) text(at passage) string {
	if u := &p.Units[at.first]; at.end == at.first+1 && u.Kind == markdown.Sentence {
		return u.Text
	}
	var texts []string
	for _, u := range p.Units[at.first:at.end] {
		texts = append(texts, u.Header, u.Text)
	}
	return markdown.Literal(strings.Join(texts, " "))
}

// lineMarks are what a line copied from a list or a block quote starts with.
var lineMarks = regexp.MustCompile(`^(?:>\s*)*(?:(?:[-*+]|\d{1,9}[.)])\s+(?:\[[ xX]\]\s+)?)?`)

// readings are the ways to take a quote as running text, in the order tried: as
// Markdown, as Markdown copied with its list marks, and as text copied from the rendered page.
var readings = []func(*Page, []string) string{
	func(p *Page, lines []string) string { return p.Text(strings.Join(lines, " ")) },
	withoutMarks,
	func(_ *Page, lines []string) string { return markdown.Literal(strings.Join(lines, " ")) },
}

func withoutMarks(p *Page, lines []string) string {
	bare := make([]string, len(lines))
	for i, line := range lines {
		bare[i] = lineMarks.ReplaceAllString(line, "")
	}
	return p.Text(strings.Join(bare, "\n"))
}

// rows reads a quote as lines of a table, without the delimiter row. It gives nil if it is none.
func (q quote) rows(p *Page) []string {
	lines := slices.DeleteFunc(slices.Clone(q.lines), func(line string) bool { return line == "" })
	if len(lines) > 2 && markdown.IsDelimiterRow(lines[1]) {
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

// locate finds every occurrence of a quote within part of a page.
func (p *Page) locate(q quote, within passage) []passage {
	var found []passage
	if rows := q.rows(p); len(rows) == 2 {
		for i := within.first; i < within.end; i++ {
			if u := &p.Units[i]; u.Kind == markdown.Row && u.Header == rows[0] && u.Text == rows[1] {
				found = append(found, passage{i, i + 1})
			}
		}
	}
	for _, read := range readings {
		if len(found) > 0 {
			break
		}
		text := read(p, q.lines)
		for i := within.first; i < within.end && text != ""; i++ {
			if end, ok := p.sentencesFrom(i, text); ok {
				found = append(found, passage{i, end})
			}
		}
	}
	return found
}

// sentencesFrom reports whether text is exactly some sentences of one section, starting at a unit.
func (p *Page) sentencesFrom(first int, text string) (end int, ok bool) {
	limit := p.Sections[p.Units[first].Section].End
	for end = first; end < limit && text != "" && p.Units[end].Kind == markdown.Sentence; end++ {
		if text, ok = strings.CutPrefix(text, p.Units[end].Text); !ok {
			return 0, false
		}
		text = strings.TrimPrefix(text, " ")
	}
	return end, text == ""
}

func (p *Page) whole() passage { return passage{0, len(p.Units)} }

func (p *Page) within(section int) passage {
	return passage{p.Sections[section].First, p.Sections[section].End}
}

// quoteWidth is where written quotes wrap.
const quoteWidth = 96

// write gives a quote that occurs once in its section, at the passage, or nothing if there is none.
func (p *Page) write(at passage) []string {
	lines := p.Quote(at.first, at.end)
	if p.Units[at.first].Kind == markdown.Sentence {
		lines = wrap(lines[0], quoteWidth)
	}
	const indentation = 100
	tooLong := slices.ContainsFunc(lines, func(line string) bool { return len(line) > maxLineLength-indentation })
	if tooLong || !slices.Equal(p.locate(quote{lines: lines}, p.within(p.Units[at.first].Section)), []passage{at}) {
		return nil
	}
	return lines
}

func wrap(text string, width int) []string {
	var lines []string
	for word := range strings.FieldsSeq(text) {
		if last := len(lines) - 1; last >= 0 && len(lines[last])+1+len(word) <= width {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}
