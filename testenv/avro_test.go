package testenv_test

import (
	"context"
	"encoding/binary"
	"math"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/internal/history"
	"verifydocs/testenv"
)

func TestADekafTopicTakesDoublesThatJSONLacks(t *testing.T) {
	t.Parallel()
	session, err := newEnv(t).Open(t.Context(), testenv.Needs{Dekaf: true})
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, session.Close(context.Background(), time.Minute)) })
	topic, err := session.DekafTopic(t.Context(), testenv.DekafOptions{Partitions: 1})
	require.NoError(t, err)
	for _, value := range []string{"1.5", "NaN", "+Inf", "-Inf"} {
		record, err := testenv.NewAvroRecord([]history.Field{{Name: "x", Type: "double", Value: value}})
		require.NoError(t, err)
		require.NoError(t, topic.PublishAvro(t.Context(), record, true))
		fetched, err := topic.FetchAvro(t.Context(), topic.LastAvro())
		require.NoError(t, err)
		got := math.Float64frombits(binary.LittleEndian.Uint64(fetched.Data[5:]))
		assert.Equal(t, value, strconv.FormatFloat(got, 'g', -1, 64))
	}
}
