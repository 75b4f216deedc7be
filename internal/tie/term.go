// Package tie checks that a scenario says what its quoted title says. It finds the terms of a sentence: its values,
// which are numbers, ranges, code spans and the names of clients, and its outcomes, which are verbs. It finds a title
// in its quote, and then each term of the title in the steps. It knows no page and no file.
package tie

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"verifydocs/internal/memo"
	"verifydocs/internal/model"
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

// Term is a value or an outcome of a quote.
type Term struct {
	page.Range // of the quote's text. For an outcome, it is the verb alone
	// Text is the value, or the outcome with its negation.
	Text string
	// Kind is that of a value, and Outcome is nil for one.
	Kind    Kind
	Outcome *Outcome
}

// Phrase is the range of the term's Text.
func (t Term) Phrase() page.Range {
	if t.Outcome != nil {
		return t.Outcome.Phrase
	}
	return t.Range
}

// Words is the part of Phrase that decides what the term says.
func (t Term) Words() page.Range {
	if t.Outcome != nil {
		return t.Outcome.Words
	}
	return t.Range
}

// Markdown gives the term as a quote has it.
func (t Term) Markdown() string {
	if t.Outcome == nil && t.Kind == Code {
		return page.CodeSpan(t.Text)
	}
	return t.Text
}

// Quote is some text as rendered, with its terms in order.
type Quote struct {
	Text  string
	Terms []Term
}

// Read finds the terms of a text, given its code spans and figures.
func Read(text string, code, figures []page.Range, clients model.Clients) Quote {
	terms := Values(text, code, figures, clients.Names())
	for _, o := range Outcomes(text, terms) {
		terms = append(terms, Term{Range: o.Range, Text: text[o.Phrase.Start:o.Phrase.End], Outcome: &o})
	}
	slices.SortFunc(terms, func(a, b Term) int { return a.Start - b.Start })
	return Quote{text, slices.DeleteFunc(terms, func(t Term) bool { return t.Kind == Figure })}
}

// Occurrences finds some words in the quote, wherever they cut no word or value in two.
func (q Quote) Occurrences(words string) (found []page.Range) {
	for at := 0; words != ""; at++ {
		next := strings.Index(q.Text[at:], words)
		if next < 0 {
			break
		}
		if at += next; !q.cuts(at) && !q.cuts(at+len(words)) {
			found = append(found, page.Range{Start: at, End: at + len(words)})
		}
	}
	return found
}

// cuts reports whether an offset is inside a word or a value.
func (q Quote) cuts(at int) bool {
	i, _ := slices.BinarySearchFunc(q.Terms, at, func(t Term, at int) int { return t.Start - at })
	return i > 0 && q.Terms[i-1].Outcome == nil && at < q.Terms[i-1].End ||
		inWord(lastRune(q.Text[:at])) && inWord(firstRune(q.Text[at:]))
}

// Overlaps reports whether a range shares some text with any of some others.
func Overlaps(r page.Range, others ...page.Range) bool {
	return slices.ContainsFunc(others, func(o page.Range) bool { return r.Start < o.End && o.Start < r.End })
}

var (
	word        = regexp.MustCompile(`[\p{Latin}\p{Greek}\p{Cyrillic}\pN_]+(?:[-–.,:]\pN+)*`)
	number      = regexp.MustCompile(`^v?\pN+(?:[-–.,:_]\pN+)*`)
	numberRange = regexp.MustCompile(`^\d+[-–]\d+$`)
	// ticket is the id of an issue, such as SPARK-31404, which names no client.
	ticket = regexp.MustCompile(`^[A-Z]+-\d{2}`)
)

// wordsOf gives the start and end of each word of a text. Many scenarios have the same step.
var wordsOf = memo.Of(8192, func(text string) [][]int { return word.FindAllStringIndex(text, -1) })

// Values lists the values of a text, in order, given its code spans and figures. No two overlap.
func Values(text string, code, figures []page.Range, clients []string) []Term {
	var values []Term
	taken := make([]bool, len(text))
	add := func(start, end int, kind Kind) {
		if end <= len(text) && !slices.Contains(taken[start:end], true) {
			values = append(values, Term{Range: page.Range{Start: start, End: end}, Text: text[start:end], Kind: kind})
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
	for _, at := range wordsOf(text) {
		start := at[0]
		if length := clientAt(text[start:], clients); length > 0 {
			add(start, start+length, Client)
		} else if length := len(number.FindString(text[start:at[1]])); length > 0 {
			add(start-signBefore(text[:start]), start+length, Number)
		}
	}
	slices.SortFunc(values, func(a, b Term) int { return a.Start - b.Start })
	return values
}

// signBefore gives the length of the minus sign that ends a text, if one does.
func signBefore(text string) int {
	last, size := utf8.DecodeLastRuneInString(text)
	before := lastRune(text[:len(text)-size])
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
		if next := firstRune(strings.TrimPrefix(text[len(name):], "s")); !inWord(next) &&
			!continuesNumber(text, len(name)) && !ticket.MatchString(text) {
			length = len(name)
		}
	}
	return length
}

func continuesNumber(text string, at int) bool {
	return at+1 < len(text) && text[at] == '.' && unicode.IsDigit(rune(text[at-1])) && unicode.IsDigit(rune(text[at+1]))
}

// inWord reports whether a character can be part of a word, in a script that has spaces between words.
func inWord(r rune) bool {
	return r == '_' || unicode.IsNumber(r) || unicode.In(r, unicode.Latin, unicode.Greek, unicode.Cyrillic)
}

// IsClient reports whether all of a text is a client's name.
func IsClient(text string, clients []string) bool {
	return text != "" && clientAt(text, clients) >= len(strings.TrimSuffix(text, "s"))
}

// IsRange reports whether a text is a range of numbers.
func IsRange(text string) bool { return numberRange.MatchString(text) }

func firstRune(text string) rune {
	r, _ := utf8.DecodeRuneInString(text)
	return r
}

func lastRune(text string) rune {
	r, _ := utf8.DecodeLastRuneInString(text)
	return r
}
