package history

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

var (
	inLoop    = Started{Group: "billing", Member: true, Handler: InLoop}
	ownThread = Started{Group: "billing", Member: true, Handler: OwnThread}
)

func done(number int) Handled { return Handled(got(number, 0, int64(number-1))) }

// batch is a start, and the delivery of records 1 and 2.
func batch(started Started) History {
	return by("a", started, Assigned{0}, got(1, 0, 0), got(2, 0, 1), at(0, 2))
}

func TestCaughtUpWaitsForTheHandler(t *testing.T) {
	for name, c := range map[string]struct {
		h    History
		lack string
	}{
		"it is at work":                    {story(orders(2), batch(inLoop), by("a", done(1))), "1 records to go"},
		"it has finished":                  {story(orders(2), batch(inLoop), by("a", done(1), done(2))), ""},
		"a stall ends the polls":           {story(orders(3), batch(inLoop), by("a", done(1), Stalled{})), ""},
		"but not in a thread":              {story(orders(3), batch(ownThread), by("a", done(1), Stalled{})), "short of 3"},
		"it has resumed":                   {story(orders(2), batch(inLoop), by("a", Stalled{}, Resumed{})), "2 records to go"},
		"it has yet to learn of its drop":  {story(orders(2), batch(inLoop), afterDrop(at(0, 2))), "no assignment yet"},
		"it has joined again, and is back": {story(orders(2), batch(inLoop), afterDrop(Assigned{0}, at(0, 0))), "short of 2"},
	} {
		t.Run(name, func(t *testing.T) {
			if err := c.h.AtRest("a"); c.lack == "" {
				assert.NoError(t, err)
			} else {
				assert.ErrorContains(t, err, c.lack)
			}
		})
	}
}

func afterDrop(then ...What) History {
	return story(by("a", Stalled{}, Dropped{}, Resumed{}, done(1), done(2)), by("a", then...))
}

func TestADroppedMemberLeavesItsPartitionsToTheOthers(t *testing.T) {
	stalled := story(orders(2), batch(inLoop), by("b", member, Assigned{}), by("a", Stalled{}))
	assert.NoError(t, stalled.AtRest("b"))
	assert.Equal(t, 1, stalled.Peers("a"))

	dropped := story(stalled, by("a", Dropped{}))
	assert.ErrorContains(t, dropped.AtRest("b"), "partition 0 has 0 owners")
	assert.NoError(t, story(dropped, by("b", Assigned{0}, at(0, 2))).AtRest("b"))
	assert.Equal(t, 1, dropped.Drops("a"))
}

func TestHandlingCountsWhatWasFinished(t *testing.T) {
	crashed := story(orders(2), batch(ownThread), by("a", done(1), Stalled{}, Stopped{Crashed: true}))
	assert.Equal(t, Tally{Delivered: 2}, crashed.Tally("a"))
	assert.Equal(t, Tally{Delivered: 1, Lost: 1}, crashed.Handling().Tally("a"))

	again := story(crashed, batch(member))
	assert.Equal(t, Tally{Delivered: 3, Duplicates: 1}, again.Handling().Tally("a"))
}

func TestRevocationsLeaveOutAClose(t *testing.T) {
	rebalanced := by("a", member, Assigned{0, 1}, Revoked{0, 1}, Assigned{0})
	assert.Equal(t, 2, rebalanced.Revocations("a"))
	assert.Equal(t, 2, story(rebalanced, by("a", Revoked{0}, Stopped{})).Revocations("a"))
}

func TestDeliveryReports(t *testing.T) {
	h := by("p", Reported{Number: 2}, Reported{3, "too large"}, Reported{Number: 1})
	sent, failed := h.Reports("p")
	assert.Equal(t, [][]int{{1, 2}, {3}}, [][]int{sent, failed})

	fail := func(h History, text string) bool { _, all := h.DeliveriesFail("p", text); return all }
	assert.True(t, fail(h, "large"))
	assert.False(t, fail(h, "timed out"))
	assert.False(t, fail(story(h, by("p", Reported{4, "timed out"})), "large"))
	assert.False(t, fail(h[:1], ""))
}
