package look

import (
	"encoding/binary"
	"hash/crc32"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"
	"pgregory.net/rapid"

	"verifydocs/internal/diagnose"
	"verifydocs/internal/lists"
)

// entry is a record or a marker. Producer 0 has no transactions.
type entry struct {
	offset, producer int64
	key              string
	marker, aborted  bool
}

// batch encodes an entry as a batch of its own.
func (e entry) batch() []byte {
	b := kmsg.RecordBatch{FirstOffset: e.offset, Magic: 2, ProducerID: e.producer, NumRecords: 1}
	r := kmsg.Record{Key: []byte(e.key), Value: []byte("v")}
	if e.producer > 0 {
		b.Attributes |= 0x10
	}
	if e.marker {
		b.Attributes, r.Key = b.Attributes|0x20, []byte{0, 0, 0, map[bool]byte{false: 1}[e.aborted]}
	}
	r.Length = int32(len(r.AppendTo(nil)) - 1)
	b.Records = r.AppendTo(nil)
	data := b.AppendTo(nil)
	binary.BigEndian.PutUint32(data[8:], uint32(len(data)-12))
	binary.BigEndian.PutUint32(data[17:], crc32.Checksum(data[21:], crc32.MakeTable(crc32.Castagnoli)))
	return data
}

// drawLog interleaves two producers' transactions with plain records. The offsets step as Kafka's do, or as Dekaf's.
func drawLog(t *rapid.T, dekaf bool) (log []entry, at diagnose.Partition) {
	at.Earliest = rapid.Int64Range(0, 1000).Draw(t, "earliest")
	at.Latest = at.Earliest
	open := map[int64][]int{}
	for range rapid.IntRange(1, 80).Draw(t, "entries") {
		e := entry{key: rapid.SampledFrom([]string{"ours", "other"}).Draw(t, "key")}
		if at.Latest++; dekaf {
			at.Latest += rapid.Int64Range(40, 200).Draw(t, "size")
		} else {
			e.producer = rapid.Int64Range(0, 2).Draw(t, "producer")
		}
		e.offset, e.marker = at.Latest-1, len(open[e.producer]) > 0 && rapid.Bool().Draw(t, "ends")
		if e.marker {
			e.aborted = rapid.Bool().Draw(t, "aborts")
			for _, i := range open[e.producer] {
				log[i].aborted = e.aborted
			}
			delete(open, e.producer)
		} else if e.producer > 0 {
			open[e.producer] = append(open[e.producer], len(log))
		}
		log = append(log, e)
	}
	at.Stable, at.Commit = at.Latest, rapid.Int64Range(at.Earliest, at.Latest).Draw(t, "commit")
	for _, records := range open {
		at.Stable = min(at.Stable, log[records[0]].offset)
	}
	return log, at
}

// serve answers a cursor's fetches with a few batches each, of which the last may be cut off. It returns their offsets.
func serve(t *rapid.T, c *cursor, log []entry) (asked []int64) {
	c.formatOf = noRegistry
	for !c.done() {
		asked = append(asked, c.Next)
		from := slices.IndexFunc(log, func(e entry) bool { return e.offset >= c.Next })
		data := slices.Concat(lists.Map(log[from:min(len(log), from+5)], entry.batch)...)
		data = data[:rapid.IntRange(len(log[from].batch()), len(data)).Draw(t, "cut")]
		require.NoError(t, c.take(kmsg.FetchResponseTopicPartition{RecordBatches: data}, kgo.DefaultDecompressor()))
	}
	c.endStretch()
	return asked
}

func TestASearchFindsEachRecordOfTheKeyWithItsFate(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		log, at := drawLog(t, false)
		c := newCursor(at, 1, 0, false)
		c.searchFrom(newWanted("ours"), 100)
		serve(t, c, log)
		records := lists.Filter(log, func(e entry) bool { return !e.marker })
		assert.True(t, c.Whole && c.Ended)
		assert.Len(t, records, int(c.Records))
		assert.Len(t, lists.Filter(records, func(e entry) bool { return e.aborted }), int(c.Aborted.N))
		ours := lists.Filter(records, func(e entry) bool { return e.key == "ours" })
		assert.Equal(t,
			lists.Map(ours, func(e entry) [2]any { return [2]any{e.offset, e.aborted} }),
			lists.Map(c.search.Matches, func(m diagnose.Match) [2]any { return [2]any{m.Offset, m.Aborted} }))
	})
}

func TestASampleFindsWhatWaitsAtTheCommit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		dekaf := rapid.Bool().Draw(t, "dekaf")
		log, at := drawLog(t, dekaf)
		c := newCursor(at, 10_000, tail(at, 10_000, dekaf), dekaf)
		for _, offset := range serve(t, c, log) {
			assert.False(t, dekaf && at.Latest-offset <= 12, "a fetch at %d would be a data preview", offset)
		}
		i := slices.IndexFunc(log, func(e entry) bool { return e.offset >= at.Commit && !e.marker && !e.aborted })
		switch {
		case i >= 0 && log[i].offset < at.Stable:
			require.NotNil(t, c.Waiting)
			assert.Equal(t, log[i].offset, c.Waiting.Offset)
		case c.Waiting != nil: // an open transaction holds it back, so it makes nobody stuck
			assert.GreaterOrEqual(t, c.Waiting.Offset, at.Stable)
		default:
			assert.Negative(t, i)
		}
		assert.True(t, c.Ended || dekaf)
	})
}
