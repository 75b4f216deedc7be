package testenv_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/internal/blame"
	"verifydocs/testenv"
)

func TestAMisuseGivesAnError(t *testing.T) {
	env, ctx := testenv.New(testenv.Options{Kafka: "embedded"}), t.Context()
	t.Cleanup(env.Close)
	open := func(needs testenv.Needs) *testenv.Session {
		session, err := env.Open(ctx, needs)
		require.NoError(t, err)
		t.Cleanup(func() { assert.NoError(t, session.Close(context.Background(), time.Minute)) })
		return session
	}
	empty, franz := open(testenv.Needs{}), testenv.Clients()[0]
	topic, err := open(testenv.Needs{Kafka: true}).KafkaTopic(ctx, 1, nil)
	require.NoError(t, err)
	only := func(_ any, err error) error { return err }

	for want, err := range map[string]error{
		"Needs.Kafka":    only(empty.KafkaTopic(ctx, 1, nil)),
		"Needs.Dekaf":    only(empty.DekafTopic(ctx, testenv.DekafOptions{})),
		"no record":      topic.Publish(ctx, nil, testenv.Publishing{}),
		"no partition 1": topic.Publish(ctx, []int{1}, testenv.Publishing{Partition: 1}),
		"Needs.Clients":  only(topic.StartConsumer(ctx, "", testenv.ConsumerSpec{Client: franz})),
		`the client ""`:  only(topic.StartConsumer(ctx, "", testenv.ConsumerSpec{})),
		"with it in":     only(topic.StartProducer(ctx, "", testenv.ConsumerSpec{Client: franz})),
	} {
		var misuse *blame.Misuse
		if assert.ErrorAs(t, err, &misuse, want) {
			assert.Contains(t, misuse.Reason, want)
		}
	}
}
