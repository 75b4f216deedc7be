package site

import (
	"slices"
	"strings"

	"verifydocs/internal/model"
)

// A piece is a stretch of text in one style.
type piece struct {
	Text string
	style
}

type style struct {
	Code bool
	// Tied words stand both on the page and in a step. Blamed ones are those that a failure is put down to.
	Tied, Blamed bool
	// Matched is the part of an observation that its step looked for.
	Matched bool
}

func asCode(s *style)    { s.Code = true }
func asTied(s *style)    { s.Tied = true }
func asBlamed(s *style)  { s.Tied, s.Blamed = true, true }
func asMatched(s *style) { s.Matched = true }

// pieces are a text, cut where its style changes.
type pieces []piece

func plain(text string) pieces { return pieces{{Text: text}} }

func (all pieces) String() string {
	var text strings.Builder
	for _, p := range all {
		text.WriteString(p.Text)
	}
	return text.String()
}

// slice gives the text from one byte up to another.
func (all pieces) slice(start, end int) (part pieces) {
	for _, p := range all {
		if from, to := max(start, 0), min(end, len(p.Text)); from < to {
			part = append(part, piece{p.Text[from:to], p.style})
		}
		start, end = start-len(p.Text), end-len(p.Text)
	}
	return part
}

// styled gives the text with a change to the style of one stretch.
func (all pieces) styled(at model.Span, change func(*style)) pieces {
	changed := all.slice(at.Start, at.End)
	for i := range changed {
		change(&changed[i].style)
	}
	return slices.Concat(all.slice(0, at.Start), changed, all.slice(at.End, len(all.String())))
}

// first is the byte at which a style first applies, or 0 if it never does.
func (all pieces) first(has func(piece) bool) int {
	return len(all[:max(slices.IndexFunc(all, has), 0)].String())
}
