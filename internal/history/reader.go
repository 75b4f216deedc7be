package history

import (
	"maps"
	"slices"
)

// reader is a consumer's present life, summed up.
type reader struct {
	Started
	name, label, topic string
	// reading is false once it has stopped, or has failed for good.
	reading, joined bool
	// failed says that it has had an error, and that the scenario does not count on its reading on.
	failed bool
	// unaware says that it has had its time to notice an upset, and is no longer waited for.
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

func (h History) reader(who string) reader {
	r := reader{name: who, label: h.Label(who), held: map[int32]bool{}, positions: map[int32]int64{}}
	continues, upset := false, false
	for _, e := range h.life(who) {
		if _, reset := e.What.(Reset); reset && e.Topic == r.topic {
			clear(r.positions)
		}
		if e.Who != who {
			continue
		}
		switch what := e.What.(type) {
		case Started:
			r.Started, r.topic, r.reading = what, e.Topic, true
		case Assigned:
			r.joined = true
			for _, p := range what {
				r.held[p] = true
			}
		case Revoked:
			for _, p := range what {
				delete(r.held, p)
				delete(r.positions, p)
			}
		case Position:
			r.positions[what.Partition] = what.Offset
		case Delivered:
			r.backlog++
		case Handled:
			r.backlog--
		case Stalled, Resumed:
			r.stalled = what == Stalled{}
		case Dropped:
			r.joined = false
			clear(r.held)
			clear(r.positions)
		case Error:
			r.reading, r.abandoned = r.reading && what.ReadsOn, append(r.abandoned, what.Abandons...)
			r.failed = true
		case Upset:
			upset = true
		case Overdue:
			r.unaware = upset
		case Continues:
			continues = true
		case Stopped:
			r.reading, r.failed, r.away = false, false, what.Returns && r.Static
		}
	}
	if r.failed && r.reading && continues {
		r.failed = h.Unexpected(who) != nil
	}
	return r
}

func (r reader) partitions(of int) []int32 {
	if r.Member {
		return slices.Sorted(maps.Keys(r.held))
	}
	if r.Only != nil {
		return r.Only
	}
	all := make([]int32, of)
	for p := range all {
		all[p] = int32(p)
	}
	return all
}

// members are the consumers of r's topic that r's group counts as its members.
func (h History) members(r reader) (members []reader) {
	seen := map[string]bool{}
	for _, e := range h {
		started, is := e.What.(Started)
		if !is || seen[e.Who] || !r.Member || started.Group != r.Group || e.Topic != r.topic {
			continue
		}
		seen[e.Who] = true
		// One that was dropped cannot rejoin until it polls.
		m := h.reader(e.Who)
		if m.Member && (m.failed || m.away || m.reading && (m.joined || !m.blocked())) {
			members = append(members, m)
		}
	}
	// Nor does one that a rebalance has passed over know that, which shows when its partition goes to another.
	all := slices.Clone(members)
	return slices.DeleteFunc(members, func(m reader) bool {
		return m.blocked() && slices.ContainsFunc(all, func(o reader) bool { return !o.blocked() && o.shares(m) })
	})
}

// shares reports whether both readers hold some partition.
func (r reader) shares(other reader) bool {
	return r.reading && slices.ContainsFunc(r.partitions(0), func(p int32) bool { return other.held[p] })
}

// Extents are the ends of the topic's partitions, as last measured.
func (h History) Extents(topic string) []Extent {
	for _, e := range slices.Backward(h) {
		if extents, is := e.What.(Measured); is && e.Topic == topic {
			return extents
		}
	}
	return nil
}

// Holds lists the partitions that the consumer reads, in order.
func (h History) Holds(who string) []int32 {
	if !h.Running(who) {
		return nil
	}
	r := h.reader(who)
	return r.partitions(len(h.Extents(r.topic)))
}

// Position is the consumer's position in a partition, or -1.
func (h History) Position(who string, partition int32) int64 {
	if position, known := h.reader(who).positions[partition]; known {
		return position
	}
	return -1
}

// Asking reports whether some consumer of the topic is sound, and so will go on sending requests.
func (h History) Asking(topic string) bool {
	return slices.ContainsFunc(h, func(e Event) bool {
		if _, started := e.What.(Started); !started || e.Topic != topic {
			return false
		}
		r := h.reader(e.Who)
		return r.reading && r.abandoned == nil && h.Unexpected(e.Who) == nil
	})
}
