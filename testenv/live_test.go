package testenv

import (
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"

	"verifydocs/testenv/internal/dekaf"
)

type fetchCount struct{ atomic.Int32 }

func (n *fetchCount) OnBrokerWrite(_ kgo.BrokerMetadata, key int16, _ int, _, _ time.Duration, _ error) {
	if key == kmsg.Fetch.Int16() {
		n.Add(1)
	}
}

// At a gap every reply is empty and below its high watermark, which on the model is a reason to ask again.
func TestLiveFetchIsOneRequest(t *testing.T) {
	server, err := dekaf.Start(dekaf.Options{})
	require.NoError(t, err)
	defer server.Close()
	journal, err := server.CreateTopic(t.Context(), "orders", dekaf.TopicOptions{})
	require.NoError(t, err)
	for _, then := range []func(){journal.Flush, func() { journal.HandOff(HandOffOptions{}) }, func() {}} {
		_, err := journal.Append(0, []byte(`{"id":"a","value":"b"}`))
		require.NoError(t, err)
		then()
	}
	var fetches fetchCount
	client, err := (&dekafModel{Server: server}).endpoint(false).Client(kgo.WithHooks(&fetches))
	require.NoError(t, err)
	defer client.Close()

	bounds := journal.Bounds()[0]
	fetched, err := (&Topic{Name: "orders", client: client}).Fetch(t.Context(), 0, bounds.Gap.From, -1)
	require.NoError(t, err)
	assert.Equal(t, Fetched{HighWatermark: bounds.Head}, fetched)
	assert.EqualValues(t, 1, fetches.Load())
}
