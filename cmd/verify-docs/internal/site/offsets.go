package site

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"verifydocs/cmd/verify-docs/internal/view"
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
)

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
		pic := pair.picture()
		pic.putInText()
		pic.putInProofs()
	}
}

func trackPairs(ch *chapter) (pairs []trackPair) {
	tracks := lists.Filter(lists.Map(ch.passed(), newTrack), func(t track) bool {
		return t.brokerName() != "" && len(t.records) > 1 && readsEachOnce(t.Records)
	})
	for _, dekaf := range tracks {
		for _, kafka := range tracks {
			if dekaf.Broker.Name == model.DekafModel && kafka.Broker.Name != model.DekafModel &&
				slices.Equal(recordNumbers(kafka.records), recordNumbers(dekaf.records)) {
				pairs = append(pairs, trackPair{kafka, dekaf})
			}
		}
	}
	return pairs
}

// readsEachOnce reports whether records carry a run of numbers, with none missing or repeated. Only numbers show that
// two brokers held the same records, and the picture has no way to show a loss.
func readsEachOnce(records []model.Record) bool {
	numbers := slices.Sorted(slices.Values(recordNumbers(records)))
	return numbers[0] >= 0 && numbers[len(numbers)-1]-numbers[0] == len(records)-1 &&
		len(slices.Compact(numbers)) == len(records)
}

func recordNumbers(records []model.Record) []int {
	return lists.Map(records, func(r model.Record) int { return r.Value })
}

// newTrack keeps only the records of the lowest partition.
func newTrack(e evidence) track {
	records := slices.SortedFunc(slices.Values(e.Records), func(a, b model.Record) int {
		return cmp.Or(cmp.Compare(a.Partition, b.Partition), cmp.Compare(a.Offset, b.Offset))
	})
	lowest := lists.Filter(records, func(r model.Record) bool { return r.Partition == records[0].Partition })
	return track{e, lowest}
}

func (t track) first() int64 { return t.records[0].Offset }
func (t track) last() int64  { return t.records[len(t.records)-1].Offset }
func (t track) span() string { return number(t.last() - t.first() + 1) }

func (p trackPair) picture() *picture {
	near := scale{float64(p.kafka.first()), float64(p.kafka.last())}
	far := scale{min(near.low, float64(p.dekaf.first())), max(near.high, float64(p.dekaf.last()))}
	pic := &picture{
		Title: fmt.Sprintf("The same %d records span %s offsets on %s, and %s on %s", len(p.dekaf.records),
			p.kafka.span(), p.kafka.brokerName(), p.dekaf.span(), p.dekaf.brokerName()),
		Subject: "Read by " + strings.Join(slices.Compact([]string{p.kafka.client(), p.dekaf.client()}), " and "),
		Caption: view.Join(" ", "Kafka numbers its records, and Dekaf gives each a position in bytes.",
			cmp.Or(near.crowding(stretchesOf(p.kafka.records)), far.crowding(stretchesOf(p.dekaf.records)))),
		Sources: []evidence{p.dekaf.evidence, p.kafka.evidence},
	}
	pic.Rows = []chartRow{p.row(p.kafka, near), p.row(p.dekaf, far)}
	pic.meanings = map[*sign]string{
		onceSign: "a record",
		spanSign: fmt.Sprintf("offsets %s to %s, on each scale", number(p.kafka.first()), number(p.kafka.last())),
	}
	return pic
}

// row shows one track on a scale of its own, with a band where the offsets of Kafka's track fall on that scale.
func (p trackPair) row(t track, x scale) chartRow {
	records := stretchesOf(t.records)
	offsets := append([]int64{t.first(), t.last()}, lists.Map(t.records, func(r model.Record) int64 { return r.Offset })...)
	return chartRow{
		Label: capital(t.brokerName()),
		Note:  fmt.Sprintf("records %s are at offsets %s to %s", ranges(records), number(t.first()), number(t.last())),
		Figures: slices.Concat(
			[]figure{{axisSign, 0, 100}}, x.band(spanSign, p.kafka.first(), p.kafka.last()), x.records(onceSign, records)),
		Ticks: x.offsetTicks(offsets...),
	}
}
