package edit

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"verifydocs/internal/claims"
	"verifydocs/internal/lists"
)

// This file finds the changes to a quote that may be changes of meaning, and that no run would judge.

// A change to one of these words may change the meaning, so it does not pass as a rewording.
var (
	negations = strings.Fields(`not no never none nothing nobody nowhere neither nor without unless except unlike
		instead hardly barely scarcely`)
	quantifiers = strings.Fields(`all every each any some most many much few several both either only whole half
		everything anything something everywhere always usually often sometimes occasionally rarely seldom mostly
		almost nearly exactly more less fewer least once twice < > ≤ ≥ %`)
	// A number in words is a value, and so is its unit.
	numerals = strings.Fields(`zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
		fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred
		thousand million billion dozen`)
	unit = regexp.MustCompile(
		`^(?:((?:nano|micro|milli)?second|minute|hour|day|week|month|year|bit|(?:kilo|mega|giga)?byte)s?` +
			`|(ms|[kmgt]i?b))$`)

	// constant is a value that a page may leave out of backticks, such as LEGACY or UTF-8.
	constant = regexp.MustCompile(`^[A-Z][A-Z_]{2,}$|\d`)

	contraction      = regexp.MustCompile(`n['’]t$|^cannot$`)
	negatingPrefixes = []string{"un", "in", "im", "ir", "il", "non", "non-", "dis"}
)

// keyword is a value, an outcome, a negation or a quantifier. Two that have the same key say the same, as "not" and
// "doesn't" do.
type keyword struct{ what, key, text string }

// keywordsOf lists the keywords among some tokens. others are the words on the other side of the change.
func keywordsOf(tokens []token, others []string) (found []keyword) {
	for _, t := range tokens {
		switch {
		case t.kind == outcome:
			found = append(found, keyword{"an outcome", t.meaning(), t.text})
		case t.kind != word || constant.MatchString(t.text):
			found = append(found, keyword{"a value", t.text, t.text})
		default:
			for part := range strings.SplitSeq(strings.ToLower(t.text), "-") { // as in five-byte
				if what, key := classify(part); what != "" {
					found = append(found, keyword{what, key, t.text})
				}
			}
			if slices.ContainsFunc(others, func(other string) bool { return negates(t.text, other) }) {
				found = append(found, keyword{"a negation", "prefix", t.text})
			}
		}
	}
	return found
}

// classify says which sort of keyword a word is, and gives its key. Both are empty for any other word.
func classify(word string) (what, key string) {
	switch {
	case contraction.MatchString(word):
		return "a negation", "not"
	case slices.Contains(negations, word):
		return "a negation", word
	case slices.Contains(quantifiers, word):
		return "a quantifier", word
	case slices.Contains(numerals, word):
		return "a value", word
	case unit.MatchString(word):
		return "a value", unit.ReplaceAllString(word, "$1$2")
	}
	return "", ""
}

// negates reports whether a word is another with a negating prefix, as "uncommitted" is "committed".
func negates(word, other string) bool {
	prefix, ok := strings.CutSuffix(strings.ToLower(word), strings.ToLower(other))
	return ok && len(other) > 3 && slices.Contains(negatingPrefixes, prefix)
}

func isPunctuation(token string) bool {
	return strings.Trim(token, `.,;:!?()"'‘’“”—–。、，`) == ""
}

// objectionsTo objects to those changes outside the titles that may be more than a rewording. With strict, it objects
// to every changed word.
func objectionsTo(changes [][]pair, strict bool) (reasons []string) {
	const where = "outside every quoted title"
	for _, change := range changes {
		old, now := sides(change)
		oldWords, nowWords := slices.DeleteFunc(textsOf(old), isPunctuation), slices.DeleteFunc(textsOf(now), isPunctuation)
		before, after := keywordsOf(old, nowWords), keywordsOf(now, oldWords)
		for len(before) > 0 && len(after) > 0 && before[0].key == after[0].key {
			before, after = before[1:], after[1:]
		}
		switch differing := slices.Concat(before, after); {
		case len(differing) > 0:
			reasons = append(reasons, describe(differing[0].what, where, texts(before), texts(after)))
		case strict && !slices.Equal(oldWords, nowWords):
			reasons = append(reasons, describe("a word", where, oldWords, nowWords))
		}
	}
	return slices.Compact(reasons)
}

func texts(list []keyword) []string {
	return slices.Compact(lists.Map(list, func(k keyword) string { return k.text }))
}

// describe words a change for an objection, as in: a value changed in the title: "5" became "6".
func describe(what, where string, old, now []string) string {
	before, after := strings.Join(old, " "), strings.Join(now, " ")
	switch {
	case before == "":
		return fmt.Sprintf("%s is added %s: %q", what, where, after)
	case after == "":
		return fmt.Sprintf("%s is removed %s: %q", what, where, before)
	}
	return fmt.Sprintf("%s changed %s: %q became %q", what, where, before, after)
}

// These match the words that set a value apart from all others: just before it, just after it or, for a client,
// anywhere in the quote.
var (
	apartBefore = regexp.MustCompile(`(?i)\b(only|(?:all|every|any|no)(?: \w+){0,2} but|except)(?: (?:in|on|with|for))? $`)
	apartAfter  = regexp.MustCompile(`^ (alone)\b`)
	otherThan   = regexp.MustCompile(`(?i)\b(other clients?|the others)\b`)
)

// lostExclusions objects to the loss of a value that the quote sets apart. What was shown of "only Java" makes
// "only kcat" false, even if kcat passes the same scenario.
func (r *rewording) lostExclusions() (objections []string) {
	for _, t := range lists.Filter(r.old.tokens, func(t token) bool { return t.kind == client || t.kind == code }) {
		words := apartBefore.FindStringSubmatch(r.old.Text[:t.Start])
		words = append(words, apartAfter.FindStringSubmatch(r.old.Text[t.End:])...)
		if t.kind == client {
			words = append(words, otherThan.FindStringSubmatch(r.old.Text)...)
		}
		for _, v := range valuesOf(t) {
			isLost := len(r.now.Occurrences(v.text)) < len(r.old.Occurrences(v.text))
			if isLost && len(words) > 0 && strings.Contains(r.now.Text, words[1]) {
				objections = append(objections, fmt.Sprintf(
					"with %q, the sentence now says the opposite of %q, and no run would judge that", words[1], v.text))
			}
		}
	}
	return objections
}

// untiedNumbers objects to a new client in a sentence that has a number which no step has, such as a release or a
// default. Someone checked that for the old client only.
func (r *rewording) untiedNumbers() (objections []string) {
	untied := lists.Filter(valuesOf(r.old.tokens...), func(v token) bool {
		hasIt := func(s *claims.Binding) bool { return tiedPlace(s, v) != nil }
		return v.kind == number && !slices.ContainsFunc(r.claim.Bindings, hasIt)
	})
	for _, p := range r.pairs {
		isNew := func(v token) bool { return !slices.Contains(textsOf(valuesOf(p.old)), v.text) }
		if !p.isSwap() || p.old.kind != client || !slices.ContainsFunc(valuesOf(p.now), isNew) {
			continue
		}
		for _, v := range untied {
			if r.old.inOneSentence(v.Range, p.old.Range) {
				objections = append(objections, fmt.Sprintf(
					"%s, and no run would judge whether %q holds for it", p, v.text))
			}
		}
	}
	return objections
}
