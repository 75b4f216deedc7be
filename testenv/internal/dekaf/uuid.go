package dekaf

import (
	"fmt"
	"time"
)

// producer is the writer named in every document's UUID. Its top bit is set,
// which makes the Kafka producer id negative, as Dekaf's can be.
const producer uint64 = 0x8b_de_ca_f0_00_01

// The flags of a UUID give a document's place in a transaction.
const (
	flagContinue = 1
	flagAck      = 2
)

const (
	// unixEpoch is 1970 in a UUID's unit: 100 ns since 15 October 1582.
	unixEpoch = 122_192_928_000_000_000
)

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
