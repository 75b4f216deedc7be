package edit

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"verifydocs/internal/page"
)

// The words whose change is no rewording.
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

// weighty is words that carry meaning. Two that have the same key say the same, as "not" and "doesn't" do.
type weighty struct{ what, key, text string }

// weigh lists the values, negations and quantifiers that some tokens touch. others are the tokens in their place.
func (w wording) weigh(tokens []page.Range, others []string) (found []weighty) {
	if len(tokens) == 0 {
		return nil
	}
	touched := func(r page.Range) bool {
		return slices.ContainsFunc(tokens, func(token page.Range) bool { return overlaps(token, r) })
	}
	var done page.Range
	for _, word := range w.find(wholeWord, page.Range{End: len(w.text)}) {
		if !touched(word) || within(word, done) {
			continue
		}
		if i := w.valueAt(word); i >= 0 {
			done = w.values[i].Range
			found = append(found, weighty{"a value", w.values[i].Text, w.values[i].Text})
			if within(word, done) {
				continue
			}
		}
		text := w.at(word)
		if constant.MatchString(text) {
			found = append(found, weighty{"a value", text, text})
			continue
		}
		for part := range strings.SplitSeq(strings.ToLower(text), "-") { // as in five-byte
			if what, key := classify(part); what != "" {
				found = append(found, weighty{what, key, text})
			}
		}
		if slices.ContainsFunc(others, func(other string) bool { return negates(text, other) }) {
			found = append(found, weighty{"a negation", "prefix", text})
		}
	}
	return found
}

func (w wording) valueAt(word page.Range) int {
	for i, v := range w.values {
		if overlaps(v.Range, word) {
			return i
		}
	}
	return -1
}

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

// negates is true of "uncommitted" and "committed".
func negates(word, other string) bool {
	prefix, ok := strings.CutSuffix(strings.ToLower(word), strings.ToLower(other))
	return ok && len(other) > 3 && slices.Contains(negatingPrefixes, prefix)
}

func isPunctuation(token string) bool {
	return strings.Trim(token, `.,;:!?()"'‘’“”—–。、，`) == ""
}

func (w wording) words(tokens []page.Range) (words []string) {
	for _, token := range tokens {
		if !isPunctuation(w.at(token)) {
			words = append(words, w.at(token))
		}
	}
	return words
}

// objections says which changes outside the marks may be more than a rewording. When strict, each changed word may.
func objections(old, now wording, changes []change, strict bool) (reasons []string) {
	for _, c := range changes {
		oldWords, nowWords := old.words(c.old), now.words(c.now)
		before, after := old.weigh(c.old, nowWords), now.weigh(c.now, oldWords)
		for len(before) > 0 && len(after) > 0 && before[0].key == after[0].key {
			before, after = before[1:], after[1:]
		}
		switch differing := slices.Concat(before, after); {
		case len(differing) > 0:
			reasons = append(reasons, describe(differing[0].what, texts(before), texts(after)))
		case strict && !slices.Equal(oldWords, nowWords):
			reasons = append(reasons, describe("a word", oldWords, nowWords))
		}
	}
	return slices.Compact(reasons)
}

func texts(list []weighty) (texts []string) {
	for _, w := range list {
		texts = append(texts, w.text)
	}
	return slices.Compact(texts)
}

func describe(what string, old, now []string) string {
	before, after := strings.Join(old, " "), strings.Join(now, " ")
	switch {
	case before == "":
		return fmt.Sprintf("%s is added outside every mark: %q", what, after)
	case after == "":
		return fmt.Sprintf("%s is removed outside every mark: %q", what, before)
	}
	return fmt.Sprintf("%s changed outside every mark: %q became %q", what, before, after)
}
