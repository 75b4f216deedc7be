package history

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestGap(t *testing.T) {
	gap := story(orders(6), by("", Measured{{Head: 6, Latest: 6, Stable: 6, Gap: 2, GapEnd: 4}}), by("a", alone))
	for position, caughtUp := range map[int64]bool{1: false, 2: true, 3: true, 4: false, 6: true} {
		h := story(gap, by("a", at(0, position)))
		assert.Equal(t, caughtUp, h.AtRest("a") == nil, "at %d", position)
		shown := caughtUp && h.PastFailing("a") == nil
		assert.Equal(t, position == 6, shown, "at %d, one that waits may yet fail", position)
	}
	recovered := story(gap, by("a", at(0, 2)), by("", Measured{{Head: 6, Latest: 6, Stable: 6}}))
	assert.ErrorContains(t, recovered.AtRest("a"), "short of 6")
}

func TestGapThatEndsInAnACK(t *testing.T) {
	h := story(by("", Published{Number: 1, Offset: 2}, Published{Number: 2, Offset: 5}), by("a", alone),
		by("", Measured{{Head: 7, Latest: 7, Stable: 7, Gap: 2, GapEnd: 4}}))
	assert.NoError(t, story(h, by("a", at(0, 2))).AtRest("a"))
	assert.ErrorContains(t, story(h, by("a", at(0, 3))).AtRest("a"), "short of 6")
	assert.NoError(t, story(h, by("a", alone, at(0, 3))).AtRest("a"), "after a restart it has to fetch the ACK")
}

func TestAQueryThatRestartsInAHandOffStandsAtItsCheckpoint(t *testing.T) {
	rest := func(restarted Started, checkpoint, latest int64) error {
		handOff := Measured{{Head: max(latest, 4), Latest: latest, Gap: 2, GapEnd: 4}}
		before := story(orders(handOff[0].Head), by("a", alone, at(0, checkpoint)))
		return story(before, by("", handOff), by("a", restarted)).AtRest("a")
	}
	retries := Started{Retries: true}
	assert.NoError(t, rest(retries, 4, 2))
	assert.NoError(t, rest(retries, 2, 6))
	assert.ErrorContains(t, rest(retries, 1, 2), "short of 2")
	assert.ErrorContains(t, rest(retries, 4, 6), "short of 6")
	assert.ErrorContains(t, rest(alone, 4, 2), "no position", "it is about to fail, or to fall back")
}

func TestControl(t *testing.T) {
	h := story(orders(1), by("a", got(1, 0, 0)), by("b", got(1, 0, 0), got(-1, 0, 1)))
	assert.False(t, h.Control("a"))
	assert.True(t, h.Control("a", "b"))
}

func TestAQueryThatIsAboutToGiveUpItsBatchIsNotHeld(t *testing.T) {
	rests := func(started Started, midBatch bool) bool {
		handOff := Measured{{Head: 4, Latest: 2, Stable: 4, Gap: 2, GapEnd: 4, MidBatch: midBatch}}
		return story(orders(4), by("", handOff), by("a", started, at(0, 2))).AtRest("a") == nil
	}
	assert.False(t, rests(Started{GivesUp: true}, true))
	assert.True(t, rests(Started{GivesUp: true}, false))
	assert.True(t, rests(alone, true))
}
