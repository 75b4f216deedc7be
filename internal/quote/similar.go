package quote

import (
	"cmp"
	"maps"
	"slices"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"verifydocs/internal/page"
)

// How alike a quote and a passage are, from 0 to 1.
const (
	Related   = 0.3  // worth showing as a diff
	Close     = 0.6  // a rewording
	ClearLead = 0.15 // of the best passage over any other
	// maxWords bounds the quadratic cost of comparing a quote.
	maxWords = 1000
)

// The bounds that keep the cost of one drifted quote apart from the size of its page.
const (
	// fewUnits is the size up to which all of a passage is compared with a quote.
	fewUnits = 64
	// In a larger one, each of the quote's terms votes for at most maxVotes units, and shortlisted of them are compared.
	maxVotes    = 32
	shortlisted = 12
)

// words gives the words of a text in lower case, without punctuation. A word is letters and then digits. Chinese and
// Japanese go by character.
func words(text string) (all []string) {
	isLetter := func(r rune) bool { return unicode.IsLetter(r) && !isWordItself(r) }
	for text = strings.ToLower(text); text != "" && len(all) < maxWords; {
		first, size := utf8.DecodeRuneInString(text)
		rest := text[size:]
		if !isWordItself(first) {
			rest = strings.TrimLeftFunc(strings.TrimLeftFunc(text, isLetter), unicode.IsNumber)
		}
		if len(rest) == len(text) {
			text = text[size:]
		} else {
			all, text = append(all, text[:len(text)-len(rest)]), rest
		}
	}
	return all
}

func isWordItself(r rune) bool {
	return r > unicode.MaxLatin1 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana)
}

// overlap compares fixed words with others that arrive in parts, by their longest common subsequence.
type overlap struct {
	words  []string
	common []int // for each prefix of words
	added  int
}

func newOverlap(words []string) *overlap {
	return &overlap{words: words, common: make([]int, len(words)+1)}
}

// add takes more words, and gives the likeness so far.
func (o *overlap) add(more []string) float64 {
	for _, word := range more {
		diagonal := 0
		for i, own := range o.words {
			above := o.common[i+1]
			if own == word {
				o.common[i+1] = diagonal + 1
			} else {
				o.common[i+1] = max(above, o.common[i])
			}
			diagonal = above
		}
	}
	o.added += len(more)
	return 2 * float64(o.common[len(o.words)]) / float64(max(1, len(o.words)+o.added))
}

func wordLikeness(a, b string) float64 {
	these, those := words(a), words(b)
	if slices.Equal(these, those) {
		return 1
	}
	return newOverlap(these).add(those)
}

// Match is a passage that a quote may once have been.
type Match struct {
	Passage
	Score float64
	// Clear is true when it is close, and no passage elsewhere is nearly as close.
	Clear bool
}

// Nearest finds what is most like a quote within part of a page.
func (p *Finder) Nearest(quote []string, within Passage) Match {
	var candidates []Match
	// The markup of a figure may have more words than its sentence, so only the others are compared.
	bare := func(text string) string { return page.Blank(text, p.findFigures(quote, text)) }
	if rows := p.Rows(quote); len(rows) > 0 {
		candidates = p.rowCandidates(rows[0], bare(rows[len(rows)-1]), within)
	}
	if len(candidates) == 0 {
		candidates = p.sentenceCandidates(bare(p.Running(quote)), within)
	}
	var best Match
	for _, candidate := range candidates {
		if candidate.Score > best.Score {
			best = candidate
		}
	}
	best.Clear = best.Score >= Close && !slices.ContainsFunc(candidates, func(other Match) bool {
		return (other.End <= best.First || other.First >= best.End) && other.Score > best.Score-ClearLead
	})
	return best
}

// rowCandidates weighs the first cell most, since it names the row.
func (p *Finder) rowCandidates(header, row string, within Passage) []Match {
	firstCell := func(row string) string {
		cell, _, _ := strings.Cut(row[1:], " |")
		return cell
	}
	var candidates []Match
	for _, i := range slices.Sorted(slices.Values(p.shortlist(row, within))) {
		if u := p.Units[i]; u.Kind == page.Row {
			text := p.Words(i)
			score := 0.35*wordLikeness(firstCell(row), firstCell(text)) + 0.45*wordLikeness(row, text) +
				0.2*wordLikeness(header, u.Header)
			candidates = append(candidates, Match{Passage: Passage{i, i + 1}, Score: score})
		}
	}
	return candidates
}

func (p *Finder) sentenceCandidates(text string, within Passage) []Match {
	quoted, sentences := words(text), p.wordIndex().words
	// A passage may start before the sentence that shares the most with the quote.
	starts := p.shortlist(text, within)
	if len(starts) > 0 {
		starts = append(starts, Passage{p.around(starts[0], len(text), within).First, starts[0]}.Units()...)
	}
	slices.Sort(starts)
	var candidates []Match
	for _, first := range slices.Compact(starts) {
		o, limit := newOverlap(quoted), p.Sections[p.Units[first].Section].End
		for i := first; i < limit && p.Units[i].Kind == page.Sentence && o.added < 2*len(quoted); i++ {
			candidates = append(candidates, Match{Passage: Passage{first, i + 1}, Score: o.add(sentences[i])})
		}
	}
	return candidates
}

// Holding finds the sentences that text is a part of.
func (p *Finder) Holding(text string, within Passage) (Passage, bool) {
	for _, unit := range p.shortlist(text, within) {
		near := p.around(unit, len(text), within)
		var all strings.Builder
		var ends []int
		for _, u := range p.Units[near.First:near.End] {
			if u.Kind == page.Sentence {
				all.WriteString(u.Text + " ")
			} else {
				all.WriteString("\n")
			}
			ends = append(ends, all.Len())
		}
		if start := strings.Index(all.String(), text); start >= 0 {
			first, last := sort.SearchInts(ends, start+1), sort.SearchInts(ends, start+len(text))
			return Passage{near.First + first, near.First + last + 1}, true
		}
	}
	return Passage{}, false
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
