package steps

import (
	"regexp"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"verifydocs/internal/testkit/seed"
	"verifydocs/testenv"
)

func TestMain(m *testing.M) { seed.Main(m) }

func TestNumbersSurviveFormatting(t *testing.T) {
	pattern := regexp.MustCompile(`^(?:nothing|` + numberList + `)$`)
	rapid.Check(t, func(t *rapid.T) {
		numbers := rapid.SliceOf(rapid.IntRange(0, 12)).Draw(t, "numbers")
		text := formatNumbers(numbers)
		require.Regexp(t, pattern, text)
		parsed, err := parseNumbers(text)
		require.NoError(t, err)
		assert.True(t, slices.Equal(numbers, parsed), text)
	})
}

// Records are dealt to partitions, and then delivered in any interleaving of those.
func TestSameRecordsWantsOrderOnlyWithinAPartition(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		wanted := rapid.SliceOfNDistinct(rapid.IntRange(0, 50), 2, 20, rapid.ID).Draw(t, "wanted")
		var records []testenv.Record
		for _, n := range wanted {
			records = append(records, testenv.Record{Number: n, Partition: rapid.Int32Range(0, 2).Draw(t, "partition")})
		}
		i := rapid.IntRange(0, len(records)-2).Draw(t, "i")
		require.True(t, sameRecords(wanted, records))
		assert.False(t, sameRecords(wanted, slices.Delete(slices.Clone(records), i, i+1)), "one is lost")
		assert.False(t, sameRecords(wanted, append(slices.Clone(records), records[i])), "one is repeated")
		records[i], records[i+1] = records[i+1], records[i]
		assert.Equal(t, records[i].Partition != records[i+1].Partition, sameRecords(wanted, records))
	})
}

func TestDuplicatesAndLossesAddUp(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var published, delivered []testenv.Record
		repeats, gaps := 0, 0
		for i, times := range rapid.SliceOf(rapid.IntRange(0, 3)).Draw(t, "deliveries") {
			record := testenv.Record{Number: i % 3, Offset: int64(100*i + 99)}
			published, delivered = append(published, record), append(delivered, slices.Repeat([]testenv.Record{record}, times)...)
			repeats, gaps = repeats+max(0, times-1), gaps+1-min(1, times)
		}
		assert.Equal(t, repeats, duplicates(delivered))
		assert.Equal(t, gaps, lost(published, delivered))
	})
}

func TestABreakAlwaysChangesTheValue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		value := rapid.StringMatching(`yes|no|[a-z0-9 ,.-]{0,25}`).Draw(t, "value")
		assert.NotEqual(t, value, other(value))
	})
}
