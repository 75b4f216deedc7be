package dekaf

import (
	"net"

	"github.com/twmb/franz-go/pkg/kmsg"
)

const (
	brokerID  = 1
	clusterID = "estuary-dekaf"
)

// metadata describes a cluster of one broker: the listener that the client
// reached. Unlike Kafka, it takes an empty list of topics to mean all of them.
func (c *session) metadata(req *kmsg.MetadataRequest) (kmsg.Response, error) {
	resp := kmsg.NewPtrMetadataResponse()
	resp.ClusterID, resp.ControllerID = new(clusterID), brokerID
	resp.Brokers = []kmsg.MetadataResponseBroker{{NodeID: brokerID, Host: host, Port: c.port()}}
	if len(req.Topics) == 0 {
		for _, t := range c.server.Topics() {
			resp.Topics = append(resp.Topics, topicMetadata(t.listedName(), t))
		}
	}
	seen := map[string]bool{}
	for _, asked := range req.Topics {
		if name := *asked.Topic; !seen[name] {
			seen[name] = true
			resp.Topics = append(resp.Topics, topicMetadata(name, c.server.Topic(name)))
		}
	}
	return resp, nil
}

func topicMetadata(name string, t *Topic) kmsg.MetadataResponseTopic {
	v := t.view(0)
	topic := kmsg.NewMetadataResponseTopic()
	topic.Topic, topic.ErrorCode = &name, v.code
	if v.code != 0 {
		return topic
	}
	for partition := range v.partitions {
		topic.Partitions = append(topic.Partitions, kmsg.MetadataResponseTopicPartition{
			Partition:   partition,
			Leader:      brokerID,
			LeaderEpoch: v.epoch,
			Replicas:    []int32{brokerID},
			ISR:         []int32{brokerID},
		})
	}
	return topic
}

func (c *session) findCoordinator(kmsg.Request) (kmsg.Response, error) {
	return &kmsg.FindCoordinatorResponse{NodeID: brokerID, Host: host, Port: c.port()}, nil
}

func (c *session) port() int32 {
	return int32(c.conn.LocalAddr().(*net.TCPAddr).Port)
}
