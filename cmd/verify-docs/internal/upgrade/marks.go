package upgrade

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"verifydocs/internal/feature"
)

// written is where a [TEXT](<name>) stands in a quote: the offsets of its [, of its ], and after its ).
type written struct {
	name             string
	open, close, end int
}

var (
	markEnd = regexp.MustCompile(`\]\(<([\pL_](?:[\pL\pN_ .-]*[\pL\pN_])?)>\)`)
	// pageName tells an ordinary link in angle brackets from a mark.
	pageName = regexp.MustCompile(`(?i)\.(?:mdx?|html?)$`)
)

// findMarks finds a quote's marks, in the order in which they end. What the page has too is a link, and no mark.
func findMarks(quote, page string) (marks []written) {
	names := map[int]string{}
	for _, at := range markEnd.FindAllStringSubmatchIndex(quote, -1) {
		if name := quote[at[2]:at[3]]; !pageName.MatchString(name) && !strings.Contains(page, quote[at[0]:at[1]]) {
			names[at[0]] = name
		}
	}
	// span numbers the code spans, since brackets pair up within one, or outside all.
	span := make([]int, len(quote))
	for i, code := range feature.CodeSpans(quote) {
		for at := code[0]; at < code[1]; at++ {
			span[at] = i + 1
		}
	}
	var opened []int
	for at := 0; at < len(quote); at++ {
		switch c := quote[at]; {
		case c == '\\' && span[at] == 0:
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
			if isImage := span[open] == 0 && strings.HasSuffix(quote[:open], "!"); name != "" && !isImage {
				marks = append(marks, written{name, open, at, at + len("](<>)") + len(name)})
			}
		}
	}
	return marks
}

// unmark gives a quote's lines with the text of each mark between two signs, in place of its syntax.
func unmark(quote string, marks []written, open, close string) []string {
	type edit struct {
		start, end int
		text       string
	}
	var edits []edit
	for _, m := range marks {
		edits = append(edits, edit{m.open, m.open + 1, open}, edit{m.close, m.end, close})
	}
	slices.SortFunc(edits, func(a, b edit) int { return cmp.Compare(b.start, a.start) })
	for _, e := range edits {
		quote = quote[:e.start] + e.text + quote[e.end:]
	}
	return strings.Split(quote, "\n")
}

// meaning is a Means: line, which turns words of the page into values for steps.
type meaning struct {
	name, text string
	values     []string // several after "each of"
}

var (
	meaningName = regexp.MustCompile(`^<(.+?)>(\s.*)$`)
	oddSpace    = regexp.MustCompile(`[\t\p{Zs}]`)
)

func parseMeaning(line string) (m meaning, ok bool) {
	match := meaningName.FindStringSubmatch(oddSpace.ReplaceAllString(line, " "))
	if match == nil {
		return m, false
	}
	// The text may be empty, so a sign goes before it, which shows whether there was a cut.
	text, value := feature.CutOutsideCode(">"+match[2]+" ", " = ")
	text, ok = strings.CutPrefix(text, ">")
	m = meaning{match[1], strings.TrimSpace(text), []string{value}}
	if list, several := strings.CutPrefix(value, "each of "); several {
		m.values = nil
		for item := range strings.SplitSeq(list, ";") {
			m.values = append(m.values, strings.TrimSpace(item))
		}
	}
	return m, ok
}
