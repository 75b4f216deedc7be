package testenv

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"verifydocs/internal/blame"
	"verifydocs/internal/history"
	"verifydocs/internal/model"
	"verifydocs/testenv/internal/dekaf"
	"verifydocs/testenv/internal/dekaf/replicas"
)

// DekafOptions configure a topic on the Dekaf model.
type DekafOptions struct {
	Partitions int
	// SkipMidDocument is Dekaf before July 2026, which skipped the document that a fetch began in.
	SkipMidDocument bool
	// CDCDeletions serves a deletion with a value and _is_deleted, in place of a null value.
	CDCDeletions bool
}

// DekafTopic creates a topic on the Dekaf model.
func (s *Session) DekafTopic(ctx context.Context, o DekafOptions) (*Topic, error) {
	if s.dekaf == nil {
		return nil, blame.Misused("a Dekaf topic needs a session that was opened with Needs.Dekaf")
	}
	name := s.privateName()
	journal, err := s.dekaf.CreateTopic(ctx, name, dekaf.TopicOptions{
		Journals: o.Partitions, SkipMidDocument: o.SkipMidDocument, CDCDeletions: o.CDCDeletions,
	})
	if err != nil {
		return nil, err
	}
	s.onClose(func() { s.dekaf.DeleteTopic(name) })
	t, err := s.newTopic(name, s.dekaf.endpoint(false))
	t.journal = journal
	t.measureJournals()
	return t, err
}

// TopicWithData is a Dekaf topic to read and not to write: DEKAF_TOPIC in a live
// session, and otherwise a topic on the model with two transactions in it.
func (s *Session) TopicWithData(ctx context.Context) (*Topic, error) {
	if s.live() {
		return s.liveTopic(ctx)
	}
	t, err := s.DekafTopic(ctx, DekafOptions{})
	if err != nil {
		return nil, err
	}
	return t, cmp.Or(t.Publish(ctx, []int{1, 2, 3}, Publishing{}), t.Publish(ctx, []int{4, 5}, Publishing{}))
}

func (s *Session) liveTopic(ctx context.Context) (*Topic, error) {
	endpoint, name, err := liveEndpoint()
	if err != nil {
		return nil, err
	}
	s.secrets = append(s.secrets, endpoint.Password, endpoint.Username)
	t, err := s.newTopic(name, endpoint)
	if err != nil {
		return nil, err
	}
	reply, err := t.Registry(ctx, http.MethodGet, "/subjects", true)
	switch {
	case err != nil:
		return nil, blame.Cannot("cannot use DEKAF_REGISTRY: %v", err)
	case reply.Status == http.StatusUnauthorized:
		return nil, blame.Cannot("cannot use DEKAF_REGISTRY: it refuses DEKAF_USERNAME and DEKAF_PASSWORD")
	}
	if _, _, err := t.Shape(ctx); err != nil {
		return nil, blame.Cannot("cannot read DEKAF_TOPIC at DEKAF_BOOTSTRAP: %v", err)
	}
	s.server = model.Software{Name: model.DekafLive}
	if reply.modelVersion != "" { // the endpoint is a sandbox, which must not pass for the real thing
		s.server = model.Software{Name: model.DekafModel, Version: reply.modelVersion}
	}
	return t, nil
}

// measureJournals reads the model's state directly. A request of ours could set off a hand-off that is waiting for a
// consumer's fetch.
func (t *Topic) measureJournals() {
	var extents history.Measured
	hidden := t.journal.Hidden()
	for p, b := range t.journal.Bounds() {
		// On Dekaf a position below the earliest offset is no error, so the floor stays at 0.
		extents = append(extents, history.Extent{
			Earliest: b.Earliest, Head: b.Head, Latest: b.Latest, Stable: b.Head,
			Gap: hidden[p].From, GapEnd: hidden[p].To, MidBatch: t.midBatch,
		})
	}
	t.record(extents)
}

// DocumentSize is the journal bytes of each numbered record, so that offsets are easy to follow.
const DocumentSize = 100

func numberedDocument(n int) string {
	document := fmt.Sprintf(`{"id":"%d","value":"%[1]d","pad":"`, n)
	return document + strings.Repeat(".", max(0, DocumentSize-dekaf.Overhead-len(document)-len(`"}`))) + `"}`
}

func deletionDocument(n int) string {
	return fmt.Sprintf(`{"_meta":{"op":"d"},"id":"%d","value":"%[1]d"}`, n)
}

// append writes a document for each number, as one transaction.
func (t *Topic) append(numbers []int, partition int32, document func(int) string) error {
	var lines bytes.Buffer
	for _, n := range numbers {
		lines.WriteString(document(n) + "\n")
	}
	placed, err := t.journal.Append(partition, lines.Bytes())
	t.recordPlaced(numbers, placed)
	return err
}

func (t *Topic) recordPlaced(numbers []int, placed []dekaf.Placed) {
	for i, p := range placed {
		t.record(history.Published{Number: numbers[i], Partition: p.Partition, Offset: p.Offset})
	}
	t.measureJournals()
}

// PublishMisfit writes a record to partition 0 whose value is a number, although the served schema has a string there.
// With closes, a fetch that reaches it loses its connection, as before August 2026.
func (t *Topic) PublishMisfit(number int, closes bool) error {
	if !t.OnModel() {
		return errNotModel
	}
	if closes {
		t.journal.CloseAtMisfit()
	}
	schema := RecordSchema(`[{"name":"id","type":"string"},{"name":"value","type":["string","long"]}]`)
	placed, err := t.journal.AppendEarly(0, fmt.Appendf(nil, `{"id":"%d","value":%[1]d}`, number), schema)
	if err != nil {
		return blame.Misused("%v", err)
	}
	t.recordPlaced([]int{number}, placed)
	return nil
}

// SetFields makes a topic on the model serve all its documents with these fields, which are a list in JSON. Their
// defaults need not fit them.
func (t *Topic) SetFields(fields string) error {
	if !t.OnModel() {
		return errNotModel
	}
	defer t.measureJournals()
	if err := t.journal.SetSchemaWithAnyDefaults(RecordSchema(fields)); err != nil {
		return blame.Misused("%v", err)
	}
	return nil
}

// AddField widens the schema of a topic on the model by a string that documents need not have.
func (t *Topic) AddField(name string) error {
	if !t.OnModel() {
		return errNotModel
	}
	if err := t.journal.AddField(name); err != nil {
		return blame.Misused("%v", err)
	}
	return nil
}

// JournalEvent is something that happens to a Dekaf topic's journals.
type JournalEvent int

// The events of a journal.
const (
	Flush JournalEvent = iota
	Recover
	Split
	Reset
)

// Stage makes an event happen.
func (t *Topic) Stage(ctx context.Context, event JournalEvent) error {
	if !t.OnModel() {
		return errNotModel
	}
	defer t.measureJournals()
	switch event {
	case Flush:
		t.record(history.Flushed{})
		t.journal.Flush()
		t.session.noteGazette()
	case Recover:
		t.midBatch = false
		t.record(history.Recovered{})
		t.journal.Recover()
	case Split:
		return t.journal.Split(0)
	case Reset:
		t.record(history.Reset{})
		return t.journal.Reset(ctx)
	}
	return nil
}

// HandOffOptions say how a hand-off goes.
type HandOffOptions = dekaf.HandOffOptions

// In a hand-off Dekaf reaches only the new broker, or else its replicas in one of these ways.
const (
	AtRandom = dekaf.AtRandom
	InTurn   = dekaf.InTurn
)

// HandOff stages a hand-off. Unless that waits for a fetch, it returns once a running consumer has been told of it.
func (t *Topic) HandOff(ctx context.Context, o HandOffOptions) error {
	if !t.OnModel() {
		return errNotModel
	}
	o.Began = func() {
		bounds := t.journal.Bounds()[0]
		t.record(history.HandedOff{Head: bounds.Head, Latest: bounds.Latest})
	}
	t.journal.HandOff(o)
	t.session.noteGazette()
	if o.AtNextFetch {
		t.midBatch = true
		t.measureJournals()
		return nil
	}
	return t.AwaitRequests(ctx, 1, nil)
}

// noteGazette puts in the result that the scenario rests on what a journal's brokers and storage do, which is the part
// of the model that is compared with real Gazette.
func (s *Session) noteGazette() { s.server.Note = "journals held to Gazette " + replicas.Gazette }

// HandOffDue reports whether a consumer's next fetch will begin a hand-off.
func (t *Topic) HandOffDue() bool { return t.OnModel() && t.journal.HandOffDue() }

// AwaitRequests returns once consumers, or these programs, have asked the model about the topic n more times, or when
// the last of them has ended or failed and will ask no more. Requests before a due hand-off do not count.
func (t *Topic) AwaitRequests(ctx context.Context, n int, programs []string) error {
	if !t.OnModel() {
		return errNotModel
	}
	defer t.measureJournals()
	asking, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		defer cancel()
		_, _ = t.session.Await(asking, func(h history.History) bool {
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
	if !t.OnModel() {
		return 0, false
	}
	return t.journal.Bounds()[0].Latest, true
}
