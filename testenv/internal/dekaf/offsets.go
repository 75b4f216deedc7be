package dekaf

import (
	"errors"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kmsg"
)

// The timestamps that ask ListOffsets for an end of the partition.
const (
	askLatest   = -1
	askEarliest = -2
)

// listOffsets answers with byte positions.
//
//   - Latest is the advertised head, which a hand-off lowers.
//   - Earliest and time lookups resolve to the start of a whole fragment.
//   - The reply's timestamp is that fragment's persist time, in seconds.
//   - Dekaf always gives the leader epoch, and so cannot encode an offset in
//     the versions before that field (KIP-320).
func (c *session) listOffsets(req *kmsg.ListOffsetsRequest) (kmsg.Response, error) {
	resp := kmsg.NewPtrListOffsetsResponse()
	for _, asked := range req.Topics {
		t := c.server.Topic(asked.Topic)
		topic := kmsg.ListOffsetsResponseTopic{Topic: asked.Topic}
		for _, p := range asked.Partitions {
			v := t.view(p.Partition)
			if p.Timestamp == askLatest {
				c.observe(t)
				v = c.lookUp(t, p.Partition)
			}
			answer, err := listOffset(v, p)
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

func listOffset(v view, asked kmsg.ListOffsetsRequestTopicPartition) (kmsg.ListOffsetsResponseTopicPartition, error) {
	p := kmsg.ListOffsetsResponseTopicPartition{
		Partition:   asked.Partition,
		ErrorCode:   v.refusal(asked.CurrentLeaderEpoch),
		LeaderEpoch: v.epoch,
		Offset:      -1,
		Timestamp:   -1,
	}
	switch {
	case p.ErrorCode != 0:
	case asked.Timestamp == askLatest && v.blind():
		return p, errNoHead
	case asked.Timestamp == askLatest:
		p.Offset = v.latest()
	case asked.Timestamp == askEarliest && v.blind():
		p.Offset, p.Timestamp = v.persistedSince(0)
		if p.Offset < 0 {
			p.ErrorCode = kerr.UnknownTopicOrPartition.Code
		}
	case asked.Timestamp == askEarliest:
		p.Offset = v.earliest()
		_, p.Timestamp = v.persistedSince(0)
	default:
		p.Offset, p.Timestamp = v.persistedSince(asked.Timestamp / 1000)
	}
	return p, nil
}

// offsetForLeaderEpoch tells a client where an epoch ended (KIP-320).
//
//   - An earlier epoch ended at 0, so a client sees a reset as truncation.
//   - The current epoch ends at latest, which a hand-off lowers.
func (c *session) offsetForLeaderEpoch(req *kmsg.OffsetForLeaderEpochRequest) (kmsg.Response, error) {
	resp := kmsg.NewPtrOffsetForLeaderEpochResponse()
	for _, asked := range req.Topics {
		t := c.server.Topic(asked.Topic)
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
	case v.blind():
		return end, errNoHead
	default:
		end.LeaderEpoch, end.EndOffset = v.epoch, v.latest()
	}
	return end, nil
}
