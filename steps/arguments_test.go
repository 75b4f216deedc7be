package steps

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"verifydocs/internal/testkit/seed"
)

func TestMain(m *testing.M) { seed.Main(m) }

func TestNumbersSurviveFormatting(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		numbers := rapid.SliceOf(rapid.IntRange(0, 12)).Draw(t, "numbers")
		text := formatNumbers(numbers)
		require.NotNil(t, match("it reads "+text), text)
		parsed, err := parseNumbers(text)
		require.NoError(t, err)
		assert.True(t, slices.Equal(numbers, parsed), text)
	})
}
