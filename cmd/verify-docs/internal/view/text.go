package view

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"verifydocs/internal/lists"
)

// Visible spells out, as Go escapes, the characters that a terminal would obey
// or that XML forbids, and bytes that are not UTF-8. Tabs and line breaks stay.
func Visible(text string) string {
	text = strings.ReplaceAll(text, "\r\n", "\n")
	var b strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case r == '\n' || r == '\t':
			b.WriteRune(r)
		case size == 1 && (r == utf8.RuneError || unicode.IsControl(r)):
			fmt.Fprintf(&b, `\x%02x`, text[0])
		case unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) || r == 0xFFFE || r == 0xFFFF:
			fmt.Fprintf(&b, `\u%04x`, r)
		default:
			b.WriteRune(r)
		}
		text = text[size:]
	}
	return b.String()
}

// OneLine makes each run of white space one space.
func OneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// Join joins the parts that are not empty.
func Join(separator string, parts ...string) string {
	return strings.Join(lists.Filter(parts, func(part string) bool { return part != "" }), separator)
}

// Series reads like "a, b and c".
func Series(items []string, conjunction string) string {
	last := max(len(items)-1, 0)
	return Join(" "+conjunction+" ", strings.Join(items[:last], ", "), strings.Join(items[last:], ""))
}

// Place is path:line, or the path alone when no line is known.
func Place(path string, line int) string {
	if line <= 0 {
		return path
	}
	return fmt.Sprintf("%s:%d", path, line)
}

// Count reads like "1 claim" or "2 claims".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Seconds formats a duration with as many decimals as are worth reading.
func Seconds(seconds float64) string {
	if seconds < 1 {
		return fmt.Sprintf("%.2f s", seconds)
	}
	return fmt.Sprintf("%.1f s", seconds)
}
