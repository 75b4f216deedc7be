package broker

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kmsg"

	"verifydocs/testenv/internal/wait"
)

// Left says what a scenario could not remove from a broker that outlasts the run.
type Left struct {
	// Kind is topic or group.
	Kind  string
	Names []string
	Cause error
}

func (l *Left) Error() string {
	return fmt.Sprintf("left on the broker: the %s %s: %v", l.Kind, strings.Join(l.Names, ", the "+l.Kind+" "), l.Cause)
}

// RemoveTopic deletes a topic, if it exists. On someone else's broker, its error is a *Left.
func (b *Broker) RemoveTopic(ctx context.Context, name string) error {
	if b.Name != External && !b.Alive() {
		return nil
	}
	ctx, unbind := b.Bind(ctx)
	defer unbind()
	switch _, err := b.Admin().DeleteTopic(ctx, name); {
	case err == nil || errors.Is(err, kerr.UnknownTopicOrPartition):
		return nil
	case b.Name == External:
		return &Left{"topic", []string{name}, err}
	default:
		return fmt.Errorf("remove the topic %s: %w", name, err)
	}
}

// RemoveGroups deletes those of the groups that exist. Its error is a *Left.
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
	// A denial is the same for a group that was only named, and never came to be.
	if wait.Denied(err) {
		if listed, err := b.Admin().ListGroups(ctx); err == nil {
			left = slices.DeleteFunc(left, func(group string) bool { return !slices.Contains(listed.Groups(), group) })
		}
	}
	if len(left) == 0 {
		return nil
	}
	return &Left{"group", left, err}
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
