// Package value finds the words of a sentence that its test must have too: numbers, ranges, code spans and the names
// of clients, which are its values, and the verbs that are its outcomes.
package value

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"verifydocs/internal/page"
)

// Kind tells values apart.
type Kind int

// The kinds of value. A range, a date and a version each count as one Number.
const (
	Number Kind = iota
	Code
	Client
	// Figure is an image or a component. No step has to use it, but a change to it is no rewording.
	Figure
)

// Value is a value in some rendered text.
type Value struct {
	page.Range
	Text string
	Kind Kind
}

var (
	word   = regexp.MustCompile(`[\p{Latin}\p{Greek}\p{Cyrillic}\pN_]+(?:[-–.,:]\pN+)*`)
	number = regexp.MustCompile(`^v?\pN+(?:[-–.,:_]\pN+)*`)
	// ticket is the id of an issue, such as SPARK-31404, which names no client.
	ticket = regexp.MustCompile(`^[A-Z]+-\d{2}`)
)

// Find lists the values of a text, in order, given its code spans and figures. No two overlap.
func Find(text string, code, figures []page.Range, clients []string) []Value {
	var values []Value
	taken := make([]bool, len(text))
	add := func(start, end int, kind Kind) {
		if end <= len(text) && !slices.Contains(taken[start:end], true) {
			values = append(values, Value{page.Range{Start: start, End: end}, text[start:end], kind})
			for at := start; at < end; at++ {
				taken[at] = true
			}
		}
	}
	for _, span := range code {
		add(span.Start, span.End, Code)
	}
	for _, span := range figures {
		add(span.Start, span.End, Figure)
	}
	for _, at := range word.FindAllStringIndex(text, -1) {
		start := at[0]
		if length := clientAt(text[start:], clients); length > 0 {
			add(start, start+length, Client)
		} else if length := len(number.FindString(text[start:at[1]])); length > 0 {
			add(start-signBefore(text[:start]), start+length, Number)
		}
	}
	slices.SortFunc(values, func(a, b Value) int { return cmp.Compare(a.Start, b.Start) })
	return values
}

// signBefore gives the length of the minus sign that ends a text, if one does.
func signBefore(text string) int {
	last, size := utf8.DecodeLastRuneInString(text)
	before, _ := utf8.DecodeLastRuneInString(text[:len(text)-size])
	if (last == '-' || last == '−') && (len(text) == size || strings.ContainsRune(` ([:="`, before)) {
		return size
	}
	return 0
}

// clientAt gives the length of the longest client's name that opens a text, in any case and perhaps in the plural.
func clientAt(text string, clients []string) (length int) {
	for _, name := range clients {
		if len(name) <= length || len(name) > len(text) || !strings.EqualFold(text[:len(name)], name) {
			continue
		}
		if next, _ := utf8.DecodeRuneInString(strings.TrimPrefix(text[len(name):], "s")); !InWord(next) &&
			!continuesNumber(text, len(name)) && !ticket.MatchString(text) {
			length = len(name)
		}
	}
	return length
}

func continuesNumber(text string, at int) bool {
	return at+1 < len(text) && text[at] == '.' && unicode.IsDigit(rune(text[at-1])) && unicode.IsDigit(rune(text[at+1]))
}

// InWord reports whether a character can be part of a word, in a script that has spaces between words.
func InWord(r rune) bool {
	return r == '_' || unicode.IsNumber(r) || unicode.In(r, unicode.Latin, unicode.Greek, unicode.Cyrillic)
}

// IsClient reports whether all of a text is a client's name.
func IsClient(text string, clients []string) bool {
	return text != "" && clientAt(text, clients) >= len(strings.TrimSuffix(text, "s"))
}
