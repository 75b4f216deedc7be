package dekaf

import "errors"

// errNoHead fails a lookup of latest. Dekaf learns the head from a read at
// offset 0, which a broker that knows no persisted fragment cannot serve.
var errNoHead = errors.New("the journal's broker knows no persisted fragment")

// A Range is the journal bytes from From up to, but excluding, To.
type Range struct {
	From int64 `json:"from"`
	To   int64 `json:"to"`
}

// Empty reports whether the range holds no byte.
func (r Range) Empty() bool { return r.From >= r.To }

// HandOff moves each journal to a broker that knows only its persisted
// fragments. Until [Topic.Recover], what was not flushed cannot be read, and a
// read that reaches it waits there.
//
// Latest falls to the end of the last flush, and the journal's next write
// restores it. With nothing flushed, a lookup of latest fails.
func (t *Topic) HandOff() { t.handOff(false) }

// HandOffWithOldReplica is a hand-off in which a replica that has the whole
// journal keeps answering. It serves the reads, and every second lookup of
// latest, so that latest alternates between the last flush and the head.
func (t *Topic) HandOffWithOldReplica() { t.handOff(true) }

// HandOffAtNextFetch hands off when the next Fetch for the topic arrives, so that
// a client can plan a read from the latest offset and then not find the records.
func (t *Topic) HandOffAtNextFetch() { t.handOffDue.Store(true) }

// HandOffDue reports whether a hand-off still waits for the next Fetch.
func (t *Topic) HandOffDue() bool { return t.handOffDue.Load() }

// Hidden returns, for each journal, the bytes that a hand-off keeps from readers. Unlike [Bounds.Gap], it includes
// them even if nothing has been written after them.
func (t *Topic) Hidden() []Range {
	t.mu.Lock()
	defer t.mu.Unlock()
	hidden := make([]Range, len(t.journals))
	for i, j := range t.journals {
		if !j.oldReplica && !j.unknown.Empty() {
			hidden[i] = j.unknown
		}
	}
	return hidden
}

// Recover ends a hand-off, or calls off one that is due.
func (t *Topic) Recover() {
	t.handOffDue.Store(false)
	t.eachJournal(func(j *journal) { j.unknown, j.oldReplica = Range{}, false })
}

func (t *Topic) handOff(oldReplica bool) {
	t.eachJournal(func(j *journal) {
		if j.unknown.Empty() {
			j.unknown.From = j.spool
		}
		j.unknown.To, j.oldReplica, j.lastTurn = j.head, oldReplica, turn{t.revision, true}
	})
}

// A turn records which replica answered a lookup of latest: the old one or the new one.
type turn struct {
	handOff int // the topic's revision when the hand-off began
	old     bool
}

// lookUp returns a partition as the replica that answers this lookup of latest
// knows it. Replicas that disagree take turns within a connection, and a
// connection's first lookup goes on from the partition's last.
func (c *session) lookUp(t *Topic, partition int32) view {
	v := t.view(partition)
	if !v.oldReplica {
		return v
	}
	key := partitionKey{t.id, partition}
	next := c.turns[key]
	if next.handOff != v.lastTurn.handOff {
		next = v.lastTurn
	}
	next.old = !next.old
	c.turns[key] = next
	t.update(func() {
		if t.checkPartition(partition) == nil && t.journals[partition].lastTurn.handOff == next.handOff {
			t.journals[partition].lastTurn = next
		}
	})
	if next.old {
		v.unknown = Range{}
	}
	return v
}

// readView returns a partition as the replica that serves reads knows it.
func (t *Topic) readView(partition int32) view {
	v := t.view(partition)
	if v.oldReplica {
		v.unknown = Range{}
	}
	return v
}
