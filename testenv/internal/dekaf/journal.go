package dekaf

import (
	"slices"
	"sort"
	"time"
)

// An entry is one line of a journal: a document or an ACK.
type entry struct {
	line  []byte // with its newline
	end   int64  // one past the newline
	clock clock
	ack   bool
}

func (e entry) begin() int64 { return e.end - int64(len(e.line)) }

// offset is the entry's Kafka offset, the position of its newline.
func (e entry) offset() int64 { return e.end - 1 }

// A fragment is a range of a journal that has been persisted.
type fragment struct {
	begin, end int64
	persisted  time.Time
}

// A keyRange holds the key hashes from low up to, but excluding, high.
type keyRange struct{ low, high uint64 }

// A journal is a byte stream: persisted fragments, then an open spool.
//
// Its slices grow at the end and are never changed in place, so a copy of the
// struct is a snapshot that can be read without a lock.
type journal struct {
	keys      keyRange
	entries   []entry
	fragments []fragment
	spool     int64 // where the spool begins
	head      int64

	handingOff bool
	ceiling    int64 // in a hand-off, the end of what the new broker knows
}

// newJournals divides the key space evenly.
func newJournals(n int) []journal {
	journals := make([]journal, n)
	for i := range journals {
		journals[i].keys = keyRange{uint64(i) << 32 / uint64(n), uint64(i+1) << 32 / uint64(n)}
	}
	return journals
}

func (j *journal) earliest() int64 {
	if len(j.fragments) > 0 {
		return j.fragments[0].begin
	}
	return j.spool
}

// latest is the head as clients are told it.
func (j *journal) latest() int64 {
	if j.handingOff {
		return j.ceiling
	}
	return j.head
}

// append adds an entry and returns its offset.
func (j *journal) append(e entry) int64 {
	j.head += int64(len(e.line))
	e.end = j.head
	j.entries = append(j.entries, e)
	return e.offset()
}

// from returns the entries that clients can see whose offset is at least this.
func (j *journal) from(offset int64) []entry {
	first := j.search(offset)
	return j.entries[first:max(first, j.search(j.latest()))]
}

func (j *journal) search(offset int64) int {
	return sort.Search(len(j.entries), func(i int) bool { return j.entries[i].offset() >= offset })
}

func (j *journal) flush() {
	if j.head > j.spool {
		j.fragments = append(j.fragments, fragment{j.spool, j.head, time.Now()})
		j.spool = j.head
	}
}

func (j *journal) handOff() {
	if !j.handingOff {
		j.handingOff, j.ceiling = true, j.spool
	}
}

func (j *journal) recover() { j.handingOff = false }

// expire spares what a hand-off hides, so that earliest never passes latest.
func (j *journal) expire(before int64) {
	before = min(before, j.latest())
	for len(j.fragments) > 0 && j.fragments[0].end <= before {
		j.fragments = j.fragments[1:]
	}
	if first := j.search(j.earliest()); first > 0 {
		j.entries = slices.Clone(j.entries[first:])
	}
}

// persistedSince finds the first fragment persisted in or after a Unix second,
// and returns its start and that time. Failing that it takes the spool, whose
// time is 0. Both results are -1 if there is no spool either.
func (j *journal) persistedSince(second int64) (offset, persisted int64) {
	for _, f := range j.fragments {
		if f.end <= j.latest() && f.persisted.Unix() >= second {
			return f.begin, f.persisted.Unix()
		}
	}
	if j.latest() > j.spool {
		return j.spool, 0
	}
	return -1, -1
}
