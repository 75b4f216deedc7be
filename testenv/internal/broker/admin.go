package broker

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"
	"github.com/twmb/franz-go/pkg/kversion"

	"verifydocs/internal/blame"
	"verifydocs/internal/model"
	"verifydocs/testenv/internal/wait"
)

// RemoveTopic deletes a topic, if it exists. On someone else's broker, its error is a *blame.Left.
func (b *Broker) RemoveTopic(ctx context.Context, name string) error {
	if b.Name != model.ExternalBroker && !b.Alive() {
		return nil
	}
	ctx, unbind := b.Bind(ctx)
	defer unbind()
	switch _, err := b.Admin().DeleteTopic(ctx, name); {
	case err == nil || errors.Is(err, kerr.UnknownTopicOrPartition):
		return nil
	case b.Name == model.ExternalBroker:
		return &blame.Left{Kind: "topic", Names: []string{name}, Cause: err}
	default:
		return fmt.Errorf("remove the topic %s: %w", name, err)
	}
}

// discardBatch is how many topics [Broker.Discard] deletes at once.
const discardBatch = 32

// Discard is RemoveTopic for a topic that may stay for a while. Kafka rewrites and syncs its checkpoint files for each
// request that deletes topics, so one that the run has started gets many in one, and takes the last few with it.
func (b *Broker) Discard(ctx context.Context, name string) error {
	if b.Name != model.ApacheKafka {
		return b.RemoveTopic(ctx, name)
	}
	var due []string
	b.discarding.Lock()
	if b.discarded = append(b.discarded, name); len(b.discarded) == discardBatch {
		due, b.discarded = b.discarded, nil
	}
	b.discarding.Unlock()
	if due == nil || !b.Alive() {
		return nil
	}
	ctx, unbind := b.Bind(ctx)
	defer unbind()
	// An error for one of the topics says that it was never made, or that an example has deleted it.
	if _, err := b.Admin().DeleteTopics(ctx, due...); err != nil {
		return fmt.Errorf("remove the topics of %d scenarios: %w", len(due), err)
	}
	return nil
}

// RemoveGroups deletes those of the groups that exist. Its error is a *blame.Left.
func (b *Broker) RemoveGroups(ctx context.Context, groups []string) error {
	ctx, unbind := b.Bind(ctx)
	defer unbind()
	left := slices.Clone(groups)
	// A member that has just left can still be listed, and one that was killed stays until it is evicted.
	err := wait.Poll(ctx, func() error {
		replies, err := b.Admin().DeleteGroups(ctx, left...)
		for name, reply := range replies {
			if reply.Err == nil || errors.Is(reply.Err, kerr.GroupIDNotFound) {
				left = slices.DeleteFunc(left, func(group string) bool { return group == name })
			} else {
				err = reply.Err
			}
			if errors.Is(reply.Err, kerr.NonEmptyGroup) {
				b.evict(ctx, name)
			}
		}
		return err
	})
	// The broker denies the deletion even of a group that was never created, and such a group is not left behind.
	if wait.Denied(err) {
		if listed, err := b.Admin().ListGroups(ctx); err == nil {
			left = slices.DeleteFunc(left, func(group string) bool { return !slices.Contains(listed.Groups(), group) })
		}
	}
	if len(left) == 0 {
		return nil
	}
	return &blame.Left{Kind: "group", Names: left, Cause: err}
}

// evict tells the broker that each member of a group has left. If that fails, their sessions still time out.
func (b *Broker) evict(ctx context.Context, group string) {
	described, _ := b.Admin().DescribeGroups(ctx, group)
	for _, m := range described[group].Members {
		request := kmsg.LeaveGroupRequest{
			Group: group, MemberID: m.MemberID,
			Members: []kmsg.LeaveGroupRequestMember{{MemberID: m.MemberID, InstanceID: m.InstanceID}},
		}
		_, _ = request.RequestWith(ctx, b.Client)
	}
}

// ExpireCommits returns once the broker has expired the commits of a group whose members have left.
//
// offsets.retention.minutes is for the whole broker, and at least a minute. But up to version 4, a commit can
// name a retention time of its own. So this repeats the group's commits with one of a millisecond, and the broker
// drops them at the check that drops all others.
func (b *Broker) ExpireCommits(ctx context.Context, group string) error {
	if err := b.RequireOften(ctx, commitCheck); err != nil {
		return err
	}
	commits, err := b.commits(ctx, group)
	if err != nil {
		return blame.Cannot("the broker does not list the group's commits: %v", err)
	}
	if len(commits) == 0 {
		return nil
	}
	versions := kversion.Stable()
	versions.SetMaxKeyVersion(kmsg.OffsetCommit.Int16(), 4)
	client, err := b.Endpoint.Client(kgo.MaxVersions(versions))
	if err != nil {
		return err
	}
	defer client.Close()
	// The broker refuses this until the last member has left.
	if err := wait.Poll(ctx, func() error { return commitBriefly(ctx, client, group, commits) }); err != nil {
		return blame.Cannot("the group's commits cannot expire while it has members: %v", err)
	}
	err = wait.Poll(ctx, func() error {
		left, err := b.commits(ctx, group)
		if err == nil && len(left) > 0 {
			err = fmt.Errorf("%d are left", len(left))
		}
		return err
	})
	if err != nil {
		return blame.Cannot("the broker did not expire the group's commits: %v", err)
	}
	return nil
}

func (b *Broker) commits(ctx context.Context, group string) ([]kadm.OffsetResponse, error) {
	commits, err := b.Admin().FetchOffsets(ctx, group)
	if errors.Is(err, kerr.GroupIDNotFound) {
		return nil, nil
	}
	return commits.Sorted(), errors.Join(err, commits.Error())
}

func commitBriefly(ctx context.Context, client *kgo.Client, group string, commits []kadm.OffsetResponse) error {
	request := kmsg.NewPtrOffsetCommitRequest()
	request.Group, request.RetentionTimeMillis = group, 1
	for _, commit := range commits {
		p := kmsg.NewOffsetCommitRequestTopicPartition()
		p.Partition, p.Offset = commit.Partition, commit.At
		request.Topics = append(request.Topics,
			kmsg.OffsetCommitRequestTopic{Topic: commit.Topic, Partitions: []kmsg.OffsetCommitRequestTopicPartition{p}})
	}
	reply, err := request.RequestWith(ctx, client)
	if err != nil {
		return err
	}
	for _, topic := range reply.Topics {
		for _, p := range topic.Partitions {
			err = errors.Join(err, kerr.ErrorForCode(p.ErrorCode))
		}
	}
	return err
}
