package site

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"verifydocs/internal/model"
	docpage "verifydocs/internal/page"
)

// A picture is a chart of recorded observations. Exactly one of its charts is set.
type picture struct {
	// Setting tells this picture from another with the same Title.
	Title, Setting string
	// Story says in words what the chart shows.
	Story   []string
	Sources []observation
	Offsets *offsetChart
	HandOff *handOffChart
	Crash   *crashChart
}

// addPictures draws what the scenarios observed.
func addPictures(pages []*page) {
	addOffsetPicture(pages)
	for _, p := range pages {
		addHandOffPictures(p)
		addCrashPictures(p)
	}
}

// placePictures puts the pictures of the chosen in the text. Each other claim gets its first in its proof.
func placePictures(chosen, all []observation, draw func(observation) *picture) {
	drawn := map[*claim]bool{}
	for _, o := range chosen {
		draw(o).stand()
		drawn[o.claim] = true
	}
	for _, o := range all {
		if !drawn[o.claim] {
			o.claim.Pictures, drawn[o.claim] = append(o.claim.Pictures, draw(o)), true
		}
	}
}

// explains reports whether the page's title or one of its headings names a subject, and so calls for its picture.
func (p *page) explains(subject string) bool {
	names := func(heading string) bool { return strings.Contains(strings.ToLower(heading), subject) }
	return names(p.Title) || slices.ContainsFunc(p.parsed.Sections, func(s docpage.Section) bool { return names(s.Title) })
}

// Caption is the Story as one text, in which no range breaks across lines.
func (p *picture) Caption() string {
	return strings.ReplaceAll(strings.Join(p.Story, " "), "–", "–\u2060")
}

// stand puts the picture in the text, after the block with the claim that recorded it.
// For a claim that has no place there, it goes in the proof.
func (p *picture) stand() {
	c := p.Sources[0].claim
	if len(c.Units) == 0 {
		c.Pictures = append(c.Pictures, p)
		return
	}
	last := slices.Max(c.Units)
	c.page.pictures[last] = append(c.page.pictures[last], p)
}

// Software lists what the picture was recorded on.
func (p *picture) Software() []string {
	var scenarios []*model.Scenario
	for _, o := range p.Sources {
		scenarios = append(scenarios, o.Scenario)
	}
	brokers, clients := p.Sources[0].claim.page.site.roster.software(scenarios)
	return append(clients, brokers...)
}

// Modelled reports whether some of the picture comes from a stand-in for a broker.
func (p *picture) Modelled() bool { return slices.ContainsFunc(p.Sources, observation.OnModel) }

// ClaimID is the claim whose proof has the steps.
func (p *picture) ClaimID() string { return p.Sources[0].claim.ID }

// An observation is a scenario that passed, and so may be drawn.
type observation struct {
	*model.Scenario
	claim *claim
}

func observations(p *page) []observation {
	var all []observation
	for _, c := range p.Claims {
		for _, s := range c.Scenarios {
			if s.Status == model.Passed {
				all = append(all, observation{s, c})
			}
		}
	}
	return all
}

// unnumbered reports whether a record carries no number, as one that a script publishes may not.
func unnumbered(r model.Record) bool { return r.Value < 0 }

// ranges reads like "1–10, 6–12", and keeps the order of the numbers.
func ranges(numbers []int) string {
	var parts []string
	for start, end := 0, 1; start < len(numbers); start, end = end, end+1 {
		for end < len(numbers) && numbers[end] == numbers[end-1]+1 {
			end++
		}
		part := strconv.Itoa(numbers[start])
		if end-start > 1 {
			part += "–" + strconv.Itoa(numbers[end-1])
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, ", ")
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
