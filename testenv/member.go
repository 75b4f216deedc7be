package testenv

import (
	"context"
	"errors"
	"sync"

	"github.com/twmb/franz-go/pkg/kgo"
)

// Rebalance adds a member to the group and returns once the group has rebalanced. The new
// member reads an empty topic of its own, so this topic's partitions stay with their readers.
func (t *Topic) Rebalance(ctx context.Context, group string) (err error) {
	var other *Topic
	if t.journal != nil {
		other, err = t.session.DekafTopic(ctx, DekafOptions{})
	} else {
		other, err = t.session.KafkaTopic(ctx, 1)
	}
	if err != nil {
		return err
	}
	joined := make(chan struct{})
	announce := sync.OnceFunc(func() { close(joined) })
	member, err := t.endpoint.Client(kgo.ConsumerGroup(group), kgo.ConsumeTopics(other.Name), kgo.DisableAutoCommit(),
		kgo.Balancers(kgo.RangeBalancer(), kgo.CooperativeStickyBalancer()),
		kgo.OnPartitionsAssigned(func(context.Context, *kgo.Client, map[string][]int32) { announce() }))
	if err != nil {
		return err
	}
	t.session.later(func(ctx context.Context) error {
		ctx, unbind := t.session.Bind(ctx)
		defer unbind()
		_ = member.LeaveGroupContext(ctx)
		go member.Close()
		return nil
	})
	select {
	case <-joined:
		// The round trip to each driver brings in the revocations that it has reported.
		return t.session.Check(ctx)
	case <-ctx.Done():
		return errors.Join(errors.New("the new member did not get into the group"), context.Cause(ctx))
	}
}
