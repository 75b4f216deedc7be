package history

import (
	"fmt"
	"slices"
)

// CaughtUp returns nil once the consumer has read all that it is going to, and otherwise what it still lacks.
//
// Its group must have settled, and it must stand past the last record of each partition that it then holds.
// Positions follow the records before them, so those have all been delivered. One that has stopped, or has
// failed for good, reads no more, and so has caught up. So has one whose stalled handler keeps it from polling.
// Any other handler must have finished, or stalled.
func (h History) CaughtUp(who string) error {
	if err := h.reader(who).handled(); err != nil {
		return err
	}
	return h.reached(who, func(r reader, p int32, position int64) error {
		if end := h.end(r, p); position < end {
			return fmt.Errorf("its position in partition %d is %d, short of %d", p, position, end)
		}
		return nil
	})
}

// Placed returns nil once the consumer, and every member that shares its topic and group, knows where it reads.
// A record that is published from then on cannot fall between the assignment and the lookup of `latest`.
func (h History) Placed(who string) error {
	anywhere := func(reader, int32, int64) error { return nil }
	for _, member := range h.members(h.reader(who)) {
		if err := h.reached(member.name, anywhere); err != nil {
			return err
		}
	}
	return h.reached(who, anywhere)
}

// reached asks far about the position in each partition that the consumer reads.
func (h History) reached(who string, far func(r reader, partition int32, position int64) error) error {
	r := h.reader(who)
	if !r.reading || r.blocked() {
		return nil
	}
	extents := h.Extents(r.topic)
	if r.Member {
		if err := settled(h.members(r), len(extents)); err != nil {
			return fmt.Errorf("its group has not settled: %w", err)
		}
	}
	for _, p := range r.partitions(len(extents)) {
		position, known := r.positions[p]
		switch {
		case slices.Contains(r.abandoned, p):
		case !known:
			return fmt.Errorf("it has no position in partition %d", p)
		case int(p) >= len(extents) || position < extents[p].Floor || position > extents[p].Head:
			return fmt.Errorf("its position in partition %d is %d, which is out of range", p, position)
		default:
			if err := far(r, p, position); err != nil {
				return err
			}
		}
	}
	return nil
}

// settled returns nil when every member has joined, each partition has one owner, and the shares are even.
// The last matters under cooperative protocols, where a newcomer first gets nothing, and its share a round later.
func settled(members []reader, partitions int) error {
	owners, shares := make([]int, partitions), []int{}
	for _, m := range members {
		if !m.joined {
			return fmt.Errorf("%s has no assignment yet", m.name)
		}
		for p := range m.held {
			if int(p) < partitions {
				owners[p]++
			}
		}
		shares = append(shares, len(m.held))
	}
	if p := slices.IndexFunc(owners, func(n int) bool { return n != 1 }); p >= 0 {
		return fmt.Errorf("partition %d has %d owners", p, owners[p])
	}
	if slices.Max(shares)-slices.Min(shares) > 1 {
		return fmt.Errorf("its members hold %v partitions", shares)
	}
	return nil
}

// end is the position past the last record of a partition that the reader can reach. Aborted records count under
// either isolation level: only by passing them does a reader show that it leaves them out.
func (h History) end(r reader, partition int32) int64 {
	extent := h.Extents(r.topic)[partition]
	barred := h.barred(r, partition)
	for _, e := range slices.Backward(h) {
		if e.Topic != r.topic {
			continue
		}
		switch what := e.What.(type) {
		case Reset:
			return 0
		case Published:
			if what.Partition == partition && what.Offset >= extent.Earliest &&
				!r.withholds(extent, what.Offset) && (what.Offset < extent.Gap || !barred) {
				return what.Offset + 1
			}
		}
	}
	return 0
}
