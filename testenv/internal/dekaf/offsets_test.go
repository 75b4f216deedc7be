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
