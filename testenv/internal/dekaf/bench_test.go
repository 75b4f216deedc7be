package dekaf

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"
)

// BenchmarkFetch fetches 100 documents over TCP, from offsets spread across a
// journal. The journal's length should make little difference.
func BenchmarkFetch(b *testing.B) {
	const perTransaction, perFetch = 1000, 100
	for _, documents := range []int{1000, 1_000_000} {
		b.Run(fmt.Sprint("documents=", documents), func(b *testing.B) {
			s, topic := startTopic(b, TopicOptions{})
			var starts []int64
			for range documents / perTransaction {
				starts = append(starts, publish(b, topic, 0, perTransaction)[perTransaction/2].Offset)
				topic.Flush()
			}
			w := login(b, s)
			for i := 0; b.Loop(); i++ {
				req := fetchAt(starts[i*617%len(starts)])
				firstPartition(req).PartitionMaxBytes = perFetch * 40
				require.Len(b, w.fetch(req).documents, perFetch)
			}
		})
	}
}
