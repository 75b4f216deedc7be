package steps

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestTimestamps(t *testing.T) {
	now := time.Date(2026, 3, 20, 12, 0, 0, 0, time.UTC)
	rapid.Check(t, func(t *rapid.T) {
		days := rapid.IntRange(0, 9999).Draw(t, "days")
		byAge, err := parseTimestamp(fmt.Sprint(days, " days ago"), now)
		require.NoError(t, err)
		assert.True(t, byAge.Equal(now.AddDate(0, 0, -days)))

		byNumber, err := parseTimestamp(fmt.Sprint(byAge.UnixMilli()), now)
		require.NoError(t, err)
		assert.True(t, byNumber.Equal(byAge))
	})
	for _, text := range []string{"-1", "1.5 days ago", "8 days", "in 8 days", "1766000000000000"} {
		_, err := parseTimestamp(text, now)
		assert.ErrorContains(t, err, "is no timestamp", text)
	}
}
