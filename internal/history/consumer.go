package history

import (
	"iter"
	"maps"
	"slices"
)

// consumer is the state that a consumer has come to since its last start.
type consumer struct {
	Started
	name, label, topic string
	// reading is false once it has stopped, or has failed for good.
	reading, joined bool
	// failed says that it has had an error, and that no later step needs it to keep reading.
	failed bool
	// unaware says that its time to notice a change to its topic is up, so nobody waits for it to notice.
	unaware bool
	// away says that it has stopped, and that its group keeps its partitions until it returns.
	away      bool
	held      map[int32]bool
	positions map[int32]int64
	// abandoned are the partitions that an error has made it leave.
	abandoned []int32
	// backlog is how many delivered records its handler has not finished.
	backlog int
	stalled bool
}

// ownEvents gives what a consumer has done since its last start, and the resets of its topic in that time.
func (h History) ownEvents(who string) iter.Seq[Event] {
	return func(yield func(Event) bool) {
		since := h.sinceStart(who)
		for _, e := range since {
			if (e.Who == who || e.resets(since[0].Topic)) && !yield(e) {
				return
			}
		}
	}
}

func (h History) consumer(who string) consumer {
	c := consumer{name: who, label: h.label(who), held: map[int32]bool{}, positions: map[int32]int64{}}
	continues, topicChanged := false, false
	for e := range h.ownEvents(who) {
		switch what := e.What.(type) {
		case Reset:
			clear(c.positions)
		case Started:
			c.Started, c.topic, c.reading = what, e.Topic, true
		case Assigned:
			c.joined = true
			for _, p := range what {
				c.held[p] = true
			}
		case Revoked:
			for _, p := range what {
				delete(c.held, p)
				delete(c.positions, p)
			}
		case Position:
			c.positions[what.Partition] = what.Offset
		case Delivered:
			c.backlog++
		case Handled:
			c.backlog--
		case Stalled, Resumed:
			c.stalled = what == Stalled{}
		case Dropped:
			c.joined = false
			clear(c.held)
			clear(c.positions)
		case Error:
			c.reading, c.abandoned = c.reading && what.ReadsOn, append(c.abandoned, what.Abandons...)
			c.failed = true
		case TopicChanged:
			topicChanged = true
		case Overdue:
			c.unaware = topicChanged
		case Continues:
			continues = true
		case Stopped:
			c.reading, c.failed, c.away = false, false, what.Returns && c.Static
		}
	}
	if c.failed && c.reading && continues {
		c.failed = h.Unexpected(who) != nil
	}
	return c
}

// active reports whether it is still reading, and so must catch up.
func (c consumer) active() bool { return c.reading && !c.failed }

// blocked reports whether its handler keeps it from polling.
func (c consumer) blocked() bool { return c.stalled && c.Handler == InLoop }

// partitions lists the partitions that it reads. count is how many the topic has.
func (c consumer) partitions(count int) (partitions []int32) {
	if c.Member {
		return slices.Sorted(maps.Keys(c.held))
	}
	if c.Only != nil {
		return c.Only
	}
	for p := range int32(count) {
		partitions = append(partitions, p)
	}
	return partitions
}

// mayRead reports whether a consumer that was started this way can be given the partition.
func (s Started) mayRead(partition int32) bool {
	return s.Only == nil || slices.Contains(s.Only, partition)
}

// withholds reports whether an open transaction hides this offset from a consumer that was started this way.
func (s Started) withholds(extent Extent, offset int64) bool {
	return s.SkipsOpen && offset >= extent.Stable
}

// starters lists, each once, the consumers that have ever started on the topic in a way that passes the test.
func (h History) starters(topic string, test func(Started) bool) (who []string) {
	for _, e := range h {
		if started, is := e.What.(Started); is && e.Topic == topic && test(started) && !slices.Contains(who, e.Who) {
			who = append(who, e.Who)
		}
	}
	return who
}

// members are the consumers of c's topic that c's group counts as its members.
func (h History) members(c consumer) (members []consumer) {
	for _, name := range h.starters(c.topic, func(s Started) bool { return c.Member && s.Group == c.Group }) {
		// One that was dropped cannot rejoin until it polls.
		m := h.consumer(name)
		if m.Member && (m.failed || m.away || m.reading && (m.joined || !m.blocked())) {
			members = append(members, m)
		}
	}
	// A blocked member is not told when a rebalance leaves it out. That shows when another holds its partition.
	return slices.DeleteFunc(slices.Clone(members), func(m consumer) bool {
		return m.blocked() && slices.ContainsFunc(members, func(o consumer) bool {
			return o.reading && !o.blocked() && slices.ContainsFunc(o.partitions(0), func(p int32) bool { return m.held[p] })
		})
	})
}

// others are the members of the consumer's group, apart from itself.
func (h History) others(who string) []consumer {
	return slices.DeleteFunc(h.members(h.consumer(who)), func(m consumer) bool { return m.name == who })
}

// Peers counts the other members that the consumer's group should have.
func (h History) Peers(who string) int {
	return len(slices.DeleteFunc(h.others(who), func(m consumer) bool { return !m.reading }))
}

// CanRebalance reports whether the consumer's group has other members, all of which poll and so would join again.
func (h History) CanRebalance(who string) bool {
	stuck := func(m consumer) bool { return m.failed || m.away || m.blocked() }
	return h.Peers(who) > 0 && !slices.ContainsFunc(h.others(who), stuck)
}

// Asking reports whether some consumer of the topic runs without an unexpected error, and so will send more requests.
func (h History) Asking(topic string) bool {
	return slices.ContainsFunc(h.starters(topic, func(Started) bool { return true }), func(who string) bool {
		c := h.consumer(who)
		return c.reading && c.abandoned == nil && h.Unexpected(who) == nil
	})
}

// Holds lists the partitions that the consumer reads, in order.
func (h History) Holds(who string) []int32 {
	if !h.Running(who) {
		return nil
	}
	c := h.consumer(who)
	return c.partitions(len(h.Extents(c.topic)))
}

// Position is the consumer's position in a partition, or -1.
func (h History) Position(who string, partition int32) int64 {
	if position, known := h.consumer(who).positions[partition]; known {
		return position
	}
	return -1
}

// Stalled reports whether the consumer runs, and its handler is stuck.
func (h History) Stalled(who string) bool { return h.Running(who) && h.consumer(who).stalled }

// Joined reports whether the consumer has had an assignment, and has not been dropped since.
func (h History) Joined(who string) bool { return h.consumer(who).joined }

// Drops counts the times that the consumer's group was seen to have dropped it.
func (h History) Drops(who string) int { return len(all[Dropped](h, who)) }

// LastCommit is the consumer's last commit in the partition that the broker was seen to hold, or -1.
func (h History) LastCommit(who string, partition int32) int64 {
	for _, commit := range slices.Backward(all[Committed](h, who)) {
		if commit.Partition == partition {
			return commit.Offset
		}
	}
	return -1
}

// Revocations counts the partitions that the consumer has given up, except for those that it gave up by closing.
func (h History) Revocations(who string) (revoked int) {
	var lately int
	for _, what := range each[What](h, who) {
		switch what := what.(type) {
		case Revoked:
			revoked, lately = revoked+len(what), lately+len(what)
		case Assigned, Started:
			lately = 0
		case Stopped:
			revoked -= lately
		}
	}
	return revoked
}

// Fall returns the position to which the consumer last moved backward in partition 0. That move is forgotten once a
// step has judged it, or has judged records that were delivered after it.
func (h History) Fall(who string) (to int64, fell bool) {
	previous, readSince := int64(-1), false
	for e := range h.ownEvents(who) {
		switch what := e.What.(type) {
		case Reset:
			previous = -1
		case Position:
			if what.Partition != 0 {
				continue
			}
			if what.Offset < previous {
				to, fell, readSince = what.Offset, true, false
			}
			previous = what.Offset
		case Delivered:
			readSince = true
		case ReadChecked:
			fell = fell && !readSince
		case FallChecked:
			fell = false
		}
	}
	return to, fell
}
