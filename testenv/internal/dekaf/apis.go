package dekaf

import (
	"fmt"
	"maps"
	"net"
	"slices"
	"unicode/utf8"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kmsg"
)

// An api is a request type that Dekaf advertises. Versions below min are
// served too, for clients that do not negotiate.
type api struct {
	min, max  int16
	handle    handler // nil drops the connection
	anonymous bool    // allowed before authentication
}

type handler func(*session, kmsg.Request) (kmsg.Response, error)

// typed adapts a handler of one request type.
func typed[R kmsg.Request](handle func(*session, R) (kmsg.Response, error)) handler {
	return func(c *session, req kmsg.Request) (kmsg.Response, error) { return handle(c, req.(R)) }
}

// apis is filled in init because the ApiVersions handler reads it.
//
// The versions and the handlers follow session.rs. Dekaf serves any version that the crate kafka-protocol 0.15 can
// decode and encode (lib.rs). The model simplifies that: it drops every version above those advertised.
var apis map[kmsg.Key]api

func init() {
	apis = map[kmsg.Key]api{
		kmsg.Produce:              {min: 3, max: 9, handle: typed((*session).produce)},
		kmsg.Fetch:                {min: 4, max: 12, handle: typed((*session).fetch)},
		kmsg.ListOffsets:          {min: 4, max: 9, handle: typed((*session).listOffsets)},
		kmsg.Metadata:             {min: 9, max: 9, handle: typed((*session).metadata)},
		kmsg.OffsetCommit:         {min: 6, max: 6, handle: typed((*session).offsetCommit)},
		kmsg.OffsetFetch:          {max: 7, handle: typed((*session).offsetFetch)},
		kmsg.FindCoordinator:      {max: 2, handle: (*session).findCoordinator, anonymous: true},
		kmsg.JoinGroup:            {max: 9, handle: typed((*session).joinGroup)},
		kmsg.Heartbeat:            {max: 4, handle: (*session).forward},
		kmsg.LeaveGroup:           {max: 5, handle: (*session).forward},
		kmsg.SyncGroup:            {max: 5, handle: typed((*session).syncGroup)},
		kmsg.ListGroups:           {max: 5, handle: (*session).listGroups},
		kmsg.SASLHandshake:        {max: 1, handle: typed((*session).saslHandshake), anonymous: true},
		kmsg.ApiVersions:          {max: 4, handle: (*session).apiVersions, anonymous: true},
		kmsg.DeleteTopics:         {min: 3, max: 3},
		kmsg.OffsetForLeaderEpoch: {min: 2, max: 2, handle: typed((*session).offsetForLeaderEpoch)},
		kmsg.TxnOffsetCommit:      {min: 2, max: 2},
		kmsg.DescribeConfigs:      {max: 4, handle: typed((*session).describeConfigs)},
		kmsg.SASLAuthenticate:     {max: 2, handle: typed((*session).saslAuthenticate), anonymous: true},
		kmsg.DeleteGroups:         {max: 2, handle: (*session).forward},
	}
}

// apiVersions lists what Dekaf advertises. A client that asks with a newer
// version is dropped like any other, and not told which to use as in KIP-511.
//
// That is inferred: lib.rs gives up on a request that it cannot decode, and kafka-protocol 0.15 decodes no ApiVersions
// above 4.
func (*session) apiVersions(kmsg.Request) (kmsg.Response, error) {
	resp := kmsg.NewPtrApiVersionsResponse()
	for _, key := range slices.Sorted(maps.Keys(apis)) {
		resp.ApiKeys = append(resp.ApiKeys, kmsg.ApiVersionsResponseApiKey{
			ApiKey: key.Int16(), MinVersion: apis[key].min, MaxVersion: apis[key].max,
		})
	}
	return resp, nil
}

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
		name := *asked.Topic
		if seen[name] {
			continue
		}
		seen[name] = true
		decoded := decodeName(name)
		if !utf8.ValidString(decoded) {
			return nil, fmt.Errorf("the name %q does not decode to UTF-8", name)
		}
		t := c.server.Topic(decoded)
		topic := topicMetadata(name, t)
		// With an error, Dekaf makes the name strict, even if it was asked for in that form.
		if topic.ErrorCode != 0 && t != nil && t.options.StrictNames {
			topic.Topic = new(strictName(name))
		}
		resp.Topics = append(resp.Topics, topic)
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
