package site

import (
	"cmp"
	"math"
	"slices"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"verifydocs/internal/lists"
	"verifydocs/internal/model"
)

// A chart is a list of rows, each with its words beside or above a track. The browser lays the words out, and a track
// stretches without being scaled, so that text keeps its size on any screen.
type chart struct {
	Rows []chartRow
	// meanings has this chart's own words for some signs.
	meanings map[*sign]string
}

// A chartRow has a Label that names it, and a Note that says in words what its track shows.
type chartRow struct {
	Label, Note string
	Figures     []figure
	Ticks       []tick
	// IsOutcome marks the row that sums the others up.
	IsOutcome bool
}

// A figure is a sign on a track. X and Width are percentages of the track's length.
type figure struct {
	*sign
	X, Width float64
}

// A sign is a symbol, a band along a stretch of the track, or both. No two differ only in colour.
type sign struct {
	Name string
	// Path draws the symbol around the origin.
	Path string
	// Top and Height place the band, in pixels.
	Top, Height int
	meaning     string
}

const (
	disc    = "M-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0"
	cross   = "M-4-4l8 8m0-8l-8 8"
	warning = "M0-10l10 18h-20zM-1-4v6h2v-6zM-1 4v2h2v-2z"
	noEntry = "M-4-9h8l5 5v8l-5 5h-8l-5-5v-8zM-5-1.5v3h10v-3z"
)

var (
	logSign       = &sign{Name: "log", Top: 8, Height: 16, meaning: "the topic, up to its latest offset"}
	flushedSign   = &sign{Name: "flushed", Top: 8, Height: 16, meaning: "saved by a flush"}
	hiddenSign    = &sign{Name: "hidden", Top: 8, Height: 16, meaning: "written, but hidden by the hand-off"}
	axisSign      = &sign{Name: "axis", Top: 15, Height: 1, meaning: "the offsets of one partition"}
	spanSign      = &sign{Name: "span", Top: 8, Height: 16}
	committedSign = &sign{Name: "committed", Top: 10, Height: 12, meaning: "covered by the commit"}
	crashSign     = &sign{Name: "crash", Top: 14, Height: 3, Path: "M3-10l-8 11h4l-2 9l8-11h-4z", meaning: "the crash"}
	deliveredSign = &sign{Name: "delivered", Path: "M-4-4h8v8h-8z", meaning: "delivered"}
	onceSign      = &sign{Name: "once", Path: disc, meaning: "handled"}
	repeatedSign  = &sign{
		Name: "repeated", meaning: "repeated: handled more than once",
		Path: "M-4-4.5a4 4 0 1 0 8 0a4 4 0 1 0-8 0M-4 4.5a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
	}
	missedSign    = &sign{Name: "missed", Path: cross, meaning: "lost: skipped, and never delivered"}
	unhandledSign = &sign{Name: "unhandled", Path: cross + "M-5.5-5.5h11v11h-11z", meaning: "lost: delivered, and never handled"}
	skippedSign   = &sign{Name: "skipped", Path: "M-3 4l6-8", meaning: "skipped, and no loss: before its start, or aborted"}
	pendingSign   = &sign{Name: "pending", Path: disc, meaning: "not handled yet"}
	backSign      = &sign{Name: "back", Top: 28, Height: 2, Path: "M0 13l8-4v8z", meaning: "the consumer moves back"}
	positionSign  = &sign{Name: "position", Path: "M-5-15h10l-4 6v17h-2v-17z", meaning: "the consumer's position"}
	errorSign     = &sign{Name: "error", Path: warning, meaning: "an error, after which it reads on"}
	failureSign   = &sign{Name: "failure", Path: noEntry, meaning: "it stops with an error"}
)

// signs are in the order of a legend, and each is drawn over those before it.
var signs = []*sign{
	logSign, flushedSign, hiddenSign, axisSign, spanSign, committedSign, crashSign, deliveredSign, onceSign,
	repeatedSign, missedSign, unhandledSign, skippedSign, pendingSign, backSign, positionSign, errorSign, failureSign,
}

// A legendEntry explains one sign.
type legendEntry struct {
	Sample  figure
	Meaning string
}

// Legend explains the signs that are drawn, and no others.
func (c chart) Legend() (entries []legendEntry) {
	drawn := map[*sign]bool{}
	for _, row := range c.Rows {
		for _, f := range row.Figures {
			drawn[f.sign] = true
		}
	}
	for _, s := range lists.Filter(signs, func(s *sign) bool { return drawn[s] }) {
		sample := figure{sign: s, X: 50}
		if s.Height > 0 {
			sample.X, sample.Width = 0, 100
		}
		entries = append(entries, legendEntry{sample, cmp.Or(c.meanings[s], s.meaning)})
	}
	return entries
}

// Layers gives the figures in the order of their drawing.
func (r chartRow) Layers() []figure {
	return slices.SortedStableFunc(slices.Values(r.Figures), func(a, b figure) int {
		return slices.Index(signs, a.sign) - slices.Index(signs, b.sign)
	})
}

// narrowestTrack is the length of a track in pixels, in a proof on a small phone. What fits there fits anywhere.
const narrowestTrack = 220

// A scale maps the values from low to high onto a track.
type scale struct{ low, high float64 }

func (s scale) at(value int64) float64 {
	if s.high <= s.low {
		return 50
	}
	return math.Round(1000*min(max((float64(value)-s.low)/(s.high-s.low), 0), 1)) / 10
}

// band gives a sign from one value to another, unless that is empty.
func (s scale) band(with *sign, from, to int64) []figure {
	if to <= from {
		return nil
	}
	return []figure{{with, s.at(from), math.Round(10*(s.at(to)-s.at(from))) / 10}}
}

// records gives a sign for each record of some stretches. Where they crowd, one stands for several.
func (s scale) records(with *sign, stretches []model.Stretch) (figures []figure) {
	const least, most = 100.0 * 9 / narrowestTrack, 100 // the distance between two signs, and the records to try
	for _, stretch := range stretches {
		count := stretch.Last - stretch.First
		for i := range min(count, most) + 1 {
			x := s.at(stretch.OffsetOf(stretch.First + i*max(count, most)/most))
			if n := len(figures); n == 0 || math.Abs(x-figures[n-1].X) >= least {
				figures = append(figures, figure{sign: with, X: x})
			}
		}
	}
	return figures
}

// crowding is a sentence for the caption if not all of these records get a sign, and is otherwise empty.
func (s scale) crowding(records []model.Stretch) string {
	if len(s.records(onceSign, records)) < countOf(records) {
		return "Where records crowd, one sign stands for several."
	}
	return ""
}

// A tick is a number under a track.
type tick struct {
	X            float64
	Text, Anchor string
}

// fitTicks keeps each tick that touches none before it in the list, and turns those at the ends inward.
func fitTicks(wanted []tick) (kept []tick) {
	const digitWidth, gap = 8.0, 6.0
	var taken [][2]float64
	for _, t := range wanted {
		width := digitWidth * float64(len(t.Text))
		left := t.X*narrowestTrack/100 - width/2
		switch t.Anchor = "middle"; {
		case left < -digitWidth:
			t.Anchor, left = "start", left+width/2
		case left+width > narrowestTrack+digitWidth:
			t.Anchor, left = "end", left-width/2
		}
		if !slices.ContainsFunc(taken, func(other [2]float64) bool { return left < other[1]+gap && other[0] < left+width+gap }) {
			kept, taken = append(kept, t), append(taken, [2]float64{left, left + width})
		}
	}
	return kept
}

// offsetTicks labels as many of these offsets as fit, the first ones first.
func (s scale) offsetTicks(offsets ...int64) []tick {
	return fitTicks(lists.Map(offsets, func(offset int64) tick { return tick{X: s.at(offset), Text: number(offset)} }))
}

// number groups digits in thousands.
func number(n int64) string { return message.NewPrinter(language.English).Sprint(n) }
