package testenv

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"

	"verifydocs/internal/blame"
	"verifydocs/internal/history"
	"verifydocs/testenv/internal/wait"
)

// Committed asks the broker for a group's commit in a partition. -1 is none.
func (t *Topic) Committed(ctx context.Context, group string, partition int32) (int64, error) {
	if err := t.CheckPartition(ctx, partition); err != nil {
		return -1, err
	}
	request := kmsg.NewPtrOffsetFetchRequest()
	request.Group, request.Topics = group, []kmsg.OffsetFetchRequestTopic{{Topic: t.Name, Partitions: []int32{partition}}}
	reply, err := request.RequestWith(ctx, t.client)
	if err == nil {
		err = kerr.ErrorForCode(reply.ErrorCode)
	}
	if errors.Is(err, kerr.GroupIDNotFound) { // the embedded broker's answer for a group that never existed
		return -1, nil
	}
	if err != nil || len(reply.Topics) == 0 || len(reply.Topics[0].Partitions) == 0 {
		return -1, err
	}
	return reply.Topics[0].Partitions[0].Offset, kerr.ErrorForCode(reply.Topics[0].Partitions[0].ErrorCode)
}

// Commits asks the broker for a group's commit in each partition that has one.
// It asks for one at a time, since Dekaf shows none of them if it is also asked for one that is missing.
func (t *Topic) Commits(ctx context.Context, group string) (history.GroupCommits, error) {
	if err := t.Measure(ctx); err != nil {
		return nil, err
	}
	commits := history.GroupCommits{}
	for p := range int32(len(t.extents())) {
		commit, err := t.Committed(ctx, group, p)
		if err != nil {
			return nil, err
		}
		if commit >= 0 {
			commits[p] = commit
		}
	}
	return commits, nil
}

// NoteStart puts into the history what a reader that is about to start will find: the topic's first and last offsets
// and, if asked, its group's commits.
func (t *Topic) NoteStart(ctx context.Context, who, group string, withCommits bool) error {
	if !withCommits || group == "" {
		return t.Measure(ctx)
	}
	commits, err := t.Commits(ctx, group)
	t.session.Record(history.Event{Who: who, Topic: t.Name, What: commits})
	return err
}

// SetCommit commits an offset for a group that has no members, as an admin tool does. A consumer that has crashed is a
// member until its session times out, so the call waits for that.
func (t *Topic) SetCommit(ctx context.Context, group string, partition int32, offset int64) error {
	if err := t.CheckPartition(ctx, partition); err != nil {
		return err
	}
	var offsets kadm.Offsets
	offsets.AddOffset(t.Name, partition, offset, -1)
	err := wait.Poll(ctx, func() error {
		// Asking for the authorized operations takes kadm past its cache, which may have the id of a deleted topic.
		replies, err := kadm.NewClient(t.client).CommitOffsets(kadm.WithAuthorizedOps(ctx), group, offsets)
		return cmp.Or(err, replies.Error())
	})
	if err != nil {
		return blame.Cannot("the broker did not take the commit: %v", err)
	}
	return nil
}

// coordinator is the broker that keeps the topic's groups. Dekaf leaves them to one behind it.
func (t *Topic) coordinator() *kadm.Client {
	if t.OnModel() {
		return t.session.dekaf.upstream.Admin()
	}
	return t.session.kafka.Admin()
}

// GroupProtocol asks the broker which protocol a group uses: "classic", "consumer", or "none" if it has no such group.
func (t *Topic) GroupProtocol(ctx context.Context, group string) (string, error) {
	// A broker from before KIP-848 ignores the filter, so classic must come first.
	for _, protocol := range []string{"classic", "consumer"} {
		groups, err := t.coordinator().ListGroupsByType(ctx, []string{protocol})
		if _, listed := groups[group]; listed || err != nil {
			return protocol, err
		}
	}
	return "none", nil
}

// members asks the broker how many members a group has. Kafka forgets an empty group that has no commits, so a group
// that it does not know has none.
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
func (t *Topic) awaitStable(ctx context.Context, group string) error {
	return wait.Poll(ctx, func() error {
		described, err := t.coordinator().DescribeGroups(ctx, group)
		if state := described[group].State; err == nil && strings.HasSuffix(state, "Rebalance") {
			return fmt.Errorf("its group is in the state %s", state)
		}
		return err
	})
}

// Rebalance adds a member to the group and returns once the group has rebalanced. The new
// member reads an empty topic of its own, so this topic's partitions stay with their readers.
func (t *Topic) Rebalance(ctx context.Context, group string) error {
	other, err := t.sibling(ctx)
	if err != nil {
		return err
	}
	s, joined := t.session, make(chan struct{})
	announce := sync.OnceFunc(func() { close(joined) })
	member, err := t.endpoint.Client(
		kgo.ConsumerGroup(group), kgo.ConsumeTopics(other.Name), kgo.DisableAutoCommit(),
		kgo.Balancers(kgo.RangeBalancer(), kgo.CooperativeStickyBalancer()),
		kgo.OnPartitionsAssigned(func(context.Context, *kgo.Client, map[string][]int32) { announce() }))
	if err != nil {
		return err
	}
	s.stops = append(s.stops, func(ctx context.Context) error {
		ctx, unbind := s.Bind(ctx)
		defer unbind()
		_ = member.LeaveGroupContext(ctx)
		go member.Close()
		return nil
	})
	select {
	case <-joined:
		return s.rest(ctx)
	case <-ctx.Done():
		return errors.Join(errors.New("the new member did not get into the group"), context.Cause(ctx))
	}
}
