package testenv

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kgo"
)

func TestOnlyAGroupThatKafkaForgotCountsAsEmpty(t *testing.T) {
	cluster, err := kfake.NewCluster(kfake.NumBrokers(1), kfake.SeedTopics(1, "orders"))
	require.NoError(t, err)
	defer cluster.Close()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	joined := make(chan struct{}, 1)
	member, err := kgo.NewClient(kgo.SeedBrokers(cluster.ListenAddrs()...),
		kgo.ConsumerGroup("billing"), kgo.ConsumeTopics("orders"),
		kgo.OnPartitionsAssigned(func(context.Context, *kgo.Client, map[string][]int32) { joined <- struct{}{} }))
	require.NoError(t, err)
	defer member.Close()
	select {
	case <-joined:
	case <-ctx.Done():
		t.Fatal("the member did not join")
	}
	admin := kadm.NewClient(member)

	count, err := members(ctx, admin, "billing", false)
	assert.NoError(t, err)
	assert.Equal(t, 1, count)

	_, err = members(ctx, admin, "billing", true)
	assert.ErrorIs(t, err, kerr.GroupIDNotFound, "a group of the other protocol is not empty")

	for _, kip848 := range []bool{false, true} {
		count, err = members(ctx, admin, "forgotten", kip848)
		assert.NoError(t, err)
		assert.Zero(t, count)
	}
}
