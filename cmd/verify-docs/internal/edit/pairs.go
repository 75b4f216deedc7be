package edit

import (
	"fmt"
	"slices"
	"strings"

	"verifydocs/internal/lists"
	"verifydocs/internal/page"
)

// pair is a token of the old wording and the token that took its place. If one was added or removed, the other is
// empty, and has only a position.
type pair struct {
	old, now token
	// column is set when one value has become a list. It names the column that the Examples gain for it.
	column string
}

func (p pair) String() string { return fmt.Sprintf("%q became %q", p.old.text, p.now.text) }

func (p pair) differs() bool { return p.old.text != p.now.text || p.changesMeaning() }

func (p pair) changesMeaning() bool { return p.old.meaning() != p.now.meaning() && !p.isAgreement() }

// isAgreement reports whether a word changed only between singular and plural, as "gives" to "give". It need not look
// at the words, since compare pairs no other different words.
func (p pair) isAgreement() bool {
	return p.old.kind == word && p.old.text != "" && p.now.text != "" && p.old.text != p.now.text
}

// isSwap reports whether both tokens are values of one kind, or both outcomes. Only that can go into a title.
func (p pair) isSwap() bool { return p.old.isTerm() && p.old.kind == p.now.kind }

// isNewTerm reports whether a value or an outcome became another.
func (p pair) isNewTerm() bool { return p.isSwap() && p.changesMeaning() }

// plurals has the irregular words that change when a subject becomes plural.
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

// conjunctions gives the "and" or "or" of a list.
func (t token) conjunctions() []string {
	return slices.Compact(textsOf(lists.Filter(t.parts, func(part token) bool {
		return t.isList() && part.kind == word && part.text != ","
	})))
}

// maxTokens is the longest wording that compare takes, since its cost is quadratic.
const maxTokens = 2000

// compare aligns two wordings by edit distance, and pairs up their tokens. Two values that swap places are thus two
// changes, and not one move.
func compare(old, now wording) (pairs []pair) {
	const swapCost, gapCost = 2, 3
	a, b := old.tokens, now.tokens
	moreLists := len(lists.Filter(b, token.isList)) - len(lists.Filter(a, token.isList))
	canSwap := func(x, y token) bool {
		if x.kind == word {
			return moreLists > 0 && agrees(x.text, y.text) || moreLists < 0 && agrees(y.text, x.text)
		}
		was, is := x.conjunctions(), y.conjunctions()
		return x.isTerm() && (was == nil || is == nil || slices.Equal(was, is))
	}
	// best[i][j] is the cheapest way to line a[i:] up with b[j:], and how many tokens of each its first pair takes.
	type move struct {
		cost   int32
		di, dj uint8
	}
	best := make([][]move, len(a)+1)
	try := func(i, j int, m move) {
		m.cost += best[i+int(m.di)][j+int(m.dj)].cost
		if best[i][j] == (move{}) || m.cost < best[i][j].cost {
			best[i][j] = m
		}
	}
	for i := len(a); i >= 0; i-- {
		best[i] = make([]move, len(b)+1)
		for j := len(b); j >= 0; j-- {
			if sameKind := i < len(a) && j < len(b) && a[i].kind == b[j].kind; sameKind && a[i].text == b[j].text {
				try(i, j, move{0, 1, 1})
			} else if sameKind && canSwap(a[i], b[j]) {
				try(i, j, move{swapCost, 1, 1})
			}
			if i < len(a) {
				try(i, j, move{gapCost, 1, 0})
			}
			if j < len(b) {
				try(i, j, move{gapCost, 0, 1})
			}
		}
	}
	var p pair
	for i, j := 0, 0; i < len(a) || j < len(b); {
		m := best[i][j]
		p = pair{old: gapAfter(p.old), now: gapAfter(p.now)}
		if m.di > 0 {
			p.old, i = a[i], i+1
		}
		if m.dj > 0 {
			p.now, j = b[j], j+1
		}
		pairs = append(pairs, p.split()...)
	}
	return pairs
}

func gapAfter(t token) token { return token{Range: page.Range{Start: t.End, End: t.End}} }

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

// hunks groups the consecutive pairs that pass a test.
func hunks(pairs []pair, test func(pair) bool) (all [][]pair) {
	for i, p := range pairs {
		if test(p) && i > 0 && test(pairs[i-1]) {
			all[len(all)-1] = append(all[len(all)-1], p)
		} else if test(p) {
			all = append(all, []pair{p})
		}
	}
	return all
}

// sides lists the old and the new tokens of some pairs.
func sides(pairs []pair) (old, now []token) {
	for _, p := range pairs {
		old, now = append(old, p.old), append(now, p.now)
	}
	isPresent := func(t token) bool { return t.text != "" }
	return lists.Filter(old, isPresent), lists.Filter(now, isPresent)
}
