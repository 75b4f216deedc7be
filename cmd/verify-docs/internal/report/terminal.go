package report

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"verifydocs/cmd/verify-docs/internal/view"
	"verifydocs/internal/lists"
)

// Plain makes text safe to print. Control characters are spelled out, and a
// backslash defuses whatever GitHub Actions would take for a workflow command:
// "::" at the start of a line, and the older "##[" anywhere.
func Plain(text string) string {
	lines := strings.Split(strings.ReplaceAll(view.Visible(text), "##[", `##\[`), "\n")
	for i, line := range lines {
		rest := strings.TrimLeftFunc(line, func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) })
		if strings.HasPrefix(rest, "::") {
			lines[i] = line[:len(line)-len(rest)] + `\` + rest
		}
	}
	return strings.Join(lines, "\n")
}

// printBlocks prints the blocks that are not empty, each after a blank line.
func printBlocks(w io.Writer, blocks ...string) {
	for _, block := range blocks {
		if block != "" {
			fmt.Fprintf(w, "\n%s\n", Plain(block))
		}
	}
}

// withBody indents, below a heading, the parts that are not empty.
func withBody(heading string, parts ...string) string {
	return view.Join("\n", heading, indent(view.Join("\n", parts...), "    "))
}

func indent(text, prefix string) string {
	lines := strings.Split(strings.TrimRight(text, "\r\n"), "\n")
	for i, line := range lines {
		if line != "" {
			lines[i] = prefix + line
		}
	}
	return strings.Join(lines, "\n")
}

// fields lays out labelled values, given as label and value in turn. It leaves
// out empty values, and aligns a value's further lines under its first.
func fields(pairs ...string) string {
	const labelWidth = len("expected: ")
	var lines []string
	for i := 0; i < len(pairs); i += 2 {
		if value := strings.Trim(pairs[i+1], "\r\n"); value != "" {
			aligned := indent(value, strings.Repeat(" ", labelWidth))
			lines = append(lines, fmt.Sprintf("%-*s%s", labelWidth, pairs[i]+":", aligned[labelWidth:]))
		}
	}
	return strings.Join(lines, "\n")
}

// layOut aligns rows: the first column to the left, the others to the right. Package tabwriter would take a wide
// character for one cell.
func layOut(rows [][]string) string {
	lines := make([]string, len(rows))
	for column := range rows[0] {
		cells := lists.Map(rows, func(row []string) string { return Plain(view.OneLine(row[column])) })
		widest := slices.Max(lists.Map(cells, displayWidth))
		for i, cell := range cells {
			if padding := strings.Repeat(" ", widest-displayWidth(cell)); column == 0 {
				lines[i] = cell + padding
			} else {
				lines[i] += "  " + padding + cell
			}
		}
	}
	return strings.Join(lines, "\n")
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
