package site

import (
	"math"
	"slices"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"verifydocs/internal/report/view"
	"verifydocs/internal/results"
)

const dekafModel = "dekaf-model"

// A picture is a chart of recorded observations. Exactly one of its charts is set.
type picture struct {
	Claims  []*claim // whose scenarios recorded them
	Offsets *offsetChart
	HandOff *handOffChart
}

// newPicture also adds the picture to the panels of the claims that it comes from.
func newPicture(p picture, sources ...observation) *picture {
	for _, o := range sources {
		if !slices.Contains(p.Claims, o.claim) {
			p.Claims = append(p.Claims, o.claim)
			o.claim.Pictures = append(o.claim.Pictures, &p)
		}
	}
	return &p
}

// An observation is a scenario that passed, and so may be drawn.
type observation struct {
	results.Scenario
	claim *claim
}

func observations(pages ...*page) []observation {
	var all []observation
	for _, p := range pages {
		for _, c := range p.Claims {
			for _, s := range c.Scenarios {
				if s.Status == results.Passed {
					all = append(all, observation{s, c})
				}
			}
		}
	}
	return all
}

// brokerLabel names a broker on a picture, and never lets a stand-in pass for the real thing.
func brokerLabel(broker string) string {
	switch view.Name(broker) {
	case dekafModel:
		return "Dekaf model"
	case "embedded":
		return "Embedded broker"
	case "dekaf-live":
		return "Dekaf"
	}
	return "Kafka"
}

// preferred returns the first candidate whose merits, most important first, are the greatest.
func preferred[T any](candidates []T, merits func(T) []int) T {
	return slices.MaxFunc(candidates, func(a, b T) int { return slices.Compare(merits(a), merits(b)) })
}

func merit(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// A scale maps the values from low to high onto the coordinates from start to end.
type scale struct{ low, high, start, end float64 }

func (s scale) at(value int64) float64 {
	share := 0.5
	if s.high > s.low {
		share = (float64(value) - s.low) / (s.high - s.low)
	}
	return math.Round(10*(s.start+share*(s.end-s.start))) / 10
}

// A label is text at a coordinate along one axis.
type label struct {
	At   float64
	Text string
}

// thin keeps the first label, the last, and those between that do not touch.
func thin(labels []label) []label {
	const digitWidth, gap = 6.6, 7
	apart := func(a, b label) bool { return b.At-a.At >= float64(len(a.Text)+len(b.Text))*digitWidth/2+gap }
	last := labels[len(labels)-1]
	kept := []label{labels[0]}
	for _, l := range labels[1:] {
		if apart(kept[len(kept)-1], l) && (l == last || apart(l, last)) {
			kept = append(kept, l)
		}
	}
	return kept
}

// number groups digits in thousands.
func number(n int64) string {
	return message.NewPrinter(language.English).Sprint(n)
}
