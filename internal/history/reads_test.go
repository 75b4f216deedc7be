package history

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestAStepJudgesWhatCameAfterTheLastOne(t *testing.T) {
	h := story(by("a", alone, got(1, 0, 0)), by("b", alone, got(9, 0, 8)))
	first, checked := h.Unchecked("a")
	assert.Equal(t, []int{1}, Numbers(first))

	// Record 2 arrives between the look and the note of it.
	second, _ := story(h, by("a", got(2, 0, 1)), History{checked}, by("a", Stopped{}, alone, got(3, 0, 2))).Unchecked("a")
	assert.Equal(t, []int{2, 3}, Numbers(second))
}

func TestAGroupReadsEachRecordOnce(t *testing.T) {
	a, b := []Record{{Number: 3, Partition: 1}}, []Record{{Number: 1}, {Number: 2}}
	assert.True(t, Reads([]int{1, 2, 3}, a, b))
	assert.False(t, Reads([]int{1, 2, 3}, a, b, b[:1]), "two members got record 1")
	assert.False(t, Reads(nil, a, nil), "one idle member is not an idle group")
}

// Records are dealt to partitions, and then delivered in any interleaving of those.
func TestReadsWantsOrderOnlyWithinAPartition(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		wanted := rapid.SliceOfNDistinct(rapid.IntRange(0, 50), 2, 20, rapid.ID).Draw(t, "wanted")
		var records []Record
		for _, n := range wanted {
			records = append(records, Record{Number: n, Partition: rapid.Int32Range(0, 2).Draw(t, "partition")})
		}
		i := rapid.IntRange(0, len(records)-2).Draw(t, "i")
		require.True(t, Reads(wanted, records))
		assert.False(t, Reads(wanted, slices.Delete(slices.Clone(records), i, i+1)), "one is lost")
		assert.False(t, Reads(wanted, append(slices.Clone(records), records[i])), "one is repeated")
		records[i], records[i+1] = records[i+1], records[i]
		assert.Equal(t, records[i].Partition != records[i+1].Partition, Reads(wanted, records))
	})
}

func TestTally(t *testing.T) {
	reset, readsOne := by("", Reset{}), by("a", alone, got(1, 0, 0))
	for name, c := range map[string]struct {
		history History
		want    Tally
	}{
		"all read":                        {story(orders(1), readsOne), Tally{Delivered: 1}},
		"skipped":                         {story(orders(3), by("a", alone)), Tally{Lost: 3}},
		"a second topic hides no loss":    {story(orders(3), by("a", alone), elsewhere(orders(0))), Tally{Lost: 3}},
		"and adds none":                   {story(orders(1), readsOne, elsewhere(orders(5))), Tally{Delivered: 1}},
		"another's delivery is not its":   {story(orders(1), by("a", alone), by("b", got(1, 0, 0))), Tally{Lost: 1}},
		"a restart repeats":               {story(orders(1), readsOne, readsOne), Tally{Delivered: 2, Duplicates: 1}},
		"an offset reused after a reset":  {story(orders(1), readsOne, reset, orders(1)), Tally{Delivered: 1, Lost: 1}},
		"is no duplicate when it is read": {story(orders(1), readsOne, reset, orders(1), readsOne), Tally{Delivered: 2}},
		"a reset hides no loss":           {story(orders(3), by("a", alone), reset), Tally{Lost: 3}},
		"a reset before it began":         {story(orders(3), reset, orders(1), readsOne), Tally{Delivered: 1}},
	} {
		assert.Equal(t, c.want, c.history.Tally("a"), name)
	}
	shared := story(orders(2, 1), by("a", member, got(1, 0, 0)), by("b", member, got(1, 0, 0), got(3, 1, 0)))
	assert.Equal(t, Tally{Delivered: 3, Duplicates: 1, Lost: 1}, shared.Tally("a", "b"))
}

func TestDuplicatesAndLossesAddUp(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		h, want := by("a", alone), Tally{}
		for i, times := range rapid.SliceOf(rapid.IntRange(0, 3)).Draw(t, "deliveries") {
			record := Record{Number: i % 3, Offset: int64(100*i + 99)}
			h = story(h, by("", Published(record)), slices.Repeat(by("a", Delivered(record)), times))
			want = Tally{want.Delivered + times, want.Duplicates + max(0, times-1), want.Lost + 1 - min(1, times)}
		}
		assert.Equal(t, want, h.Tally("a"))
	})
}

func TestLastReadLeavesOutWhatIsNotItsToCommit(t *testing.T) {
	h := story(orders(0, 0, 0), by("a", member, got(1, 2, 0), Stopped{}),
		by("a", member, Assigned{0, 1, 2}, got(2, 0, 0), got(3, 0, 1), got(4, 1, 0), Revoked{1}))
	assert.Equal(t, map[int32]int64{0: 1}, h.LastRead("a"))
}
