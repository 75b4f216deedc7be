package edit

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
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

// weigh lists the values, outcomes, negations and quantifiers among some tokens. others are the words in their place.
func weigh(tokens []token, others []string) (found []weighty) {
	for _, t := range tokens {
		switch {
		case t.kind == outcome:
			found = append(found, weighty{"an outcome", t.meaning(), t.text})
			continue
		case t.kind != word || constant.MatchString(t.text):
			found = append(found, weighty{"a value", t.text, t.text})
			continue
		}
		for part := range strings.SplitSeq(strings.ToLower(t.text), "-") { // as in five-byte
			if what, key := classify(part); what != "" {
				found = append(found, weighty{what, key, t.text})
			}
		}
		if slices.ContainsFunc(others, func(other string) bool { return negates(t.text, other) }) {
			found = append(found, weighty{"a negation", "prefix", t.text})
		}
	}
	return found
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

// sides lists the old and the new tokens of some pairs.
func sides(pairs []pair) (old, now []token) {
	for _, p := range pairs {
		if p.old.text != "" {
			old = append(old, p.old)
		}
		if p.now.text != "" {
			now = append(now, p.now)
		}
	}
	return old, now
}

func textsOf(tokens []token) (texts []string) {
	for _, t := range tokens {
		texts = append(texts, t.text)
	}
	return texts
}

// untitledChanges says which changes outside the titles may be more than a rewording. When strict, each changed word may.
func untitledChanges(changes [][]pair, strict bool) (reasons []string) {
	const where = "outside every quoted title"
	for _, change := range changes {
		old, now := sides(change)
		oldWords, nowWords := slices.DeleteFunc(textsOf(old), isPunctuation), slices.DeleteFunc(textsOf(now), isPunctuation)
		before, after := weigh(old, nowWords), weigh(now, oldWords)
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

func texts(list []weighty) (texts []string) {
	for _, w := range list {
		texts = append(texts, w.text)
	}
	return slices.Compact(texts)
}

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
