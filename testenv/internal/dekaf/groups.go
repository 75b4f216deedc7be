package dekaf

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"slices"
	"time"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kmsg"

	"verifydocs/testenv/internal/framing"
)

// upstreamName is the topic's name in the upstream broker. It holds the epoch, so a reset leaves old commits behind.
//
// The sources are session.rs and PR 2497.
func (t *Topic) upstreamName(epoch int32) string {
	return fmt.Sprintf("dekaf-%s-epoch-%d", t.id, epoch)
}

// offsetCommit is forwarded under each topic's upstream name. One unavailable topic fails the commits of all.
// An upstream topic is made only once a commit has failed for want of it, and the commit is then sent again.
func (c *session) offsetCommit(req *kmsg.OffsetCommitRequest) (kmsg.Response, error) {
	forwarded := *req
	forwarded.Topics = slices.Clone(req.Topics)
	requested, partitions := map[string]string{}, map[string]int32{} // by upstream name
	for i, asked := range req.Topics {
		t := c.server.Topic(asked.Topic)
		v := t.view(0)
		if v.code != 0 {
			return refuseCommit(req, v.code), nil
		}
		name := t.upstreamName(v.epoch)
		forwarded.Topics[i].Topic, requested[name], partitions[name] = name, asked.Topic, v.partitions
	}
	var resp *kmsg.OffsetCommitResponse
	err := c.retry(func() (done bool, err error) {
		if resp, err = ask[*kmsg.OffsetCommitResponse](c, &forwarded); err != nil {
			return false, err
		}
		done = true
		for i, topic := range resp.Topics {
			resp.Topics[i].Topic = requested[topic.Topic]
			width, lacking := partitions[topic.Topic], false
			for _, p := range topic.Partitions {
				exists := 0 <= p.Partition && p.Partition < width
				lacking = lacking || exists && p.ErrorCode == kerr.UnknownTopicOrPartition.Code
				done = done && !lacking && !stillLoading(p.ErrorCode)
			}
			if lacking {
				err = cmp.Or(err, c.ensureUpstreamTopic(topic.Topic, width))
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

// offsetFetch is forwarded under each topic's upstream name.
//
//   - A commit carries the current epoch, and a missing one -1.
//   - If any partition asked for lacks a commit, none of that topic's has one.
//     Dekaf then falls back to the upstream name that it used before it had
//     epochs, under which a newer group has nothing. Ask for one partition at
//     a time to see what is stored.
//   - A topic that is unknown or has no journals gets its error with offset 0, not -1.
//   - A null list of topics, which asks Kafka for all, gets INVALID_REQUEST.
//
// The fall-back is in session.rs and PR 2650. That a newer group then sees no commit is inferred, and the model treats
// every group as one.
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

// committed returns a group's commits in one topic, and the error code that applies to the whole group, or 0.
func (c *session) committed(
	group string, asked kmsg.OffsetFetchRequestTopic,
) (kmsg.OffsetFetchResponseTopic, int16, error) {
	t := c.server.Topic(asked.Topic)
	v := t.view(0)
	if v.code != 0 {
		return withoutCommits(asked, 0, v.code), 0, nil
	}
	req := &kmsg.OffsetFetchRequest{
		Version: 7,
		Group:   group,
		Topics:  []kmsg.OffsetFetchRequestTopic{{Topic: t.upstreamName(v.epoch), Partitions: asked.Partitions}},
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
		return withoutCommits(asked, -1, 0), 0, nil
	case resp.ErrorCode != 0 || len(resp.Topics) == 0 || slices.ContainsFunc(resp.Topics[0].Partitions, missing):
		return withoutCommits(asked, -1, resp.ErrorCode), resp.ErrorCode, nil
	}

	topic := resp.Topics[0]
	topic.Topic = asked.Topic
	for i := range topic.Partitions {
		topic.Partitions[i].LeaderEpoch = v.epoch
	}
	return topic, 0, nil
}

// withoutCommits gives every partition the same offset and error code.
func withoutCommits(asked kmsg.OffsetFetchRequestTopic, offset int64, code int16) kmsg.OffsetFetchResponseTopic {
	topic := kmsg.OffsetFetchResponseTopic{Topic: asked.Topic}
	for _, p := range asked.Partitions {
		topic.Partitions = append(topic.Partitions, kmsg.OffsetFetchResponseTopicPartition{
			Partition: p, Offset: offset, LeaderEpoch: -1, Metadata: new(""), ErrorCode: code,
		})
	}
	return topic
}

const (
	// upstreamTimeout bounds a wait for the upstream broker to catch up.
	upstreamTimeout  = 20 * time.Second
	upstreamPause    = 20 * time.Millisecond
	maxUpstreamFrame = 64 << 20
)

// forward passes a request to the upstream broker as it is. Each session has
// its own connection there, since a JoinGroup holds one up until a rebalance ends.
func (c *session) forward(req kmsg.Request) (kmsg.Response, error) {
	if c.coordinator == nil {
		if err := c.connectUpstream(); err != nil {
			return nil, fmt.Errorf("reaching the upstream broker: %w", err)
		}
	}
	formatter := kmsg.NewRequestFormatter(kmsg.FormatterClientID(c.clientID))
	if _, err := c.coordinator.Write(formatter.AppendRequest(nil, req, 0)); err != nil {
		return nil, err
	}
	frame, err := framing.Read(c.coordinator, maxUpstreamFrame)
	if err != nil {
		return nil, err
	}
	if len(frame) < 4 {
		return nil, errors.New("the upstream broker's reply has no header")
	}
	resp := req.ResponseKind()
	return resp, framing.ReadBody(resp, frame[4:])
}

// ask is forward for a caller that needs the response's fields.
func ask[R kmsg.Response](c *session, req kmsg.Request) (R, error) {
	resp, err := c.forward(req)
	typed, _ := resp.(R)
	return typed, err
}

func (c *session) connectUpstream() error {
	dialer := net.Dialer{Timeout: upstreamTimeout}
	conn, err := dialer.DialContext(c.ctx, "tcp", c.server.upstream)
	if err != nil {
		return err
	}
	c.coordinator = conn
	c.server.closeAfter(c.ctx, conn)

	// Kafka creates its offsets topic only when asked for a coordinator.
	return c.retry(func() (bool, error) {
		req := &kmsg.FindCoordinatorRequest{Version: 2, CoordinatorKey: clusterID}
		resp, err := ask[*kmsg.FindCoordinatorResponse](c, req)
		return err == nil && resp.ErrorCode == 0, err
	})
}

// stillLoading reports whether an error comes from a broker that has just
// created its offsets topic. Dekaf's own upstream is long past that.
func stillLoading(code int16) bool {
	return code == kerr.NotCoordinator.Code || code == kerr.CoordinatorLoadInProgress.Code
}

// retry calls try until it is done or fails, or the time is up.
func (c *session) retry(try func() (done bool, err error)) error {
	ctx, cancel := context.WithTimeout(c.ctx, upstreamTimeout)
	defer cancel()
	for {
		if done, err := try(); done || err != nil {
			return err
		}
		select {
		case <-time.After(upstreamPause):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// ensureUpstreamTopic creates or widens an empty topic in the upstream broker,
// which takes commits only for partitions that it has.
func (c *session) ensureUpstreamTopic(name string, partitions int32) error {
	timeout := int32(upstreamTimeout.Milliseconds())
	created, err := ask[*kmsg.CreateTopicsResponse](c, &kmsg.CreateTopicsRequest{
		Version:       4,
		TimeoutMillis: timeout,
		Topics:        []kmsg.CreateTopicsRequestTopic{{Topic: name, NumPartitions: partitions, ReplicationFactor: 1}},
	})
	if err != nil || len(created.Topics) == 0 {
		return err
	}
	if code := created.Topics[0].ErrorCode; code != kerr.TopicAlreadyExists.Code {
		return kerr.ErrorForCode(code)
	}
	// A refusal means that the topic is wide enough, or else the commit shows it.
	_, err = c.forward(&kmsg.CreatePartitionsRequest{
		Version:       1,
		TimeoutMillis: timeout,
		Topics:        []kmsg.CreatePartitionsRequestTopic{{Topic: name, Count: partitions}},
	})
	return err
}
