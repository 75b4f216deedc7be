package dekaf

import (
	"encoding/binary"
	"hash/crc32"
	"math"

	"github.com/twmb/franz-go/pkg/kmsg"
)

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
		// A record starts with its length, which as long as it is 0 takes one byte.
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
