package history

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"pgregory.net/rapid"
)

// reads is the deliveries of records first to last of partition 0, where record n has the offset n-1.
func reads(who string, first, last int) (h History) {
	for n := first; n <= last; n++ {
		h = append(h, by(who, got(n, 0, int64(n-1)), at(0, int64(n)))...)
	}
	return h
}

// handles is as reads, for the handler of "a".
func handles(first, last int) (h History) {
	for n := first; n <= last; n++ {
		h = append(h, by("a", Handled(got(n, 0, int64(n-1))))...)
	}
	return h
}

// grows publishes records first to last to partition 0, and measures it.
func grows(first, last int) (h History) {
	for n := first; n <= last; n++ {
		h = append(h, by("", Published{Number: n, Offset: int64(n - 1)})...)
	}
	return append(h, survive(1, last)...)
}

// survive measures a partition 0 that holds only records first to last.
func survive(first, last int) History {
	from, head := int64(first-1), int64(last)
	return by("", Measured{{Earliest: from, Floor: from, Head: head, Latest: head, Stable: head}})
}

func joins(who string) History { return by(who, member, Assigned{0}) }

var (
	threaded = by("a", Started{Handler: OwnThread})
	stops    = by("a", Stopped{})
)

// told is a judge's answer as text.
func told(numbers []int, err error) string {
	if err != nil {
		return err.Error()
	}
	return fmt.Sprint(numbers)
}

func TestSkipsLosesAndRepeatsExcludeEachOther(t *testing.T) {
	const (
		none, noRecord, ended = "[]", "it has had no record", "it has stopped reading"
		skipped               = "it handled all that it was given, but skipped record "
	)
	aborted := by("", Aborted{Offsets: []int64{2}})
	for name, c := range map[string]struct {
		h                     History
		skips, loses, repeats string
	}{
		"it reads all":          {story(orders(3), joins("a"), reads("a", 1, 3)), none, none, none},
		"it has not started":    {orders(3), noRecord, noRecord, noRecord},
		"nothing was published": {story(orders(0), joins("a"), by("a", at(0, 0))), noRecord, noRecord, noRecord},
		"it has stopped":        {story(orders(3), joins("a"), reads("a", 1, 3), stops), ended, ended, ended},
		"it has failed": {story(orders(3), joins("a"), reads("a", 1, 3), by("a", Error{Kind: Own})),
			ended, ended, ended},
		"it is behind": {story(orders(3), joins("a"), reads("a", 1, 2)),
			"it has not come to record 3", "it has not come to record 3", "it has not come to record 3"},
		"it has not found a partition": {story(orders(1, 1), joins("a"), reads("a", 1, 1)),
			"it has not come to record 2", "it has not come to record 2", "it has not come to record 2"},
		"another member has that partition": {
			story(orders(1, 1), joins("a"), by("b", member, Assigned{1}), reads("a", 1, 1)), none, none, none},
		"it starts at the end":       {story(orders(3), joins("a"), by("a", at(0, 3))), "[1 2 3]", noRecord, noRecord},
		"it stands out of range":     {story(orders(3), joins("a"), by("a", at(0, 9))), noRecord, noRecord, noRecord},
		"it reads only what is new":  {story(orders(2), joins("a"), grows(3, 4), reads("a", 3, 4)), "[1 2]", none, none},
		"some had expired before it": {story(orders(3), survive(3, 3), joins("a"), reads("a", 3, 3)), none, none, none},
		"some expire while it is down": {
			story(orders(1), joins("a"), reads("a", 1, 1), stops, grows(2, 3), survive(3, 3), joins("a"), reads("a", 3, 3)),
			"[2]", skipped + "2 on its way", none},
		"some had expired after its commit": {
			story(orders(3), survive(3, 3), by("a", GroupCommits{0: 1}), joins("a"), reads("a", 3, 3)),
			none, skipped + "2 on its way", none},
		"it jumps": {story(orders(3), joins("a"), reads("a", 1, 1), reads("a", 3, 3)), "[2]", skipped + "2 on its way", none},
		"it leaves out what was aborted": {
			story(orders(4), aborted, joins("a"), reads("a", 1, 2), reads("a", 4, 4)), "[3]", none, none},
		"it restarts past what it had not handled": {
			story(orders(3), threaded, reads("a", 1, 3), handles(1, 2), stops, threaded, by("a", at(0, 3))),
			none, "[3]", none},
		"it restarts and gets that again": {
			story(orders(3), threaded, reads("a", 1, 3), handles(1, 2), stops, threaded, reads("a", 3, 3), handles(3, 3)),
			none, none, none},
		"it is only stalled": {story(orders(3), threaded, reads("a", 1, 3), handles(1, 2), by("a", Stalled{})),
			"its handler is still stalled", "its handler is still stalled", "its handler is still stalled"},
		"it restarts too early": {
			story(orders(3), joins("a"), reads("a", 1, 3), stops, joins("a"), reads("a", 2, 3)), none, none, "[2 3]"},
		"it takes over too early": {
			story(orders(3), joins("b"), reads("b", 1, 2), by("b", Stopped{}), joins("a"), reads("a", 1, 3)), none, none, "[1 2]"},
		"it takes over at the end": {
			story(orders(2), joins("b"), reads("b", 1, 2), by("b", Stopped{}), joins("a"), by("a", at(0, 2))),
			"[1 2]", noRecord, none},
		"another group had read them": {
			story(orders(2), by("b", Started{Group: "other"}), reads("b", 1, 2), joins("a"), reads("a", 1, 2)), none, none, none},
		"it reads a backfill": {
			story(orders(2), joins("a"), reads("a", 1, 2), by("", Reset{}), orders(2), reads("a", 1, 2)), none, none, "[1 2]"},
		"it passes over a backfill": {
			story(orders(2), joins("a"), reads("a", 1, 2), by("", Reset{}), orders(2), by("a", at(0, 2))),
			"[1 2]", skipped + "1 on its way", none},
	} {
		assert.Equal(t, c.skips, told(c.h.Skips("a")), "skips: %s", name)
		assert.Equal(t, c.loses, told(c.h.Loses("a")), "loses: %s", name)
		assert.Equal(t, c.repeats, told(c.h.Repeats("a")), "repeats: %s", name)
	}
}

func TestAGroupIsJudgedAsOne(t *testing.T) {
	first := by("a", Started{Group: "billing", Member: true, Handler: OwnThread}, Assigned{0})
	crashed := story(orders(4), first, reads("a", 1, 3), handles(1, 2), by("a", Stopped{Crashed: true}), joins("b"))
	late, inTime := story(crashed, reads("b", 4, 4)), story(crashed, reads("b", 3, 4))
	assert.Equal(t, "[3]", told(late.Loses("a", "b")))
	assert.Equal(t, "[]", told(late.Skips("a", "b")))
	assert.Equal(t, "[]", told(inTime.Loses("a", "b")))
	assert.Equal(t, "it has stopped reading", told(inTime.Loses("a")))
	assert.Equal(t, "it handled all that it was given, but its group lost record 3", told(late.Loses("b")))
	assert.Equal(t, "[]", told(story(inTime, by("b", Stopped{}), first, by("a", at(0, 4))).Loses("a")))
}

// Runs that start anywhere, and handle only part of what they get, are followed by one that reads to the end.
func TestEachRecordHasOneFate(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size := rapid.IntRange(1, 8).Draw(t, "size")
		h, delivered, handled := orders(int64(size)), map[int]int{}, map[int]int{}
		for starts := rapid.IntRange(1, 4).Draw(t, "starts"); starts > 0; starts-- {
			first, last, done := rapid.IntRange(1, size).Draw(t, "first"), size, size
			if starts > 1 {
				last = rapid.IntRange(first, size).Draw(t, "last")
				done = rapid.IntRange(first-1, last).Draw(t, "done")
			}
			h = story(h, stops, threaded, reads("a", first, last), handles(first, done))
			for n := first; n <= last; n++ {
				if delivered[n]++; n <= done {
					handled[n]++
				}
			}
		}
		skips, _ := h.Skips("a")
		loses, unsure := h.Loses("a")
		repeats, _ := h.Repeats("a")
		assert.True(t, unsure == nil || len(skips) > 0)
		for n := 1; n <= size; n++ {
			assert.Equal(t, delivered[n] == 0, slices.Contains(skips, n))
			assert.Equal(t, delivered[n] > 0 && handled[n] == 0, slices.Contains(loses, n))
			assert.Equal(t, handled[n] > 1, slices.Contains(repeats, n))
		}
	})
}

func TestAProducerLosesWhatItsTopicNeverStored(t *testing.T) {
	sends := story(grows(1, 3), by("p", Producing{Lingers: true}, Sent{3, 4}))
	assert.EqualError(t, sends.Unanswered("p"), "it still holds 2 records")
	assert.EqualError(t, sends.DoesNotFail("p"), "it still holds 2 records")

	crashed := story(sends, grows(4, 4), elsewhere(grows(3, 3)), by("p", Stopped{Crashed: true}))
	lost, repeated := crashed.Stores("p")
	assert.NoError(t, crashed.Unanswered("p"))
	assert.Equal(t, []int{3}, lost)
	assert.Empty(t, repeated)

	retried := story(sends, grows(3, 4), grows(4, 4), by("p", Reported{Number: 3}, Reported{Number: 4}))
	lost, repeated = retried.Stores("p")
	assert.NoError(t, retried.DoesNotFail("p"))
	assert.Empty(t, lost)
	assert.Equal(t, []int{4}, repeated)

	refused := story(sends, by("p", Reported{Number: 3}, Reported{4, "too large"}))
	assert.EqualError(t, refused.DoesNotFail("p"), "a failed delivery: too large")
}

func TestANegationNeedsAChanceToBeWrong(t *testing.T) {
	read := story(orders(2), joins("a"), reads("a", 1, 2))
	for name, c := range map[string]struct {
		h                        History
		doesNotFail, doesNotWait bool
	}{
		"it has read all":       {read, true, true},
		"it is held":            {story(orders(2), joins("a"), reads("a", 1, 1)), true, false},
		"its topic is empty":    {story(orders(0), joins("a"), by("a", at(0, 0))), true, false},
		"it has closed":         {story(read, stops), true, false},
		"more came after that":  {story(read, stops, grows(3, 3)), false, false},
		"it has crashed":        {story(read, by("a", Stopped{Crashed: true})), false, false},
		"it is back from that":  {story(read, by("a", Stopped{Crashed: true}), joins("a"), by("a", at(0, 2))), true, true},
		"it is stalled":         {story(orders(2), by("a", Started{Handler: InLoop}, Stalled{})), false, false},
		"its error is expected": {story(read, by("a", Error{Kind: Own, Text: "no"}, Expected("no"))), false, true},
	} {
		assert.Equal(t, c.doesNotFail, c.h.DoesNotFail("a") == nil, "does not fail: %s", name)
		assert.Equal(t, c.doesNotWait, c.h.DoesNotWait("a") == nil, "does not wait: %s", name)
	}
}

func TestACommitIsPastOneRecord(t *testing.T) {
	h := story(orders(3), by("", Marker{Offset: 3}), survive(1, 4))
	for commit, want := range map[int64]int{-1: 0, 0: 0, 2: 2, 3: 3, 4: 3, 5: 0} {
		r, found := h.LastBefore("orders", 0, commit)
		assert.True(t, found == (want > 0) && (!found || r.Number == want), "commit %d", commit)
	}
}
