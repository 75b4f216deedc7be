package consumer

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"

	"verifydocs/testenv/internal/topic"
	"verifydocs/testenv/internal/wait"
)

// coordinator is the broker that keeps the topic's groups. Dekaf leaves them to one behind it.
func coordinator(t *topic.Topic) *kadm.Client {
	if t.OnModel() {
		return t.Scene.Model.Upstream.Admin()
	}
	return t.Scene.Kafka.Admin()
}

// Protocol asks the broker which protocol a group uses: "classic", or KIP-848's "consumer".
func Protocol(ctx context.Context, t *topic.Topic, group string) (string, error) {
	// A broker from before KIP-848 ignores the filter, so classic must come first.
	for _, protocol := range []string{"classic", "consumer"} {
		groups, err := coordinator(t).ListGroupsByType(ctx, []string{protocol})
		if _, listed := groups[group]; listed || err != nil {
			return protocol, err
		}
	}
	return "none", nil
}

// members asks the broker how many a group has. Kafka forgets an empty group without commits, and that has none.
func members(ctx context.Context, admin *kadm.Client, group string, kip848 bool) (count int, err error) {
	if kip848 {
		described, failed := admin.DescribeConsumerGroups(ctx, group)
		count, err = len(described[group].Members), errors.Join(failed, described.Error())
	} else {
		described, failed := admin.DescribeGroups(ctx, group)
		count, err = len(described[group].Members), errors.Join(failed, described.Error())
	}
	// A group of the other protocol is not found either, but it is listed.
	if errors.Is(err, kerr.GroupIDNotFound) {
		groups, failed := admin.ListGroups(ctx)
		if _, listed := groups[group]; !listed {
			return 0, failed
		}
	}
	return count, err
}

// awaitStable returns once a classic group is not rebalancing.
func awaitStable(ctx context.Context, admin *kadm.Client, group string) error {
	return wait.Poll(ctx, func() error {
		described, err := admin.DescribeGroups(ctx, group)
		if state := described[group].State; err == nil && strings.HasSuffix(state, "Rebalance") {
			return fmt.Errorf("its group is in the state %s", state)
		}
		return err
	})
}

// Rebalance adds a member to the group and returns once the group has rebalanced. The new
// member reads an empty topic of its own, so this topic's partitions stay with their readers.
func Rebalance(ctx context.Context, t *topic.Topic, group string) error {
	other, err := t.Sibling(ctx)
	if err != nil {
		return err
	}
	joined := make(chan struct{})
	announce := sync.OnceFunc(func() { close(joined) })
	member, err := t.Endpoint.Client(
		kgo.ConsumerGroup(group), kgo.ConsumeTopics(other.Name), kgo.DisableAutoCommit(),
		kgo.Balancers(kgo.RangeBalancer(), kgo.CooperativeStickyBalancer()),
		kgo.OnPartitionsAssigned(func(context.Context, *kgo.Client, map[string][]int32) { announce() }))
	if err != nil {
		return err
	}
	t.Scene.Later(func(ctx context.Context) error {
		ctx, unbind := t.Scene.Bind(ctx)
		defer unbind()
		_ = member.LeaveGroupContext(ctx)
		go member.Close()
		return nil
	})
	select {
	case <-joined:
		return t.Scene.Rest(ctx)
	case <-ctx.Done():
		return errors.Join(errors.New("the new member did not get into the group"), context.Cause(ctx))
	}
}
