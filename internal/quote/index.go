package quote

import (
	"cmp"
	"maps"
	"slices"
	"sort"

	"verifydocs/internal/page"
)

// The bounds that keep the cost of one drifted quote apart from the size of its page.
const (
	// fewUnits is the size up to which all of a passage is compared with a quote.
	fewUnits = 64
	// In a larger one, each of the quote's terms votes for at most maxVotes units, and shortlisted of them are compared.
	maxVotes    = 32
	shortlisted = 12
)

// textIndex finds units by their exact text.
type textIndex struct {
	units   map[string][]int
	lengths []int // of sentences, ascending
}

func (p *Finder) indexTexts() textIndex {
	index, lengths := textIndex{units: map[string][]int{}}, map[int]bool{}
	for i, u := range p.Units {
		if u.Kind != page.Code {
			index.units[u.Text] = append(index.units[u.Text], i)
		}
		if u.Kind == page.Sentence {
			lengths[len(u.Text)] = true
		}
	}
	index.lengths = slices.Sorted(maps.Keys(lengths))
	return index
}

// openers lists the units within a passage whose text opens some text, in order.
func (x textIndex) openers(text string, within Passage) (units []int) {
	for _, length := range x.lengths[:sort.SearchInts(x.lengths, len(text)+1)] {
		units = append(units, within.of(x.units[text[:length]])...)
	}
	slices.Sort(units)
	return units
}

// of gives those of some ascending units that are in the passage.
func (p Passage) of(units []int) []int {
	return units[sort.SearchInts(units, p.First):sort.SearchInts(units, p.End)]
}

// wordIndex finds units by their words. It is built for the first quote that has drifted.
type wordIndex struct {
	words [][]string // for each unit
	units map[term][]int
}

// term is a word, or two that follow one another.
type term [2]string

func termsOf(words []string) (terms []term) {
	for i, word := range words {
		terms = append(terms, term{word})
		if i > 0 {
			terms = append(terms, term{words[i-1], word})
		}
	}
	return terms
}

func (p *Finder) indexWords() wordIndex {
	index := wordIndex{words: make([][]string, len(p.Units)), units: map[term][]int{}}
	for i, u := range p.Units {
		if u.Kind == page.Code {
			continue
		}
		index.words[i] = words(p.Words(i))
		for _, t := range termsOf(index.words[i]) {
			if known := index.units[t]; len(known) == 0 || known[len(known)-1] != i {
				index.units[t] = append(known, i)
			}
		}
	}
	return index
}

// shortlist gives the units of a passage that are worth comparing with some text. In a large
// passage they are those that share its rarest terms, the likeliest first.
func (p *Finder) shortlist(text string, within Passage) []int {
	if within.End-within.First <= fewUnits {
		return within.Units()
	}
	votes := map[int]float64{}
	for _, t := range termsOf(words(text)) {
		units := within.of(p.wordIndex().units[t])
		for _, unit := range units[:min(len(units), maxVotes)] {
			votes[unit] += 1 / float64(len(units))
		}
	}
	units := slices.SortedFunc(maps.Keys(votes), func(a, b int) int { return cmp.Or(cmp.Compare(votes[b], votes[a]), a-b) })
	return units[:min(len(units), shortlisted)]
}

// around gives the units that a text of some length can reach if it touches a unit.
func (p *Finder) around(unit, length int, within Passage) Passage {
	at := Passage{unit, unit + 1}
	for left := length; left > 0 && at.First > within.First && p.Units[at.First-1].Kind == page.Sentence; at.First-- {
		left -= len(p.Units[at.First-1].Text)
	}
	for left := length; left > 0 && at.End < within.End && p.Units[at.End].Kind == page.Sentence; at.End++ {
		left -= len(p.Units[at.End].Text)
	}
	return at
}
