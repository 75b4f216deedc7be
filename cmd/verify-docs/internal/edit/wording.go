package edit

import (
	"regexp"
	"slices"
	"strings"

	"verifydocs/internal/claims"
	"verifydocs/internal/model"
	"verifydocs/internal/page"
	"verifydocs/internal/quote"
	"verifydocs/internal/tie"
)

// kind is what a token is. One can take the place of another only if they are of the same kind.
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

// values lists the values that a token is or holds.
func (t token) values() []token {
	parts := t.parts
	if parts == nil {
		parts = []token{t}
	}
	return slices.DeleteFunc(slices.Clone(parts), func(part token) bool { return !part.isTerm() || part.kind == outcome })
}

// meaning is the same for two tokens that differ only in inflection, or in how a list is punctuated.
func (t token) meaning() string {
	if !t.isTerm() {
		return t.text
	}
	var said []string
	if t.kind == outcome {
		said = append(said, string(t.term.Outcome.Verb))
		if t.term.Outcome.Negated {
			said = append(said, "not")
		}
	}
	for _, v := range t.values() {
		said = append(said, v.text)
	}
	return strings.Join(said, "\n")
}

// wording is a quote as rendered, cut into tokens.
type wording struct {
	tie.Quote
	tokens []token
}

// oldWording is a claim's quote as its feature has it.
func oldWording(c *claims.Anchor, clients model.Clients) wording {
	return cut(c.Quote, c.Link.Page.Quotes.FiguresIn(c.Rule.Quote.Lines, c.Text), clients)
}

func wordingOf(text quote.Map, clients model.Clients) wording {
	return cut(tie.Read(text.Text, text.Code, text.Figures, clients), text.Figures, clients)
}

const letter = `[^\PL\p{Han}\p{Hiragana}\p{Katakana}]` // Chinese and Japanese go by character

// wholeWord keeps five-byte and can't in one piece.
var wholeWord = regexp.MustCompile(`(?:` + letter + `|[\pN_])+(?:[-–./'’](?:` + letter + `|[\pN_])+)*|\\\||\S`)

func cut(q tie.Quote, figures []page.Range, clients model.Clients) wording {
	w := wording{Quote: q}
	var marked []token
	for _, r := range figures {
		marked = append(marked, w.token(r, figure, tie.Term{}))
	}
	for _, t := range q.Terms {
		_, isClient := clients.Named(t.Text)
		switch {
		case t.Outcome != nil:
			marked = append(marked, w.token(w.verb(t.Outcome), outcome, t))
		case isClient:
			marked = append(marked, w.token(t.Range, client, t))
		case t.Kind == tie.Number:
			marked = append(marked, w.token(t.Range, number, t))
		default:
			marked = append(marked, w.token(t.Range, code, t))
		}
	}
	slices.SortStableFunc(marked, func(a, b token) int { return a.Start - b.Start })
	done := 0
	for _, t := range marked {
		if t.Start < done { // as a figure in a code span is
			continue
		}
		if !w.join(t, done) {
			w.tokens = append(append(w.tokens, w.words(done, t.Start)...), t)
		}
		done = t.End
	}
	w.tokens = append(w.tokens, w.words(done, len(w.Text))...)
	return w
}

func (w *wording) token(r page.Range, kind kind, term tie.Term) token {
	return token{Range: r, text: w.Text[r.Start:r.End], kind: kind, term: term}
}

func (w *wording) words(start, end int) (words []token) {
	for _, at := range wholeWord.FindAllStringIndex(w.Text[start:end], -1) {
		words = append(words, w.token(page.Range{Start: start + at[0], End: start + at[1]}, word, tie.Term{}))
	}
	return words
}

// The words that come and go with the verb of an outcome.
var (
	beforeVerb   = regexp.MustCompile(`(?i)\b(?:(?:do|does|did)(?: not|n['’]t)?|not|never) $`)
	afterVerb    = regexp.MustCompile(`^ (?:nothing|(?:at|from) (?:its|the|their) commit)\b`)
	beforeObject = regexp.MustCompile(`^ (?:at |from |with )?$`)
)

// verb gives the words of an outcome that stand together. Of "starts a new group at the end", that is "at the end".
func (w *wording) verb(o *tie.Outcome) page.Range {
	r := o.Range
	if words := w.words(r.Start, r.End); len(words) > len(strings.Fields(string(o.Verb))) {
		return page.Range{Start: words[len(words)-3].Start, End: r.End}
	}
	const longestNegation = len(" does not ")
	r.Start -= len(beforeVerb.FindString(w.Text[max(0, r.Start-2*longestNegation):r.Start]))
	if after := afterVerb.FindString(w.Text[r.End:]); o.Negated || o.Verb == tie.Resumes {
		r.End += len(after)
	}
	return r
}

// join adds a value to the last token, if that is its list or its outcome.
func (w *wording) join(t token, done int) bool {
	if len(w.tokens) == 0 || !t.isTerm() || t.kind == outcome {
		return false
	}
	last, between := w.tokens[len(w.tokens)-1], w.Text[done:t.Start]
	isItem := last.kind == t.kind && between != "" && tie.Separator.FindString(between) == between
	isObject := last.kind == outcome && last.term.Outcome.Object == t.Range && beforeObject.MatchString(between)
	if !isItem && !isObject {
		return false
	}
	whole := w.token(page.Range{Start: last.Start, End: t.End}, last.kind, last.term)
	if whole.parts = last.parts; last.parts == nil {
		whole.parts = []token{last}
	}
	whole.parts = append(append(whole.parts, w.words(done, t.Start)...), t)
	w.tokens[len(w.tokens)-1] = whole
	return true
}

// isResult reports whether a value goes with an outcome. Its place is then certain: the step that asserts the outcome.
func (w *wording) isResult(t token) bool {
	return slices.ContainsFunc(w.Terms, func(term tie.Term) bool {
		return term.Outcome != nil && !term.Outcome.Negated && term.Outcome.Object == t.Range
	})
}
