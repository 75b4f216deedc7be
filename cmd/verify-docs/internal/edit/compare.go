package edit

import (
	"fmt"
	"slices"
	"strings"

	"verifydocs/internal/page"
)

// pair is a token of the old wording, and the one in its place. One that is missing is empty, and has only a position.
type pair struct {
	old, now token
	// column names a column that Examples are to gain, where one value has become a list.
	column string
}

func (p pair) String() string { return fmt.Sprintf("%q became %q", p.old.text, p.now.text) }

func (p pair) differs() bool { return p.old.text != p.now.text || p.changesMeaning() }

func (p pair) changesMeaning() bool { return p.old.meaning() != p.now.meaning() && !p.isAgreement() }

// isAgreement reports whether a word only follows the number of its subject. No other two words are paired if they differ.
func (p pair) isAgreement() bool {
	return p.old.kind == word && p.old.text != "" && p.now.text != "" && p.old.text != p.now.text
}

// plurals are the words that agree with a list, where taking an s off does not give them.
var plurals = map[string]string{
	"is": "are", "was": "were", "has": "have", "does": "do", "doesn't": "don't", "goes": "go",
	"it": "they", "It": "They", "its": "their", "Its": "Their",
}

// agrees reports whether a word for one subject becomes another word for several, as "gives" becomes "give".
func agrees(one, several string) bool {
	if plural, known := plurals[one]; known {
		return several == plural
	}
	what, _ := classify(one)
	return what == "" && len(several) > 2 &&
		(one == several+"s" || one == several+"es" || one == strings.TrimSuffix(several, "y")+"ies")
}

func countLists(tokens []token) (lists int) {
	for _, t := range tokens {
		if t.kind != outcome && t.parts != nil {
			lists++
		}
	}
	return lists
}

// isSwap reports whether both tokens are values of one kind, or both outcomes. Only that can be carried into a title.
func (p pair) isSwap() bool { return p.old.isTerm() && p.old.kind == p.now.kind }

// isNewTerm reports whether a value or an outcome became another.
func (p pair) isNewTerm() bool { return p.isSwap() && p.changesMeaning() }

// longest is the most tokens that compare takes, since its cost is quadratic.
const longest = 2000

// compare lines two wordings up, by their edit distance. So two values that change places are two changes.
func compare(old, now wording) (pairs []pair) {
	const costOfSwap, costOfGap = 2, 3
	a, b := old.tokens, now.tokens
	moreLists := countLists(b) - countLists(a)
	canSwap := func(x, y token) bool {
		if x.kind == word {
			return moreLists > 0 && agrees(x.text, y.text) || moreLists < 0 && agrees(y.text, x.text)
		}
		return x.isTerm() && slices.Equal(conjunctions(x, y), conjunctions(y, x))
	}
	// cost[i][j] is that of a[i:] against b[j:].
	cost := make([][]int32, len(a)+1)
	best := func(i, j int) (cheapest int32, di, dj int) {
		try := func(price int32, byI, byJ int) {
			if total := price + cost[i+byI][j+byJ]; di+dj == 0 || total < cheapest {
				cheapest, di, dj = total, byI, byJ
			}
		}
		if i < len(a) && j < len(b) && a[i].kind == b[j].kind {
			if a[i].text == b[j].text {
				try(0, 1, 1)
			} else if canSwap(a[i], b[j]) {
				try(costOfSwap, 1, 1)
			}
		}
		if i < len(a) {
			try(costOfGap, 1, 0)
		}
		if j < len(b) {
			try(costOfGap, 0, 1)
		}
		return cheapest, di, dj
	}
	for i := len(a); i >= 0; i-- {
		cost[i] = make([]int32, len(b)+1)
		for j := len(b); j >= 0; j-- {
			cost[i][j], _, _ = best(i, j)
		}
	}
	var p pair
	for i, j := 0, 0; i < len(a) || j < len(b); {
		_, di, dj := best(i, j)
		p = pair{old: gapAfter(p.old), now: gapAfter(p.now)}
		if di > 0 {
			p.old = a[i]
		}
		if dj > 0 {
			p.now = b[j]
		}
		pairs, i, j = append(pairs, p.split()...), i+di, j+dj
	}
	return pairs
}

func gapAfter(t token) token { return token{Range: page.Range{Start: t.End, End: t.End}} }

// conjunctions gives the "and" or "or" of a list, if another has one to compare it with.
func conjunctions(list, other token) []string {
	of := func(t token) (words []string) {
		for _, part := range t.parts {
			if t.kind != outcome && part.kind == word && part.text != "," {
				words = append(words, part.text)
			}
		}
		return slices.Compact(words)
	}
	if of(other) == nil {
		return nil
	}
	return of(list)
}

// split pairs the parts of two lists, or of two outcomes with their objects, if they have the same shape.
func (p pair) split() (pairs []pair) {
	alike := func(a, b token) bool { return a.kind == b.kind && (a.isTerm() || a.text == b.text) }
	if p.old.parts == nil || !slices.EqualFunc(p.old.parts, p.now.parts, alike) {
		return []pair{p}
	}
	for i := range p.old.parts {
		pairs = append(pairs, pair{old: p.old.parts[i], now: p.now.parts[i]})
	}
	return pairs
}

// differOnlyInTerms reports whether two wordings have the same words, in either number, around values and outcomes
// of the same kinds.
func differOnlyInTerms(old, now wording) bool {
	return slices.EqualFunc(old.tokens, now.tokens, func(a, b token) bool {
		return a.kind == b.kind && (a.isTerm() || a.text == b.text || agrees(a.text, b.text) || agrees(b.text, a.text))
	})
}

// touches reports whether a token shares text with one of some ranges or, if it is empty, lies inside one.
func touches(t token, ranges []page.Range) bool {
	return slices.ContainsFunc(ranges, func(r page.Range) bool { return t.Start < r.End && r.Start < t.End })
}

func within(inner, outer page.Range) bool {
	return outer.Start <= inner.Start && inner.End <= outer.End
}

// runs gathers the neighbouring pairs that pass a test.
func runs(pairs []pair, test func(pair) bool) (all [][]pair) {
	for i, p := range pairs {
		if !test(p) {
			continue
		}
		if i == 0 || !test(pairs[i-1]) {
			all = append(all, nil)
		}
		all[len(all)-1] = append(all[len(all)-1], p)
	}
	return all
}
