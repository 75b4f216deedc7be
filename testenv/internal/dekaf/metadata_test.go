package dekaf

import (
	"fmt"
	"net/http"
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
		assert.Len(t, w.metadata("acme.2Forders").Topics[0].Partitions, 1, "the strict form works either way")
	}
}

func TestMetadataErrorEscapesAStrictNameAgain(t *testing.T) {
	s, _ := startTopic(t, TopicOptions{StrictNames: true, NotReady: true})
	w := login(t, s)
	assert.Equal(t, "acme.2Forders", *w.metadata().Topics[0].Topic)
	assert.Equal(t, "acme.2Forders", *w.metadata(topicName).Topics[0].Topic)
	assert.Equal(t, "acme.2E2Forders", *w.metadata("acme.2Forders").Topics[0].Topic)
}

func TestDottedNameIsFoundOnlyInItsStrictForm(t *testing.T) {
	s := startServer(t)
	topic, err := s.CreateTopic(t.Context(), "orders.v1", TopicOptions{StrictNames: true})
	require.NoError(t, err)
	assert.Same(t, topic, s.Topic("orders.v1"), "whoever made it can still find it")

	w := login(t, s)
	assert.Equal(t, "orders.2Ev1", *w.metadata().Topics[0].Topic)
	assert.Len(t, w.metadata("orders.2Ev1").Topics[0].Partitions, 1)
	assert.EqualValues(t, 3, w.metadata("orders.v1").Topics[0].ErrorCode)
	for name, want := range map[string]int{"orders.2Ev1": http.StatusOK, "orders.v1": http.StatusBadRequest} {
		status, _ := askRegistry(t, s.Endpoint(false), "GET /subjects/"+name+"-value/versions/latest")
		assert.Equal(t, want, status, name)
	}
}

func TestTopicThatItsListedNameWouldNotReachIsRefused(t *testing.T) {
	s := startServer(t)
	for name, readAs := range map[string]string{
		"orders.v1": `"orders%v1"`, "orders.2024": `"orders 24"`, "orders.de": `"orders\xde"`, "a%41": `"aA"`,
	} {
		_, err := s.CreateTopic(t.Context(), name, TopicOptions{})
		assert.ErrorContains(t, err, readAs)
	}

	w := login(t, s)
	for _, name := range []string{"acme/orders.v1", "100%"} {
		_, err := s.CreateTopic(t.Context(), name, TopicOptions{})
		require.NoError(t, err)
		assert.Len(t, w.metadata(name).Topics[0].Partitions, 1, name)
	}
}

func TestNameThatDecodesToNoTextDrops(t *testing.T) {
	w := login(t, startServer(t))
	w.send(&kmsg.MetadataRequest{Version: 9, Topics: []kmsg.MetadataRequestTopic{{Topic: new("orders.de")}}})
	w.requireDropped()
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
