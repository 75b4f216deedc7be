package report

import (
	"fmt"
	"io"
	"strings"
	"unicode"

	"verifydocs/cmd/verify-docs/internal/view"
	"verifydocs/internal/model"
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

// Problems prints each problem as path:line: reason, with its detail indented below.
func Problems(w io.Writer, problems []model.Problem) {
	for _, p := range problems {
		fmt.Fprintln(w, Plain(describeProblem(p)))
	}
}

func describeProblem(p model.Problem) string {
	return joinFilled("\n", p.String(), indent(joinFilled("\n", p.Detail, builtFrom(p.Source)), "    "))
}

// printBlocks prints the blocks that are not empty, each after a blank line.
func printBlocks(w io.Writer, blocks ...string) {
	for _, block := range blocks {
		if block != "" {
			fmt.Fprintf(w, "\n%s\n", Plain(block))
		}
	}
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

// joinFilled joins the parts that are not empty.
func joinFilled(separator string, parts ...string) string {
	var filled []string
	for _, part := range parts {
		if part != "" {
			filled = append(filled, part)
		}
	}
	return strings.Join(filled, separator)
}
