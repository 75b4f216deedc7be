package dekaf

import (
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kmsg"
)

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
