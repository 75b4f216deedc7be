package dekaf

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kmsg"
)

func (w *wire) join(topics ...string) *kmsg.JoinGroupResponse {
	subscription := kmsg.ConsumerMemberMetadata{Topics: topics}
	return call[*kmsg.JoinGroupResponse](w, &kmsg.JoinGroupRequest{
		Version:                3,
		Group:                  "billing",
		SessionTimeoutMillis:   30_000,
		RebalanceTimeoutMillis: 30_000,
		ProtocolType:           "consumer",
		Protocols:              []kmsg.JoinGroupRequestProtocol{{Name: "range", Metadata: subscription.AppendTo(nil)}},
	})
}

// commit returns the error code of a commit from outside the group's membership.
func (w *wire) commit(group string, partition int32, offset int64) int16 {
	return call[*kmsg.OffsetCommitResponse](w, &kmsg.OffsetCommitRequest{
		Version:    6,
		Group:      group,
		Generation: -1,
		Topics: []kmsg.OffsetCommitRequestTopic{{
			Topic:      topicName,
			Partitions: []kmsg.OffsetCommitRequestTopicPartition{{Partition: partition, Offset: offset, LeaderEpoch: -1}},
		}},
	}).Topics[0].Partitions[0].ErrorCode
}

// stored is what OffsetFetch says of one partition.
type stored struct {
	Offset    int64
	Epoch     int32
	ErrorCode int16
}

var noCommit = stored{Offset: -1, Epoch: -1}

func (w *wire) committed(group string, partitions ...int32) (commits []stored) {
	resp := call[*kmsg.OffsetFetchResponse](w, &kmsg.OffsetFetchRequest{
		Version: 7,
		Group:   group,
		Topics:  []kmsg.OffsetFetchRequestTopic{{Topic: topicName, Partitions: partitions}},
	})
	require.Zero(w.t, resp.ErrorCode)
	require.Equal(w.t, topicName, resp.Topics[0].Topic)
	for _, p := range resp.Topics[0].Partitions {
		commits = append(commits, stored{p.Offset, p.LeaderEpoch, p.ErrorCode})
	}
	return commits
}

func TestCommitsBelongToAnEpoch(t *testing.T) {
	s, topic := startTopic(t, TopicOptions{})
	w := login(t, s)
	assert.Equal(t, []stored{noCommit}, w.committed("billing", 0))

	require.Zero(t, w.commit("billing", 0, 500))
	assert.Equal(t, []stored{{Offset: 500, Epoch: 1}}, w.committed("billing", 0))
	assert.Equal(t, []stored{noCommit}, w.committed("audit", 0))

	topic.HandOff(HandOffOptions{})
	assert.Equal(t, []stored{{Offset: 500, Epoch: 1}}, w.committed("billing", 0))

	require.NoError(t, topic.Reset(t.Context()))
	assert.Equal(t, []stored{noCommit}, w.committed("billing", 0))
	require.Zero(t, w.commit("billing", 0, 100))
	assert.Equal(t, []stored{{Offset: 100, Epoch: 2}}, w.committed("billing", 0))
}

func TestOneMissingCommitHidesTheOthers(t *testing.T) {
	s, topic := startTopic(t, TopicOptions{})
	w := login(t, s)
	require.Zero(t, w.commit("billing", 0, 500))
	assert.EqualValues(t, 3, w.commit("billing", 1, 100), "before the split")

	require.NoError(t, topic.Split(0))
	assert.Equal(t, []stored{noCommit, noCommit}, w.committed("billing", 0, 1))
	assert.Equal(t, []stored{{Offset: 500, Epoch: 1}}, w.committed("billing", 0))

	require.Zero(t, w.commit("billing", 1, 100))
	assert.Equal(t, []stored{{Offset: 500, Epoch: 1}, {Offset: 100, Epoch: 1}}, w.committed("billing", 0, 1))
}

func TestCommitsGoWithTheirTopic(t *testing.T) {
	s, _ := startTopic(t, TopicOptions{})
	w := login(t, s)
	require.Zero(t, w.commit("billing", 0, 500))

	s.DeleteTopic(topicName)
	assert.EqualValues(t, 3, w.commit("billing", 0, 600))
	assert.EqualValues(t, 3, w.committed("billing", 0)[0].ErrorCode)

	_, err := s.CreateTopic(t.Context(), topicName, TopicOptions{})
	require.NoError(t, err)
	assert.Equal(t, []stored{noCommit}, w.committed("billing", 0))
}

func TestGroupsCannotBeBrowsed(t *testing.T) {
	s, _ := startTopic(t, TopicOptions{})
	w := login(t, s)
	require.Zero(t, w.commit("billing", 0, 500))

	assert.Empty(t, call[*kmsg.ListGroupsResponse](w, &kmsg.ListGroupsRequest{Version: 5}).Groups)
	assert.EqualValues(t, 42, call[*kmsg.OffsetFetchResponse](w, &kmsg.OffsetFetchRequest{Version: 7, Group: "billing"}).ErrorCode)
}

func TestDeleteGroupsIsForwarded(t *testing.T) {
	s, _ := startTopic(t, TopicOptions{})
	w := login(t, s)
	require.Zero(t, w.commit("billing", 0, 500))
	resp := call[*kmsg.DeleteGroupsResponse](w, &kmsg.DeleteGroupsRequest{Version: 2, Groups: []string{"billing"}})
	require.Zero(t, resp.Groups[0].ErrorCode)
	assert.Equal(t, []stored{noCommit}, w.committed("billing", 0))
}

func TestOneUnknownTopicFailsAJoin(t *testing.T) {
	s, _ := startTopic(t, TopicOptions{})
	w := login(t, s)
	assert.EqualValues(t, 3, w.join(topicName, "missing").ErrorCode)
	assert.Len(t, w.join(topicName).Members, 1)
}

func TestUpstreamThatIsStillLoading(t *testing.T) {
	cluster := startUpstream(t)
	cluster.ControlKey(kmsg.OffsetCommit.Int16(), func(req kmsg.Request) (kmsg.Response, error, bool) {
		resp := refuseCommit(req.(*kmsg.OffsetCommitRequest), kerr.NotCoordinator.Code)
		resp.SetVersion(req.GetVersion())
		return resp, nil, true
	})
	cluster.ControlKey(kmsg.OffsetFetch.Int16(), func(req kmsg.Request) (kmsg.Response, error, bool) {
		return &kmsg.OffsetFetchResponse{Version: req.GetVersion(), ErrorCode: kerr.CoordinatorLoadInProgress.Code}, nil, true
	})
	s, err := Start(Options{Upstream: cluster.ListenAddrs()[0]})
	require.NoError(t, err)
	t.Cleanup(s.Close)
	_, err = s.CreateTopic(t.Context(), topicName, TopicOptions{})
	require.NoError(t, err)

	w := login(t, s)
	require.Zero(t, w.commit("billing", 0, 500))
	assert.Equal(t, []stored{{Offset: 500, Epoch: 1}}, w.committed("billing", 0))
}

func TestGroupRequestDropsWithoutAnUpstream(t *testing.T) {
	w, _ := pipe(t, TopicOptions{})
	w.send(&kmsg.HeartbeatRequest{Group: "billing"})
	w.requireDropped()
}
