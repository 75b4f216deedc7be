package history

import "slices"

// Marker is the place of a record that ends a transaction on Kafka, and that no client delivers.
type Marker Position

func (Marker) what() {}

// Aborted is the marker that ends a transaction in one partition by aborting it. The topic's authority gives it,
// with the offsets of that transaction's records, since other producers' records may lie between them.
type Aborted struct {
	Partition int32
	Offsets   []int64
}

func (Aborted) what() {}

// withholds reports whether an open transaction keeps this offset from a consumer that started so.
func (s Started) withholds(extent Extent, offset int64) bool {
	return s.SkipsOpen && offset >= extent.Stable
}

// heldBack gives a test for the records that topics now hold: does an open transaction keep this one from
// all of these consumers that read its topic?
func (h History) heldBack(who []string) func(topic string, partition int32, offset int64) bool {
	starts, extents := map[string][]Started{}, map[string][]Extent{}
	for _, name := range who {
		if at, started := last[Started](h, name); at >= 0 {
			topic := h[at].Topic
			starts[topic], extents[topic] = append(starts[topic], started), h.Extents(topic)
		}
	}
	return func(topic string, partition int32, offset int64) bool {
		return int(partition) < len(extents[topic]) && !slices.ContainsFunc(starts[topic], func(s Started) bool {
			return !s.withholds(extents[topic][partition], offset)
		})
	}
}
