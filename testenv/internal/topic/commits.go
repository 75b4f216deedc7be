package topic

import (
	"context"
	"errors"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kmsg"

	"verifydocs/internal/history"
	"verifydocs/testenv/internal/broker"
	"verifydocs/testenv/internal/host"
	"verifydocs/testenv/internal/wait"
)

// Committed asks the broker for a group's commit in a partition. -1 is none.
func (t *Topic) Committed(ctx context.Context, group string, partition int32) (int64, error) {
	if err := t.CheckPartition(ctx, partition); err != nil {
		return -1, err
	}
	return broker.Committed(ctx, t.client, group, t.Name, partition)
}

// Commits asks the broker for a group's commit in each partition that has one.
// It asks for one at a time, since Dekaf shows none of them if it is also asked for one that is missing.
func (t *Topic) Commits(ctx context.Context, group string) (history.GroupCommits, error) {
	if err := t.Measure(ctx); err != nil {
		return nil, err
	}
	commits := history.GroupCommits{}
	for p := range int32(len(t.Scene.History().Extents(t.Name))) {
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

// NoteStart puts into the history what a reader that is about to start will find: the topic's ends and, if asked,
// its group's commits.
func (t *Topic) NoteStart(ctx context.Context, who, group string, withCommits bool) error {
	if !withCommits || group == "" {
		return t.Measure(ctx)
	}
	commits, err := t.Commits(ctx, group)
	t.Scene.Record(history.Event{Who: who, Topic: t.Name, What: commits})
	return err
}

// SetCommit commits an offset for a group that has no members, as an admin tool does.
// One that has crashed is a member until its session times out, so the call waits for that.
func (t *Topic) SetCommit(ctx context.Context, group string, partition int32, offset int64) error {
	if err := t.CheckPartition(ctx, partition); err != nil {
		return err
	}
	p := kmsg.NewOffsetCommitRequestTopicPartition()
	p.Partition, p.Offset = partition, offset
	err := wait.Poll(ctx, func() error {
		described, err := t.metadata(ctx)
		if err != nil {
			return err
		}
		request := kmsg.NewPtrOffsetCommitRequest()
		request.Group, request.Topics = group, []kmsg.OffsetCommitRequestTopic{
			{Topic: t.Name, TopicID: described.TopicID, Partitions: []kmsg.OffsetCommitRequestTopicPartition{p}},
		}
		reply, err := request.RequestWith(ctx, t.client)
		if err != nil {
			return err
		}
		if len(reply.Topics) == 0 || len(reply.Topics[0].Partitions) == 0 {
			return errors.New("the reply has no partition")
		}
		return kerr.ErrorForCode(reply.Topics[0].Partitions[0].ErrorCode)
	})
	if err != nil {
		return host.Cannot("the broker did not take the commit: %v", err)
	}
	return nil
}
