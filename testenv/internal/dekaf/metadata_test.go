package dekaf

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/twmb/franz-go/pkg/kmsg"
)

func TestMetadata(t *testing.T) {
	s, _ := startTopic(t, TopicOptions{Journals: 2})
	w := login(t, s)

	resp := w.metadata()
	assert.Equal(t, new("estuary-dekaf"), resp.ClusterID)
	assert.EqualValues(t, 1, resp.ControllerID)
	require.Len(t, resp.Brokers, 1)
	assert.Equal(t, s.Endpoint(false).Bootstrap, fmt.Sprint(resp.Brokers[0].Host, ":", resp.Brokers[0].Port))
	require.Len(t, resp.Topics, 1)
	require.Len(t, resp.Topics[0].Partitions, 2)
	assert.Equal(t,
		kmsg.MetadataResponseTopicPartition{Partition: 1, Leader: 1, LeaderEpoch: 1, Replicas: []int32{1}, ISR: []int32{1}},
		resp.Topics[0].Partitions[1])

	empty := &kmsg.MetadataRequest{Version: 9, Topics: []kmsg.MetadataRequestTopic{}}
	assert.Equal(t, resp, call[*kmsg.MetadataResponse](w, empty), "an empty list means all topics")
	assert.Equal(t, resp, w.metadata(topicName))
	assert.EqualValues(t, 3, w.metadata("missing").Topics[0].ErrorCode)

	coordinator := call[*kmsg.FindCoordinatorResponse](w, &kmsg.FindCoordinatorRequest{Version: 2, CoordinatorKey: "billing"})
	assert.Equal(t, resp.Brokers[0], kmsg.MetadataResponseBroker{NodeID: coordinator.NodeID, Host: coordinator.Host, Port: coordinator.Port})
}

func TestStrictNames(t *testing.T) {
	for listed, strict := range map[string]bool{"acme/orders": false, "acme.2Forders": true} {
		s, _ := startTopic(t, TopicOptions{StrictNames: strict})
		w := login(t, s)
		assert.Equal(t, listed, *w.metadata().Topics[0].Topic)
		assert.Len(t, w.metadata("acme.2Forders").Topics[0].Partitions, 1, "the strict form always works")
	}
}

func TestCollectionWithoutJournals(t *testing.T) {
	s, topic := startTopic(t, TopicOptions{NotReady: true})
	w := login(t, s)
	codes := func() []int16 {
		return []int16{
			w.metadata(topicName).Topics[0].ErrorCode,
			w.list(listAt(askEarliest)).ErrorCode,
			w.fetch(fetchAt(0)).ErrorCode,
			w.epochEnd(1).ErrorCode,
			w.join(topicName).ErrorCode,
			w.commit("solo", 0, 0),
			w.committed("solo", 0)[0].ErrorCode,
		}
	}
	assert.Equal(t, []int16{5, 5, 5, 5, 5, 5, 5}, codes())
	publish(t, topic, 0, 1)
	assert.Equal(t, []int16{0, 0, 0, 0, 0, 0, 0}, codes())
}

func TestProduceIsRefused(t *testing.T) {
	s, _ := startTopic(t, TopicOptions{})
	resp := call[*kmsg.ProduceResponse](login(t, s), &kmsg.ProduceRequest{
		Version: 9,
		Acks:    1,
		Topics:  []kmsg.ProduceRequestTopic{{Topic: topicName, Partitions: []kmsg.ProduceRequestTopicPartition{{}}}},
	})
	assert.Empty(t, resp.Topics[0].Topic)
	assert.EqualValues(t, 42, resp.Topics[0].Partitions[0].ErrorCode)
}

func TestDescribeConfigsIsAStub(t *testing.T) {
	s, _ := startTopic(t, TopicOptions{})
	resp := call[*kmsg.DescribeConfigsResponse](login(t, s), &kmsg.DescribeConfigsRequest{
		Version:   4,
		Resources: []kmsg.DescribeConfigsRequestResource{{ResourceType: kmsg.ConfigResourceTypeTopic, ResourceName: topicName}},
	})
	require.Len(t, resp.Resources[0].Configs, 2)
	assert.True(t, resp.Resources[0].Configs[0].ReadOnly)
}
