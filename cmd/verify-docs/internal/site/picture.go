package site

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"verifydocs/cmd/verify-docs/internal/view"
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
	"verifydocs/internal/page"
)

// A picture is a chart of recorded observations. Exactly one of its charts is set.
type picture struct {
	// Setting tells this picture from another with the same Title.
	Title, Setting string
	// Story says in words what the chart shows.
	Story   []string
	Sources []evidence
	Offsets *offsetChart
	HandOff *handOffChart
	Crash   *crashChart
}

// passed lists the scenarios of the page that may be drawn.
func (ch *chapter) passed() []evidence {
	return ch.Proofs.evidence(func(s *model.Scenario) bool { return s.Status == model.Passed })
}

// placePictures puts the chosen pictures in the text, if the page's title or a heading names their subject.
// Each other claim gets the first of its pictures in its proof.
func (ch *chapter) placePictures(subject string, chosen, all []*picture) {
	names := func(s page.Section) bool { return mentions(s.Title, subject) }
	if !mentions(ch.Title, subject) && !slices.ContainsFunc(ch.Parsed.Sections, names) {
		chosen = nil
	}
	drawn := map[*proof]bool{}
	for _, pic := range chosen {
		pic.putInText()
		drawn[pic.Proof()] = true
	}
	for _, pic := range all {
		if p := pic.Proof(); !drawn[p] {
			ch.inProofs[pic.Sources[0].Scenario], drawn[p] = pic, true
		}
	}
}

func mentions(text, word string) bool { return strings.Contains(strings.ToLower(text), word) }

// putInText puts the picture after the block with the claim that recorded it.
// For a claim that has no place in the text, it goes in the proof.
func (pic *picture) putInText() {
	p := pic.Proof()
	if len(p.Units) == 0 {
		p.chapter.inProofs[pic.Sources[0].Scenario] = pic
		return
	}
	last := slices.Max(p.Units)
	p.chapter.pictures[last] = append(p.chapter.pictures[last], pic)
}

// PictureOf is the picture that the proof shows with one of its scenarios, or nil.
func (p *proof) PictureOf(s *model.Scenario) *picture { return p.chapter.inProofs[s] }

// Proof is the proof that shows the steps behind the picture.
func (pic *picture) Proof() *proof { return pic.Sources[0].Proof }

// Caption is the Story as one text, in which no range breaks across lines.
func (pic *picture) Caption() string {
	return strings.ReplaceAll(strings.Join(pic.Story, " "), "–", "–\u2060")
}

// Software lists what the picture was recorded on.
func (pic *picture) Software() string {
	scenarios := lists.Map(pic.Sources, func(e evidence) *model.Scenario { return e.Scenario })
	brokers, clients := pic.Proof().chapter.site.roster.software(scenarios)
	return view.List(append(clients, brokers...))
}

// Modelled reports whether some of the picture comes from a stand-in for a broker.
func (pic *picture) Modelled() bool { return slices.ContainsFunc(pic.Sources, evidence.OnModel) }

// unnumbered reports whether a record carries no number, as one that a script publishes may not.
func unnumbered(r model.Record) bool { return r.Value < 0 }

func values(records []model.Record) []int {
	return lists.Map(records, func(r model.Record) int { return r.Value })
}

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

// best gives the first candidate with the highest scores, which are compared in order. It gives a list, which is empty
// if there is no candidate.
func best[T any](candidates []T, scores func(T) []int) []T {
	if len(candidates) == 0 {
		return nil
	}
	return []T{slices.MaxFunc(candidates, func(a, b T) int { return slices.Compare(scores(a), scores(b)) })}
}

func oneIf(holds bool) int {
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

// withoutOverlaps keeps the first label, the last, and those between that do not touch.
func withoutOverlaps(labels []label) []label {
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
func number(n int64) string { return message.NewPrinter(language.English).Sprint(n) }
