package dekaf

import (
	"context"
	"errors"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kmsg"
)

// The timestamps that ask ListOffsets for an end of the partition.
const (
	askLatest   = -1
	askEarliest = -2
)

// errNoHead fails a lookup of latest, which a broker cannot answer if it knows later bytes and none at offset 0.
var errNoHead = errors.New("the journal's broker knows no persisted fragment")

// listOffsets answers with byte positions.
//
//   - Latest is the advertised head, which a hand-off lowers.
//   - Earliest and time lookups resolve to the start of a whole fragment.
//   - The reply's timestamp is that fragment's persist time, in seconds.
//   - Dekaf always gives the leader epoch, and so cannot encode an offset in
//     the versions before that field (KIP-320).
//
// The lookups follow topology.rs. The last point is inferred from session.rs and kafka-protocol 0.15.
func (c *session) listOffsets(req *kmsg.ListOffsetsRequest) (kmsg.Response, error) {
	resp := kmsg.NewPtrListOffsetsResponse()
	for _, asked := range req.Topics {
		t := c.server.Topic(decodeName(asked.Topic))
		topic := kmsg.ListOffsetsResponseTopic{Topic: asked.Topic}
		for _, p := range asked.Partitions {
			answer, err := c.listOffset(t, p)
			if err != nil {
				return nil, err
			}
			if answer.ErrorCode == 0 && req.Version < apis[kmsg.ListOffsets].min {
				return nil, errors.New("this version of ListOffsets has no place for the leader epoch")
			}
			topic.Partitions = append(topic.Partitions, answer)
		}
		resp.Topics = append(resp.Topics, topic)
	}
	return resp, nil
}

func (c *session) listOffset(
	t *Topic, asked kmsg.ListOffsetsRequestTopicPartition,
) (p kmsg.ListOffsetsResponseTopicPartition, err error) {
	var v view
	if asked.Timestamp == askLatest {
		c.observe(t)
		v = c.lookUp(t, asked.Partition)
	} else if v, err = t.listedView(c.ctx, asked.Partition); err != nil {
		return p, err
	}
	p = kmsg.ListOffsetsResponseTopicPartition{
		Partition:   asked.Partition,
		ErrorCode:   v.refusal(asked.CurrentLeaderEpoch),
		LeaderEpoch: v.epoch,
		Offset:      -1,
		Timestamp:   -1,
	}
	fragment, found := v.Replica(v.replica).Since(asked.Timestamp / 1000)
	switch {
	case p.ErrorCode != 0:
	case asked.Timestamp == askLatest:
		if p.Offset = v.latest(v.replica); p.Offset < 0 {
			return p, errNoHead
		}
	case found:
		p.Offset, p.Timestamp = fragment.Begin, max(fragment.Persisted.Unix(), 0)
	case asked.Timestamp == askEarliest && v.Suspended():
		p.Offset = v.Head()
	case asked.Timestamp == askEarliest:
		p.ErrorCode = kerr.UnknownTopicOrPartition.Code
	}
	return p, nil
}

// listedView is a view for a lookup of fragments, which waits until its replica has listed storage.
func (t *Topic) listedView(ctx context.Context, partition int32) (view, error) {
	v := t.view(partition)
	for !v.Replica(v.replica).Listed {
		select {
		case <-v.changed:
		case <-ctx.Done():
			return v, ctx.Err()
		}
		before := v.reached()
		v = t.view(partition)
		v.stayWith(before)
	}
	return v, nil
}

// offsetForLeaderEpoch tells a client where an epoch ended (KIP-320).
//
//   - An earlier epoch ended at 0, so a client sees a reset as truncation.
//   - The current epoch ends at latest, which a hand-off lowers.
//
// The sources are session.rs and topology.rs. It is inferred from them that a hand-off lowers the end, and leaves the
// epoch and the commits as they were.
func (c *session) offsetForLeaderEpoch(req *kmsg.OffsetForLeaderEpochRequest) (kmsg.Response, error) {
	resp := kmsg.NewPtrOffsetForLeaderEpochResponse()
	for _, asked := range req.Topics {
		t := c.server.Topic(decodeName(asked.Topic))
		topic := kmsg.OffsetForLeaderEpochResponseTopic{Topic: asked.Topic}
		for _, p := range asked.Partitions {
			end, err := epochEnd(c.lookUp(t, p.Partition), p)
			if err != nil {
				return nil, err
			}
			topic.Partitions = append(topic.Partitions, end)
		}
		resp.Topics = append(resp.Topics, topic)
	}
	return resp, nil
}

func epochEnd(
	v view, asked kmsg.OffsetForLeaderEpochRequestTopicPartition,
) (kmsg.OffsetForLeaderEpochResponseTopicPartition, error) {
	end := kmsg.OffsetForLeaderEpochResponseTopicPartition{Partition: asked.Partition, LeaderEpoch: -1, EndOffset: -1}
	switch {
	case v.code != 0:
		end.ErrorCode = v.code
	case asked.LeaderEpoch > v.epoch:
		end.ErrorCode = kerr.UnknownLeaderEpoch.Code
	case asked.LeaderEpoch < v.epoch:
		end.LeaderEpoch, end.EndOffset = v.epoch, 0
	case v.latest(v.replica) < 0:
		return end, errNoHead
	default:
		end.LeaderEpoch, end.EndOffset = v.epoch, v.latest(v.replica)
	}
	return end, nil
}
