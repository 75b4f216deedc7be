package history

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"pgregory.net/rapid"
)

// In each case consumer "a" lacks something, and the events of "then" are all that it takes.
func TestCaughtUp(t *testing.T) {
	open := by("", Measured{{Head: 3, Latest: 3, Stable: 1}})
	passing := Error{Kind: Own, Text: "lost", ReadsOn: true}
	static := Started{Group: "billing", Member: true, Static: true}
	for name, c := range map[string]struct {
		history History
		lacks   string
		then    History
	}{
		"no position yet, even in an empty partition": {
			story(orders(0), by("a", alone)), "no position in partition 0", by("a", at(0, 0))},
		"a record is still to come": {
			story(orders(3), by("a", alone, at(0, 2))), "is 2, short of 3", by("a", at(0, 3))},
		"one partition of two is read": {
			story(orders(1, 1), by("a", alone, at(0, 1))), "no position in partition 1", by("a", at(1, 1))},
		"a direct assignment covers its own partition only": {
			story(orders(1, 1), by("a", Started{Only: []int32{1}}, at(0, 1))), "partition 1", by("a", at(1, 1))},
		"a position past the head is about to be reset": {
			story(orders(3), by("a", alone, at(0, 9999))), "out of range", by("a", at(0, 3))},
		"so is one that retention has passed": {
			story(by("", Measured{{Floor: 5, Earliest: 5, Head: 5}}), by("a", alone, at(0, 2))),
			"out of range", by("a", at(0, 5))},
		"a record published by someone else, and seen later": {
			story(orders(0), by("a", alone, at(0, 0)), orders(3)), "short of 3", by("a", at(0, 3))},
		"another consumer's position is not its own": {
			story(orders(3), by("a", alone, at(0, 0)), by("b", alone, at(0, 3))), "short of 3", by("a", at(0, 3))},
		"another topic is not its own": {
			story(orders(3), by("a", alone, at(0, 0)), elsewhere(orders(0))), "short of 3", by("a", at(0, 3))},
		"a position from before a restart": {
			story(orders(3), by("a", alone, at(0, 3), Stopped{}, alone)), "no position", by("a", at(0, 3))},
		"a position from before a reset": {
			story(orders(3), by("a", alone, at(0, 3)), by("", Reset{}), orders(3)), "no position", by("a", at(0, 3))},
		"a position from before a revocation": {
			story(orders(3), by("a", member, Assigned{0}, at(0, 3), Revoked{0}, Assigned{0})),
			"no position", by("a", at(0, 3))},
		"a member that has not joined": {
			story(orders(0), by("a", member)), "a has no assignment", by("a", Assigned{0}, at(0, 0))},
		"a newcomer that has not joined": {
			story(orders(0), by("a", member, Assigned{0}, at(0, 0)), by("b", member)),
			"b has no assignment", by("b", Assigned{})},
		"the first round of a cooperative rebalance gives the newcomer nothing": {
			story(orders(1, 1), by("b", member, Assigned{0, 1}), by("a", member, Assigned{})),
			"hold [2 0] partitions", story(by("b", Revoked{1}), by("a", Assigned{1}, at(1, 1)))},
		"a revocation that is not reported yet": {
			story(orders(0, 0), by("b", member, Assigned{0, 1}), by("a", member, Assigned{1}, at(1, 0))),
			"partition 1 has 2 owners", by("b", Revoked{1})},
		"a member has left, and its partition has no owner": {
			story(orders(0, 0), by("a", member, Assigned{0}, at(0, 0)), by("b", member, Assigned{1}, Stopped{})),
			"partition 1 has 0 owners", by("a", Assigned{1}, at(1, 0))},
		"another group takes no share": {
			story(orders(0, 0), by("a", member, Assigned{0}, at(0, 0)),
				by("b", Started{Group: "audit", Member: true}, Assigned{1})),
			"partition 1 has 0 owners", by("a", Assigned{1}, at(1, 0))},
		"a member has yet to pass a marker": {
			story(orders(2), by("", Marker{Offset: 2}, Measured{{Head: 3, Stable: 3}}), by("a", member, Assigned{0}, at(0, 2))),
			"short of 3", by("a", at(0, 3))},
		"an open transaction is read by default": {
			story(orders(3), open, by("a", alone, at(0, 1))), "short of 3", by("a", at(0, 3))},
		"read_committed stops before it": {
			story(orders(3), open, by("a", Started{SkipsOpen: true}, at(0, 0))), "short of 1", by("a", at(0, 1))},
		"an error after which it reads on": {
			story(orders(3), by("a", alone, passing, Expected("lost"), Continues{})), "no position", by("a", at(0, 3))},
		"an error that costs it one partition": {
			story(orders(1, 1), by("a", alone, Error{Kind: Own, Text: "lost", ReadsOn: true, Abandons: []int32{0}}),
				by("a", Expected("lost"), Continues{})),
			"partition 1", by("a", at(1, 1))},
		"one that fails for good reads no more": {
			story(orders(3), by("a", alone)), "no position", by("a", Error{Kind: Own})},
		"nor does one whose error no step looks past": {
			story(orders(3), by("a", alone)), "no position", by("a", passing, Expected("lost"))},
		"or one with an error that no step expects": {
			story(orders(3), by("a", alone, passing, Expected("lost"), Continues{})), "no position",
			by("a", Error{Kind: Own, Text: "denied", ReadsOn: true})},
		"a newcomer that fails never joins": {
			story(orders(0), by("a", member, Assigned{0}, at(0, 0)), by("b", member)), "b has no assignment", by("b", passing)},
		"a member that fails keeps its partitions, and no others": {
			story(orders(0, 0, 0), by("a", member, Assigned{0}, at(0, 0)), by("b", member, Assigned{1}, Error{Kind: Own})),
			"partition 2 has 0 owners", by("a", Assigned{2}, at(2, 0))},
		"one that has not noticed a reset is given time": {
			story(orders(3), by("a", alone, at(0, 3)), by("", Reset{}), orders(1), by("a", TopicChanged{})),
			"no position", by("a", Overdue{})},
		"and so is one that has not found a new partition, but it must read its own": {
			story(orders(2, 1), by("a", member, Assigned{0}, at(0, 1), TopicChanged{}, Overdue{})), "short of 2", by("a", at(0, 2))},
		"a restart ends that": {
			story(orders(1), by("a", alone, TopicChanged{}, Stopped{}, alone, Overdue{})), "no position", by("a", at(0, 1))},
		"a stalled member keeps its partition until another is given it": {
			story(orders(3), by("b", Started{Group: "billing", Member: true, Handler: InLoop}, Assigned{0}, Stalled{}),
				by("a", member, Assigned{0}, at(0, 0))),
			"short of 3", by("a", at(0, 3))},
		"a static member keeps its partitions only if it returns": {
			story(orders(0, 0), by("a", member, Assigned{0}, at(0, 0)), by("b", static, Assigned{1}, Stopped{})),
			"partition 1 has 0 owners", by("b", static, Assigned{1}, Revoked{1}, Stopped{Returns: true})},
		"any other member gives them up even so": {
			story(orders(0, 0), by("a", member, Assigned{0}, at(0, 0)), by("b", member, Assigned{1}, Stopped{Returns: true})),
			"partition 1 has 0 owners", by("a", Assigned{1}, at(1, 0))},
		"nor does one that stops": {
			story(orders(3), by("a", alone)), "no position", by("a", Stopped{})},
	} {
		t.Run(name, func(t *testing.T) {
			assert.ErrorContains(t, c.history.AtRest("a"), c.lacks)
			assert.NoError(t, story(c.history, c.then).AtRest("a"))
		})
	}
}

// Offsets may have gaps, as on Dekaf, and the oldest records may have expired.
func TestCaughtUpMeansPastTheLastSurvivingRecord(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var h History
		var offsets []int64
		head := int64(0)
		for _, size := range rapid.SliceOf(rapid.Int64Range(1, 100)).Draw(t, "sizes") {
			head += size
			offsets, h = append(offsets, head-1), append(h, by("", Published{Offset: head - 1})...)
		}
		head += rapid.Int64Range(0, 72).Draw(t, "marker")
		earliest, position := rapid.Int64Range(0, head).Draw(t, "earliest"), rapid.Int64Range(0, head).Draw(t, "position")
		h = story(h, by("", Measured{{Earliest: earliest, Head: head}}), by("a", alone, at(0, position)))

		unread := false
		for _, offset := range offsets {
			unread = unread || offset >= max(earliest, position)
		}
		assert.Equal(t, unread, h.AtRest("a") != nil)
	})
}

func TestHolds(t *testing.T) {
	h := story(orders(0, 0, 0), by("a", member, Assigned{2, 1, 0}, Revoked{1}), by("b", Started{Only: []int32{1}}))
	assert.Equal(t, []int32{0, 2}, h.Holds("a"))
	assert.Equal(t, []int32{1}, h.Holds("b"))
	assert.Empty(t, story(h, by("a", Stopped{})).Holds("a"))
}

func TestAsking(t *testing.T) {
	assert.True(t, story(by("a", alone, Stopped{}), by("b", alone)).Asking("orders"))
	assert.False(t, story(by("a", alone, Stopped{}), elsewhere(by("b", alone))).Asking("orders"))
	assert.False(t, by("a", alone, Error{Kind: Own, ReadsOn: true}).Asking("orders"))
}
