package edit

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"verifydocs/internal/claims"
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
	"verifydocs/internal/page"
	"verifydocs/internal/tie"
)

// kind is the class of a token. A token can replace only one of its own kind.
type kind int

const (
	word kind = iota
	figure
	number
	code
	client
	outcome
)

// token is a word, a mark of punctuation, a value, a list of values, or an outcome with what goes with it.
type token struct {
	page.Range
	text string
	kind kind
	// term is that of a single value, or of an outcome.
	term tie.Term
	// parts are the items and separators of a list, or the verb and object of an outcome.
	parts []token
}

func (t token) isTerm() bool { return t.kind >= number }

func (t token) isList() bool { return t.kind != outcome && t.parts != nil }

// touches reports whether a token shares text with one of some ranges or, if it is empty, lies inside one.
func (t token) touches(ranges []page.Range) bool { return tie.Overlaps(t.Range, ranges...) }

func (t token) within(r page.Range) bool { return r.Start <= t.Start && t.End <= r.End }

// canReplace reports whether two tokens are terms of one kind, or the same word in the singular or the plural.
func (t token) canReplace(other token) bool {
	return t.kind == other.kind &&
		(t.isTerm() || t.text == other.text || agrees(t.text, other.text) || agrees(other.text, t.text))
}

// valuesOf lists the values that some tokens are or hold.
func valuesOf(tokens ...token) (values []token) {
	for _, t := range tokens {
		if t.parts != nil {
			values = append(values, valuesOf(t.parts...)...)
		} else if t.isTerm() && t.kind != outcome {
			values = append(values, t)
		}
	}
	return values
}

func textsOf(tokens []token) []string {
	return lists.Map(tokens, func(t token) string { return t.text })
}

// meaning gives a key that is equal for tokens that differ only in inflection, or in how a list is punctuated.
func (t token) meaning() string {
	switch {
	case t.kind == outcome:
		return fmt.Sprint(t.term.Outcome.Verb, t.term.Outcome.Negated, textsOf(valuesOf(t)))
	case t.isTerm():
		return strings.Join(textsOf(valuesOf(t)), "\n")
	}
	return t.text
}

// wording is a quote as rendered, cut into tokens.
type wording struct {
	tie.Quote
	excerpt page.Excerpt // set for the new text, which is on the page
	tokens  []token
}

// oldWording is a claim's quote as its feature has it.
func oldWording(c *claims.Anchor, clients model.Clients) wording {
	return wording{Quote: c.Quote}.cut(c.Link.Page.Quotes.FiguresIn(c.Rule.Quote.Lines, c.Text), clients)
}

func wordingOf(text page.Excerpt, clients model.Clients) wording {
	return wording{Quote: tie.Read(text.Text, text.Code, text.Figures, clients), excerpt: text}.cut(text.Figures, clients)
}

// cut fills in the tokens. Values that form a list become one token, and so does an outcome with its object.
func (w wording) cut(figures []page.Range, clients model.Clients) wording {
	terms := lists.Map(figures, func(r page.Range) token { return w.token(r, figure, tie.Term{}) })
	for _, t := range w.Terms {
		switch _, isClient := clients.Named(t.Text); {
		case t.Outcome != nil:
			terms = append(terms, w.token(w.verb(t.Outcome), outcome, t))
		case isClient:
			terms = append(terms, w.token(t.Range, client, t))
		case t.Kind == tie.Number:
			terms = append(terms, w.token(t.Range, number, t))
		default:
			terms = append(terms, w.token(t.Range, code, t))
		}
	}
	slices.SortStableFunc(terms, func(a, b token) int { return a.Start - b.Start })
	done := 0
	for _, t := range terms {
		if t.Start < done { // such as a figure inside a code span
			continue
		}
		between := w.words(done, t.Start)
		if n := len(w.tokens); n > 0 && w.continues(w.tokens[n-1], t) {
			last := &w.tokens[n-1]
			if last.parts == nil {
				last.parts = []token{*last}
			}
			last.End, last.text, last.parts = t.End, w.Text[last.Start:t.End], append(append(last.parts, between...), t)
		} else {
			w.tokens = append(append(w.tokens, between...), t)
		}
		done = t.End
	}
	w.tokens = append(w.tokens, w.words(done, len(w.Text))...)
	return w
}

func (w wording) token(r page.Range, kind kind, term tie.Term) token {
	return token{Range: r, text: w.Text[r.Start:r.End], kind: kind, term: term}
}

const letter = `[^\PL\p{Han}\p{Hiragana}\p{Katakana}]` // Chinese and Japanese go by character

var (
	// wholeWord keeps five-byte and can't in one piece.
	wholeWord = regexp.MustCompile(`(?:` + letter + `|[\pN_])+(?:[-–./'’](?:` + letter + `|[\pN_])+)*|\\\||\S`)
	// These words come and go with the verb of an outcome.
	beforeVerb   = regexp.MustCompile(`(?i)\b(?:(?:do|does|did)(?: not|n['’]t)?|not|never) $`)
	afterVerb    = regexp.MustCompile(`^ (?:nothing|(?:at|from) (?:its|the|their) commit)\b`)
	beforeObject = regexp.MustCompile(`^ (?:at |from |with )?$`)
)

func (w wording) words(start, end int) (words []token) {
	for _, at := range wholeWord.FindAllStringIndex(w.Text[start:end], -1) {
		words = append(words, w.token(page.Range{Start: start + at[0], End: start + at[1]}, word, tie.Term{}))
	}
	return words
}

// verb gives the range of an outcome's token: its verb, with any negation beside it. If other words part a verb from
// its ending, as in "starts a new group at the end", the token is only that ending.
func (w wording) verb(o *tie.Outcome) page.Range {
	r := o.Range
	if words := w.words(r.Start, r.End); len(words) > len(strings.Fields(string(o.Verb))) {
		return page.Range{Start: words[len(words)-3].Start, End: r.End}
	}
	const longestNegation = len(" does not ")
	r.Start -= len(beforeVerb.FindString(w.Text[max(0, r.Start-2*longestNegation):r.Start]))
	if o.Negated || o.Verb == tie.Resumes {
		r.End += len(afterVerb.FindString(w.Text[r.End:]))
	}
	return r
}

// continues reports whether a term is the next item of the list before it, or the object of the outcome before it.
func (w wording) continues(last, t token) bool {
	between := w.Text[last.End:t.Start]
	if last.kind == outcome {
		return t.isTerm() && t.kind != outcome && last.term.Outcome.Object == t.Range && beforeObject.MatchString(between)
	}
	return t.isTerm() && last.kind == t.kind && tie.IsSeparator(between)
}

// isResult reports whether a value is the object of an outcome, as 10-20 is in "reads 10-20". It then belongs to the
// step that asserts the outcome, whichever other steps have the same value.
func (w wording) isResult(t token) bool {
	return slices.ContainsFunc(w.Terms, func(term tie.Term) bool {
		return term.Outcome != nil && !term.Outcome.Negated && term.Outcome.Object == t.Range
	})
}

func (w wording) inOneSentence(a, b page.Range) bool {
	return !strings.Contains(w.Text[min(a.End, b.End)-1:max(a.Start, b.Start, min(a.End, b.End))], ". ")
}
