package dekaf

import (
	"cmp"
	"context"
	"math"
	"time"

	"github.com/twmb/franz-go/pkg/kmsg"
)

// A read gathers one partition's records for one Fetch.
type read struct {
	topic       *Topic // nil if unknown
	partition   int32
	schema      *binding // as it was when the read began
	offset      int64    // the fetch offset
	epoch       int32    // the one that the client named, or -1
	maxBytes    int      // of keys and values
	maxRecords  int
	deadline    time.Time
	cutoff      clock // later entries are left for the next read
	preview     bool
	misfitSince time.Time

	view    view
	code    int16 // why the read is refused, or 0
	head    int64 // the high watermark to report
	next    int64 // where to go on from
	records []record
	bytes   int
	misfit  bool // the next document does not fit the schema
}

func newRead(t *Topic, asked kmsg.FetchRequestTopicPartition, maxBytes int, deadline time.Time) *read {
	v := t.readView(asked.Partition)
	return &read{
		topic:      t,
		partition:  asked.Partition,
		schema:     v.schema,
		offset:     asked.FetchOffset,
		epoch:      asked.CurrentLeaderEpoch,
		maxBytes:   max(maxBytes, 1),
		maxRecords: math.MaxInt,
		deadline:   deadline,
		cutoff:     math.MaxUint64,
		view:       v,
		code:       v.refusal(asked.CurrentLeaderEpoch),
		head:       asked.FetchOffset,
		next:       asked.FetchOffset,
	}
}

func (r *read) source() source {
	if r.topic == nil {
		return source{}
	}
	return source{r.topic.id, r.partition}
}

// resume makes r the read that Dekaf began straight after its last reply. That
// read keeps its schema. Its wait is partly spent, and if it is over, the read
// has missed whatever was written since.
func (r *read) resume(last bookmark, wait time.Duration, now time.Time) {
	r.head, r.misfitSince = last.head, last.misfitSince
	r.schema = cmp.Or(last.schema, r.schema)
	r.deadline = last.replied.Add(wait)
	if r.deadline.Before(now) {
		r.cutoff = clockAt(r.deadline)
	}
}

// wait returns once the read is full, refused or out of time.
func (r *read) wait(ctx context.Context) error {
	timeout := time.NewTimer(time.Until(r.deadline))
	defer timeout.Stop()
	for r.advance(); r.code == 0 && !r.misfit && !r.full(); r.advance() {
		select {
		case <-r.view.changed:
		case <-timeout.C:
			return nil
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

func (r *read) full() bool {
	return r.bytes >= r.maxBytes || len(r.records) >= r.maxRecords
}

// advance takes in whatever has changed since the last call. After a hand-off,
// an expiry or a reset it starts again, so that a reply reflects one state of the
// topic whenever its request arrived.
func (r *read) advance() {
	if r.code != 0 {
		return
	}
	before := r.view
	r.view = r.topic.readView(r.partition)
	r.code = r.view.refusal(r.epoch)
	switch {
	case r.code != 0:
		return
	case r.view.epoch != before.epoch:
		r.head, r.schema = r.offset, r.view.schema
		fallthrough
	case r.view.revision != before.revision:
		r.next, r.records, r.bytes, r.misfit = r.offset, nil, 0, false
	}
	if !r.preview {
		r.head = max(r.head, r.view.latest())
	} else if len(r.records) == 0 {
		r.next = r.view.earliest()
	}

	skips := r.topic.options.SkipMidDocument
	for _, e := range r.view.from(r.next, !skips) {
		if r.full() || r.misfit || e.clock > r.cutoff {
			return
		}
		if skips && e.begin() < r.next {
			r.next = e.end
			continue
		}
		r.take(e)
	}
}

func (r *read) take(e entry) {
	rec := record{offset: e.offset(), millis: e.clock.unixMilli(), control: e.ack, key: ackKey}
	if !e.ack {
		key, value, fault := r.schema.serialize(e.line)
		if fault != nil {
			r.misfit = true
			return
		}
		rec.key, rec.value = key, value
	}
	if r.preview {
		rec.offset = r.offset - 1 + int64(len(r.records))
	}
	r.records = append(r.records, rec)
	r.bytes += len(rec.key) + len(rec.value)
	r.next = e.end
}
