package site

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"verifydocs/internal/results"
)

// The plot area of a hand-off chart, in the SVG's coordinates.
const (
	plotLeft, plotRight = 56, 392
	plotTop, plotBottom = 48, 188
)

// A handOffChart shows the latest offset and a consumer's position after each step of a scenario.
type handOffChart struct {
	Title, Scenario  string
	Name, Broker     string
	Clients          []string
	Latest, Position string // SVG paths
	Dots             []point
	Regressions      []band
	Levels, Steps    []label
	Rows             []momentRow
}

type point struct{ X, Y float64 }

// A band covers a step during which the latest offset is below its earlier peak.
type band struct{ X, Width float64 }

type momentRow struct {
	Number                 int
	Step, Latest, Position string
	Regressed              bool
}

// A course is what happened along a scenario's timeline.
type course struct {
	observation
	regressed      []bool // for each moment: latest is below its earlier peak
	positioned     bool   // some moment has a position
	fell, followed bool   // the position fell back; it did so while latest was regressed
	ahead          bool   // the position was beyond latest
}

func newCourse(o observation) course {
	c := course{observation: o}
	peak, position := int64(0), int64(-1)
	for _, m := range o.Timeline {
		peak = max(peak, m.Latest)
		c.regressed = append(c.regressed, m.Latest < peak)
		if m.Position < 0 {
			continue
		}
		if m.Position < position {
			c.fell, c.followed = true, c.followed || m.Latest < peak
		}
		c.positioned, c.ahead, position = true, c.ahead || m.Position > m.Latest, m.Position
	}
	return c
}

// handOffPictures draws a scenario whose position falls back, and one whose position holds.
func handOffPictures(pages []*page) []*picture {
	var falling, holding []course
	for _, o := range observations(pages...) {
		switch c := newCourse(o); {
		case !c.positioned || !slices.Contains(c.regressed, true):
		case c.fell:
			falling = append(falling, c)
		default:
			holding = append(holding, c)
		}
	}
	var pictures []*picture
	var beside *claim
	add := func(title string, c course) {
		pictures = append(pictures, newPicture(picture{HandOff: newHandOffChart(title, c)}, c.observation))
		beside = c.claim
	}
	if len(falling) > 0 {
		add("A hand-off in which the position falls back", preferred(falling, func(c course) []int {
			return []int{merit(c.followed), merit(c.recovers())}
		}))
	}
	if len(holding) > 0 {
		add("A hand-off in which the position holds", preferred(holding, func(c course) []int {
			return []int{merit(c.ahead), merit(c.recovers()), merit(c.resumes()), merit(c.claim == beside)}
		}))
	}
	return pictures
}

func (c course) recovers() bool { return !c.regressed[len(c.regressed)-1] }

// resumes reports whether the consumer ends further on than it was while latest was regressed.
func (c course) resumes() bool {
	return c.Timeline[len(c.Timeline)-1].Position > c.Timeline[slices.Index(c.regressed, true)].Position
}

func newHandOffChart(title string, c course) *handOffChart {
	chart := &handOffChart{Title: title, Scenario: c.Name, Name: brokerLabel(c.Broker), Broker: c.Broker, Clients: c.Clients}
	highest := int64(1)
	for _, m := range c.Timeline {
		highest = max(highest, m.Latest, m.Position)
	}
	x := scale{0, float64(2 * len(c.Timeline)), plotLeft, plotRight} // in half steps
	y := scale{0, float64(highest), plotBottom, plotTop}
	interval := roundInterval(highest)
	for i := range highest/interval + 1 {
		chart.Levels = append(chart.Levels, label{y.at(i * interval), number(i * interval)})
	}
	for i, m := range c.Timeline {
		left, middle, right := x.at(int64(2*i)), x.at(int64(2*i+1)), x.at(int64(2*i+2))
		row := momentRow{i + 1, m.Step, number(m.Latest), "–", c.regressed[i]}
		if m.Position >= 0 {
			row.Position = number(m.Position)
			chart.Dots = append(chart.Dots, point{middle, y.at(m.Position)})
		}
		if row.Regressed {
			chart.Regressions = append(chart.Regressions, band{left, math.Round(10*(right-left)) / 10})
		}
		chart.Rows = append(chart.Rows, row)
		chart.Steps = append(chart.Steps, label{middle, strconv.Itoa(row.Number)})
	}
	chart.Steps = thin(chart.Steps)
	chart.Latest = stairs(c.Timeline, x, y, func(m results.Moment) int64 { return m.Latest })
	chart.Position = stairs(c.Timeline, x, y, func(m results.Moment) int64 { return m.Position })
	return chart
}

// stairs is a path that is level across each step, and broken where the value is unknown.
func stairs(timeline []results.Moment, x, y scale, value func(results.Moment) int64) string {
	var path strings.Builder
	command := "M"
	for i, m := range timeline {
		if value(m) < 0 {
			command = "M"
			continue
		}
		fmt.Fprintf(&path, "%s%g %gH%g", command, x.at(int64(2*i)), y.at(value(m)), x.at(int64(2*i+2)))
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
