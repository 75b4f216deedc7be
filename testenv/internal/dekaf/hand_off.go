package dekaf

import (
	"math/rand/v2"
	"slices"

	"verifydocs/testenv/internal/dekaf/replicas"
)

// A Routing says which replicas Dekaf reaches. Each is steady in its answers, and they differ only in a hand-off.
type Routing int

const (
	// ToNewBroker sends everything to the replica that joined last.
	ToNewBroker Routing = iota
	// AtRandom sends each lookup, and each new read, to any of the three.
	AtRandom
	// InTurn sends lookups of latest to the newest replica and the oldest in turn, and all else to the oldest.
	InTurn
)

// reaches lists the replicas to which a read may go.
func (r Routing) reaches() []int {
	return [][]int{ToNewBroker: {newest}, AtRandom: {oldest, oldest + 1, newest}, InTurn: {oldest}}[r]
}

func (r Routing) pick() int { return r.reaches()[rand.IntN(len(r.reaches()))] }

// HandOffOptions say how a hand-off goes. The zero value is usable.
type HandOffOptions struct {
	Routing Routing
	// Unlisted holds back the new broker's first listing of storage, so that it knows nothing and latest falls to 0.
	Unlisted bool
	// AtNextFetch puts the hand-off off until the next Fetch for the topic arrives, so that a client can plan a read
	// from the latest offset and then not find the records.
	AtNextFetch bool
	// Began, if set, is called as soon as the hand-off has begun.
	Began func()
}

// handOff is a journal's hand-off in progress. It is zero if there is none.
type handOff struct {
	routing Routing
	turn    // it has the replica that answered the last lookup of latest, on any connection
}

// HandOff replaces the oldest broker of each journal with one that knows only what was in storage. The others then
// persist the spool, but the new one does not see that until [Topic.Recover]. Until then its latest is the end of the
// last flush, and a read waits there. The journal's next write restores latest, and leaves that gap.
//
// Issue 3092 reports this. Flow's journal template has a broker list storage every 5 minutes, which is the recovery.
func (t *Topic) HandOff(o HandOffOptions) {
	if o.AtNextFetch {
		o.AtNextFetch = false
		t.dueHandOff.Store(&o)
		return
	}
	t.eachJournal(func(j *journal) {
		j.HandOff(oldest, !o.Unlisted)
		j.handOff = handOff{o.Routing, turn{t.revision, oldest}}
	})
	if o.Began != nil {
		o.Began()
	}
}

// HandOffDue reports whether a hand-off still waits for the next Fetch.
func (t *Topic) HandOffDue() bool { return t.dueHandOff.Load() != nil }

// beginDueHandOff is called when a Fetch arrives.
func (t *Topic) beginDueHandOff() {
	if o := t.dueHandOff.Swap(nil); o != nil {
		t.HandOff(*o)
	}
}

// Recover makes every broker list storage, which ends a hand-off. It calls off one that is due.
func (t *Topic) Recover() {
	t.dueHandOff.Store(nil)
	t.eachJournal((*journal).recover)
}

func (j *journal) recover() {
	j.handOff = handOff{}
	j.settle()
}

// Hidden returns, for each journal, the bytes that a hand-off may keep from a reader. Unlike [Bounds.Gap], it includes
// them even if nothing has been written after them. Where latest cannot be looked up, no fetch gets anything.
// Where no hand-off hides any, they are the bytes from a document of [Topic.AppendEarly] that does not fit yet.
func (t *Topic) Hidden() []replicas.Range {
	t.mu.Lock()
	defer t.mu.Unlock()
	hidden := make([]replicas.Range, len(t.journals))
	for i, j := range t.journals {
		hidden[i] = j.unknown()
		if slices.ContainsFunc(j.handOff.routing.reaches(), func(replica int) bool { return j.latest(replica) < 0 }) {
			hidden[i] = replicas.Range{From: j.Tail(), To: j.Head()}
		}
		if ahead := j.ahead(t.schema); hidden[i].Empty() && !ahead.Empty() {
			hidden[i] = ahead
		}
	}
	return hidden
}

// unknown spans the bytes that are unknown to any replica that a read may reach.
func (j *journal) unknown() (span replicas.Range) {
	for _, replica := range j.handOff.routing.reaches() {
		switch r := j.Replica(replica).Unknown(replicas.Range{From: j.Tail(), To: j.Head()}); {
		case r.Empty():
		case span.Empty():
			span = r
		default:
			span = replicas.Range{From: min(span.From, r.From), To: max(span.To, r.To)}
		}
	}
	return span
}

// A turn records which replica got a request, in which hand-off.
type turn struct {
	revision int // the topic's, when the hand-off began
	replica  int
}

// lookUp returns a partition as the replica that answers this lookup of latest knows it. Replicas that take turns do so
// within a connection, and a connection's first lookup goes on from the partition's last.
func (c *session) lookUp(t *Topic, partition int32) view {
	v := t.view(partition)
	if v.handOff.routing != InTurn {
		return v
	}
	key := partitionKey{t.id, partition}
	next := c.turns[key]
	if next.revision != v.handOff.revision {
		next = v.handOff.turn
	}
	next.replica = oldest + newest - next.replica
	c.turns[key], v.replica = next, next.replica
	t.update(func() {
		if t.checkPartition(partition) == nil && t.journals[partition].handOff.revision == next.revision {
			t.journals[partition].handOff.turn = next
		}
	})
	return v
}

// reached is the replica that a request has gone to.
func (v *view) reached() turn { return turn{v.handOff.revision, v.replica} }

// stayWith keeps a request on the replica that it reached before, unless the brokers have changed since.
func (v *view) stayWith(before turn) {
	if before.revision == v.handOff.revision {
		v.replica = before.replica
	}
}
