package claims

import (
	"regexp"
	"slices"
	"strings"

	"github.com/sergi/go-diff/diffmatchpatch"

	"verifydocs/internal/markdown"
)

// How alike a quote and a passage are, from 0 to 1.
const (
	related    = 0.3  // worth showing as a diff
	closeMatch = 0.6  // a rewording
	clearLead  = 0.15 // of the best passage over any other
	// maxWords bounds the quadratic cost of comparing a quote.
	maxWords = 1000
)

var (
	// comparedWord leaves out punctuation. Chinese and Japanese go by character.
	comparedWord = regexp.MustCompile(`[\p{Han}\p{Hiragana}\p{Katakana}]|[^\PL\p{Han}\p{Hiragana}\p{Katakana}]+\pN*|\pN+`)
	// shownWord keeps all of the text.
	shownWord = regexp.MustCompile(`[\p{Han}\p{Hiragana}\p{Katakana}]|(?:[.,;:!?]*[^ .,;:!?\p{Han}\p{Hiragana}\p{Katakana}])+|.`)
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
	if a == b {
		return 1
	}
	return newOverlap(words(a)).add(words(b))
}

// match is a passage that a quote may once have been.
type match struct {
	passage
	score float64
	// clear is true when it is close, and no passage elsewhere is nearly as close.
	clear bool
}

// nearestPassage finds what is most like a quote within part of a page.
func (p *Page) nearestPassage(q quote, within passage) match {
	var candidates []match
	if rows := q.rows(p); len(rows) > 0 {
		candidates = p.rowCandidates(rows, within)
	}
	if len(candidates) == 0 {
		candidates = p.sentenceCandidates(withoutMarks(p, q.lines), within)
	}
	var best match
	for _, candidate := range candidates {
		if candidate.score > best.score {
			best = candidate
		}
	}
	best.clear = best.score >= closeMatch && !slices.ContainsFunc(candidates, func(other match) bool {
		return (other.end <= best.first || other.first >= best.end) && other.score > best.score-clearLead
	})
	return best
}

// rowCandidates weighs the first cell most, since it names the row.
func (p *Page) rowCandidates(rows []string, within passage) []match {
	header, row := rows[0], rows[len(rows)-1]
	firstCell := func(row string) string {
		cell, _, _ := strings.Cut(row[1:], " |")
		return cell
	}
	var candidates []match
	for i := within.first; i < within.end; i++ {
		if u := p.Units[i]; u.Kind == markdown.Row {
			score := 0.35*wordLikeness(firstCell(row), firstCell(u.Text)) + 0.45*wordLikeness(row, u.Text) + 0.2*wordLikeness(header, u.Header)
			candidates = append(candidates, match{passage: passage{i, i + 1}, score: score})
		}
	}
	return candidates
}

func (p *Page) sentenceCandidates(text string, within passage) []match {
	quoted := words(text)
	sentences := make([][]string, within.end-within.first)
	for i := range sentences {
		if u := p.Units[within.first+i]; u.Kind == markdown.Sentence {
			sentences[i] = words(u.Text)
		}
	}
	var candidates []match
	for first := within.first; first < within.end; first++ {
		o, limit := newOverlap(quoted), p.Sections[p.Units[first].Section].End
		for i := first; i < limit && p.Units[i].Kind == markdown.Sentence && o.added < 2*len(quoted); i++ {
			candidates = append(candidates, match{passage: passage{first, i + 1}, score: o.add(sentences[i-within.first])})
		}
	}
	return candidates
}

// wordDiff shows how one text became another, as git's --word-diff does.
func wordDiff(before, after string) string {
	const firstCode = 0x10000 // above the surrogates, which are no runes
	var vocabulary []string
	codes := map[string]rune{}
	encode := func(text string) (encoded []rune) {
		for _, word := range shownWord.FindAllString(clip(text, 20*maxWords), -1) {
			if _, known := codes[word]; !known {
				codes[word] = firstCode + rune(len(vocabulary))
				vocabulary = append(vocabulary, word)
			}
			encoded = append(encoded, codes[word])
		}
		return encoded
	}
	var out, removed, added strings.Builder
	flush := func() {
		if removed.Len() > 0 {
			out.WriteString("[-" + removed.String() + "-]")
		}
		if added.Len() > 0 {
			out.WriteString("{+" + added.String() + "+}")
		}
		removed.Reset()
		added.Reset()
	}
	diffs := diffmatchpatch.New().DiffMainRunes(encode(before), encode(after), false)
	for i, diff := range diffs {
		var text strings.Builder
		for _, code := range diff.Text {
			text.WriteString(vocabulary[code-firstCode])
		}
		// A lone space between two changes would only cut a phrase into single words.
		between := diff.Type == diffmatchpatch.DiffEqual && text.String() == " " && i > 0 && i < len(diffs)-1
		if diff.Type == diffmatchpatch.DiffDelete || between {
			removed.WriteString(text.String())
		}
		if diff.Type == diffmatchpatch.DiffInsert || between {
			added.WriteString(text.String())
		}
		if diff.Type == diffmatchpatch.DiffEqual && !between {
			flush()
			out.WriteString(text.String())
		}
	}
	flush()
	return out.String()
}
