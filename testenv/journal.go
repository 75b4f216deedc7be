package testenv

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/hamba/avro/v2"

	"verifydocs/testenv/internal/dekaf"
	"verifydocs/testenv/internal/driver"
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

// DekafTopic creates a topic on the Dekaf model.
func (s *Session) DekafTopic(ctx context.Context, o DekafOptions) (_ *Topic, err error) {
	t := &Topic{Name: s.name(), session: s}
	t.journal, err = s.model.server.CreateTopic(ctx, t.Name, dekaf.TopicOptions{Journals: o.Partitions, SkipMidDocument: o.SkipMidDocument, CDCDeletions: o.CDCDeletions})
	if err != nil {
		return nil, err
	}
	s.later(func(context.Context) error { s.model.server.DeleteTopic(t.Name); return nil })
	return t, t.connect(s.model.endpoint(false))
}

// connect gives the topic a client of its own, since Dekaf keeps state for each connection.
func (t *Topic) connect(endpoint driver.Endpoint) (err error) {
	t.endpoint = endpoint
	if t.client, err = endpoint.Client(); err == nil {
		t.session.later(func(context.Context) error { t.client.Close(); return nil })
	}
	return err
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
		t.published = append(t.published, Record{Number: numbers[i], Partition: p.Partition, Offset: p.Offset})
	}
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
)

var errNotModel = errors.New("this happens to Dekaf topics only")

// Stage makes an event happen. A hand-off returns once a running consumer has been told of it.
func (t *Topic) Stage(ctx context.Context, event JournalEvent) error {
	if t.journal == nil {
		return errNotModel
	}
	switch event {
	case Flush:
		t.journal.Flush()
	case HandOff:
		t.journal.HandOff()
		return t.AwaitRequests(ctx, 1)
	case HandOffAtNextFetch:
		t.handOffDue = true
		t.journal.HandOffAtNextFetch()
	case Recover:
		t.handOffDue = false
		t.journal.Recover()
	case Split:
		return t.journal.Split(0)
	case Reset:
		t.published = nil
		for _, c := range t.running() {
			c.forgetPositions()
		}
		return t.journal.Reset(ctx)
	}
	return nil
}

// AwaitRequests returns once consumers have asked the model about the topic n more
// times, or when the last of them has failed and will ask no more. Requests before a due hand-off do not count.
func (t *Topic) AwaitRequests(ctx context.Context, n int) error {
	if t.journal == nil {
		return errNotModel
	}
	asking, cancel := context.WithCancel(ctx)
	defer cancel()
	running := t.running()
	go func() {
		defer cancel()
		for _, c := range running {
			_ = c.state.Until(asking, (*sightings).broken)
		}
	}()
	for n > 0 && t.journal.AwaitRequest(asking) == nil {
		if b := t.journal.Bounds()[0]; b.Latest < b.Head || !t.handOffDue {
			n--
		}
	}
	return context.Cause(ctx)
}

func (t *Topic) running() (running []*Consumer) {
	for _, c := range t.session.consumers {
		if c.topic == t && c.running {
			running = append(running, c)
		}
	}
	return running
}

// Advertised is the latest offset of partition 0 on the model, without a request that a consumer could be taken for.
func (t *Topic) Advertised() (latest int64, onModel bool) {
	if t.journal == nil {
		return 0, false
	}
	return t.journal.Bounds()[0].Latest, true
}
