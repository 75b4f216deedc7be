package dekaf

import (
	"slices"
	"sort"
	"time"
)

// readback is how far before a fetch offset Dekaf starts to read, if the offset
// is inside a document.
const readback = 64 << 20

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

	unknown    Range // during a hand-off, the bytes that the new broker does not know
	oldReplica bool  // whether an old replica, which knows every byte, still answers too
	lastTurn   turn  // which of the two answered the last lookup of latest, on any connection
}

// newJournals divides the key space evenly.
func newJournals(n int) []journal {
	journals := make([]journal, n)
	for i := range journals {
		journals[i].keys = keyRange{uint64(i) << 32 / uint64(n), uint64(i+1) << 32 / uint64(n)}
	}
	return journals
}

// earliest is the start of the oldest byte that the journal holds.
func (j *journal) earliest() int64 {
	if len(j.fragments) > 0 {
		return j.fragments[0].begin
	}
	return j.spool
}

// blind reports whether the broker knows no persisted fragment, though the
// journal has documents.
func (j *journal) blind() bool { return !j.unknown.Empty() && j.earliest() >= j.unknown.From }

// latest is the head as clients are told it: the end of the last byte that the
// broker knows. It is -1 if the lookup fails.
func (j *journal) latest() int64 {
	switch {
	case j.blind():
		return -1
	case !j.unknown.Empty() && j.head == j.unknown.To:
		return j.unknown.From
	}
	return j.head
}

// gap is the range that cannot be read although later documents can.
func (j *journal) gap() Range {
	if j.unknown.Empty() || j.oldReplica || j.head == j.unknown.To {
		return Range{}
	}
	return j.unknown
}

// append adds an entry and returns its offset.
func (j *journal) append(e entry) int64 {
	j.head += int64(len(e.line))
	e.end = j.head
	j.entries = append(j.entries, e)
	return e.offset()
}

// from returns the entries that a read at this offset is served. They stop at the
// unknown range. With readsBack, a read that starts inside a document first goes
// back by readback bytes, and so may be stopped by an unknown range before it.
func (j *journal) from(offset int64, readsBack bool) []entry {
	first := j.search(offset)
	if readsBack && first < len(j.entries) && j.entries[first].begin() < offset {
		offset -= readback
	}
	if !j.unknown.Empty() && offset < j.unknown.To {
		return j.entries[first:max(first, j.search(j.unknown.From))]
	}
	return j.entries[first:]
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

// expire drops the fragments that end at or below before, but none from the unknown range on.
func (j *journal) expire(before int64) {
	if !j.unknown.Empty() {
		before = min(before, j.unknown.From)
	}
	for len(j.fragments) > 0 && j.fragments[0].end <= before {
		j.fragments = j.fragments[1:]
	}
	if first := j.search(j.earliest()); first > 0 {
		j.entries = slices.Clone(j.entries[first:])
	}
}

// persistedSince finds the first known fragment persisted in or after a Unix
// second, and returns its start and that time. Failing that it takes the spool,
// whose time is 0. Both results are -1 if there is no spool either.
func (j *journal) persistedSince(second int64) (offset, persisted int64) {
	listed, spool := j.head, j.spool
	if !j.unknown.Empty() {
		listed, spool = j.unknown.From, j.unknown.To
	}
	for _, f := range j.fragments {
		if f.end <= listed && f.persisted.Unix() >= second {
			return f.begin, f.persisted.Unix()
		}
	}
	if j.head > spool {
		return spool, 0
	}
	return -1, -1
}
