// Package rewrite is the one editor of features' text. It changes lines and tables, leaves all other lines as they are,
// and saves the result in the way that the file was saved.
package rewrite

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"verifydocs/internal/feature"
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
)

// Text is the lines of a feature, without their endings. Its methods count them from 1.
type Text []string

// Split cuts a decoded feature into lines.
func Split(source string) Text { return strings.Split(strings.TrimSuffix(source, "\n"), "\n") }

// Indent gives the indentation of a line.
func (t Text) Indent(line int) string { return feature.Indent(t[line-1]) }

// Labelled writes a line such as "Docs: page.md" for each text, with the indentation of an old line.
func (t Text) Labelled(line int, label string, texts ...string) []string {
	return lists.Map(texts, func(text string) string { return strings.TrimRight(t.Indent(line)+label+" "+text, " ") })
}

// At gives the lines with some numbers.
func (t Text) At(lines []int) []string {
	return lists.Map(lines, func(line int) string { return t[line-1] })
}

// Unindented gives a line without its indentation.
func Unindented(line string) string { return line[len(feature.Indent(line)):] }

// Changes has, for the number of an old line, the lines that take its place. With none, the line is deleted.
type Changes map[int][]string

// Replace puts one new line in the place of each old one, and any others after the last. So comments between the
// old lines stay where they are.
func (c Changes) Replace(old []int, texts []string) {
	for i, line := range old {
		n := min(1, len(texts))
		if i == len(old)-1 {
			n = len(texts)
		}
		c[line], texts = texts[:n:n], texts[n:]
	}
}

// Current gives the lines that stand in the place of an old one, which may be that line itself.
func (t Text) Current(line int, changes Changes) []string {
	if texts, changed := changes[line]; changed {
		return slices.Clip(texts)
	}
	return []string{t[line-1]}
}

// Line is a line of a new text.
type Line struct {
	Text string
	// From is the old line that it replaces, or stands beside.
	From int
}

// Apply gives the whole text with some changes.
func (t Text) Apply(changes Changes) (lines []Line) {
	for line := 1; line <= len(t); line++ {
		for _, text := range t.Current(line, changes) {
			lines = append(lines, Line{text, line})
		}
	}
	return lines
}

// Join gives new lines as a decoded feature.
func Join(lines []Line) string {
	var out strings.Builder
	for _, l := range lines {
		out.WriteString(l.Text + "\n")
	}
	return out.String()
}

// Row is a line of a Gherkin table.
type Row struct {
	Indent string
	Cells  []string // as written, with their escapes
	tail   string   // after the last pipe
}

var firstCell = regexp.MustCompile(`^((?:[^\\|]|\\.)*)\|`)

// Escape writes a text as a cell.
var Escape = strings.NewReplacer(`\`, `\\`, "|", `\|`, "\n", `\n`).Replace

// NewRow makes a row with some texts as its cells.
func NewRow(indent string, texts []string) Row {
	return Row{Indent: indent, Cells: lists.Map(texts, Escape)}
}

// ReadRow reads a line of a table.
func ReadRow(line string) Row {
	row := Row{Indent: feature.Indent(line), tail: strings.TrimPrefix(Unindented(line), "|")}
	for match := firstCell.FindStringSubmatch(row.tail); match != nil; match = firstCell.FindStringSubmatch(row.tail) {
		row.Cells, row.tail = append(row.Cells, strings.TrimSpace(match[1])), row.tail[len(match[0]):]
	}
	return row
}

// Align writes rows with their pipes one above the other. A short row gains empty cells.
func Align(rows []Row) (lines []string) {
	widths := map[int]int{}
	for _, row := range rows {
		for i, cell := range row.Cells {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	}
	for _, row := range rows {
		line := row.Indent + "|"
		for i, cell := range slices.Concat(row.Cells, make([]string, len(widths)-len(row.Cells))) {
			line += fmt.Sprintf(" %-*s |", widths[i], cell)
		}
		lines = append(lines, line+row.tail)
	}
	return lines
}

// Table writes a new table.
func Table(indent string, cells [][]string) []string {
	return Align(lists.Map(cells, func(row []string) Row { return NewRow(indent, row) }))
}

// Examples writes new Examples for a scenario of a feature. It takes the indentation of its title and of its steps.
func Examples(f *feature.File, titleIndent, stepIndent string, cells [][]string) []string {
	keyword := stepIndent + f.Dialect.ExamplesKeywords()[0] + ":"
	return append([]string{keyword}, Table(stepIndent+strings.TrimPrefix(stepIndent, titleIndent), cells)...)
}

// LimitTexts lists a scenario's Versions: lines, with the values of its Examples filled in.
func LimitTexts(s *model.Scenario) []string {
	return lists.Map(s.Limits, func(l model.Limit) string { return l.Text })
}

// StepsKey gives a key that is equal for two lists of steps with the same texts, tables and doc strings. It shows
// whether an edit has changed what a scenario runs.
func StepsKey(steps []model.Step) string {
	var key strings.Builder
	for _, step := range steps {
		fmt.Fprintf(&key, "%q %q %q\n", step.Text, step.Table, *cmp.Or(step.DocString, new("")))
	}
	return key.String()
}
