package dekaf

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kmsg"
)

func joinWith(subscription []byte) *kmsg.JoinGroupRequest {
	return &kmsg.JoinGroupRequest{
		Version:                3,
		Group:                  "billing",
		SessionTimeoutMillis:   30_000,
		RebalanceTimeoutMillis: 30_000,
		ProtocolType:           "consumer",
		Protocols:              []kmsg.JoinGroupRequestProtocol{{Name: "range", Metadata: subscription}},
	}
}

func subscriptionTo(version int16, topics ...string) []byte {
	return (&kmsg.ConsumerMemberMetadata{Version: version, Topics: topics}).AppendTo(nil)
}

func (w *wire) join(topics ...string) *kmsg.JoinGroupResponse {
	return call[*kmsg.JoinGroupResponse](w, joinWith(subscriptionTo(0, topics...)))
}

func assignmentOf(version int16, topics ...string) []byte {
	assignment := kmsg.ConsumerMemberAssignment{Version: version}
	for _, name := range topics {
		assignment.Topics = append(assignment.Topics,
			kmsg.ConsumerMemberAssignmentTopic{Topic: name, Partitions: []int32{0}})
	}
	return assignment.AppendTo(nil)
}

// syncWith is the SyncGroup of a group's only member, which gives itself the assignment, if any.
func syncWith(joined *kmsg.JoinGroupResponse, assignments ...[]byte) *kmsg.SyncGroupRequest {
	req := &kmsg.SyncGroupRequest{Version: 3, Group: "billing", Generation: joined.Generation, MemberID: joined.MemberID}
	for _, assignment := range assignments {
		req.GroupAssignment = append(req.GroupAssignment,
			kmsg.SyncGroupRequestGroupAssignment{MemberID: joined.MemberID, MemberAssignment: assignment})
	}
	return req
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
	assert.Equal(t, []stored{{Offset: 0, Epoch: -1, ErrorCode: 3}}, w.committed("billing", 0))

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

func TestUnreadableSubscriptionDrops(t *testing.T) {
	s, _ := startTopic(t, TopicOptions{})
	withoutOwnedPartitions := subscriptionTo(0, topicName)
	withoutOwnedPartitions[1] = 1
	for name, subscription := range map[string][]byte{
		"empty":                      {},
		"version 1 in the form of 0": withoutOwnedPartitions,
		"version 4":                  subscriptionTo(4, topicName),
		"version -1":                 subscriptionTo(-1, topicName),
		"null for the topics":        []byte("\x00\x00\xff\xff\xff\xff\xff\xff\xff\xff"),
	} {
		t.Run(name, func(t *testing.T) {
			w, req := login(t, s), joinWith(subscription)
			req.Group, req.ProtocolType = name, "connect" // Another protocol type is no excuse.
			w.send(req)
			w.requireDropped()
		})
	}
}

func TestUnreadableAssignmentDrops(t *testing.T) {
	for name, assignments := range map[string][][]byte{
		"left out":  nil,
		"empty":     {{}},
		"cut short": {assignmentOf(0, topicName)[:10]},
		"version 4": {assignmentOf(4, topicName)},
	} {
		t.Run(name, func(t *testing.T) {
			s, _ := startTopic(t, TopicOptions{})
			w := login(t, s)
			w.send(syncWith(w.join(topicName), assignments...))
			w.requireDropped()
		})
	}
}

func TestAssignmentWithoutPartitionsIsServed(t *testing.T) {
	s, _ := startTopic(t, TopicOptions{})
	w := login(t, s)
	resp := call[*kmsg.SyncGroupResponse](w, syncWith(w.join(topicName), assignmentOf(3)))
	assert.Zero(t, resp.ErrorCode)
	assert.Equal(t, assignmentOf(3), resp.MemberAssignment)
}

func TestUpstreamRefusalOfASyncIsPassedOn(t *testing.T) {
	s, _ := startTopic(t, TopicOptions{})
	w := login(t, s)
	req := syncWith(w.join(topicName))
	req.Generation++
	assert.Equal(t, kerr.IllegalGeneration.Code, call[*kmsg.SyncGroupResponse](w, req).ErrorCode)
}

func TestTrailingBytesAreNotPassedOn(t *testing.T) {
	s, _ := startTopic(t, TopicOptions{})
	w := login(t, s)
	joined := call[*kmsg.JoinGroupResponse](w, joinWith(append(subscriptionTo(3, topicName), "more"...)))
	require.Len(t, joined.Members, 1)
	assert.Equal(t, subscriptionTo(3, topicName), joined.Members[0].ProtocolMetadata)

	synced := call[*kmsg.SyncGroupResponse](w, syncWith(joined, append(assignmentOf(3, topicName), "more"...)))
	assert.Equal(t, assignmentOf(3, topicName), synced.MemberAssignment)
}

func TestOneUnavailableTopicFailsASync(t *testing.T) {
	s, _ := startTopic(t, TopicOptions{})
	_, err := s.CreateTopic(t.Context(), "unwritten", TopicOptions{NotReady: true})
	require.NoError(t, err)
	w := login(t, s)
	joined := w.join(topicName)
	for name, want := range map[string]int16{"missing": 3, "unwritten": 5} {
		resp := call[*kmsg.SyncGroupResponse](w, syncWith(joined, assignmentOf(0, topicName, name)))
		assert.Equal(t, want, resp.ErrorCode, name)
	}
}

func TestGroupsDoNotKnowStrictNames(t *testing.T) {
	s, _ := startTopic(t, TopicOptions{StrictNames: true})
	w := login(t, s)
	const strict = "acme.2Forders"
	assert.EqualValues(t, 3, w.join(strict).ErrorCode)

	commit := call[*kmsg.OffsetCommitResponse](w, &kmsg.OffsetCommitRequest{
		Version: 6, Group: "solo", Generation: -1,
		Topics: []kmsg.OffsetCommitRequestTopic{{Topic: strict, Partitions: []kmsg.OffsetCommitRequestTopicPartition{{}}}},
	})
	assert.EqualValues(t, 3, commit.Topics[0].Partitions[0].ErrorCode)

	fetch := call[*kmsg.OffsetFetchResponse](w, &kmsg.OffsetFetchRequest{
		Version: 7, Group: "solo", Topics: []kmsg.OffsetFetchRequestTopic{{Topic: strict, Partitions: []int32{0}}},
	})
	assert.EqualValues(t, 3, fetch.Topics[0].Partitions[0].ErrorCode)

	joined := w.join(topicName)
	require.Zero(t, joined.ErrorCode)
	assert.EqualValues(t, 3, call[*kmsg.SyncGroupResponse](w, syncWith(joined, assignmentOf(0, strict))).ErrorCode)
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
