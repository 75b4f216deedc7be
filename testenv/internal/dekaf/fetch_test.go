package dekaf

import (
	"math"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/twmb/franz-go/pkg/kmsg"
)

func TestBatchFields(t *testing.T) {
	s, topic := startTopic(t, TopicOptions{})
	before := time.Now().UnixMilli()
	publish(t, topic, 0, 3)
	publish(t, topic, 0, 1)
	after := time.Now().UnixMilli()

	f := login(t, s).fetch(fetchAt(0))
	assert.Equal(t, []int64{99, 199, 299, 371, 471, 543}, f.offsets)
	assert.Equal(t, []int64{99, 199, 299, 471}, f.documents)
	require.Len(t, f.batches, 4)
	for i, batch := range f.batches {
		assert.EqualValues(t, 2, batch.Magic)
		assert.EqualValues(t, []int{0, 0x20}[i%2], batch.Attributes)
		assert.EqualValues(t, 1, batch.PartitionLeaderEpoch)
		assert.EqualValues(t, 1, batch.ProducerEpoch)
		assert.Negative(t, batch.ProducerID)
		assert.Zero(t, batch.ProducerID&0xffff)
		assert.EqualValues(t, batch.FirstOffset, batch.FirstSequence)
		assert.IsNonDecreasing(t, []int64{before, batch.FirstTimestamp, batch.MaxTimestamp, after})
	}
	assert.EqualValues(t, 3, f.batches[0].NumRecords)
	assert.EqualValues(t, 200, f.batches[0].LastOffsetDelta)

	assert.Equal(t, "\x00\x00\x00\x00\x01\x080000", string(f.records[0].Key))
	assert.Equal(t, "\x00\x00\x00\x00\x02\x080000\x26"+strings.Repeat("0", 19), string(f.records[0].Value))
	assert.Empty(t, f.records[0].Headers)
	assert.Equal(t, []byte{0, 0, 0xff, 0xff}, f.records[3].Key)
	assert.Nil(t, f.records[3].Value)
}

func TestPartitionFields(t *testing.T) {
	s, topic := startTopic(t, TopicOptions{})
	publish(t, topic, 0, 1)
	req := fetchAt(172)
	req.SessionID, req.IsolationLevel = 9, 1

	resp := call[*kmsg.FetchResponse](login(t, s), req)
	assert.EqualValues(t, 9, resp.SessionID)
	p := resp.Topics[0].Partitions[0]
	assert.Equal(t, []int64{172, 172, -1}, []int64{p.HighWatermark, p.LastStableOffset, p.LogStartOffset})
	assert.Equal(t, []int32{-1, 1, 1}, []int32{p.PreferredReadReplica, p.CurrentLeader.LeaderID, p.CurrentLeader.LeaderEpoch})
	assert.Equal(t, []kmsg.FetchResponseTopicPartitionAbortedTransaction{}, p.AbortedTransactions, "empty, not null")
	assert.Equal(t, []byte{}, p.RecordBatches, "empty, not null")
}

func TestFetchOffsets(t *testing.T) {
	// The first document and its ACK, bytes 0 to 171, have expired. Documents
	// end at 271 and 371, and their ACK at 443.
	for _, c := range []struct {
		name          string
		offset        int64
		want, wantOld []int64 // the latter with SkipMidDocument
		watermark     int64
	}{
		{"below earliest", 5, []int64{271, 371, 443}, []int64{271, 371, 443}, 444},
		{"at a document's start", 272, []int64{371, 443}, []int64{371, 443}, 444},
		{"inside a document", 200, []int64{271, 371, 443}, []int64{371, 443}, 444},
		{"at a document's own offset", 271, []int64{271, 371, 443}, []int64{371, 443}, 444},
		{"just outside the preview window", 431, []int64{443}, nil, 444},
		{"at the head", 444, nil, nil, 444},
		{"past the head", 9000, nil, nil, 9000},
		{"at the largest offset", math.MaxInt64, nil, nil, math.MaxInt64},
	} {
		t.Run(c.name, func(t *testing.T) {
			for skip, want := range map[bool][]int64{false: c.want, true: c.wantOld} {
				w, topic := pipe(t, TopicOptions{SkipMidDocument: skip})
				publish(t, topic, 0, 1)
				topic.Flush()
				publish(t, topic, 0, 2)
				require.EqualValues(t, 172, topic.Expire(0, 300))

				f := w.fetch(fetchAt(c.offset))
				assert.Zero(t, f.ErrorCode)
				assert.Equal(t, want, f.offsets, "SkipMidDocument: %v", skip)
				assert.Equal(t, c.watermark, f.HighWatermark)
			}
		})
	}
}

func TestSizeTarget(t *testing.T) {
	w, topic := pipe(t, TopicOptions{})
	publish(t, topic, 0, 10)
	for target, want := range map[int32]int{0: 1, 1: 1, 40: 1, 41: 2, 80: 2, 81: 3} {
		req := fetchAt(0)
		req.MaxBytes, req.MaxWaitMillis = 1, math.MaxInt32
		firstPartition(req).PartitionMaxBytes = target
		assert.Len(t, w.fetch(req).records, want, "a target of %d, with records of 40 bytes", target)
	}
}

func TestPartitionsShareFiftyMiB(t *testing.T) {
	w, topic := pipe(t, TopicOptions{Journals: 1000})
	publish(t, topic, 0, 2000)
	req := fetchAt(0)
	for p := int32(1); p < 1000; p++ {
		next := *firstPartition(req)
		next.Partition = p
		req.Topics[0].Partitions = append(req.Topics[0].Partitions, next)
	}
	assert.Len(t, w.fetch(req).records, 52_428/40+1)
}

func TestUnknownTopicOrPartition(t *testing.T) {
	s, _ := startTopic(t, TopicOptions{})
	unknown := fetchAt(0)
	unknown.Topics[0].Topic = "missing"

	w := login(t, s)
	w.send(unknown)
	w.requireDropped()

	w = login(t, s)
	for _, partition := range []int32{1, -1} {
		req := fetchAt(0)
		firstPartition(req).Partition = partition
		assert.EqualValues(t, 3, w.fetch(req).ErrorCode)
	}
	assert.EqualValues(t, 3, w.fetch(unknown).ErrorCode, "no longer the first fetch")
}

func TestDeletions(t *testing.T) {
	for cdc, want := range map[bool][]byte{false: nil, true: []byte("\x00\x00\x00\x00\x02\x02a\x00\x02")} {
		w, topic := pipe(t, TopicOptions{CDCDeletions: cdc})
		_, err := topic.Append(0, []byte(`{"id":"a","_meta":{"op":"d"}}`))
		require.NoError(t, err)
		record := w.fetch(fetchAt(0)).records[0]
		assert.Equal(t, "\x00\x00\x00\x00\x01\x02a", string(record.Key))
		assert.Equal(t, want, record.Value)
	}
}

func TestDataPreview(t *testing.T) {
	const head = 20*docSize + AckSize
	for distance, want := range map[int64]int{1: 2, 2: 2, 12: 12} {
		w, topic := pipe(t, TopicOptions{})
		publish(t, topic, 0, 20)

		f := w.fetch(fetchAt(head - distance))
		require.Len(t, f.offsets, want)
		for i, offset := range f.offsets {
			assert.Equal(t, head-distance-1+int64(i), offset)
		}
		assert.Contains(t, string(f.records[0].Key), "0000", "the oldest document")

		publish(t, topic, 0, 1)
		assert.EqualValues(t, head, w.fetch(fetchAt(head-3)).HighWatermark, "the head first seen")

		w.send(fetchAt(head))
		w.requireDropped()
	}
}

func TestFirstFetchRulesOutPreviews(t *testing.T) {
	w, topic := pipe(t, TopicOptions{})
	publish(t, topic, 0, 1)
	w.fetch(fetchAt(0))
	assert.Equal(t, []int64{171}, w.fetch(fetchAt(170)).offsets)
}
