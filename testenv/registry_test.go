package testenv

import (
	"encoding/binary"
	"encoding/json"
	"math"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/internal/avroguard"
	"verifydocs/internal/blame"
	"verifydocs/testenv/internal/driver"
)

// liveWith is a live topic whose registry gives this schema for every id.
func liveWith(t *testing.T, schema string) *Topic {
	registry := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_ = json.NewEncoder(w).Encode(map[string]string{"schema": schema})
	}))
	t.Cleanup(registry.Close)
	return &Topic{endpoint: driver.Endpoint{Registry: registry.URL}, schemas: map[uint32]*avroguard.Schema{}}
}

func framed(id byte, n int64) []byte { return binary.AppendVarint([]byte{0, 0, 0, 0, id}, n) }

func TestFramingOfALiveTopic(t *testing.T) {
	longs := liveWith(t, `{"type": "array", "items": "long"}`)
	assert.NoError(t, longs.CheckFraming(t.Context(), framed(1, 0)))
	assert.ErrorIs(t, longs.CheckFraming(t.Context(), framed(1, math.MaxInt64)), ErrMisfit)
	assert.ErrorIs(t, longs.CheckFraming(t.Context(), []byte("anchovies")), ErrNoHeader)
	assert.ErrorIs(t, liveWith(t, "").CheckFraming(t.Context(), framed(1, 0)), ErrUnknownSchema)
}

func TestWhatIsPastALimitSaysNothingOfThePage(t *testing.T) {
	many := liveWith(t, `"long"`)
	for id := range byte(maxSchemas) {
		require.NoError(t, many.CheckFraming(t.Context(), framed(id, 0)))
	}
	for reason, topic := range map[string]*Topic{
		"over 64 schemas":   many,
		"over 100000 parts": liveWith(t, `{"type": "array", "items": "null"}`),
		"a schema of over":  liveWith(t, strings.Repeat(" ", 2<<20)),
		"reply of over":     liveWith(t, strings.Repeat(" ", 9<<20)),
	} {
		var gap *blame.Unavailable
		require.ErrorAs(t, topic.CheckFraming(t.Context(), framed(200, math.MaxInt64)), &gap, reason)
		assert.Contains(t, gap.Reason, reason)
	}
}
