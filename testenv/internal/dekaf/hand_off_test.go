package dekaf

import (
	"testing"
	"testing/synctest"
	"time"

	"verifydocs/testenv/internal/dekaf/replicas"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kmsg"
	"pgregory.net/rapid"
)

// halfFlushed has a document at 99, flushed up to 172, and one at 271, up to 344.
func halfFlushed(t *testing.T) (*Server, *Topic) {
	s, topic := startTopic(t, TopicOptions{})
	publish(t, topic, 0, 1)
	topic.Flush()
	publish(t, topic, 0, 1)
	return s, topic
}

func TestHandOffLowersLatest(t *testing.T) {
	s, topic := halfFlushed(t)
	reader, w := login(t, s), login(t, s)
	require.Equal(t, []int64{99, 271}, reader.fetch(fetchAt(0)).documents)

	topic.HandOff(HandOffOptions{})
	assert.Equal(t, []Bounds{{Earliest: 0, Latest: 172, Head: 344}}, topic.Bounds())
	assert.EqualValues(t, 172, w.latest())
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
	assert.EqualValues(t, 344, w.latest())
	assert.Equal(t, []int64{271}, w.fetch(fetchAt(172)).documents)
}

func TestReadInProgressKeepsTheHeadItSaw(t *testing.T) {
	s, topic := halfFlushed(t)
	w, req := login(t, s), fetchAt(0)
	firstPartition(req).PartitionMaxBytes = 1
	require.Equal(t, []int64{99}, w.fetch(req).offsets)

	topic.HandOff(HandOffOptions{})
	assert.EqualValues(t, 344, w.fetch(fetchAt(100)).HighWatermark)
	assert.EqualValues(t, 200, w.fetch(fetchAt(200)).HighWatermark, "a jump starts a new read")
}

func TestWriteRestoresLatestAndLeavesAGap(t *testing.T) {
	s, topic := halfFlushed(t)
	w := login(t, s)
	topic.HandOff(HandOffOptions{})
	require.Equal(t, []Placed{{0, 443}, {0, 543}}, publish(t, topic, 0, 2))

	assert.Equal(t, []Bounds{{Latest: 616, Head: 616, Gap: replicas.Range{From: 172, To: 344}}}, topic.Bounds())
	assert.EqualValues(t, 616, w.latest())
	assert.EqualValues(t, 616, w.epochEnd(1).EndOffset)
	for offset, want := range map[int64][]int64{
		0:   {99},
		172: nil,
		343: nil,
		344: {443, 543},
		444: {543},
		445: nil, // the way back to the document's start crosses the gap
	} {
		f := login(t, s).fetch(fetchAt(offset))
		assert.Zero(t, f.ErrorCode)
		assert.Equal(t, want, f.documents, "at %d", offset)
		assert.EqualValues(t, 616, f.HighWatermark)
	}

	waiting := fetchAt(172)
	waiting.MaxWaitMillis, firstPartition(waiting).PartitionMaxBytes = int32(patience.Milliseconds()), 1
	w.send(waiting)
	topic.Recover()
	assert.Equal(t, []int64{271}, w.fetched(waiting).documents)
	assert.Equal(t, []Bounds{{Latest: 616, Head: 616}}, topic.Bounds())
}

func TestHandOffWithNothingFlushed(t *testing.T) {
	s, topic := startTopic(t, TopicOptions{})
	publish(t, topic, 0, 1)
	running := login(t, s)
	require.Equal(t, []int64{99}, running.fetch(fetchAt(0)).documents)
	requireNoHead := func() {
		for _, req := range []kmsg.Request{listAt(askLatest), endOf(1), fetchAt(0)} {
			w := login(t, s)
			w.send(req)
			w.requireDropped()
		}
		assert.Equal(t, kerr.OffsetNotAvailable.Code, running.fetch(fetchAt(172)).ErrorCode)
		assert.EqualValues(t, -1, topic.Bounds()[0].Latest)
	}

	topic.HandOff(HandOffOptions{})
	assert.Zero(t, running.latest())
	assert.Equal(t, kerr.UnknownTopicOrPartition.Code, running.list(listAt(askEarliest)).ErrorCode)

	publish(t, topic, 0, 1)
	requireNoHead()
	assert.Equal(t, []replicas.Range{{To: 344}}, topic.Hidden())
	assert.EqualValues(t, 172, running.list(listAt(askEarliest)).Offset, "the only fragment that the broker knows")

	topic.Recover()
	assert.EqualValues(t, 344, running.latest())
	assert.Equal(t, []int64{271}, running.fetch(fetchAt(172)).documents)
}

func TestHandOffWithEverythingFlushedChangesNothing(t *testing.T) {
	s, topic := halfFlushed(t)
	topic.Flush()
	topic.HandOff(HandOffOptions{})
	publish(t, topic, 0, 1)
	assert.Equal(t, []Bounds{{Latest: 516, Head: 516}}, topic.Bounds())
	assert.Equal(t, []int64{99, 271, 443}, login(t, s).fetch(fetchAt(0)).documents)
}

func TestReplicasThatDisagreeTakeTurns(t *testing.T) {
	s, topic := halfFlushed(t)
	a, b := login(t, s), login(t, s)
	topic.HandOff(HandOffOptions{Routing: InTurn})
	assert.Equal(t, []int64{172, 344, 344, 172, 172, 344},
		[]int64{a.latest(), b.latest(), a.latest(), b.latest(), a.latest(), b.latest()}, "within each connection")
	assert.Equal(t, []int64{172, 344}, []int64{login(t, s).latest(), login(t, s).latest()}, "and across new ones")
	assert.Equal(t, []int64{344, 172}, []int64{a.epochEnd(1).EndOffset, a.epochEnd(1).EndOffset})
	assert.Equal(t, []int64{99, 271}, a.fetch(fetchAt(0)).documents)

	publish(t, topic, 0, 1)
	assert.Equal(t, []int64{516, 516, 516}, []int64{a.latest(), a.latest(), a.latest()}, "a write reaches both")
	topic.HandOff(HandOffOptions{Routing: InTurn})
	assert.EqualValues(t, 344, a.latest(), "each hand-off starts low")
}

func TestReplicasAnswerAtRandom(t *testing.T) {
	s, topic := halfFlushed(t)
	w := login(t, s)
	topic.HandOff(HandOffOptions{Routing: AtRandom})
	pairs, reads := map[[2]int64]bool{}, map[int]bool{}
	for range 300 {
		pairs[[2]int64{w.latest(), w.latest()}] = true
		reads[len(w.fetch(fetchAt(0)).documents)] = true
	}
	assert.Equal(t, map[[2]int64]bool{{172, 172}: true, {172, 344}: true, {344, 172}: true, {344, 344}: true}, pairs)
	assert.Equal(t, map[int]bool{1: true, 2: true}, reads, "a new read may go to any replica")
	assert.Equal(t, []replicas.Range{{From: 172, To: 344}}, topic.Hidden())
}

func TestAReadStaysWithItsReplica(t *testing.T) {
	s, topic := halfFlushed(t)
	w := login(t, s)
	topic.HandOff(HandOffOptions{Routing: AtRandom})
	for len(w.fetch(fetchAt(0)).documents) > 1 { // until a read reaches the new broker
	}
	for range 50 {
		require.Empty(t, w.fetch(fetchAt(172)).documents)
	}
}

func TestASecondHandOffFallsOnlyToTheFirst(t *testing.T) {
	_, topic := halfFlushed(t)
	topic.HandOff(HandOffOptions{})
	publish(t, topic, 0, 1)
	topic.HandOff(HandOffOptions{})
	assert.Equal(t, []Bounds{{Latest: 344, Head: 516}}, topic.Bounds())
	topic.HandOff(HandOffOptions{})
	assert.Equal(t, []Bounds{{Latest: 516, Head: 516}}, topic.Bounds())
}

func TestAFirstWriteIsPersistedByTheSecond(t *testing.T) {
	_, topic := startTopic(t, TopicOptions{})
	for range 3 {
		publish(t, topic, 0, 1)
	}
	topic.HandOff(HandOffOptions{})
	assert.Equal(t, []Bounds{{Latest: 172, Head: 516}}, topic.Bounds())
}

func TestABrokerThatHasYetToListAnswers0(t *testing.T) {
	s, topic := halfFlushed(t)
	topic.Flush()
	w := login(t, s)
	topic.HandOff(HandOffOptions{Unlisted: true})
	assert.Zero(t, w.latest())
	assert.Zero(t, w.epochEnd(1).EndOffset)
	assert.Empty(t, w.fetch(fetchAt(0)).documents)
	assert.Equal(t, []replicas.Range{{To: 344}}, topic.Hidden())
}

func TestEarliestWaitsForTheFirstListing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, topic := pipe(t, TopicOptions{})
		publish(t, topic, 0, 1)
		topic.HandOff(HandOffOptions{Unlisted: true})
		began := time.Now()
		time.AfterFunc(time.Second, topic.Recover)
		assert.Zero(t, w.list(listAt(askEarliest)).ErrorCode)
		assert.Equal(t, time.Second, time.Since(began))
	})
}

func TestExpiryEndsAHandOffAndLeavesTheJournalReadable(t *testing.T) {
	s, topic := halfFlushed(t)
	topic.HandOff(HandOffOptions{})
	assert.EqualValues(t, 172, topic.Expire(0, 172))
	assert.Equal(t, []Bounds{{Earliest: 172, Latest: 344, Head: 344}}, topic.Bounds())

	assert.EqualValues(t, 344, topic.Expire(0, 344))
	assert.Equal(t, []Bounds{{Earliest: 344, Latest: 344, Head: 344}}, topic.Bounds())
	publish(t, topic, 0, 1)
	assert.Equal(t, []int64{443}, login(t, s).fetch(fetchAt(0)).documents)
}

func TestNoReadSkipsWhatAHandOffHides(t *testing.T) {
	s := startServer(t)
	rapid.Check(t, func(t *rapid.T) {
		topic, err := s.CreateTopic(t.Context(), topicName, TopicOptions{})
		require.NoError(t, err)
		defer s.DeleteTopic(topicName)
		written := []int64{publish(t, topic, 0, 1)[0].Offset}
		topic.Flush()
		write := func() { written = append(written, publish(t, topic, 0, 1)[0].Offset) }
		handOff := func() {
			topic.HandOff(HandOffOptions{
				Routing: Routing(rapid.IntRange(0, 2).Draw(t, "routing")), Unlisted: rapid.Bool().Draw(t, "unlisted"),
			})
		}
		events := []func(){write, write, topic.Flush, handOff, handOff, topic.Recover}

		for _, i := range rapid.SliceOf(rapid.IntRange(0, len(events)-1)).Draw(t, "events") {
			events[i]()
			v, hidden := topic.view(0), topic.Hidden()[0]
			for _, replica := range v.handOff.routing.reaches() {
				served := []int64{}
				for _, e := range v.from(replica, 0, true) {
					if !e.ack {
						served = append(served, e.offset())
					}
				}
				require.Equal(t, written[:len(served)], served)
				if len(served) < len(written) {
					require.True(t, hidden.From <= written[len(served)] && written[len(served)] < hidden.To)
				}
			}
		}
	})
}
