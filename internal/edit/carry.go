package edit

import (
	"math"
	"slices"

	"verifydocs/internal/page"
)

// carried is what became of a quote's marks in its new wording.
type carried struct {
	marks []mark
	// dropped are the old marks that no words replace, and unlisted those that a list has lost.
	dropped, unlisted []mark
	// changes are the stretches that differ outside every mark.
	changes []change
	// unlike is true if some mark is on words that have no meaning for it, and are no value of its kind.
	unlike bool
}

// change is tokens of the old wording, and those in their place. Either may be none.
type change struct{ old, now []page.Range }

// longest is the most tokens that carry compares, since its cost is quadratic.
const longest = 2000

// meant reports whether some words have a meaning for a name.
type meant func(name, text string) bool

func (m meant) forAny(names []string, text string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return m(name, text) })
}

// carry finds the words of now that replace those of each mark of old. It gives false for a quote that is too long.
func carry(old, now wording, isMeant meant) (carried, bool) {
	old, now = old.withPlurals(), now.withPlurals()
	c, ok := carryPart(old, now, old.marks, page.Range{End: len(old.text)}, page.Range{End: len(now.text)}, isMeant)
	for i, m := range c.marks {
		c.marks[i] = now.singular(m, isMeant)
	}
	return c, ok
}

func carryPart(old, now wording, marks []mark, oldPart, nowPart page.Range, isMeant meant) (c carried, ok bool) {
	oldTokens, nowTokens := tokens(old, now, marks, oldPart, nowPart)
	if max(len(oldTokens), len(nowTokens)) > longest {
		return c, false
	}
	a := &aligner{old: old, now: now, tokens: nowTokens, isMeant: isMeant, unmarked: map[string]bool{}}
	a.group(oldTokens, outermost(marks))
	a.align()
	a.followMoves()
	for _, e := range a.elements {
		if e.items == nil {
			continue
		}
		if e.taken.empty() {
			c.dropped = append(c.dropped, slices.Concat(e.items...)...)
			continue
		}
		price, replacements := a.take(e, e.taken)
		c.unlike = c.unlike || price >= costOfOther
		for _, at := range replacements {
			c.marks = append(c.marks, mark{at, e.names()})
		}
		if len(replacements) < len(e.items) {
			c.unlisted = append(c.unlisted, a.missing(e, replacements)...)
		}
		if nested := e.items[0]; len(nested) > 1 {
			inner, _ := carryPart(old, now, nested[1:], nested[0].Range, replacements[0], isMeant)
			c.marks = append(c.marks, inner.marks...)
			c.dropped, c.unlisted = append(c.dropped, inner.dropped...), append(c.unlisted, inner.unlisted...)
		}
	}
	slices.SortStableFunc(c.marks, func(a, b mark) int { return a.Start - b.Start })
	c.changes = a.changes()
	return c, true
}

// missing lists the marks of a list whose words are not among their replacements.
func (a *aligner) missing(e *element, replacements []page.Range) (marks []mark) {
	count := map[string]int{}
	for _, at := range replacements {
		count[a.now.at(at)]++
	}
	for _, item := range e.items {
		text := a.old.at(item[0].Range)
		if count[text]--; count[text] < 0 {
			marks = append(marks, item[0])
		}
	}
	return marks
}

// element is a token of the old wording outside every mark, or a mark, or a list of marks with one name.
type element struct {
	page.Range
	// items has each of its marks, followed by the marks inside that one.
	items [][]mark
	size  int // in tokens
	// taken is the new tokens that are the same as its token, or that replace its marked words.
	taken stretch
}

func (e *element) names() []string { return e.items[0][0].names }

// stretch is tokens of the new wording, as tokens[first:end].
type stretch struct{ first, end int }

func (s stretch) empty() bool { return s.first == s.end }

// aligner lines the old elements up with the new tokens. The unmarked words anchor it, and a mark takes what stands
// in its place. So two values that change places change their marks too.
type aligner struct {
	old, now wording
	elements []*element
	tokens   []page.Range
	isMeant  meant
	unmarked map[string]bool // the old tokens outside every mark
}

func (a *aligner) group(tokens []page.Range, marks [][]mark) {
	for len(tokens) > 0 {
		e := &element{Range: tokens[0]}
		for len(marks) > 0 && (e.items == nil && marks[0][0].Start <= e.Start || a.continuesList(e, marks[0])) {
			e.items, e.End, marks = append(e.items, marks[0]), marks[0][0].End, marks[1:]
		}
		for e.size < len(tokens) && tokens[e.size].Start < e.End {
			e.size++
		}
		if e.items == nil {
			a.unmarked[a.old.at(e.Range)] = true
		}
		a.elements, tokens = append(a.elements, e), tokens[e.size:]
	}
}

func (a *aligner) continuesList(e *element, next []mark) bool {
	return e.items != nil && len(e.items[0]) == 1 && len(next) == 1 && slices.Equal(next[0].names, e.names()) &&
		isSeparator(a.old.text[e.End:next[0].Start])
}

// The costs of an alignment. A mark would sooner be dropped than take a word that was there before.
const (
	costOfWord = 100 // that is added or removed
	costOfSwap = 190 // of one word for another
	costOfDrop = 150
	never      = math.MaxInt32 / 2
	// growth is how many tokens longer a mark or a list may become.
	growth = 24
)

// align finds the cheapest alignment, as an edit distance in which a mark stands for any words.
func (a *aligner) align() {
	n, m := len(a.elements), len(a.tokens)
	// cost[i][j] is that of elements[i:] against tokens[j:].
	cost := make([][]int32, n+1)
	type move struct{ elements, tokens int }
	best := func(i, j int) (cheapest int32, chosen move) {
		cheapest = never
		try := func(price int32, step move) {
			if price < never && i+step.elements <= n && j+step.tokens <= m {
				if total := price + cost[i+step.elements][j+step.tokens]; total < cheapest {
					cheapest, chosen = total, step
				}
			}
		}
		switch {
		case i == n && j == m:
			return 0, move{}
		case i == n:
		case a.elements[i].items != nil:
			for end := j + 1; end <= min(m, j+a.elements[i].size+growth); end++ {
				try(a.price(a.elements[i], stretch{j, end}), move{1, end - j})
			}
			try(costOfDrop, move{1, 0})
		default:
			if j < m && a.old.at(a.elements[i].Range) == a.now.at(a.tokens[j]) {
				try(0, move{1, 1})
			}
			try(costOfSwap, move{1, 1})
			try(costOfWord, move{1, 0})
		}
		try(costOfWord, move{0, 1})
		return cheapest, chosen
	}
	for i := n; i >= 0; i-- {
		cost[i] = make([]int32, m+1)
		for j := m; j >= 0; j-- {
			cost[i][j], _ = best(i, j)
		}
	}
	for i, j := 0, 0; i < n; {
		_, step := best(i, j)
		if e := a.elements[i]; step.elements == 1 && step.tokens > 0 {
			if e.items != nil || a.old.at(e.Range) == a.now.at(a.tokens[j]) {
				e.taken = stretch{j, j + step.tokens}
			}
		}
		i, j = i+step.elements, j+step.tokens
	}
}

// owners gives, for each new token, the element that has taken it, if any.
func (a *aligner) owners() []*element {
	owners := make([]*element, len(a.tokens))
	for _, e := range a.elements {
		for j := e.taken.first; j < e.taken.end; j++ {
			owners[j] = e
		}
	}
	return owners
}

// followMoves mends an alignment, which keeps the order, for a sentence that was turned round. A mark that has not
// settled goes to its own words, if they stand once among those that are new.
func (a *aligner) followMoves() {
	guesses := map[*element]stretch{}
	var unsettled []*element
	for i, e := range a.elements {
		if e.items != nil && !a.isSettled(i) {
			unsettled, guesses[e] = append(unsettled, e), e.taken
		}
	}
	for _, e := range unsettled {
		e.taken = stretch{}
	}
	for _, e := range unsettled {
		owners := a.owners()
		var places []stretch
		for j := 0; j+e.size <= len(a.tokens); j++ {
			if s := (stretch{j, j + e.size}); isFree(owners, s) && a.price(e, s) == 0 {
				places = append(places, s)
			}
		}
		if len(places) == 1 {
			e.taken = places[0]
		}
	}
	for _, e := range unsettled {
		if e.taken.empty() && isFree(a.owners(), guesses[e]) {
			e.taken = guesses[e]
		}
	}
}

func isFree(owners []*element, s stretch) bool {
	return !slices.ContainsFunc(owners[s.first:s.end], func(owner *element) bool { return owner != nil })
}

// isSettled is true of a mark that has found its like, and of one on plain words that has its old neighbours.
func (a *aligner) isSettled(i int) bool {
	e := a.elements[i]
	if e.taken.empty() || len(a.replacements(e, e.taken)) < len(e.items) {
		return false
	}
	if a.price(e, e.taken) < costOfOther {
		return true
	}
	before, after := stretch{}, stretch{len(a.tokens), len(a.tokens)}
	if i > 0 {
		before = a.elements[i-1].taken
	}
	if i < len(a.elements)-1 {
		after = a.elements[i+1].taken
	}
	_, wasValue := a.kindOf(e)
	return !wasValue && before.end == e.taken.first && e.taken.end == after.first
}

func (a *aligner) span(s stretch) page.Range {
	return page.Range{Start: a.tokens[s.first].Start, End: a.tokens[s.end-1].End}
}

// changes lists what differs between one unmarked token that stayed, or one mark, and the next.
func (a *aligner) changes() (all []change) {
	owners := a.owners()
	var open change
	done := 0
	flush := func(upTo int) {
		for ; done < upTo; done++ {
			if owners[done] == nil {
				open.now = append(open.now, a.tokens[done])
			}
		}
		if len(open.old)+len(open.now) > 0 {
			all, open = append(all, open), change{}
		}
	}
	for _, e := range a.elements {
		if !e.taken.empty() {
			flush(e.taken.end)
		} else if e.items == nil {
			open.old = append(open.old, e.Range)
		}
	}
	flush(len(a.tokens))
	return all
}
