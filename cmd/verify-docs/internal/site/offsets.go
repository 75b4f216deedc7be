package site

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"verifydocs/internal/lists"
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
	evidence
	records []model.Record
}

type trackPair struct{ kafka, dekaf track }

// addOffsetPicture draws the most telling pair of scenarios that read the same
// values from Kafka and from the Dekaf model, if there is one.
func addOffsetPicture(chapters []*chapter) {
	const legible = 12 // records whose values all fit along an axis
	chosen := best(slices.Concat(lists.Map(chapters, trackPairs)...), func(pair trackPair) []int {
		p := pair.dekaf.Proof
		return []int{
			oneIf(mentions(p.chapter.Title, "byte")), oneIf(pair.kafka.Proof == p), oneIf(!pair.kafka.OnModel()),
			oneIf(mentions(p.Section+p.RuleName+p.Quote, "byte")), min(len(pair.dekaf.records), legible),
		}
	})
	for _, pair := range chosen {
		pair.picture().putInText()
	}
}

// laneNames label the brokers that can be drawn. A model is labelled as one.
var laneNames = map[string]string{
	model.ApacheKafka: "Kafka", model.ExternalBroker: "Kafka", model.EmbeddedBroker: "Embedded broker",
	model.DekafModel: "Dekaf model",
}

func trackPairs(ch *chapter) (pairs []trackPair) {
	tracks := lists.Filter(lists.Map(ch.passed(), newTrack), func(t track) bool {
		// Only numbers show that two brokers held the same records.
		return laneNames[t.Broker.Name] != "" && len(t.records) > 1 && !slices.ContainsFunc(t.records, unnumbered)
	})
	for _, dekaf := range tracks {
		for _, kafka := range tracks {
			if dekaf.Broker.Name == model.DekafModel && kafka.Broker.Name != model.DekafModel &&
				slices.Equal(values(kafka.records), values(dekaf.records)) {
				pairs = append(pairs, trackPair{kafka, dekaf})
			}
		}
	}
	return pairs
}

// newTrack keeps only the records of the lowest partition, and drops repeated deliveries.
func newTrack(e evidence) track {
	records := slices.SortedFunc(slices.Values(e.Records), func(a, b model.Record) int {
		return cmp.Or(cmp.Compare(a.Partition, b.Partition), cmp.Compare(a.Offset, b.Offset))
	})
	lowest := lists.Filter(records, func(r model.Record) bool { return r.Partition == records[0].Partition })
	return track{e, slices.Compact(lowest)}
}

func (t track) first() int64 { return t.records[0].Offset }
func (t track) last() int64  { return t.records[len(t.records)-1].Offset }

func (p trackPair) picture() *picture {
	near := scale{float64(p.kafka.first()), float64(p.kafka.last()), axisStart, axisEnd}
	far := scale{min(near.low, float64(p.dekaf.first())), max(near.high, float64(p.dekaf.last())), axisStart, axisEnd}
	kafka, dekaf := newLane(p.kafka, near, kafkaAxis), newLane(p.dekaf, far, dekafAxis)
	return &picture{
		Title:   fmt.Sprintf("The offsets of the same %d records, on two brokers", len(p.dekaf.records)),
		Sources: []evidence{p.dekaf.evidence, p.kafka.evidence},
		Offsets: &offsetChart{kafka, dekaf, far.at(p.kafka.first()), far.at(p.kafka.last())},
		Story: []string{
			"Kafka numbers its records, and Dekaf gives each a position in bytes.",
			kafka.Name + ": " + kafka.Summary + ".", dekaf.Name + ": " + dekaf.Summary + ".",
			"Each dot is a record. The shading shows where the whole upper axis falls on the lower one.",
		},
	}
}

func newLane(t track, x scale, y int) lane {
	l := lane{Y: y, Name: laneNames[t.Broker.Name]}
	l.Summary = fmt.Sprintf("%d records across %s offsets", len(t.records), number(t.last()-t.first()+1))
	for _, r := range t.records {
		at := x.at(r.Offset)
		l.Dots = append(l.Dots, label{at, fmt.Sprintf("record %d at offset %s", r.Value, number(r.Offset))})
		l.Values = append(l.Values, label{at, strconv.Itoa(r.Value)})
		l.Offsets = append(l.Offsets, label{at, number(r.Offset)})
	}
	l.Values, l.Offsets = withoutOverlaps(l.Values), withoutOverlaps(l.Offsets)
	return l
}
