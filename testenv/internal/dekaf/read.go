package dekaf

import (
	"cmp"
	"context"
	"encoding/binary"
	"hash/crc32"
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
	maxBytes    int      // the size target, which counts keys and values
	maxRecords  int
	deadline    time.Time
	cutoff      clock // entries written after this are left for the next read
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
	v := t.view(asked.Partition)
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

func (r *read) key() partitionKey {
	if r.topic == nil {
		return partitionKey{}
	}
	return partitionKey{r.topic.id, r.partition}
}

// resume turns r into the read that Dekaf began straight after its last reply. That
// read keeps the earlier schema and replica, and its wait counts from that reply. If the wait
// has already run out, the read misses whatever was written since.
//
// Issue 3337 reports the earlier schema, and PR 3153 the missed writes.
func (r *read) resume(last bookmark, wait time.Duration, now time.Time) {
	r.head, r.misfitSince = last.head, last.misfitSince
	r.view.stayWith(last.reached)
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
//
// That is a simplification. Dekaf's read ahead can hold documents from before a hand-off or an expiry (session.rs).
func (r *read) advance() {
	if r.code != 0 {
		return
	}
	before := r.view
	r.view = r.topic.view(r.partition)
	r.view.stayWith(before.reached())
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
		r.head = max(r.head, r.view.latest(r.view.replica))
	} else if len(r.records) == 0 {
		r.next = r.view.Tail()
	}

	skips := r.topic.options.SkipMidDocument
	for _, e := range r.view.from(r.view.replica, r.next, !skips) {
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

const (
	controlAttribute = 0x20
	producerEpoch    = 1

	// Positions in an encoded batch.
	lengthAt, lengthEnd = 8, 12
	crcAt, crcEnd       = 17, 21
)

var (
	// ackKey is a control key of version 0 and type -1: neither commit nor abort.
	ackKey     = []byte{0, 0, 0xff, 0xff}
	castagnoli = crc32.MakeTable(crc32.Castagnoli)
)

// A record is a journal entry in Kafka's terms.
type record struct {
	offset, millis int64
	control        bool
	key, value     []byte
}

// appendBatches encodes records, with a batch for each run of documents and a
// control batch for each run of ACKs.
//
// As in read.rs, a batch is neither compressed nor transactional, its offset deltas are distances in bytes, and its
// timestamps and producer id come from the documents' UUIDs.
func appendBatches(dst []byte, records []record, epoch int32) []byte {
	for len(records) > 0 {
		first, n := records[0], 1
		for n < len(records) && records[n].control == first.control && records[n].offset-first.offset <= math.MaxInt32 {
			n++
		}
		dst, records = appendBatch(dst, records[:n], epoch), records[n:]
	}
	return dst
}

func appendBatch(dst []byte, records []record, epoch int32) []byte {
	first, last := records[0], records[len(records)-1]
	producerBits := producer << 16
	batch := kmsg.RecordBatch{
		FirstOffset:          first.offset,
		PartitionLeaderEpoch: epoch,
		Magic:                2,
		LastOffsetDelta:      int32(last.offset - first.offset),
		FirstTimestamp:       first.millis,
		MaxTimestamp:         last.millis, // a topic's clock never goes back
		ProducerID:           int64(producerBits),
		ProducerEpoch:        producerEpoch,
		FirstSequence:        int32(first.offset),
		NumRecords:           int32(len(records)),
	}
	if first.control {
		batch.Attributes = controlAttribute
	}
	var scratch []byte
	for _, r := range records {
		rec := kmsg.Record{
			TimestampDelta64: r.millis - first.millis,
			OffsetDelta:      int32(r.offset - first.offset),
			Key:              r.key,
			Value:            r.value,
		}
		// A record starts with its length as a varint. Length is 0 here, which takes one byte, so that is replaced.
		scratch = rec.AppendTo(scratch[:0])
		batch.Records = append(binary.AppendVarint(batch.Records, int64(len(scratch)-1)), scratch[1:]...)
	}

	start := len(dst)
	dst = batch.AppendTo(dst)
	encoded := dst[start:]
	binary.BigEndian.PutUint32(encoded[lengthAt:], uint32(len(encoded)-lengthEnd))
	binary.BigEndian.PutUint32(encoded[crcAt:], crc32.Checksum(encoded[crcEnd:], castagnoli))
	return dst
}
