// Package tie checks that a scenario says what its quoted title says. It finds the title in its quote, and then each
// value and outcome of the title in the steps. It knows no page and no file.
package tie

import (
	"cmp"
	"slices"
	"strings"

	"verifydocs/internal/model"
	"verifydocs/internal/page"
	"verifydocs/internal/value"
)

// Term is a value or an outcome of a quote.
type Term struct {
	page.Range // of the quote's text. For an outcome, it is the verb alone
	// Text is the value, or the outcome with its negation.
	Text string
	// Kind is that of a value, and Outcome is nil for one.
	Kind    value.Kind
	Outcome *value.Outcome
}

// Words is the range of the term's Text.
func (t Term) Words() page.Range {
	if t.Outcome != nil {
		return t.Outcome.Words
	}
	return t.Range
}

// Markdown gives the term as a quote has it.
func (t Term) Markdown() string {
	if t.Outcome == nil && t.Kind == value.Code {
		return page.CodeSpan(t.Text)
	}
	return t.Text
}

// Setting gives the name of the setting that the term may be, with or without a value.
func (t Term) Setting() string {
	name, _, _ := model.CutSetting(t.Text)
	return cmp.Or(name, t.Text)
}

// Quote is some text as rendered, with its terms in order.
type Quote struct {
	Text  string
	Terms []Term
}

// Read finds the terms of a text, given its code spans and figures.
func Read(text string, code, figures []page.Range, clients model.Clients) Quote {
	q, values := Quote{Text: text}, value.Find(text, code, figures, clients.Names())
	for _, v := range values {
		if v.Kind != value.Figure {
			q.Terms = append(q.Terms, Term{Range: v.Range, Text: v.Text, Kind: v.Kind})
		}
	}
	for _, o := range value.Outcomes(text, values) {
		q.Terms = append(q.Terms, Term{Range: o.Range, Text: text[o.Words.Start:o.Words.End], Outcome: &o})
	}
	slices.SortFunc(q.Terms, func(a, b Term) int { return a.Start - b.Start })
	return q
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
		value.InWord(lastRune(q.Text[:at])) && value.InWord(firstRune(q.Text[at:]))
}

// Overlaps reports whether a range shares some text with any of some others.
func Overlaps(r page.Range, others ...page.Range) bool {
	return slices.ContainsFunc(others, func(o page.Range) bool { return r.Start < o.End && o.Start < r.End })
}
