package dekaf

import (
	"context"
	"errors"
	"fmt"
	"net"
	"time"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kmsg"
)

const (
	// upstreamPatience bounds a wait for the upstream broker to catch up.
	upstreamPatience = 20 * time.Second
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
	frame, err := readFrame(c.coordinator, maxUpstreamFrame)
	if err != nil {
		return nil, err
	}
	if len(frame) < 4 {
		return nil, errors.New("the upstream broker's reply has no header")
	}
	resp := req.ResponseKind()
	return resp, readBody(resp, frame[4:])
}

// ask is forward for a caller that needs the response's fields.
func ask[R kmsg.Response](c *session, req kmsg.Request) (R, error) {
	resp, err := c.forward(req)
	typed, _ := resp.(R)
	return typed, err
}

func (c *session) connectUpstream() error {
	dialer := net.Dialer{Timeout: upstreamPatience}
	conn, err := dialer.DialContext(c.ctx, "tcp", c.server.upstream)
	if err != nil {
		return err
	}
	c.coordinator = conn
	c.closeAtEnd(conn)

	// Kafka creates its offsets topic only when asked for a coordinator.
	return c.retry(func() (bool, error) {
		resp, err := ask[*kmsg.FindCoordinatorResponse](c, &kmsg.FindCoordinatorRequest{Version: 2, CoordinatorKey: clusterID})
		return err == nil && resp.ErrorCode == 0, err
	})
}

// stillLoading reports whether an error comes from a broker that has just
// created its offsets topic. Dekaf's own upstream is long past that.
func stillLoading(code int16) bool {
	return code == kerr.NotCoordinator.Code || code == kerr.CoordinatorLoadInProgress.Code
}

// retry calls try until it is done or fails, or patience runs out.
func (c *session) retry(try func() (done bool, err error)) error {
	ctx, cancel := context.WithTimeout(c.ctx, upstreamPatience)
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
	timeout := int32(upstreamPatience.Milliseconds())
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
