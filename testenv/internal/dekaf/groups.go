package dekaf

import (
	"fmt"
	"slices"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kmsg"
)

// joinGroup is forwarded, unless the member subscribes to a topic that has no
// journals yet. That stalls the group.
func (c *session) joinGroup(req *kmsg.JoinGroupRequest) (kmsg.Response, error) {
	notReady := func(name string) bool { return c.server.Topic(name).view(0).code == kerr.LeaderNotAvailable.Code }
	for _, protocol := range req.Protocols {
		var subscription kmsg.ConsumerMemberMetadata
		if subscription.ReadFrom(protocol.Metadata) == nil && slices.ContainsFunc(subscription.Topics, notReady) {
			resp := kmsg.NewPtrJoinGroupResponse()
			resp.ErrorCode = kerr.LeaderNotAvailable.Code
			return resp, nil
		}
	}
	return c.forward(req)
}

// An alias is a topic as the upstream broker knows it. Its name holds the
// epoch, so that a reset leaves old commits behind.
type alias struct {
	requested  string // the client's name for it
	epoch      int32
	partitions int32
}

// aliases are keyed by their upstream names.
type aliases map[string]alias

// add returns the upstream name of a topic, which may be unknown.
func (a aliases) add(s *Server, requested string) string {
	t := s.Topic(requested)
	v := t.view(0)
	name := fmt.Sprint("dekaf-unknown-", len(a))
	if t != nil {
		name = fmt.Sprintf("dekaf-%s-epoch-%d", t.id, v.epoch)
	}
	a[name] = alias{requested, v.epoch, v.partitions}
	return name
}

// offsetCommit is forwarded under each topic's alias. The upstream topic is
// made when a commit first needs it, and the commit is then sent again.
func (c *session) offsetCommit(req *kmsg.OffsetCommitRequest) (kmsg.Response, error) {
	names := aliases{}
	for i := range req.Topics {
		req.Topics[i].Topic = names.add(c.server, req.Topics[i].Topic)
	}

	var resp *kmsg.OffsetCommitResponse
	err := c.retry(func() (done bool, err error) {
		if resp, err = ask[*kmsg.OffsetCommitResponse](c, req); err != nil {
			return false, err
		}
		done = true
		for _, topic := range resp.Topics {
			partitions := names[topic.Topic].partitions
			lacking := func(p kmsg.OffsetCommitResponseTopicPartition) bool {
				return p.ErrorCode == kerr.UnknownTopicOrPartition.Code && 0 <= p.Partition && p.Partition < partitions
			}
			if slices.ContainsFunc(topic.Partitions, lacking) {
				done = false
				if err := c.ensureUpstreamTopic(topic.Topic, partitions); err != nil {
					return false, err
				}
			}
		}
		return done, nil
	})
	if err != nil {
		return nil, err
	}
	for i := range resp.Topics {
		resp.Topics[i].Topic = names[resp.Topics[i].Topic].requested
	}
	return resp, nil
}

// offsetFetch is forwarded under each topic's alias.
//
//   - A commit carries the current epoch, and a missing one -1.
//   - A null list of topics, which asks Kafka for all, gets INVALID_REQUEST.
func (c *session) offsetFetch(req *kmsg.OffsetFetchRequest) (kmsg.Response, error) {
	if req.Topics == nil {
		return &kmsg.OffsetFetchResponse{ErrorCode: kerr.InvalidRequest.Code}, nil
	}
	names := aliases{}
	for i := range req.Topics {
		req.Topics[i].Topic = names.add(c.server, req.Topics[i].Topic)
	}
	req.Version = max(req.Version, 1) // version 0 reads from ZooKeeper
	resp, err := ask[*kmsg.OffsetFetchResponse](c, req)
	if err != nil {
		return nil, err
	}
	// kfake answers so for a new group, where Kafka reports no commits.
	if resp.ErrorCode == kerr.GroupIDNotFound.Code || resp.ErrorCode == 0 && len(resp.Topics) == 0 {
		resp = noCommits(req)
	}

	for i, topic := range resp.Topics {
		resp.Topics[i].Topic = names[topic.Topic].requested
		for j, p := range topic.Partitions {
			topic.Partitions[j].LeaderEpoch = names[topic.Topic].epoch
			if p.Offset < 0 {
				topic.Partitions[j].LeaderEpoch = -1
			}
		}
	}
	return resp, nil
}

func noCommits(req *kmsg.OffsetFetchRequest) *kmsg.OffsetFetchResponse {
	resp := kmsg.NewPtrOffsetFetchResponse()
	for _, asked := range req.Topics {
		topic := kmsg.OffsetFetchResponseTopic{Topic: asked.Topic}
		for _, p := range asked.Partitions {
			topic.Partitions = append(topic.Partitions, kmsg.OffsetFetchResponseTopicPartition{Partition: p, Offset: -1, Metadata: new("")})
		}
		resp.Topics = append(resp.Topics, topic)
	}
	return resp
}
