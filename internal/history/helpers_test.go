package history

import (
	"slices"
	"testing"

	"verifydocs/internal/testkit/seed"
)

func TestMain(m *testing.M) { seed.Main(m) }

func story(parts ...History) History { return slices.Concat(parts...) }

// by gives events of one consumer or program, on the topic "orders".
func by(who string, whats ...What) (h History) {
	for _, what := range whats {
		h = append(h, Event{Who: who, Topic: "orders", What: what})
	}
	return h
}

// orders is a Kafka topic whose partitions hold this many records each, numbered from 1 throughout.
func orders(sizes ...int64) (h History) {
	var extents Measured
	for p, size := range sizes {
		for offset := range size {
			h = append(h, by("", Published{Number: len(h) + 1, Partition: int32(p), Offset: offset})...)
		}
		extents = append(extents, Extent{Head: size, Latest: size, Stable: size})
	}
	return append(h, by("", extents)...)
}

// elsewhere moves events to another topic.
func elsewhere(h History) History {
	for i := range h {
		h[i].Topic = "other"
	}
	return h
}

var (
	member = Started{Group: "billing", Member: true}
	alone  = Started{}
)

func at(partition int32, offset int64) Position { return Position{partition, offset} }

func got(number int, partition int32, offset int64) Delivered {
	return Delivered{Number: number, Partition: partition, Offset: offset}
}
