// Package replicas models how Gazette holds one journal: which bytes are in storage, and which of them each of the
// journal's brokers knows. It deals in offsets alone, and knows nothing of documents or of Dekaf.
//
// A [Journal] takes the events, and an [Index] answers as one replica would. Nothing happens by itself: what Gazette
// does on a timer is a method here. The tests in testenv/gazette compare every method with real brokers.
//
// These differences from Gazette remain, besides the two in docs/dekaf-model.md:
//
//   - Gazette skips a hole in the middle of a journal once the next fragment is 6 hours old, and here a read waits.
//     Expiry removes only the oldest fragments, and no hand-off lasts that long.
//   - A follower uploads a fragment again if it is missing 2 to 3 minutes after its flush, and here it stays expired.
//     Retention is longer than that.
//   - An idle journal with fragments is suspended to one replica, and Dekaf then takes latest from its record in etcd.
//     Here it keeps all three. Everything is flushed by then, so the answers are the same.
package replicas

import (
	"slices"
	"time"
)

// Gazette is the release that this package is compared with.
const Gazette = "v0.103.0"

// A Journal is a byte stream: closed fragments, and then an open spool that every replica holds.
//
// Its slices are never changed in place, so a copy of it is a snapshot.
type Journal struct {
	replication int
	// replicas are in the order in which they joined, and the first is the primary. A suspended journal has none.
	// Their indexes leave out the spool.
	replicas    []Index
	storage     []Fragment
	spool       int64 // where the spool begins
	head        int64
	suspendedAt int64 // the head at the last suspension
}

// New returns an empty journal on that many brokers.
func New(replication int) Journal {
	j := Journal{replication: replication}
	j.resume()
	return j
}

// Head is one past the last byte written.
func (j *Journal) Head() int64 { return j.head }

// Tail is the first byte that has not expired, or else the head.
func (j *Journal) Tail() int64 {
	if len(j.storage) > 0 {
		return j.storage[0].Begin
	}
	return j.spool
}

// Suspended reports whether the journal has given up its brokers, which it does when it holds nothing.
func (j *Journal) Suspended() bool { return len(j.replicas) == 0 }

// Replica returns what a replica knows. They count from 0 in the order in which they joined.
func (j *Journal) Replica(i int) Index {
	if j.Suspended() {
		return Index{Listed: true}
	}
	index := j.replicas[i]
	index.storage = j.storage
	if j.head > j.spool {
		index.fragments = append(slices.Clip(index.fragments), Fragment{Begin: j.spool, End: j.head})
	}
	return index
}

// Append adds bytes to the spool, and wakes a suspended journal.
func (j *Journal) Append(size int64) {
	if j.Suspended() {
		j.resume()
	}
	j.beginWrite()
	j.head += size
}

// Flush persists the spool, as Gazette does once it is large or old enough.
func (j *Journal) Flush() {
	j.beginWrite()
	j.persist()
}

// Pulse is the empty write that the primary makes every minute. It suspends a journal in which it knows no byte.
func (j *Journal) Pulse() {
	j.beginWrite()
	if j.Replica(0).Head() == 0 {
		j.replicas, j.suspendedAt = nil, j.head
	}
}

// HandOff replaces a replica with a new one, which comes last. The old ones then persist the spool.
//
// With lists, the new replica has listed storage just before that, and so lacks only the spool. Without, it knows
// nothing until [Journal.List].
func (j *Journal) HandOff(leaves int, lists bool) {
	if j.Suspended() {
		return
	}
	var joins Index
	if lists {
		joins = joins.after(j.storage)
	}
	j.persist()
	j.replicas = slices.Concat(j.replicas[:leaves], j.replicas[leaves+1:], []Index{joins})
}

// Kill is a hand-off from a broker that dies. If that was the only replica the spool is lost, and writes go on from
// the end of what is in storage.
func (j *Journal) Kill(dies int) {
	if len(j.replicas) == 1 {
		j.head = max(Index{fragments: j.storage}.Head(), j.suspendedAt)
		j.spool = j.head
	}
	j.HandOff(dies, true)
}

// List makes a replica list storage, as each does every few minutes.
func (j *Journal) List(i int) {
	if !j.Suspended() {
		j.replicas = slices.Clone(j.replicas)
		j.replicas[i] = j.replicas[i].after(j.storage)
	}
}

// Recover makes every replica list storage.
func (j *Journal) Recover() {
	for i := range j.replicas {
		j.List(i)
	}
}

// Expire removes from storage the fragments that end at or below before. A replica finds out when it next lists.
func (j *Journal) Expire(before int64) {
	for len(j.storage) > 0 && j.storage[0].End <= before {
		j.storage = j.storage[1:]
	}
}

func (j *Journal) resume() {
	j.replicas = slices.Repeat([]Index{Index{}.after(j.storage)}, j.replication)
}

// beginWrite does what comes before any write, even an empty one. The primary waits for its first listing. Then, if
// the spool is all that it knows of the journal, it persists that.
func (j *Journal) beginWrite() {
	if j.Suspended() {
		return
	}
	if !j.replicas[0].Listed {
		j.List(0)
	}
	if len(j.replicas[0].fragments) == 0 {
		j.persist()
	}
}

// persist closes the spool and puts it in storage. The replicas keep their own copies until they list it.
func (j *Journal) persist() {
	if j.head == j.spool {
		return
	}
	replicas := make([]Index, len(j.replicas))
	for i := range replicas {
		replicas[i] = j.Replica(i)
	}
	j.storage = append(slices.Clip(j.storage), Fragment{j.spool, j.head, time.Now()})
	j.replicas, j.spool = replicas, j.head
}
