package history

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAVerdictReadsAloneAndAfterItsSubject(t *testing.T) {
	read := story(orders(4), joins("a"), reads("a", 3, 4))
	both := story(orders(2, 2), by("a", member, Assigned{0, 1}), reads("a", 1, 2), by("a", at(1, 2)))
	leaderless := story(by("", Measured{{Leaderless: true}}), by("a", Producing{}))
	_, stopped := story(orders(4), joins("a"), reads("a", 1, 4), stops).Skips("a")
	for _, c := range []struct {
		verdict           error
		observed, account string
	}{
		{read.StartsAtEnd("a"), "it started at record 3 (offset 2) of partition 0",
			"Java started at record 3 (offset 2) of partition 0"},
		{read.ResumesAtCommit("a"), "it started at record 3 (offset 2) of partition 0, and its group had no commit in range",
			"Java started at record 3 (offset 2) of partition 0, and its group had no commit in range"},
		{both.ResumesAt(func(Record) bool { return true }, "a"),
			"it started at the beginning of partition 0\nit started at the end of partition 1",
			"Java started at the beginning of partition 0, and started at the end of partition 1"},
		{story(orders(4), by("a", alone)).StartsAtEnd("a"), "nothing shows where it started in partition 0",
			"Java cannot be judged, since nothing shows where it started in partition 0"},
		{stopped, "it has stopped reading", "Java has stopped reading"},
		{read.Waits("a"), "no record lies past its position",
			"Java has nothing to wait for, since no record lies past its position"},
		{leaderless.Undecided("a"), "partition 0 has no leader, so nothing shows what it holds",
			"Java cannot be judged, since partition 0 has no leader, so nothing shows what it holds"},
		{by("a", alone, Error{Kind: Own, Text: "100%"}).DoesNotFail("a"), "an error: 100%", "Java failed: 100%"},
		{errors.New("it exited"), "it exited", "Java failed: it exited"},
	} {
		require.EqualError(t, c.verdict, c.observed)
		assert.Equal(t, c.account, Account("Java", c.verdict))
	}
}
