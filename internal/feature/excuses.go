package feature

import (
	"regexp"
	"strings"

	"verifydocs/internal/suggest"
)

// Excuse is an Unbound: line, which says why no step has some words of the page.
type Excuse struct {
	Line         int
	Text, Reason string
}

func (r *reader) addExcuse(excuses []Excuse, l descriptionLine) []Excuse {
	text, reason := CutOutsideCode(oddSpace.ReplaceAllString(l.text, " "), ": ")
	if text == "" || reason == "" {
		r.fault(l.line, "Unbound: line needs a text and a reason",
			suggest.WithOddity(l.text, "write it as Unbound: TEXT: REASON"))
		return excuses
	}
	return append(excuses, Excuse{l.line, text, reason})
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

var oddSpace = regexp.MustCompile(`[\t\p{Zs}]`)
