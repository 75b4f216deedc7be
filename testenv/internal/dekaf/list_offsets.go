package dekaf

import "github.com/twmb/franz-go/pkg/kmsg"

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
func (c *session) listOffsets(req *kmsg.ListOffsetsRequest) (kmsg.Response, error) {
	resp := kmsg.NewPtrListOffsetsResponse()
	for _, asked := range req.Topics {
		t := c.server.Topic(asked.Topic)
		topic := kmsg.ListOffsetsResponseTopic{Topic: asked.Topic}
		for _, p := range asked.Partitions {
			if p.Timestamp == askLatest {
				c.observe(t)
			}
			topic.Partitions = append(topic.Partitions, listOffset(t.view(p.Partition), p))
		}
		resp.Topics = append(resp.Topics, topic)
	}
	return resp, nil
}

func listOffset(v view, asked kmsg.ListOffsetsRequestTopicPartition) kmsg.ListOffsetsResponseTopicPartition {
	p := kmsg.ListOffsetsResponseTopicPartition{
		Partition:   asked.Partition,
		ErrorCode:   v.refusal(asked.CurrentLeaderEpoch),
		LeaderEpoch: v.epoch,
		Offset:      -1,
		Timestamp:   -1,
	}
	switch {
	case p.ErrorCode != 0:
	case asked.Timestamp == askLatest:
		p.Offset = v.latest()
	case asked.Timestamp == askEarliest:
		p.Offset = v.earliest()
		_, p.Timestamp = v.persistedSince(0)
	default:
		p.Offset, p.Timestamp = v.persistedSince(asked.Timestamp / 1000)
	}
	return p
}
