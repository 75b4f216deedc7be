package dekaf

import (
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kmsg"
)

// produce refuses every partition, under a blank topic name as Dekaf does.
// It exists because librdkafka will not fetch unless Produce is advertised.
func (*session) produce(req *kmsg.ProduceRequest) (kmsg.Response, error) {
	resp := kmsg.NewPtrProduceResponse()
	for _, asked := range req.Topics {
		topic := kmsg.NewProduceResponseTopic()
		for _, p := range asked.Partitions {
			partition := kmsg.NewProduceResponseTopicPartition()
			partition.Partition, partition.ErrorCode = p.Partition, kerr.InvalidRequest.Code
			topic.Partitions = append(topic.Partitions, partition)
		}
		resp.Topics = append(resp.Topics, topic)
	}
	return resp, nil
}

// describeConfigs gives each topic two read-only entries that mean nothing.
func (*session) describeConfigs(req *kmsg.DescribeConfigsRequest) (kmsg.Response, error) {
	resp := kmsg.NewPtrDescribeConfigsResponse()
	for _, asked := range req.Resources {
		if asked.ResourceType != kmsg.ConfigResourceTypeTopic {
			continue
		}
		resp.Resources = append(resp.Resources, kmsg.DescribeConfigsResponseResource{
			ResourceType: asked.ResourceType,
			ResourceName: asked.ResourceName,
			Configs: []kmsg.DescribeConfigsResponseResourceConfig{
				{Name: "placeholder.one", Value: new("1"), ReadOnly: true},
				{Name: "placeholder.two", Value: new("2"), ReadOnly: true},
			},
		})
	}
	return resp, nil
}

// listGroups lists nothing: the upstream's groups belong to all of Dekaf's users.
func (*session) listGroups(req kmsg.Request) (kmsg.Response, error) {
	return req.ResponseKind(), nil
}
