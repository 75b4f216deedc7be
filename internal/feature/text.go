package feature

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

const blank = `[\s\p{Zs}\p{Cf}]`

var (
	leadingBlanks = regexp.MustCompile(`^` + blank + `+`)
	cellPadding   = regexp.MustCompile(blank + `*\|` + blank + `*`)
	// opening matches a keyword or label, up to its colon, and the sign of a quote or comment.
	opening = regexp.MustCompile(`^` + blank + `*(?:[>#]|(?:\pL|` + blank + `){1,24}[:：])` + blank + `*`)
	// unquoted matches a step's text up to, and with, its next text in double quotes.
	unquoted = regexp.MustCompile(`([^"]*)("[^"]*"?|$)`)
	oddSpace = regexp.MustCompile(`[\t\p{Zs}]`)
	ticks    = regexp.MustCompile("`+")
	spaces   = regexp.MustCompile(`  +`)
)

// normalize gives a feature's lines as they look. Text that is pasted from a page or a chat brings unusual
// spaces and invisible characters, which Gherkin would take for part of a keyword, step or cell. What
// the feature quotes keeps them: a title, a label's text, a doc string, and text in double quotes.
func normalize(lines []string) []string {
	normal := make([]string, len(lines))
	fence := ""
	for i, line := range lines {
		if strings.ContainsFunc(line, func(r rune) bool { return r > unicode.MaxASCII || r == '\t' }) {
			line = normalizeLine(line, fence != "")
		}
		normal[i], fence = line, fenceAfter(line, fence)
	}
	return normal
}

// fenceAfter gives the fence of the doc string that is open after a line, given the one before it.
func fenceAfter(line, fence string) string {
	line = strings.TrimSpace(line)
	switch {
	case fence != "" && strings.HasPrefix(line, fence):
		return ""
	case fence == "" && (strings.HasPrefix(line, `"""`) || strings.HasPrefix(line, "```")):
		return line[:3]
	}
	return fence
}

// Indent is the spaces and invisible characters that a line begins with.
func Indent(line string) string { return leadingBlanks.FindString(line) }

func normalizeLine(line string, inDocString bool) string {
	indent := Indent(line)
	switch head := opening.FindString(line); {
	case inDocString:
		return plain(indent, true) + line[len(indent):]
	case strings.HasPrefix(line[len(indent):], "|"):
		return cellPadding.ReplaceAllStringFunc(line, func(padding string) string { return plain(padding, true) })
	case head != "":
		return strings.Replace(plain(head, false), "：", ":", 1) + strings.TrimRight(line[len(head):], "\u200b\u2060\ufeff")
	}
	return plainOutsideQuotes(line)
}

func plainOutsideQuotes(text string) string {
	return outsideQuotes(text, func(text string) string { return plain(text, false) })
}

// plain makes each space a plain one, and drops what is invisible.
func plain(text string, keepTabs bool) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.Is(unicode.Zs, r) || r == '\t' && !keepTabs:
			return ' '
		case unicode.Is(unicode.Cf, r):
			return -1
		}
		return r
	}, text)
}

// SingleSpaced closes the gaps between the words of a step.
func SingleSpaced(step string) string {
	if !strings.Contains(step, "  ") {
		return step
	}
	return outsideQuotes(step, func(text string) string { return spaces.ReplaceAllString(text, " ") })
}

func outsideQuotes(text string, change func(string) string) string {
	var out strings.Builder
	for _, part := range unquoted.FindAllStringSubmatch(text, -1) {
		out.WriteString(change(part[1]) + part[2])
	}
	return out.String()
}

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

// CutOutsideCode cuts Markdown at the first separator that is in no code span, and trims both parts.
func CutOutsideCode(text, separator string) (before, after string) {
	masked := []byte(text)
	for _, code := range CodeSpans(text) {
		clear(masked[code[0]:code[1]])
	}
	at := strings.Index(string(masked), separator)
	if at < 0 {
		return "", ""
	}
	return strings.TrimSpace(text[:at]), strings.TrimSpace(text[at+len(separator):])
}
