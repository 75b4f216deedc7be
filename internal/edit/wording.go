package edit

import (
	"regexp"
	"slices"
	"strings"

	"verifydocs/internal/page"
	"verifydocs/internal/value"
)

// wording is a quote as rendered. Its values and marks are in order, and a mark comes before those inside it.
type wording struct {
	text   string
	values []value.Value
	marks  []mark
}

// mark is some marked words. Several marks on just the same words are one, with the innermost's name first.
type mark struct {
	page.Range
	names []string
}

func (m mark) String() string { return "<" + strings.Join(m.names, ">, <") + ">" }

func (w wording) at(r page.Range) string { return w.text[r.Start:r.End] }

func within(inner, outer page.Range) bool {
	return outer.Start <= inner.Start && inner.End <= outer.End
}

func overlaps(a, b page.Range) bool { return a.Start < b.End && b.Start < a.End }

// kindOf gives the kind of the value that some words are. Part of a code span is code.
func (w wording) kindOf(r page.Range) (kind value.Kind, isValue bool) {
	for _, v := range w.values {
		if v.Range == r || v.Kind == value.Code && within(r, v.Range) {
			return v.Kind, true
		}
	}
	return 0, false
}

// withPlurals takes the s of a name such as DStreams into its value and its mark, so that it comes and goes with them.
func (w wording) withPlurals() wording {
	w.values, w.marks = slices.Clone(w.values), slices.Clone(w.marks)
	for i, v := range w.values {
		if v.Kind != value.Client || !strings.HasPrefix(w.text[v.End:], "s") {
			continue
		}
		w.values[i].End++
		for j, m := range w.marks {
			if m.End == v.End {
				w.marks[j].End++
			}
		}
	}
	return w
}

// singular leaves that s out of a mark again, as steps name the client, unless the plural has a meaning.
func (w wording) singular(m mark, isMeant meant) mark {
	isPlural := func(v value.Value) bool {
		return v.Kind == value.Client && v.Start == m.Start && w.at(m.Range) == v.Text+"s"
	}
	if slices.ContainsFunc(w.values, isPlural) && !isMeant.forAny(m.names, w.at(m.Range)) {
		m.End--
	}
	return m
}

// outermost lists the marks that no other holds, each with those that it holds.
func outermost(marks []mark) (groups [][]mark) {
	for _, m := range marks {
		if n := len(groups); n > 0 && within(m.Range, groups[n-1][0].Range) {
			groups[n-1] = append(groups[n-1], m)
		} else {
			groups = append(groups, []mark{m})
		}
	}
	return groups
}

const letter = `[^\PL\p{Han}\p{Hiragana}\p{Katakana}]` // Chinese and Japanese go by character

var (
	// wholeWord keeps franz-go, 10-20 and auto.offset.reset in one piece, and wordPart does not.
	wholeWord = regexp.MustCompile(`(?:` + letter + `|[\pN_])+(?:[-–./'’](?:` + letter + `|[\pN_])+)*|\\\||\S`)
	wordPart  = regexp.MustCompile(letter + `+|\pN+|\\\||\S`)
)

func (w wording) find(pattern *regexp.Regexp, part page.Range) (found []page.Range) {
	for _, at := range pattern.FindAllStringIndex(w.at(part), -1) {
		found = append(found, page.Range{Start: part.Start + at[0], End: part.Start + at[1]})
	}
	return found
}

// tokens cuts parts of two wordings alike: into words, or finer if a mark starts or ends inside one.
func tokens(old, now wording, marks []mark, oldPart, nowPart page.Range) (oldTokens, nowTokens []page.Range) {
	// cuts has, for a token's text, the offsets in it at which a mark starts or ends.
	cuts := map[string][]int{}
	pattern := wholeWord
	for _, pattern = range []*regexp.Regexp{wholeWord, wordPart} {
		clear(cuts)
		for _, token := range old.find(pattern, oldPart) {
			for _, m := range marks {
				for _, edge := range []int{m.Start, m.End} {
					if token.Start < edge && edge < token.End {
						cuts[old.at(token)] = append(cuts[old.at(token)], edge-token.Start)
					}
				}
			}
		}
		if len(cuts) == 0 {
			break
		}
	}
	cut := func(w wording, part page.Range) (pieces []page.Range) {
		for _, token := range w.find(pattern, part) {
			start := token.Start
			for _, offset := range slices.Compact(slices.Sorted(slices.Values(cuts[w.at(token)]))) {
				pieces, start = append(pieces, page.Range{Start: start, End: token.Start + offset}), token.Start+offset
			}
			pieces = append(pieces, page.Range{Start: start, End: token.End})
		}
		return pieces
	}
	return cut(old, oldPart), cut(now, nowPart)
}
