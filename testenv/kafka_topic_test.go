package testenv_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"

	"verifydocs/internal/history"
	"verifydocs/testenv"
)

func TestOnTheRunsOwnKafka(t *testing.T) {
	t.Parallel()
	env := testenv.New(testenv.Options{Kafka: "local"})
	t.Cleanup(env.Close)
	t.Run("a measure notices what others have done", func(t *testing.T) { aMeasureNoticesOthers(t, env) })
	t.Run("topics do not pile up", func(t *testing.T) { topicsDoNotPileUp(t, env) })
}

func aMeasureNoticesOthers(t *testing.T, env *testenv.Env) {
	ctx, session := t.Context(), openSession(t, env)
	topic, err := session.KafkaTopic(ctx, 1, nil)
	require.NoError(t, err)
	other, err := kgo.NewClient(kgo.SeedBrokers(session.Bootstrap()))
	require.NoError(t, err)
	defer other.Close()
	notices := func(change string, err error, holds func(history.History) bool) {
		require.NoError(t, err, change)
		measure := func() bool { return topic.Measure(ctx) == nil && holds(session.History()) }
		require.Eventually(t, measure, 20*time.Second, 10*time.Millisecond, change)
	}

	// The new topic is as empty as the old, so only its id differs.
	_, err = session.Admin().DeleteTopic(ctx, topic.Name)
	require.NoError(t, err)
	_, err = session.Admin().CreateTopic(ctx, 1, 1, nil, topic.Name)
	notices("made again", err, func(h history.History) bool {
		return slices.ContainsFunc(h, func(e history.Event) bool { _, is := e.What.(history.Reset); return is })
	})

	err = other.ProduceSync(ctx, &kgo.Record{Topic: topic.Name, Key: []byte("1"), Value: []byte("1")}).FirstErr()
	notices("a record", err, func(h history.History) bool { return len(h.Published(topic.Name)) == 1 })

	var cut kadm.Offsets
	cut.AddOffset(topic.Name, 0, 1, -1)
	_, err = session.Admin().DeleteRecords(ctx, cut)
	notices("an expiry", err, func(h history.History) bool { return h.Extents(topic.Name)[0].Earliest == 1 })

	_, err = session.Admin().UpdatePartitions(ctx, 2, topic.Name)
	notices("a partition", err, func(h history.History) bool { return len(h.Extents(topic.Name)) == 2 })
}

func topicsDoNotPileUp(t *testing.T, env *testenv.Env) {
	const scenarios = 40
	running := openSession(t, env)
	inUse, err := running.KafkaTopic(t.Context(), 1, nil)
	require.NoError(t, err)
	for range scenarios {
		session := openSession(t, env)
		_, err := session.KafkaTopic(t.Context(), 1, nil)
		require.NoError(t, err)
		require.NoError(t, session.Close(t.Context(), time.Minute))
	}
	assert.EventuallyWithT(t, func(c *assert.CollectT) {
		topics, err := running.Admin().ListTopics(t.Context())
		require.NoError(c, err)
		assert.Less(c, len(topics), scenarios/2)
		assert.Contains(c, topics.Names(), inUse.Name)
	}, 20*time.Second, 50*time.Millisecond)
}
