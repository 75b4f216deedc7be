package history

import (
	"fmt"
	"slices"
)

// caughtUp returns nil once the consumer has read all that it is going to, and otherwise what it still lacks.
//
// Its group must have settled, and it must stand past the last record that it can reach in each partition that it then
// holds. Positions follow the records before them, so those have all been delivered. One that has stopped or failed
// reads no more. Nor does one whose stalled handler keeps it from polling. Any other handler must have finished,
// or stalled.
func (h History) caughtUp(who string) error {
	r := h.reader(who)
	if !r.reading || r.failed || r.blocked() {
		return nil
	}
	if err := r.handled(); err != nil {
		return err
	}
	extents := h.Extents(r.topic)
	if r.Member && !r.unaware {
		if err := settled(h.members(r), len(extents)); err != nil {
			return fmt.Errorf("its group has not settled: %w", err)
		}
	}
	for _, p := range r.partitions(len(extents)) {
		position, known := r.positions[p]
		inRange := int(p) < len(extents) && position >= extents[p].Floor && position <= extents[p].Head
		switch {
		case slices.Contains(r.abandoned, p), r.unaware && (!known || !inRange):
		case !known:
			return fmt.Errorf("it has no position in partition %d", p)
		case !inRange:
			return fmt.Errorf("its position in partition %d is %d, which is out of range", p, position)
		case position < h.end(r, p):
			return fmt.Errorf("its position in partition %d is %d, short of %d", p, position, h.end(r, p))
		}
	}
	return nil
}

// settled returns nil when every member has joined, each partition has one owner, and the shares are even.
// The last matters under cooperative protocols, where a newcomer first gets nothing, and its share a round later.
// A partition needs no owner while the group keeps it for a member that has failed, or is away.
func settled(members []reader, partitions int) error {
	owners, kept, shares := make([]int, partitions), map[int]bool{}, []int{}
	for _, m := range members {
		absent := m.failed || m.away
		if !absent && !m.joined {
			return fmt.Errorf("%s has no assignment yet", m.label)
		}
		for p := range owners {
			if m.away || m.failed && m.held[int32(p)] {
				kept[p] = true
			} else if m.held[int32(p)] {
				owners[p]++
			}
		}
		if !absent {
			shares = append(shares, len(m.held))
		}
	}
	for p, n := range owners {
		if n > 1 || n == 0 && !kept[p] {
			return fmt.Errorf("partition %d has %d owners", p, n)
		}
	}
	if slices.Max(shares)-slices.Min(shares) > 1 {
		return fmt.Errorf("its members hold %v partitions", shares)
	}
	return nil
}

// end is the position past the last record of a partition that the reader can reach. Aborted records count under
// either isolation level: only by passing them does a reader show that it leaves them out. A member must pass
// the markers too, since its commit depends on that. Spark, which is none, may plan no batch for them.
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
		case Marker:
			if r.Member && what.Partition == partition && what.Offset >= extent.Earliest && !r.withholds(extent, what.Offset) {
				return what.Offset + 1
			}
		}
	}
	return 0
}
