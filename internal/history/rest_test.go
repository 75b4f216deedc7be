package history

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

// In each case producer "p" has something on its way, and the events of "then" are all that it takes.
func TestAProducerAtRest(t *testing.T) {
	stored := func(number int) History { return by("", Published{Number: number}) }
	for name, c := range map[string]struct {
		history History
		lacks   string
		then    History
	}{
		"one answer of two": {
			story(by("p", Producing{}, Sent{1, 2}, Reported{Number: 1}), stored(1)), "no answer for 1",
			by("p", Reported{2, "too large"})},
		"a later send": {
			by("p", Producing{}, Sent{1}, Reported{1, "too large"}, Sent{1, 2, 3}), "no answer for 3", by("p", Stopped{Crashed: true})},
		"another's answers are not its own": {
			story(by("p", Producing{}, Sent{1}), by("q", Producing{}, Sent{1}, Reported{1, "too large"})), "no answer for 1",
			by("p", Error{Kind: Own})},
		"a report that comes before its record": {
			by("p", Producing{}, Sent{1}, Reported{Number: 1}), "record 1 as sent", stored(1)},
		"also after a linger, and an exit": {
			by("p", Producing{Lingers: true}, Sent{1}, Reported{Number: 1}, Stopped{}), "record 1 as sent", stored(1)},
		"an older record with that number is not it": {
			story(stored(1), by("p", Producing{}, Sent{1}, Reported{Number: 1}), elsewhere(stored(1))), "record 1", stored(1)},
		"a record that the broker refused unseen": {
			by("p", Producing{}, Sent{1}, Reported{Number: 1}), "record 1 as sent", by("p", Overdue{})},
		"a record that arrived as the one before it fell overdue": {
			story(by("p", Producing{}, Sent{1, 2}, Reported{Number: 1}), stored(2), by("p", Overdue{})), "no answer for 1",
			by("p", Reported{Number: 2})},
	} {
		t.Run(name, func(t *testing.T) {
			assert.ErrorContains(t, c.history.AtRest("p"), c.lacks)
			assert.NoError(t, story(c.history, c.then).AtRest("p"))
		})
	}
	assert.NoError(t, by("p", Producing{Lingers: true}, Sent{1, 2, 3}).AtRest("p"))
}

func TestNotAtRestNamesTheFirstWhoIsLate(t *testing.T) {
	h := story(orders(3), by("a", alone, at(0, 3)), by("b", alone, at(0, 2)), by("p", Producing{}, Sent{1}))
	assert.NoError(t, h.AtRest("a"))
	var notAtRest *NotAtRest
	if assert.ErrorAs(t, h.AtRest("a", "b", "p"), &notAtRest) {
		assert.Equal(t, "b", notAtRest.Who)
	}
}

func TestWaits(t *testing.T) {
	open, reader := story(orders(3), by("", Measured{{Head: 3, Latest: 3, Stable: 1}})), Started{SkipsOpen: true}
	assert.NoError(t, story(open, by("a", reader, at(0, 1))).Waits("a"))
	for lacks, h := range map[string]History{
		"no record lies past": story(open, by("a", alone, at(0, 3))),
		"stopped reading":     story(open, by("a", reader, at(0, 1), Error{Kind: Own, ReadsOn: true})),
		"handler":             story(open, by("a", Started{Handler: InLoop}, at(0, 1), Stalled{})),
		"no record":           story(orders(3), by("", Measured{{Earliest: 3, Head: 3}}), by("a", alone, at(0, 0))),
		"no record lies":      story(orders(3), by("a", member, Assigned{})),
	} {
		assert.ErrorContains(t, h.Waits("a"), lacks)
	}
}

func TestIdle(t *testing.T) {
	assert.NoError(t, story(orders(0), by("a", member, Assigned{})).Idle("a"))
	for lacks, h := range map[string]History{
		"partitions [0]":   story(orders(0), by("a", member, Assigned{0})),
		"partitions [0 1]": story(orders(0, 0), by("a", alone)),
		"not in its group": story(orders(0), by("a", member, Assigned{0}, Dropped{})),
		"not in its":       story(orders(0), by("a", member, Assigned{}, Stopped{})),
	} {
		assert.ErrorContains(t, h.Idle("a"), lacks)
	}
}

func TestMessagesUseLabels(t *testing.T) {
	h := story(orders(1), by("a", Labelled("fast"), member, Assigned{0}), by("b", Labelled("slow"), member))
	assert.EqualError(t, h.AtRest("a"), "fast is not at rest: its group has not settled: slow has no assignment yet")
}
