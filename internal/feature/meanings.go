package feature

import (
	"regexp"
	"strings"

	"verifydocs/internal/suggest"
)

// Meaning is a Means: line, which turns words of the page into a value for steps.
type Meaning struct {
	Line int
	Name string
	Text string // as written, so it may be Markdown
	// Values has several after "each of".
	Values []string
}

// Excuse is an Unbound: line, which says why a value has no mark.
type Excuse struct {
	Line         int
	Text, Reason string
}

var meaningName = regexp.MustCompile(`^<(.+?)>(\s.*)$`)

func (r *reader) addMeaning(meanings []Meaning, l descriptionLine) []Meaning {
	if match := meaningName.FindStringSubmatch(plainSpaces(l.text)); match != nil {
		if text, value, ok := cutOutsideCode(match[2]+" ", " = "); ok {
			m := Meaning{Line: l.line, Name: match[1], Text: text, Values: []string{value}}
			if list, several := strings.CutPrefix(value, "each of "); several {
				m.Values = strings.Split(list, ";")
				for i := range m.Values {
					m.Values[i] = strings.TrimSpace(m.Values[i])
				}
			}
			return append(meanings, m)
		}
	}
	r.fault(l.line, "Means: line cannot be read",
		suggest.WithOddity(l.text, "write it as Means: <name> TEXT = VALUE, with spaces around the ="))
	return meanings
}

func (r *reader) addExcuse(excuses []Excuse, l descriptionLine) []Excuse {
	text, reason, _ := cutOutsideCode(plainSpaces(l.text), ": ")
	if text == "" || reason == "" {
		r.fault(l.line, "Unbound: line needs a text and a reason",
			suggest.WithOddity(l.text, "write it as Unbound: TEXT: REASON"))
		return excuses
	}
	return append(excuses, Excuse{l.line, text, reason})
}

// cutOutsideCode cuts Markdown at the first separator that is in no code span, and trims both parts.
func cutOutsideCode(text, separator string) (before, after string, found bool) {
	masked := []byte(text)
	for _, code := range codeSpans(text) {
		clear(masked[code[0]:code[1]])
	}
	at := strings.Index(string(masked), separator)
	if at < 0 {
		return "", "", false
	}
	return strings.TrimSpace(text[:at]), strings.TrimSpace(text[at+len(separator):]), true
}

var oddSpace = regexp.MustCompile(`[\t\p{Zs}]`)

func plainSpaces(text string) string { return oddSpace.ReplaceAllString(text, " ") }
