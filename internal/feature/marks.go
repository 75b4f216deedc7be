package feature

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// Mark is a [TEXT](<name>) in a quote.
type Mark struct {
	Name string
	Line int // in the feature

	// Offsets in the quote's lines, joined: of the [, of the ], and after the ).
	open, close, end int
}

var (
	markEnd = regexp.MustCompile(`\]\(<([\pL_](?:[\pL\pN_ .-]*[\pL\pN_])?)>\)`)
	// pageName tells an ordinary link in angle brackets from a mark.
	pageName = regexp.MustCompile(`(?i)\.(?:mdx?|html?)$`)
	ticks    = regexp.MustCompile("`+")
)

// findMarks finds a quote's marks, in the order in which they end.
func (q Quote) findMarks() []Mark {
	text := strings.Join(q.Lines, "\n")
	if !strings.Contains(text, "](<") {
		return nil
	}
	names := map[int]string{}
	for _, at := range markEnd.FindAllStringSubmatchIndex(text, -1) {
		if name := text[at[2]:at[3]]; !pageName.MatchString(name) {
			names[at[0]] = name
		}
	}
	// span numbers the code spans, since brackets pair up within one, or outside all.
	span := make([]int, len(text))
	for i, code := range codeSpans(text) {
		for at := code[0]; at < code[1]; at++ {
			span[at] = i + 1
		}
	}
	var marks []Mark
	var opened []int
	for at, line := 0, 0; at < len(text); at++ {
		switch c := text[at]; {
		case c == '\n':
			line++
		case c == '\\' && span[at] == 0 && !strings.HasPrefix(text[at:], "\\\n"):
			at++
		case c == '[':
			opened = append(opened, at)
		case c == ']' && len(opened) > 0:
			i, name := len(opened)-1, names[at]
			for i >= 0 && span[opened[i]] != span[at] {
				i--
			}
			if i < 0 && name == "" {
				continue
			}
			if i < 0 { // the mark starts or ends in the middle of a code span
				i = len(opened) - 1
			}
			open := opened[i]
			opened = opened[:i]
			if isImage := span[open] == 0 && strings.HasSuffix(text[:open], "!"); name != "" && !isImage {
				marks = append(marks, Mark{name, q.At[line], open, at, at + len("](<>)") + len(name)})
			}
		}
	}
	return marks
}

// codeSpans gives the start and end of each code span in Markdown, with its backticks.
func codeSpans(text string) (spans [][2]int) {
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

// MarkLike lists the names of whatever in some Markdown would be a mark in a quote.
func MarkLike(markdown string) map[string]bool {
	names := map[string]bool{}
	for _, match := range markEnd.FindAllStringSubmatch(markdown, -1) {
		names[match[1]] = true
	}
	return names
}

// Without gives the quote with the marks of some names left as ordinary text.
func (q Quote) Without(names map[string]bool) Quote {
	q.Marks = slices.DeleteFunc(slices.Clone(q.Marks), func(m Mark) bool { return names[m.Name] })
	return q
}

// Marked gives the quote's lines with the text of each mark between two signs, in place of its syntax.
func (q Quote) Marked(open, close string) []string { return q.rewrite(q.markEdits(open, close)) }

// Coded gives the quote's lines without its marks, and with each code span between two signs.
func (q Quote) Coded(open, close string) []string {
	edits := q.markEdits("", "")
	for _, code := range codeSpans(strings.Join(q.Lines, "\n")) {
		edits = append(edits, textEdit{code[0], code[0], open}, textEdit{code[1], code[1], close})
	}
	return q.rewrite(edits)
}

type textEdit struct {
	start, end int
	text       string
}

func (q Quote) markEdits(open, close string) (edits []textEdit) {
	for _, m := range q.Marks {
		edits = append(edits, textEdit{m.open, m.open + 1, open}, textEdit{m.close, m.end, close})
	}
	return edits
}

func (q Quote) rewrite(edits []textEdit) []string {
	if len(edits) == 0 {
		return q.Lines
	}
	slices.SortStableFunc(edits, func(a, b textEdit) int { return cmp.Or(a.start-b.start, a.end-b.end) })
	var out strings.Builder
	text, done := strings.Join(q.Lines, "\n"), 0
	for _, e := range edits {
		out.WriteString(text[done:max(done, e.start)] + e.text)
		done = max(done, e.end)
	}
	return strings.Split(out.String()+text[done:], "\n")
}
