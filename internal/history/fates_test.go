package history

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAStopUndoesNoLoss(t *testing.T) {
	queued := Started{Group: "billing", Handler: OwnThread}
	crashed := story(orders(2), by("a", queued, got(1, 0, 0), got(2, 0, 1), Handled(got(1, 0, 0)), Stalled{}, Stopped{Crashed: true}))
	assert.Empty(t, crashed.Fates("a").Unhandled)
	f := story(crashed, by("a", queued, at(0, 2), Stopped{})).Fates("a")
	assert.Equal(t, []int{2}, Numbers(f.Unhandled))
	assert.False(t, f.Settled)
}

func TestFatesAgreeWithTheJudges(t *testing.T) {
	queued := Started{Group: "billing", Handler: OwnThread}
	crashed := story(orders(3), by("a", queued, got(1, 0, 0), got(2, 0, 1), got(3, 0, 2), Handled(got(1, 0, 0)), Stopped{Crashed: true}))
	type numbers struct{ once, repeated, missed, unhandled, skipped, pending []int }
	for name, test := range map[string]struct {
		h       History
		want    numbers
		settled bool
	}{
		"all once": {story(orders(2), by("a", alone, got(1, 0, 0), got(2, 0, 1))), numbers{once: []int{1, 2}}, true},
		"behind":   {story(orders(2), by("a", alone, got(1, 0, 0))), numbers{once: []int{1}, pending: []int{2}}, false},
		"a late start, and a jump": {
			story(orders(4), by("a", alone, got(2, 0, 1), got(4, 0, 3))),
			numbers{skipped: []int{1}, once: []int{2, 4}, missed: []int{3}}, true,
		},
		"what was in hand may still come": {crashed, numbers{once: []int{1}, pending: []int{2, 3}}, false},
		"the group goes on past it": {
			story(crashed, by("b", queued, at(0, 3))), numbers{once: []int{1}, unhandled: []int{2, 3}}, true,
		},
		"the group goes back": {
			story(crashed, by("b", Started{Group: "billing"}, got(1, 0, 0), got(2, 0, 1), got(3, 0, 2))),
			numbers{repeated: []int{1}, once: []int{2, 3}}, true,
		},
		"another group reads it": {
			story(crashed, by("b", Started{Group: "audit"}, got(1, 0, 0), got(2, 0, 1), got(3, 0, 2))),
			numbers{once: []int{1}, pending: []int{2, 3}}, false,
		},
	} {
		f, who := test.h.Fates("a"), test.h.WithMates("a")
		assert.Equal(t, test.want, numbers{
			Numbers(f.Once), Numbers(f.Repeated), Numbers(f.Missed), Numbers(f.Unhandled), Numbers(f.Skipped), Numbers(f.Pending),
		}, name)
		assert.Equal(t, test.settled, f.Settled, name)

		skipped, _ := test.h.Skips(who...)
		repeated, _ := test.h.Repeats(who...)
		lost, err := test.h.Loses(who...)
		assert.Equal(t, skipped, Numbers(f.Skipped, f.Missed), name)
		assert.Equal(t, repeated, Numbers(f.Repeated), name)
		assert.Equal(t, lost, Numbers(f.Unhandled), name)
		assert.Equal(t, err == nil, f.Settled && f.Missed == nil, name)
	}
}
