package site

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"verifydocs/cmd/verify-docs/internal/view"
	"verifydocs/internal/model"
)

// The ends of an offset axis, and the heights of the two, in the SVG's coordinates.
const (
	axisStart, axisEnd   = 70, 378
	kafkaAxis, dekafAxis = 54, 160
)

// An offsetChart shows the same records along the offset axis of two brokers.
type offsetChart struct {
	Kafka, Dekaf lane
	// WedgeStart and WedgeEnd are where Kafka's whole axis falls on Dekaf's.
	WedgeStart, WedgeEnd float64
}

// A lane is one broker's axis.
type lane struct {
	Y               int
	Name, Summary   string
	Dots            []label
	Values, Offsets []label
}

// A track is the records that a scenario read from one partition, in offset order.
type track struct {
	observation
	records []model.Record
}

type trackPair struct{ kafka, dekaf track }

// addOffsetPicture draws the most telling pair of scenarios that read the same
// values from Kafka and from the Dekaf model, if there is one.
func addOffsetPicture(pages []*page) {
	var pairs []trackPair
	for _, p := range pages {
		pairs = append(pairs, trackPairs(observations(p))...)
	}
	if len(pairs) == 0 {
		return
	}
	const legible = 12 // records whose values all fit along an axis
	best := preferred(pairs, func(p trackPair) []int {
		c := p.dekaf.claim
		aboutBytes := func(text string) int { return merit(strings.Contains(strings.ToLower(text), "byte")) }
		return []int{
			aboutBytes(c.page.Title), merit(p.kafka.claim == c), merit(!p.kafka.OnModel()),
			aboutBytes(c.Section + c.RuleName + c.Quote), min(len(p.dekaf.records), legible),
		}
	})
	chart := newOffsetChart(best)
	drawn := &picture{
		Title:   fmt.Sprintf("The offsets of the same %d records, on two brokers", len(best.dekaf.records)),
		Sources: []observation{best.dekaf.observation, best.kafka.observation}, Offsets: chart,
		Story: []string{
			"Kafka numbers its records, and Dekaf gives each a position in bytes.",
			chart.Kafka.Name + ": " + chart.Kafka.Summary + ".", chart.Dekaf.Name + ": " + chart.Dekaf.Summary + ".",
			"Each dot is a record. The shading shows where the whole upper axis falls on the lower one.",
		},
	}
	drawn.stand()
}

func trackPairs(all []observation) []trackPair {
	var kafka, dekaf []track
	for _, o := range all {
		switch t, broker := newTrack(o), view.Name(o.Broker); {
		case len(t.records) < 2 || slices.ContainsFunc(t.records, unnumbered): // only numbers show that they are the same
		case broker == dekafModel:
			dekaf = append(dekaf, t)
		case broker == "apache-kafka" || broker == "external" || broker == "embedded":
			kafka = append(kafka, t)
		}
	}
	var pairs []trackPair
	for _, d := range dekaf {
		for _, k := range kafka {
			if slices.EqualFunc(k.records, d.records, func(a, b model.Record) bool { return a.Value == b.Value }) {
				pairs = append(pairs, trackPair{k, d})
			}
		}
	}
	return pairs
}

// newTrack keeps the lowest partition, and a record that was delivered twice once.
func newTrack(o observation) track {
	records := slices.SortedFunc(slices.Values(o.Records), func(a, b model.Record) int {
		return cmp.Or(cmp.Compare(a.Partition, b.Partition), cmp.Compare(a.Offset, b.Offset))
	})
	other := slices.IndexFunc(records, func(r model.Record) bool { return r.Partition != records[0].Partition })
	if other >= 0 {
		records = records[:other]
	}
	return track{o, slices.Compact(records)}
}

func (t track) first() int64 { return t.records[0].Offset }
func (t track) last() int64  { return t.records[len(t.records)-1].Offset }

func newOffsetChart(p trackPair) *offsetChart {
	near := scale{float64(p.kafka.first()), float64(p.kafka.last()), axisStart, axisEnd}
	far := scale{min(near.low, float64(p.dekaf.first())), max(near.high, float64(p.dekaf.last())), axisStart, axisEnd}
	return &offsetChart{
		Kafka: newLane(p.kafka, near, kafkaAxis), Dekaf: newLane(p.dekaf, far, dekafAxis),
		WedgeStart: far.at(p.kafka.first()), WedgeEnd: far.at(p.kafka.last()),
	}
}

func newLane(t track, x scale, y int) lane {
	l := lane{Y: y, Name: brokerLabel(t.Broker)}
	l.Summary = fmt.Sprintf("%d records across %s offsets", len(t.records), number(t.last()-t.first()+1))
	for _, r := range t.records {
		at := x.at(r.Offset)
		l.Dots = append(l.Dots, label{at, fmt.Sprintf("record %d at offset %s", r.Value, number(r.Offset))})
		l.Values = append(l.Values, label{at, strconv.Itoa(r.Value)})
		l.Offsets = append(l.Offsets, label{at, number(r.Offset)})
	}
	l.Values, l.Offsets = thin(l.Values), thin(l.Offsets)
	return l
}
