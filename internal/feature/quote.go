package feature

import (
	"regexp"
	"slices"
	"strings"
)

// Quote is the > lines of a Rule, without the >.
type Quote struct {
	Lines []string
	At    []int // the line of each in the feature
}

// Coded gives the quote's lines with each code span between two signs.
func (q Quote) Coded(open, close string) []string {
	var out strings.Builder
	text, done := strings.Join(q.Lines, "\n"), 0
	for _, code := range CodeSpans(text) {
		out.WriteString(text[done:code[0]] + open + text[code[0]:code[1]] + close)
		done = code[1]
	}
	return strings.Split(out.String()+text[done:], "\n")
}

var ticks = regexp.MustCompile("`+")

// CodeSpans gives the start and end of each code span in Markdown, with its backticks.
func CodeSpans(text string) (spans [][2]int) {
	runs := ticks.FindAllStringIndex(text, -1)
	for i := 0; i < len(runs); i++ {
		start, length := runs[i][0], runs[i][1]-runs[i][0]
		if escapes := start - len(strings.TrimRight(text[:start], `\`)); escapes%2 == 1 {
			start, length = start+1, length-1
		}
		if n := slices.IndexFunc(runs[i+1:], func(run []int) bool { return run[1]-run[0] == length }); n >= 0 {
			i += 1 + n
			spans = append(spans, [2]int{start, runs[i][1]})
		}
	}
	return spans
}
