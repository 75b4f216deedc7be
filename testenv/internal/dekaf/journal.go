package dekaf

import (
	"slices"
	"sort"

	"verifydocs/testenv/internal/dekaf/replicas"
)

// An entry is one line of a journal: a document or an ACK.
type entry struct {
	line  []byte // with its newline
	end   int64  // one past the newline
	clock clock
	ack   bool
	early bool // written before the schema that admits it was served
}

func (e entry) begin() int64 { return e.end - int64(len(e.line)) }

// offset is the entry's Kafka offset, the position of its newline.
func (e entry) offset() int64 { return e.end - 1 }

// A keyRange holds the key hashes from low up to, but excluding, high.
type keyRange struct{ low, high uint64 }

// Estuary keeps each journal on three brokers. These are the one that joined first, and the one that joined last.
const (
	replication = 3
	oldest      = 0
	newest      = replication - 1
)

// A journal is the lines of one partition. Package replicas says which of their bytes each broker knows.
//
// Its slices grow at the end and are never changed in place, so a copy of the
// struct is a snapshot that can be read without a lock.
type journal struct {
	replicas.Journal
	keys    keyRange
	entries []entry
	handOff handOff
}

func newJournal(keys keyRange) journal {
	j := journal{Journal: replicas.New(replication), keys: keys}
	j.settle()
	return j
}

// newJournals divides the key space evenly.
func newJournals(n int) []journal {
	journals := make([]journal, n)
	for i := range journals {
		journals[i] = newJournal(keyRange{uint64(i) << 32 / uint64(n), uint64(i+1) << 32 / uint64(n)})
	}
	return journals
}

// settle skips the minutes that the brokers would take to catch up with a change, unless a hand-off is being staged.
// They list storage. If offset 0 still cannot be read, a pulse persists the spool, or suspends a journal that has none.
func (j *journal) settle() {
	if j.handOff.revision != 0 {
		return
	}
	j.Recover()
	if got, _ := j.Replica(oldest).Read(0); got.Empty() {
		j.Pulse()
		j.Recover()
	}
}

// write appends lines in one go, and returns their offsets.
func (j *journal) write(lines []entry) (offsets []int64) {
	end := j.Head()
	for _, e := range lines {
		end += int64(len(e.line))
		e.end = end
		j.entries, offsets = append(j.entries, e), append(offsets, e.offset())
	}
	j.Append(end - j.Head())
	j.settle()
	return offsets
}

func (j *journal) flush() {
	j.Flush()
	j.settle()
}

// expire drops the fragments that end at or below before. That ends a hand-off, since the listing in which a broker
// misses them is also the one in which it finds what it lacked.
func (j *journal) expire(before int64) {
	j.recover()
	j.Expire(before)
	j.settle()
	if first := j.search(j.Tail()); first > 0 {
		j.entries = slices.Clone(j.entries[first:])
	}
}

// latest is the head as Dekaf learns it from a replica, or -1 if that lookup fails. Dekaf reads at offset 0 and takes
// the head from the reply. A reply that finds nothing there counts only if its head is 0 too.
//
// That Dekaf passes such a 0 on is inferred from topology.rs, and from journal/read/mod.rs of the gazette crate at
// 1b85af98. Before that client took such a reply for a success, the lookup failed.
func (j *journal) latest(replica int) int64 {
	index := j.Replica(replica)
	switch got, _ := index.Read(0); {
	case j.Suspended():
		return j.Head()
	case got.Empty() && index.Head() > 0:
		return -1
	}
	return index.Head()
}

// readback is how far before a fetch offset Dekaf starts to read, if the offset is inside a document.
const readback = 64 << 20

// from returns the entries that a read at this offset gets from a replica. With readsBack, a read that starts inside a
// document first goes back by readback bytes, and so may be stopped by a hole before it.
//
// The wait at such a hole is inferred from read.rs.
func (j *journal) from(replica int, offset int64, readsBack bool) []entry {
	first := j.search(offset)
	if readsBack && first < len(j.entries) && j.entries[first].begin() < offset {
		offset = max(offset-readback, 0)
	}
	got, _ := j.Replica(replica).Read(offset)
	first = max(first, j.search(got.From))
	return j.entries[first:max(first, j.search(got.To))]
}

// ahead spans the journal from its first early document that a schema does not admit. It is empty without one.
func (j *journal) ahead(schema *binding) replicas.Range {
	for _, e := range j.entries {
		if !e.early {
			continue
		}
		if _, _, fault := schema.serialize(e.line); fault != nil {
			return replicas.Range{From: e.begin(), To: j.Head()}
		}
	}
	return replicas.Range{}
}

func (j *journal) search(offset int64) int {
	return sort.Search(len(j.entries), func(i int) bool { return j.entries[i].offset() >= offset })
}
