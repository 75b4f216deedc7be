package site

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"verifydocs/cmd/verify-docs/internal/view"
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
)

// The plot area of a hand-off chart, in the SVG's coordinates.
const (
	plotLeft, plotRight = 66, 396
	plotTop, plotBottom = 50, 190
)

// The events that a hand-off chart names.
const (
	flush, handOff, recovery, write = "flush", "hand-off", "recovery", "new write"
	restart, stop                   = "restart", "error"
)

// A handOffChart shows the latest offset and a consumer's position as a scenario goes on.
type handOffChart struct {
	Latest, Position string // SVG paths
	Regressions      []band
	Levels           []label
	Events           []eventLabel
	Stops            []point
}

type point struct{ X, Y float64 }

// A band covers a time during which the latest offset is below its earlier peak.
type band struct{ X, Width float64 }

// An eventLabel names an event, at the top of a vertical line through the plot.
type eventLabel struct {
	point
	Text, Anchor string
}

// A stage is a moment at which something changed.
type stage struct {
	model.Moment
	event     string
	regressed bool // latest is below its earlier peak
}

// A timeline is a scenario's Timeline, reduced to the moments at which something changed.
type timeline struct {
	evidence
	stages []stage
	drop   int // the stage of the first hand-off, or -1
	fall   int // the first stage from then on at which the position fell back, or -1
}

// stepEvents are the events that leave no trace in the offsets, so that only the kind of the step reveals them.
var stepEvents = map[model.StepKind]string{
	model.StepFlushes: flush, model.StepRecovers: recovery, model.StepRestarts: restart, model.StepFails: stop,
}

func eventAt(before, now stage) string {
	switch {
	case now.Latest < before.Latest:
		return handOff
	case stepEvents[now.Kind] != "" || !before.regressed || now.regressed:
		return stepEvents[now.Kind]
	case now.Kind == model.StepPublishes:
		return write
	}
	return recovery
}

func newTimeline(e evidence) timeline {
	t := timeline{evidence: e, drop: -1, fall: -1}
	before, peak, position, stopped := stage{}, int64(0), int64(-1), false
	for i, m := range e.Timeline {
		peak = max(peak, m.Latest)
		now := stage{Moment: m, regressed: m.Latest < peak}
		now.event = eventAt(before, now)
		if stopped = now.event == stop || stopped && now.event != restart; stopped {
			now.Position = -1
		}
		if i > 0 && now.event == "" && now.Latest == before.Latest && now.Position == before.Position {
			continue
		}
		if now.event == handOff && t.drop < 0 {
			t.drop = len(t.stages)
		}
		if now.Position >= 0 {
			if now.Position < position && t.drop >= 0 && t.fall < 0 {
				t.fall = len(t.stages)
			}
			position = now.Position
		}
		t.stages, before = append(t.stages, now), now
	}
	return t
}

func (t timeline) has(event string) bool {
	return slices.ContainsFunc(t.stages, func(s stage) bool { return s.event == event })
}

// drawable reports whether a consumer was running when the hand-off came.
func (t timeline) drawable() bool { return t.drop > 0 && t.stages[t.drop-1].Position >= 0 }

// addHandOffPictures shows in the text a position that falls back and one that holds, each from a scenario that
// goes from flush to recovery.
func (ch *chapter) addHandOffPictures() {
	all := lists.Filter(lists.Map(ch.passed(), newTimeline), timeline.drawable)
	var chosen []timeline
	for _, falls := range []bool{true, false} {
		whole := lists.Filter(all, func(t timeline) bool {
			return t.fall >= 0 == falls && t.has(flush) && !t.has(stop) && !t.stages[len(t.stages)-1].regressed
		})
		chosen = append(chosen, best(whole, func(t timeline) []int {
			inSection := lists.Filter(whole, func(other timeline) bool { return other.Proof.Section == t.Proof.Section })
			dropped := t.stages[t.drop]
			running := !slices.ContainsFunc(t.stages[t.drop:], func(s stage) bool { return s.Position < 0 })
			return []int{
				oneIf(dropped.Position > dropped.Latest), oneIf(t.has(recovery)), oneIf(running), len(inSection), len(t.Records),
			}
		})...)
	}
	ch.placePictures(handOff, lists.Map(chosen, timeline.picture), lists.Map(all, timeline.picture))
}

func (t timeline) picture() *picture {
	p := &picture{Setting: t.Name, Sources: []evidence{t.evidence}, HandOff: t.chart()}
	before, dropped := t.stages[t.drop-1], t.stages[t.drop]
	where := ""
	flushedThere := func(s stage) bool { return s.event == flush && s.Latest == dropped.Latest }
	if slices.ContainsFunc(t.stages[:t.drop], flushedThere) {
		where = ", where it was at the last flush"
	}
	p.Story = []string{fmt.Sprintf("At the hand-off, the latest offset drops from %s to %s%s.",
		number(before.Latest), number(dropped.Latest), where)}
	outcome := "keeps its position"
	switch {
	case t.fall >= 0:
		outcome = "falls back"
		p.Story = append(p.Story, fmt.Sprintf("The consumer's position falls back to %s.", number(t.stages[t.fall].Position)))
	case t.has(stop):
		outcome = "stops with an error"
	default:
		p.Story = append(p.Story, "The consumer's position never goes back.")
	}
	if back := slices.IndexFunc(t.stages[t.drop:], func(s stage) bool { return !s.regressed }); back >= 0 {
		if s := t.stages[t.drop+back]; s.event == recovery || s.event == write {
			p.Story = append(p.Story, fmt.Sprintf("With the %s, the latest offset rises to %s.", s.event, number(s.Latest)))
		}
	}
	switch {
	case len(t.Records) == 0 || len(t.Records) >= model.MaxRecords:
	case slices.ContainsFunc(t.Records, unnumbered):
		p.Story = append(p.Story, "The consumer gets "+view.Count(len(t.Records), "record")+" in all.")
	default:
		p.Story = append(p.Story, "Records delivered, in order: "+ranges(values(t.Records))+".")
	}
	p.Title = "A hand-off in which the consumer " + outcome
	return p
}

func (t timeline) chart() *handOffChart {
	chart, highest := &handOffChart{}, int64(1)
	for _, s := range t.stages {
		highest = max(highest, s.Latest, s.Position)
	}
	x := scale{0, float64(len(t.stages)), plotLeft, plotRight}
	y := scale{0, float64(highest), plotBottom, plotTop}
	interval := roundInterval(highest)
	for i := range highest/interval + 1 {
		chart.Levels = append(chart.Levels, label{y.at(i * interval), number(i * interval)})
	}
	for i, s := range t.stages {
		left, right := x.at(int64(i)), x.at(int64(i+1))
		if s.regressed {
			chart.Regressions = append(chart.Regressions, band{left, math.Round(10*(right-left)) / 10})
		}
		if s.event == stop && i > 0 && t.stages[i-1].Position >= 0 {
			chart.Stops = append(chart.Stops, point{left, y.at(t.stages[i-1].Position)})
		}
		if s.event != "" {
			chart.Events = append(chart.Events, newEventLabel(s.event, left, chart.Events))
		}
	}
	chart.Latest = stairs(t.stages, x, y, func(s stage) int64 { return s.Latest })
	chart.Position = stairs(t.stages, x, y, func(s stage) int64 { return s.Position })
	return chart
}

// newEventLabel puts a name on the lower of two rows, unless it would touch the one before.
func newEventLabel(text string, x float64, earlier []eventLabel) eventLabel {
	const lower, upper, letterWidth = plotTop - 16, plotTop - 33, 7.8
	f := eventLabel{point{x, lower}, text, "middle"}
	if n := len(earlier); n > 0 && earlier[n-1].Y == lower &&
		x-earlier[n-1].X < float64(len(text)+len(earlier[n-1].Text)+1)*letterWidth/2 {
		f.Y = upper
	}
	if x+float64(len(text))*letterWidth/2 > plotRight {
		f.Anchor = "end"
	}
	return f
}

// stairs is a path that is level across each stage, and broken where the value is unknown.
func stairs(stages []stage, x, y scale, value func(stage) int64) string {
	var path strings.Builder
	command := "M"
	for i, s := range stages {
		if value(s) < 0 {
			command = "M"
			continue
		}
		fmt.Fprintf(&path, "%s%g %gH%g", command, x.at(int64(i)), y.at(value(s)), x.at(int64(i+1)))
		command = "L"
	}
	return path.String()
}

// roundInterval is 1, 2 or 5 times a power of ten, and divides highest into fewer than five parts.
func roundInterval(highest int64) int64 {
	for power := int64(1); ; power *= 10 {
		for _, factor := range []int64{1, 2, 5} {
			if highest/(factor*power) < 5 {
				return factor * power
			}
		}
	}
}
