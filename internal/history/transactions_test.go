package history

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

var committedOnly = Started{SkipsOpen: true}

// ends measures a topic of one partition.
func ends(stable, head int64) History {
	return by("", Measured{{Head: head, Latest: head, Stable: stable}})
}

// holds publishes records at these offsets of partition 0, each numbered as its offset.
func holds(offsets ...int64) (h History) {
	for _, offset := range offsets {
		h = append(h, by("", Published{Number: int(offset), Offset: offset})...)
	}
	return h
}

func aborts(offsets ...int64) History { return by("", Aborted{Offsets: offsets}) }

// In each case "a" has not caught up, and the events of "then" are all that it takes.
func TestCaughtUpOnATopicThatChanges(t *testing.T) {
	for name, c := range map[string]struct {
		history History
		lacks   string
		then    History
	}{
		"aborted records must be passed, or a client that delivers them would go unnoticed": {
			story(holds(0, 1), aborts(0, 1), ends(3, 3), by("a", committedOnly, at(0, 0))), "short of 2", by("a", at(0, 2))},
		"a last marker need not be passed": {
			story(holds(0, 1), ends(3, 3), by("a", alone, at(0, 1))), "short of 2", by("a", at(0, 2))},
		"behind an open transaction it still needs a position": {
			story(holds(0, 1), ends(0, 2), by("a", committedOnly)), "no position", by("a", at(0, 0))},
		"what follows an open transaction is due once that ends": {
			story(holds(0, 1), ends(0, 2), by("a", committedOnly, at(0, 0)), aborts(0), ends(3, 3)),
			"short of 2", by("a", at(0, 2))},
		"an open transaction holds back its own partition only": {
			story(orders(1, 1), by("", Measured{{Head: 1}, {Head: 1, Stable: 1}}), by("a", committedOnly, at(0, 0), at(1, 0))),
			"partition 1 is 0", by("a", at(1, 1))},
		"compaction leaves gaps, and the last record stays": {
			story(holds(0, 1, 2, 3), ends(4, 4), by("a", alone, got(2, 0, 2), at(0, 3))), "short of 4", by("a", at(0, 4))},
		"a record that retention took before we saw it is recorded out of turn": {
			story(holds(2, 0), by("", Measured{{Floor: 1, Earliest: 1, Head: 3}}), by("a", alone, at(0, 1))),
			"short of 3", by("a", at(0, 3))},
		"an added partition has no owner until the group hears of it": {
			story(orders(0), by("a", member, Assigned{0}, at(0, 0)), orders(0, 1)),
			"partition 1 has 0 owners", by("a", Assigned{1}, at(1, 1))},
		"a reader outside a group must find it too": {
			story(orders(0), by("a", alone, at(0, 0)), orders(0, 1)), "no position in partition 1", by("a", at(1, 1))},
		"a topic made again has only its new records": {
			story(orders(5), by("", Reset{}), orders(2), by("a", alone, at(0, 1))), "short of 2", by("a", at(0, 2))},
	} {
		t.Run(name, func(t *testing.T) {
			assert.ErrorContains(t, c.history.AtRest("a"), c.lacks)
			assert.NoError(t, story(c.history, c.then).AtRest("a"))
		})
	}
}

func TestLostOnATopicThatChanges(t *testing.T) {
	// Offset 0 is in a transaction that is still open, and offset 1 in none.
	open := story(holds(0, 1), ends(0, 2))
	for name, c := range map[string]struct {
		history History
		lost    int
	}{
		"aborted records are not lost":      {story(holds(0, 1), aborts(0, 1), ends(3, 3), by("a", committedOnly)), 0},
		"under either isolation level":      {story(holds(0, 1), aborts(0, 1), ends(3, 3), by("a", alone)), 0},
		"another's record between them is":  {story(holds(0, 1, 2), aborts(0, 2), ends(4, 4), by("a", committedOnly)), 1},
		"so is its twin in another topic":   {story(orders(1), elsewhere(aborts(0)), by("a", committedOnly)), 1},
		"or partition":                      {story(orders(1, 1), aborts(0), by("a", committedOnly)), 1},
		"or in the topic made again":        {story(by("a", alone), holds(0), aborts(0), by("", Reset{}), orders(1)), 1},
		"what is held back is not lost":     {story(open, by("a", committedOnly)), 0},
		"until the transaction commits":     {story(open, by("a", committedOnly), ends(3, 3)), 2},
		"or aborts":                         {story(open, by("a", committedOnly), aborts(0), ends(3, 3)), 1},
		"or the topic is deleted":           {story(open, by("a", committedOnly), by("", Reset{}), ends(0, 0)), 2},
		"read_uncommitted is not held back": {story(open, by("a", alone)), 2},
		"nor is what came before":           {story(holds(0, 1), ends(1, 2), by("a", committedOnly)), 1},
		"what compaction took is lost":      {story(holds(0, 1), ends(2, 2), by("a", alone, got(1, 0, 1))), 1},
		"so is what an added partition had": {story(orders(0), by("a", alone), orders(0, 2)), 2},
	} {
		assert.Equal(t, c.lost, c.history.Tally("a").Lost, name)
	}
	both := story(open, by("a", committedOnly), by("b", alone))
	assert.Equal(t, 2, both.Tally("a", "b").Lost, "one of the two could have read them")
}
