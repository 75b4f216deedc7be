package topic

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/hamba/avro/v2"

	"verifydocs/internal/history"
	"verifydocs/testenv/internal/dekaf"
	"verifydocs/testenv/internal/host"
	"verifydocs/testenv/internal/scene"
)

// documentSize is the journal bytes of each numbered record, so that offsets are easy to follow.
const documentSize = 100

// DekafOptions configure a topic on the Dekaf model.
type DekafOptions struct {
	Partitions int
	// SkipMidDocument is Dekaf before July 2026, which skipped the document that a fetch began in.
	SkipMidDocument bool
	// CDCDeletions serves a deletion with a value and _is_deleted, in place of a null value.
	CDCDeletions bool
}

// Dekaf creates a topic on the scene's model.
func Dekaf(ctx context.Context, s *scene.Scene, o DekafOptions) (*Topic, error) {
	if s.Model == nil {
		return nil, host.Misused("a Dekaf topic needs a session that was opened with Needs.Dekaf")
	}
	name := s.Name()
	journal, err := s.Model.Server.CreateTopic(ctx, name, dekaf.TopicOptions{
		Journals: o.Partitions, SkipMidDocument: o.SkipMidDocument, CDCDeletions: o.CDCDeletions,
	})
	if err != nil {
		return nil, err
	}
	s.Later(func(context.Context) error { s.Model.Server.DeleteTopic(name); return nil })
	t := &Topic{Name: name, Scene: s, journal: journal}
	t.measureJournals()
	return t, t.connect(s.Model.Endpoint(false))
}

// measureJournals sends no request, which a hand-off could take for a consumer's.
func (t *Topic) measureJournals() {
	var extents history.Measured
	hidden := t.journal.Hidden()
	for p, b := range t.journal.Bounds() {
		// On Dekaf a position below the earliest offset is no error, so the floor stays at 0.
		extents = append(extents, history.Extent{
			Earliest: b.Earliest, Head: b.Head, Latest: b.Latest, Stable: b.Head, Gap: hidden[p].From, GapEnd: hidden[p].To,
			MidBatch: t.midBatch,
		})
	}
	t.record(extents)
}

func numberedDocument(n int) string {
	document := fmt.Sprintf(`{"id":"%d","value":"%[1]d","pad":"`, n)
	return document + strings.Repeat(".", max(0, documentSize-dekaf.Overhead-len(document)-len(`"}`))) + `"}`
}

func deletionDocument(n int) string {
	return fmt.Sprintf(`{"_meta":{"op":"d"},"id":"%d","value":"%[1]d"}`, n)
}

// documentID is the first string of the value, or of a deletion's key.
func documentID(key, value []byte) string {
	if value == nil {
		value = key
	}
	return avro.NewReader(nil, 0).Reset(value[min(len(value), headerSize):]).ReadString()
}

func (t *Topic) append(numbers []int, partition int32, document func(int) string) error {
	var lines bytes.Buffer
	for _, n := range numbers {
		lines.WriteString(document(n) + "\n")
	}
	placed, err := t.journal.Append(partition, lines.Bytes())
	for i, p := range placed {
		t.record(history.Published{Number: numbers[i], Partition: p.Partition, Offset: p.Offset})
	}
	t.measureJournals()
	return err
}

// JournalEvent is something that happens to a Dekaf topic's journals.
type JournalEvent int

// The events of a journal.
const (
	Flush JournalEvent = iota
	HandOff
	HandOffAtNextFetch
	Recover
	Split
	Reset
	HandOffWithOldReplica
)

var errNotModel = host.Misused("this happens to Dekaf topics only")

// Stage makes an event happen. A hand-off returns once a running consumer has been told of it.
func (t *Topic) Stage(ctx context.Context, event JournalEvent) error {
	if t.journal == nil {
		return errNotModel
	}
	defer t.measureJournals()
	switch event {
	case Flush:
		t.journal.Flush()
	case HandOff:
		t.journal.HandOff()
		return t.AwaitRequests(ctx, 1, nil)
	case HandOffWithOldReplica:
		t.journal.HandOffWithOldReplica()
		return t.AwaitRequests(ctx, 1, nil)
	case HandOffAtNextFetch:
		t.midBatch = true
		t.journal.HandOffAtNextFetch()
	case Recover:
		t.midBatch = false
		t.journal.Recover()
	case Split:
		return t.journal.Split(0)
	case Reset:
		t.record(history.Reset{})
		return t.journal.Reset(ctx)
	}
	return nil
}

// HandOffDue reports whether a consumer's next fetch will begin a hand-off.
func (t *Topic) HandOffDue() bool { return t.journal != nil && t.journal.HandOffDue() }

// AwaitRequests returns once consumers, or these programs, have asked the model about the topic n more times, or when
// the last of them has ended or failed and will ask no more. Requests before a due hand-off do not count.
func (t *Topic) AwaitRequests(ctx context.Context, n int, programs []string) error {
	if t.journal == nil {
		return errNotModel
	}
	defer t.measureJournals()
	asking, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		defer cancel()
		_, _ = t.Scene.Await(asking, func(h history.History) bool {
			return !h.Asking(t.Name) && !slices.ContainsFunc(programs, h.Running)
		})
	}()
	for n > 0 && t.journal.AwaitRequest(asking) == nil {
		if !t.journal.HandOffDue() {
			n--
		}
	}
	return context.Cause(ctx)
}

// Advertised is the latest offset of partition 0 on the model, without a request. It is -1 if a lookup would fail.
func (t *Topic) Advertised() (latest int64, onModel bool) {
	if t.journal == nil {
		return 0, false
	}
	return t.journal.Bounds()[0].Latest, true
}
