package dekaf

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"
)

func TestJournalLines(t *testing.T) {
	_, topic := pipe(t, TopicOptions{})
	const compact = `{"id":"<é\u00e9>","value":"","unserved":1.50}`
	_, err := topic.Append(0, []byte("\r\n "+strings.ReplaceAll(compact, ":", " : ")+"\r\n\n"+`{"id":"a","_meta":{"uuid":"old","op":"d"}}`))
	require.NoError(t, err)

	const uuid = `[0-9a-f]{8}-[0-9a-f]{4}-1[0-9a-f]{3}-[89ab][048c]0%d-8bdecaf00001`
	entries := topic.view(0).entries
	require.Len(t, entries, 3)
	assert.Len(t, entries[0].line, len(compact)+Overhead)
	assert.Regexp(t, fmt.Sprintf(`^\{"_meta":\{"uuid":"`+uuid+`"\},"id":.*1\.50\}\n$`, flagContinue), string(entries[0].line))
	assert.Regexp(t, fmt.Sprintf(`^\{"_meta":\{"op":"d","uuid":"`+uuid+`"\},"id":"a"\}\n$`, flagContinue), string(entries[1].line))
	assert.Regexp(t, fmt.Sprintf(`^\{"_meta":\{"uuid":"`+uuid+`"\},"is_ack":true\}\n$`, flagAck), string(entries[2].line))
	assert.Len(t, entries[2].line, AckSize)
}

func TestUUIDHoldsTheTime(t *testing.T) {
	// The example of RFC 9562, appendix A.1.
	at := time.Date(2022, time.February, 22, 19, 22, 22, 0, time.UTC)
	assert.Equal(t, "c232ab00-9414-11ec-8001-8bdecaf00001", clockAt(at).uuid(flagContinue))
	assert.Equal(t, at.UnixMilli(), clockAt(at).unixMilli())
}

func TestAppendIsAllOrNothing(t *testing.T) {
	_, topic := pipe(t, TopicOptions{})
	const good = `{"id":"a","value":"b"}`
	for bad, want := range map[string]string{
		`{"id":"a"}`:                       `line 3: field "value": is missing`,
		`{"_meta":{"op":"d"}}`:             `line 3: field "id": is missing`,
		`{"id":"a","value":"b","_meta":1}`: `line 3: field "_meta": expected an object`,
		"{\"id\":\"\xff\",\"value\":\"\"}": `line 3: not valid UTF-8`,
		`[1]`:                              `line 3: expected a JSON object`,
		good + good:                        `line 3: not valid JSON: more follows the object`,
	} {
		_, err := topic.Append(0, []byte(good+"\n\n"+bad+"\n"+good))
		assert.EqualError(t, err, want)
	}
	_, err := topic.Append(1, []byte(good))
	assert.EqualError(t, err, "there is no partition 1: the last is 0")
	assert.Empty(t, publish(t, topic, 0, 0))
	assert.Equal(t, []Bounds{{}}, topic.Bounds())
}

func TestSplitMovesOnlyLaterWrites(t *testing.T) {
	_, topic := pipe(t, TopicOptions{Journals: 2})
	before := publish(t, topic, ByKey, 200)
	bounds := topic.Bounds()

	require.NoError(t, topic.Split(0))
	assert.Equal(t, append(bounds, Bounds{}), topic.Bounds())
	assert.EqualValues(t, 1, topic.Epoch())

	after := publish(t, topic, ByKey, 200)
	moves := map[[2]int32]bool{}
	for i := range before {
		moves[[2]int32{before[i].Partition, after[i].Partition}] = true
	}
	assert.Equal(t, map[[2]int32]bool{{0, 0}: true, {0, 2}: true, {1, 1}: true}, moves)

	require.NoError(t, topic.Reset(t.Context()))
	assert.Equal(t, make([]Bounds, 3), topic.Bounds())
	for i, p := range publish(t, topic, ByKey, 200) {
		require.Equal(t, after[i].Partition, p.Partition, "a reset keeps the layout")
	}
}

func TestSplitHasLimits(t *testing.T) {
	_, topic := pipe(t, TopicOptions{})
	assert.ErrorContains(t, topic.Split(1), "no partition 1")
	for range 32 {
		require.NoError(t, topic.Split(0))
	}
	assert.ErrorContains(t, topic.Split(0), "cannot be split any further")
}

func TestCreateTopicRefusals(t *testing.T) {
	s, _ := startTopic(t, TopicOptions{})
	_, err := s.CreateTopic(t.Context(), topicName, TopicOptions{})
	assert.ErrorContains(t, err, "exists")
	for _, name := range []string{"", "a b", "a\x00", "\xff", strings.Repeat("a", 250)} {
		_, err = s.CreateTopic(t.Context(), name, TopicOptions{})
		assert.ErrorContains(t, err, "a topic's name")
	}
	for _, journals := range []int{-1, 1025} {
		_, err = s.CreateTopic(t.Context(), "other", TopicOptions{Journals: journals})
		assert.ErrorContains(t, err, "1 to 1024 journals")
	}
}

func TestConcurrentTransactionsStayWhole(t *testing.T) {
	const writers, documents = 8, 50
	w, topic := pipe(t, TopicOptions{})
	var group errgroup.Group
	for range writers {
		group.Go(func() error {
			defer topic.Flush()
			_, err := topic.Append(0, []byte(strings.Repeat(`{"id":"a","value":"b"}`+"\n", documents)))
			return err
		})
	}
	req := waitingFetch(int32(patience.Milliseconds()))
	firstPartition(req).PartitionMaxBytes = writers * (documents*16 + 4)
	f := w.fetch(req)
	require.NoError(t, group.Wait())

	require.Len(t, f.batches, 2*writers)
	for i, batch := range f.batches {
		assert.EqualValues(t, []int{documents, 1}[i%2], batch.NumRecords)
	}
}
