package dekaf

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kmsg"
)

// joinGroup is forwarded, unless the member subscribes to a topic that is
// unknown or has no journals. One such topic stalls the whole group.
func (c *session) joinGroup(req *kmsg.JoinGroupRequest) (kmsg.Response, error) {
	for _, protocol := range req.Protocols {
		var subscription kmsg.ConsumerMemberMetadata
		if subscription.ReadFrom(protocol.Metadata) != nil {
			continue
		}
		for _, name := range subscription.Topics {
			if code := c.server.Topic(name).view(0).code; code != 0 {
				resp := kmsg.NewPtrJoinGroupResponse()
				resp.ErrorCode = code
				return resp, nil
			}
		}
	}
	return c.forward(req)
}

// An alias is a topic as the upstream broker knows it.
type alias struct {
	view
	requested string // the client's name for the topic
}

// aliases are keyed by upstream name.
type aliases map[string]alias

// add returns a topic's upstream name, or else why the topic is unavailable.
// The name holds the epoch, so that a reset leaves old commits behind.
func (a aliases) add(s *Server, requested string) (name string, code int16) {
	t := s.Topic(requested)
	v := t.view(0)
	if v.code != 0 {
		return "", v.code
	}
	name = fmt.Sprintf("dekaf-%s-epoch-%d", t.id, v.epoch)
	a[name] = alias{v, requested}
	return name, 0
}

// offsetCommit is forwarded under each topic's alias. One unavailable topic
// fails the commits of all.
func (c *session) offsetCommit(req *kmsg.OffsetCommitRequest) (kmsg.Response, error) {
	names := aliases{}
	forwarded := *req
	forwarded.Topics = slices.Clone(req.Topics)
	for i, asked := range req.Topics {
		name, code := names.add(c.server, asked.Topic)
		if code != 0 {
			return refuseCommit(req, code), nil
		}
		forwarded.Topics[i].Topic = name
	}
	resp, err := c.commitUpstream(&forwarded, names)
	if err != nil {
		return nil, err
	}
	for i, topic := range resp.Topics {
		resp.Topics[i].Topic = names[topic.Topic].requested
	}
	return resp, nil
}

// commitUpstream makes an upstream topic only once a commit has failed for
// want of it, and then commits again.
func (c *session) commitUpstream(req *kmsg.OffsetCommitRequest, names aliases) (resp *kmsg.OffsetCommitResponse, err error) {
	err = c.retry(func() (done bool, err error) {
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
				done, err = false, cmp.Or(err, c.ensureUpstreamTopic(topic.Topic, partitions))
			}
			for _, p := range topic.Partitions {
				done = done && !stillLoading(p.ErrorCode)
			}
		}
		return done, err
	})
	return resp, err
}

func refuseCommit(req *kmsg.OffsetCommitRequest, code int16) kmsg.Response {
	resp := kmsg.NewPtrOffsetCommitResponse()
	for _, asked := range req.Topics {
		topic := kmsg.OffsetCommitResponseTopic{Topic: asked.Topic}
		for _, p := range asked.Partitions {
			topic.Partitions = append(topic.Partitions,
				kmsg.OffsetCommitResponseTopicPartition{Partition: p.Partition, ErrorCode: code})
		}
		resp.Topics = append(resp.Topics, topic)
	}
	return resp
}

// offsetFetch is forwarded under each topic's alias.
//
//   - A commit carries the current epoch, and a missing one -1.
//   - If any partition asked for lacks a commit, none of that topic's has one.
//     Dekaf then answers for the whole topic from its name of before epochs,
//     under which a newer group has nothing. Ask for one partition at a time
//     to see what is stored.
//   - A null list of topics, which asks Kafka for all, gets INVALID_REQUEST.
func (c *session) offsetFetch(req *kmsg.OffsetFetchRequest) (kmsg.Response, error) {
	if req.Topics == nil {
		return &kmsg.OffsetFetchResponse{ErrorCode: kerr.InvalidRequest.Code}, nil
	}
	resp := kmsg.NewPtrOffsetFetchResponse()
	for _, asked := range req.Topics {
		topic, code, err := c.committed(req.Group, asked)
		if err != nil {
			return nil, err
		}
		resp.Topics, resp.ErrorCode = append(resp.Topics, topic), cmp.Or(resp.ErrorCode, code)
	}
	return resp, nil
}

// committed returns a group's commits in one topic, and any error of the group's.
func (c *session) committed(group string, asked kmsg.OffsetFetchRequestTopic) (kmsg.OffsetFetchResponseTopic, int16, error) {
	names := aliases{}
	name, code := names.add(c.server, asked.Topic)
	if code != 0 {
		return noCommits(asked, code), 0, nil
	}
	req := &kmsg.OffsetFetchRequest{
		Version: 7,
		Group:   group,
		Topics:  []kmsg.OffsetFetchRequestTopic{{Topic: name, Partitions: asked.Partitions}},
	}
	var resp *kmsg.OffsetFetchResponse
	err := c.retry(func() (done bool, err error) {
		resp, err = ask[*kmsg.OffsetFetchResponse](c, req)
		return err == nil && !stillLoading(resp.ErrorCode), err
	})
	missing := func(p kmsg.OffsetFetchResponseTopicPartition) bool { return p.Offset < 0 }
	switch {
	case err != nil:
		return kmsg.OffsetFetchResponseTopic{}, 0, err
	case resp.ErrorCode == kerr.GroupIDNotFound.Code: // kfake's answer for a new group
		return noCommits(asked, 0), 0, nil
	case resp.ErrorCode != 0 || len(resp.Topics) == 0 || slices.ContainsFunc(resp.Topics[0].Partitions, missing):
		return noCommits(asked, resp.ErrorCode), resp.ErrorCode, nil
	}

	topic := resp.Topics[0]
	topic.Topic = asked.Topic
	for i := range topic.Partitions {
		topic.Partitions[i].LeaderEpoch = names[name].epoch
	}
	return topic, 0, nil
}

func noCommits(asked kmsg.OffsetFetchRequestTopic, code int16) kmsg.OffsetFetchResponseTopic {
	topic := kmsg.OffsetFetchResponseTopic{Topic: asked.Topic}
	for _, p := range asked.Partitions {
		topic.Partitions = append(topic.Partitions, kmsg.OffsetFetchResponseTopicPartition{
			Partition: p, Offset: -1, LeaderEpoch: -1, Metadata: new(""), ErrorCode: code,
		})
	}
	return topic
}
