package dekaf

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestListOffsets(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, topic := pipe(t, TopicOptions{})
		check := func(asked, offset, timestamp int64, what string) {
			t.Helper()
			p := w.list(listAt(asked))
			assert.Equal(t, []int64{0, 1, offset, timestamp}, []int64{int64(p.ErrorCode), int64(p.LeaderEpoch), p.Offset, p.Timestamp}, what)
		}
		check(askEarliest, 0, -1, "earliest, never written")
		check(askLatest, 0, -1, "latest, never written")
		check(0, -1, -1, "a time, never written")

		publish(t, topic, 0, 1)
		check(askEarliest, 0, 0, "earliest in the spool")
		first := time.Now().Unix()
		topic.Flush()
		<-time.After(10 * time.Second)
		publish(t, topic, 0, 1)
		topic.Flush()
		check(askEarliest, 0, first, "earliest in a fragment")
		check(first*1000+999, 0, first, "the same second")
		check((first+1)*1000, 172, first+10, "the next fragment")
		check((first+11)*1000, -1, -1, "after the last fragment")

		publish(t, topic, 0, 1)
		check((first+11)*1000, 344, 0, "the spool")
		check(askLatest, 516, -1, "latest")

		assert.EqualValues(t, 172, topic.Expire(0, 343), "whole fragments only")
		check(askEarliest, 172, first+10, "after expiry")
		assert.EqualValues(t, 344, topic.Expire(0, 9000), "never the spool")

		topic.Flush()
		topic.Expire(0, 9000)
		check(askEarliest, 516, -1, "earliest, all expired")
		check(askLatest, 516, -1, "latest, all expired")
		check(0, -1, -1, "a time, all expired")
		empty := w.fetch(fetchAt(510))
		assert.Zero(t, empty.ErrorCode)
		assert.Empty(t, empty.offsets)
	})
}

func TestListOffsetsOfWhatIsUnknown(t *testing.T) {
	w, _ := pipe(t, TopicOptions{})
	req := listAt(askLatest)
	req.Topics[0].Partitions[0].Partition = 1
	assert.EqualValues(t, 3, w.list(req).ErrorCode)

	req = listAt(askLatest)
	req.Topics[0].Topic = "missing"
	assert.EqualValues(t, 3, w.list(req).ErrorCode)
}

func TestHandOff(t *testing.T) {
	s, topic := startTopic(t, TopicOptions{})
	publish(t, topic, 0, 1)
	topic.Flush()
	publish(t, topic, 0, 1)
	reader, w := login(t, s), login(t, s)
	require.Equal(t, []int64{99, 271}, reader.fetch(fetchAt(0)).documents)

	topic.HandOff()
	assert.Equal(t, []Placed{{0, 443}}, publish(t, topic, 0, 1), "after the true head")
	topic.Flush()
	topic.HandOff()
	assert.Equal(t, []Bounds{{Earliest: 0, Latest: 172, Head: 516}}, topic.Bounds())
	assert.EqualValues(t, 172, w.list(listAt(askLatest)).Offset)
	assert.EqualValues(t, 172, w.epochEnd(1).EndOffset)
	assert.EqualValues(t, 1, w.metadata().Topics[0].Partitions[0].LeaderEpoch)

	for offset, want := range map[int64][]int64{0: {99}, 200: nil, 344: nil} {
		f := login(t, s).fetch(fetchAt(offset))
		assert.Zero(t, f.ErrorCode)
		assert.Equal(t, want, f.documents)
		assert.Equal(t, max(offset, 172), f.HighWatermark)
	}
	assert.EqualValues(t, 344, reader.fetch(fetchAt(344)).HighWatermark)

	topic.Recover()
	assert.EqualValues(t, 516, w.list(listAt(askLatest)).Offset)
	assert.Equal(t, []int64{443}, reader.fetch(fetchAt(344)).documents)
}

func TestReadInProgressKeepsTheHeadItSaw(t *testing.T) {
	w, topic := pipe(t, TopicOptions{})
	publish(t, topic, 0, 3)
	req := fetchAt(0)
	firstPartition(req).PartitionMaxBytes = 1
	require.Equal(t, []int64{99}, w.fetch(req).offsets)

	topic.HandOff()
	assert.EqualValues(t, 372, w.fetch(fetchAt(100)).HighWatermark)
	assert.EqualValues(t, 200, w.fetch(fetchAt(200)).HighWatermark, "a jump starts a new read")
}

func TestEpochs(t *testing.T) {
	w, topic := pipe(t, TopicOptions{})
	publish(t, topic, 0, 5)
	require.NoError(t, topic.Reset(t.Context()))
	publish(t, topic, 0, 1)

	for _, c := range []struct {
		epoch         int32
		code, endCode int16
		end           int64
	}{
		{epoch: -1, end: 0},
		{epoch: 1, code: 74, end: 0},
		{epoch: 2, end: 172},
		{epoch: 3, code: 75, endCode: 75, end: -1},
	} {
		fetch, list := fetchAt(0), listAt(askLatest)
		firstPartition(fetch).CurrentLeaderEpoch = c.epoch
		list.Topics[0].Partitions[0].CurrentLeaderEpoch = c.epoch
		f, l, e := w.fetch(fetch), w.list(list), w.epochEnd(c.epoch)

		assert.Equal(t, []int16{c.code, c.code, c.endCode}, []int16{f.ErrorCode, l.ErrorCode, e.ErrorCode}, "epoch %d", c.epoch)
		assert.Equal(t, []int32{2, 2}, []int32{f.CurrentLeader.LeaderEpoch, l.LeaderEpoch})
		assert.Equal(t, c.end, e.EndOffset)
		if c.code == 0 {
			assert.Equal(t, []int64{99}, f.documents)
			assert.EqualValues(t, 2, f.batches[0].PartitionLeaderEpoch)
		}
	}
}
