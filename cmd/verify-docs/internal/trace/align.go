package trace

import (
	"iter"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"verifydocs/internal/page"
)

// split gives a text's words in lower case. In a script without spaces, each character is one.
func split(text string) (words []string) {
	isGap := func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N, unicode.M) }
	for word := range strings.FieldsFuncSeq(strings.ToLower(norm.NFC.String(text)), isGap) {
		if strings.ContainsFunc(word, func(r rune) bool { return r > unicode.MaxLatin1 && unicode.Is(unicode.Han, r) }) {
			words = append(words, strings.Split(word, "")...)
		} else {
			words = append(words, word)
		}
	}
	return words
}

// Wording gives a text's words, each between spaces, so that one wording can be looked for in another.
func Wording(text string) string { return " " + strings.Join(split(text), " ") + " " }

// file is a source as its words, and the line of each.
type file struct {
	name  string
	words []string
	lines []int32
}

type occurrence struct {
	file *file
	at   int
}

// index tells where each word of some files occurs.
type index map[string][]occurrence

// index reads the files with some tail. It passes over one that cannot be read, whose page then only lacks a source.
func (s *Sources) index(tail string) index {
	if s.indexes[tail] != nil {
		return s.indexes[tail]
	}
	ix := index{}
	for _, name := range s.byTail[tail] {
		content, _ := s.Tree.Read(name)
		text, _ := page.Decode(content)
		f := &file{name: name}
		for i, line := range strings.Split(text, "\n") {
			for _, word := range split(line) {
				ix[word] = append(ix[word], occurrence{f, len(f.words)})
				f.words, f.lines = append(f.words, word), append(f.lines, int32(i+1))
			}
		}
	}
	s.indexes[tail] = ix
	return ix
}

// alignment pairs the words of some text with those of a file.
type alignment struct {
	file  *file
	at    []int // for each word of the text, the file's word or missing
	score int
	// flawless is true if the file has every word of the text and of its neighbours.
	flawless bool
}

const missing = -1

const (
	neighbours = 12  // how many words on each side of a text are compared too, to tell its copies apart
	mostTries  = 100 // how many occurrences of one word are tried
	shortJump  = 3   // how many words of markup may be skipped to match one word
	longJump   = 40  // how many may be skipped to match two words in a row
)

// align yields the places that hold most of words[target]. It starts from the rarest words in and around that.
func (ix index) align(words []string, target page.Range) iter.Seq[alignment] {
	window := page.Range{Start: max(0, target.Start-neighbours), End: min(len(words), target.End+neighbours)}
	return func(yield func(alignment) bool) {
		for _, anchor := range slices.Concat(ix.rarest(words, target), ix.rarest(words, window)) {
			occurrences := ix[words[anchor]]
			for _, o := range occurrences[:min(len(occurrences), mostTries)] {
				at := o.extend(words[window.Start:window.End], anchor-window.Start)
				a := alignment{file: o.file, at: at[target.Start-window.Start : target.End-window.Start]}
				own, all := len(found(a.at)), len(found(at))
				a.flawless = all == len(at)
				// A place counts if it has three fifths of the text's words, and three words in all.
				if a.score = 2*own + all; own > 0 && 5*own >= 3*len(a.at) && all >= min(3, len(at)) && !yield(a) {
					return
				}
			}
		}
	}
}

// rarest gives the positions of the few words in a range that occur least, but do occur.
func (ix index) rarest(words []string, within page.Range) []int {
	const few = 3
	var positions []int
	for i := within.Start; i < within.End; i++ {
		if ix[words[i]] != nil {
			positions = append(positions, i)
		}
	}
	slices.SortStableFunc(positions, func(a, b int) int { return len(ix[words[a]]) - len(ix[words[b]]) })
	return positions[:min(len(positions), few)]
}

// found gives the positions of an alignment that are not missing.
func found(at []int) []int {
	return slices.DeleteFunc(slices.Clone(at), func(position int) bool { return position == missing })
}

// extend pairs words with the file's, outward in both directions from one that is this occurrence.
func (o occurrence) extend(words []string, anchor int) []int {
	same := func(i, j int) bool {
		return i >= 0 && i < len(words) && j >= 0 && j < len(o.file.words) && words[i] == o.file.words[j]
	}
	at := slices.Repeat([]int{missing}, len(words))
	at[anchor] = o.at
	for _, step := range []int{1, -1} {
		last := o.at
		for i := anchor + step; i >= 0 && i < len(words); i += step {
			for jump := range longJump {
				if j := last + step*(jump+1); same(i, j) && (jump <= shortJump || same(i+step, j+step)) {
					at[i], last = j, j
					break
				}
			}
		}
	}
	return at
}
