package steps

import (
	"regexp"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"verifydocs/internal/testkit/seed"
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

func TestABreakAlwaysChangesTheValue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		value := rapid.StringMatching(`yes|no|[a-z0-9 ,.-]{0,25}`).Draw(t, "value")
		assert.NotEqual(t, value, other(value))
	})
}
