package dekaf

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"slices"
	"time"
	"unicode/utf8"

	"verifydocs/testenv/internal/dekaf/codec"
)

const (
	metaOpen  = `{"_meta":{"uuid":"`
	metaClose = `"},`
	ackClose  = metaClose + `"is_ack":true}` + "\n"
)

const (
	// Overhead is the number of bytes that a journal adds to a compact JSON
	// object that has no _meta: the member _meta.uuid, and a newline.
	Overhead = 57
	// AckSize is the number of journal bytes in every ACK.
	AckSize = 72
	// ByKey, as a partition, sends each document to the journal that owns its key.
	ByKey = -1
)

// Placed says where a document went.
type Placed struct {
	Partition int32
	Offset    int64
}

// A document is a line that fits the schema and has yet to be placed.
type document struct {
	entry
	keyHash uint64
}

// Append writes JSON lines as one transaction, closed by an ACK in each journal
// written. It skips blank lines. If any line is at fault it writes nothing, and
// the error is a [*codec.Error].
//
// Members that the schema lacks take up journal bytes but are not served. A
// document whose _meta.op is "d" is a deletion and needs only its key.
func (t *Topic) Append(partition int32, jsonLines []byte) ([]Placed, error) {
	return t.append(partition, jsonLines, nil)
}

// AppendEarly is [Topic.Append] for documents that fit a schema which Dekaf has
// yet to learn. That is how an inferred schema widens: the document comes first.
// Reads stop at one that the served schema does not admit, until that changes.
func (t *Topic) AppendEarly(partition int32, jsonLines []byte, schema string) ([]Placed, error) {
	o := t.Options()
	coming, err := codec.New(schema, o.Key, o.CDCDeletions)
	if err != nil {
		return nil, err
	}
	return t.append(partition, jsonLines, coming)
}

// append checks the documents against the coming schema or, if that is nil, the served one.
func (t *Topic) append(partition int32, jsonLines []byte, coming *codec.Codec) (placed []Placed, err error) {
	t.appending.Lock()
	defer t.appending.Unlock()

	schema := cmp.Or(coming, t.view(0).schema.Codec)
	var docs []document
	number := 0
	for line := range bytes.Lines(jsonLines) {
		number++
		if line = bytes.TrimSpace(line); len(line) == 0 {
			continue
		}
		doc, fault := newDocument(line, schema, t.clock.tick())
		if fault != nil {
			fault.Line = number
			return nil, fault
		}
		doc.early = coming != nil
		docs = append(docs, doc)
	}

	t.update(func() {
		checked := partition
		if partition == ByKey {
			checked = 0
		}
		if err = t.checkPartition(checked); err == nil {
			placed = t.commit(partition, docs)
		}
	})
	return placed, err
}

// commit appends the documents, and then an ACK to each journal that got any. The caller must hold appending and mu.
//
// Here a transaction and its ACK are one write, by one producer, and SHA-256 spreads the keys. In Estuary producers and
// the sizes of ACKs vary (read.rs), and a key may land elsewhere (PR 3029). It is inferred that the ACK is a later
// write there, and so would persist a journal's first documents.
func (t *Topic) commit(partition int32, docs []document) []Placed {
	placed := make([]Placed, len(docs))
	lines := map[int32][]entry{}
	for i, doc := range docs {
		p := partition
		if p == ByKey {
			p = int32(slices.IndexFunc(t.journals, func(j journal) bool {
				return j.keys.low <= doc.keyHash && doc.keyHash < j.keys.high
			}))
		}
		placed[i].Partition, lines[p] = p, append(lines[p], doc.entry)
	}
	at := t.clock.tick()
	ack := entry{line: []byte(metaOpen + at.uuid(flagAck) + ackClose), clock: at, ack: true}
	offsets := map[int32][]int64{}
	for p, documents := range lines {
		offsets[p], t.ready = t.journals[p].write(append(documents, ack)), true
	}
	for i, p := range placed {
		placed[i].Offset, offsets[p.Partition] = offsets[p.Partition][0], offsets[p.Partition][1:]
	}
	return placed
}

func newDocument(text []byte, schema *codec.Codec, at clock) (document, *codec.Error) {
	if !utf8.Valid(text) {
		return document{}, &codec.Error{Reason: "not valid UTF-8"}
	}
	var members map[string]any
	if fault := codec.Unmarshal(text, &members); fault != nil {
		return document{}, fault
	}
	line, fault := stamp(text, members, at.uuid(flagContinue))
	if fault != nil {
		return document{}, fault
	}
	key, _, fault := schema.Encode(members)
	if fault != nil {
		return document{}, fault
	}
	hash := sha256.Sum256(key)
	return document{entry{line: line, clock: at}, uint64(binary.BigEndian.Uint32(hash[:]))}, nil
}

// stamp sets _meta.uuid among a document's members, and returns its journal line.
func stamp(text []byte, members map[string]any, uuid string) ([]byte, *codec.Error) {
	given, hasMeta := members["_meta"]
	meta, ok := given.(map[string]any)
	if hasMeta && !ok {
		return nil, &codec.Error{Field: "_meta", Reason: "expected an object"}
	}
	if !hasMeta {
		meta = map[string]any{}
		members["_meta"] = meta
	}
	meta["uuid"] = uuid
	if hasMeta || len(members) == 1 {
		return append(codec.Marshal(members), '\n'), nil
	}

	// Splicing keeps the escapes as they were written, and so the length.
	var compact bytes.Buffer
	if err := json.Compact(&compact, text); err != nil {
		return nil, &codec.Error{Reason: err.Error()}
	}
	return slices.Concat([]byte(metaOpen+uuid+metaClose), compact.Bytes()[1:], []byte("\n")), nil
}

// producer is the writer named in every document's UUID. Its top bit is set,
// which makes the Kafka producer id negative, as Dekaf's can be.
const producer uint64 = 0x8b_de_ca_f0_00_01

// The flags of a UUID give a document's place in a transaction.
const (
	flagContinue = 1
	flagAck      = 2
)

// unixEpoch is 1970 in a UUID's unit: 100 ns since 15 October 1582.
const unixEpoch = 122_192_928_000_000_000

// A clock is the 60-bit time of a version 1 UUID, followed by a 4-bit counter.
type clock uint64

func clockAt(t time.Time) clock {
	return clock(t.UnixNano()/100+unixEpoch) << 4
}

// tick moves the clock up to the present, and forward in any case.
func (c *clock) tick() clock {
	*c = max(*c+1, clockAt(time.Now()))
	return *c
}

func (c clock) unixMilli() int64 {
	return (int64(c>>4) - unixEpoch) / 10_000
}

func (c clock) uuid(flags uint16) string {
	ticks, counter := uint64(c>>4), uint16(c&0xf)
	return fmt.Sprintf("%08x-%04x-1%03x-%04x-%012x",
		uint32(ticks), uint16(ticks>>32), ticks>>48, 0x8000|counter<<10|flags, producer)
}
