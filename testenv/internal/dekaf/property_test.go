package dekaf

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"verifydocs/internal/testkit/seed"
)

func TestMain(m *testing.M) { seed.Main(m) }

// A span is the bytes of one document.
type span struct{ begin, offset int64 }

// drawJournal writes random transactions, with flushes and hand-offs among them.
func drawJournal(t *rapid.T, topic *Topic) (spans []span) {
	for _, sizes := range rapid.SliceOfN(rapid.SliceOfN(rapid.IntRange(0, 200), 1, 6), 1, 6).Draw(t, "transactions") {
		var lines []string
		for _, size := range sizes {
			lines = append(lines, fmt.Sprintf(`{"id":"k","value":"%s"}`, strings.Repeat("x", size)))
		}
		placed, err := topic.Append(0, []byte(strings.Join(lines, "\n")))
		require.NoError(t, err)
		for i, p := range placed {
			spans = append(spans, span{p.Offset + 1 - int64(len(lines[i])+Overhead), p.Offset})
		}
		events := []func(){topic.Flush, func() { topic.HandOff(HandOffOptions{}) }, topic.Recover}
		events[rapid.IntRange(0, 2).Draw(t, "event")]()
	}
	topic.Recover()
	return spans
}

// drawCuts slices the whole journal, often next to a document's edge.
func drawCuts(t *rapid.T, spans []span, head int64) []int64 {
	nearEdge := rapid.Custom(func(t *rapid.T) int64 {
		return rapid.SampledFrom(spans).Draw(t, "document").offset + rapid.Int64Range(-1, 2).Draw(t, "shift")
	})
	cuts := append(rapid.SliceOfN(rapid.OneOf(rapid.Int64Range(0, head), nearEdge), 0, 8).Draw(t, "cuts"), 0, head)
	slices.Sort(cuts)
	return slices.Compact(cuts)
}

// readSlice reads the documents with offsets in [from, to), as Spark does.
func readSlice(w *wire, from, to int64, maxBytes int32) (documents []int64) {
	for from < to {
		req := fetchAt(from)
		firstPartition(req).PartitionMaxBytes = maxBytes
		f := w.fetch(req)
		require.Zero(w.t, f.ErrorCode)
		if len(f.offsets) == 0 {
			break
		}
		documents = append(documents, slices.DeleteFunc(f.documents, func(offset int64) bool { return offset >= to })...)
		from = f.offsets[len(f.offsets)-1] + 1
	}
	return documents
}

func TestAnyCutYieldsEveryDocumentOnce(t *testing.T) {
	for name, skip := range map[string]bool{"today": false, "but for those that a cut splits, before July 2026": true} {
		t.Run(name, func(t *testing.T) {
			s := startServer(t)
			conn := login(t, s).Conn
			rapid.Check(t, func(t *rapid.T) {
				topic, err := s.CreateTopic(t.Context(), topicName, TopicOptions{SkipMidDocument: skip})
				require.NoError(t, err)
				defer s.DeleteTopic(topicName)
				spans := drawJournal(t, topic)
				cuts := drawCuts(t, spans, topic.Bounds()[0].Head)
				maxBytes := rapid.Int32Range(1, 1000).Draw(t, "partition_max_bytes")

				var want, got []int64
				for _, doc := range spans {
					splits := func(cut int64) bool { return doc.begin < cut && cut <= doc.offset }
					if !skip || !slices.ContainsFunc(cuts, splits) {
						want = append(want, doc.offset)
					}
				}
				// The connection's first fetch is at 0, which rules out previews.
				for i := range len(cuts) - 1 {
					got = append(got, readSlice(&wire{conn, t}, cuts[i], cuts[i+1], maxBytes)...)
				}
				require.Equal(t, want, got)
			})
		})
	}
}
