package quote

import (
	"regexp"
	"slices"
	"strings"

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

var (
	// comparedWord leaves out punctuation. Chinese and Japanese go by character.
	comparedWord = regexp.MustCompile(`[\p{Han}\p{Hiragana}\p{Katakana}]|[^\PL\p{Han}\p{Hiragana}\p{Katakana}]+\pN*|\pN+`)
)

func words(text string) []string { return comparedWord.FindAllString(strings.ToLower(text), maxWords) }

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
