package edit

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"verifydocs/internal/feature"
)

// gridRow is a line of a Gherkin table. Its cells are as written, with their escapes.
type gridRow struct {
	indent string
	cells  []string
	tail   string // after the last pipe
}

var (
	gridCell   = regexp.MustCompile(`^((?:[^\\|]|\\.)*)\|`)
	escapeCell = strings.NewReplacer(`\`, `\\`, "|", `\|`, "\n", `\n`).Replace
)

func readRow(line string) gridRow {
	row := gridRow{indent: feature.Indent(line)}
	row.tail = strings.TrimPrefix(line[len(row.indent):], "|")
	for match := gridCell.FindStringSubmatch(row.tail); match != nil; match = gridCell.FindStringSubmatch(row.tail) {
		row.cells, row.tail = append(row.cells, strings.TrimSpace(match[1])), row.tail[len(match[0]):]
	}
	return row
}

// align writes rows with their pipes one above the other.
func align(rows []gridRow) (lines []string) {
	widths := map[int]int{}
	for _, row := range rows {
		for i, cell := range row.cells {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	}
	for _, row := range rows {
		var line strings.Builder
		for i, cell := range row.cells {
			line.WriteString(" " + cell + strings.Repeat(" ", widths[i]-utf8.RuneCountInString(cell)) + " |")
		}
		lines = append(lines, row.indent+"|"+line.String()+row.tail)
	}
	return lines
}

// linesBelow lists the next few lines after one that begin with some text, and are neither blank nor comments.
func linesBelow(source []string, line int, opening string, count int) (lines []int) {
	for line++; line <= len(source) && len(lines) < count; line++ {
		if text := unindented(source[line-1]); text != "" && text[0] != '#' && strings.HasPrefix(text, opening) {
			lines = append(lines, line)
		}
	}
	return lines
}

func unindented(line string) string { return line[len(feature.Indent(line)):] }

// setCells gives the lines of a step's table with new cells in one row. A table that was aligned stays so.
func setCells(source []string, lines []int, row int, cells map[int]string) map[int]string {
	var rows []gridRow
	var written []string
	for _, line := range lines {
		rows, written = append(rows, readRow(source[line-1])), append(written, source[line-1])
	}
	wasAligned := slices.Equal(align(rows), written)
	for column, cell := range cells {
		rows[row].cells[column] = escapeCell(cell)
	}
	if !wasAligned {
		lines, rows = lines[row:row+1], rows[row:row+1]
	}
	changed := map[int]string{}
	for i, text := range align(rows) {
		changed[lines[i]] = text
	}
	return changed
}
