package report

import (
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// layOut aligns rows for a terminal: the first column to the left, the others to the right.
func layOut(rows [][]string) string {
	if len(rows) == 0 {
		return ""
	}
	printable := func(cell string) string { return Plain(oneLine(cell)) }
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], displayWidth(printable(cell)))
		}
	}
	lines := make([]string, len(rows))
	for r, row := range rows {
		for i, cell := range row {
			cell = printable(cell)
			padding := strings.Repeat(" ", widths[i]-displayWidth(cell))
			if i == 0 {
				lines[r] = cell + padding
			} else {
				lines[r] += "  " + padding + cell
			}
		}
	}
	return strings.Join(lines, "\n")
}

func oneLine(text string) string {
	return strings.Join(strings.Fields(text), " ")
}

// displayWidth is the number of terminal cells that text fills.
func displayWidth(text string) int {
	cells := 0
	for _, r := range text {
		switch kind := width.LookupRune(r).Kind(); {
		case unicode.In(r, unicode.Mn, unicode.Cf):
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			cells += 2
		default:
			cells++
		}
	}
	return cells
}
