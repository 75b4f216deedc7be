package history

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
)

// NotAtRest says who keeps a scenario from being at rest, and why.
type NotAtRest struct {
	Who, Label string
	Reason     error
}

func (n *NotAtRest) Error() string {
	return fmt.Sprintf("%s is not at rest: %v", cmp.Or(n.Label, n.Who), n.Reason)
}

// AtRest returns nil when none of these consumers and producers has anything left to do until the scenario acts again.
// Otherwise it returns a *NotAtRest. A step sees the same in a scenario at rest, however slow the clients were.
//
// A consumer is at rest once it has caught up, reached its stall or failed, or is held: at a gap, at an open
// transaction, or with no partition, leader or coordinator. A producer is at rest once it has had an answer for all
// that it sent, holds that back by a linger, or is held by a partition that can give it none.
func (h History) AtRest(who ...string) error {
	for _, name := range who {
		rests := h.caughtUp
		if h.isProducer(name) {
			rests = h.producerRests
		}
		if reason := rests(name); reason != nil {
			return &NotAtRest{name, h.label(name), reason}
		}
	}
	return nil
}

// caughtUp returns nil once the consumer has read all that it is going to, and otherwise what it still lacks.
//
// Its group must have settled, and its position in each of its partitions must be past the last record that it can
// reach. Drivers report a position only after the records before it, so those have all been delivered. A consumer that
// has stopped or failed reads no more, and nor does one whose stalled handler keeps it from polling. Any other handler
// must have finished or stalled.
func (h History) caughtUp(who string) error {
	c := h.consumer(who)
	if !c.active() || c.blocked() {
		return nil
	}
	if c.Handler != Instant && !c.stalled && c.backlog > 0 {
		return fmt.Errorf("its handler has %d records to go", c.backlog)
	}
	extents := h.Extents(c.topic)
	if h.lacksCoordinator(c) {
		return nil
	}
	if c.Member && !c.unaware {
		if err := settled(h.members(c), len(extents)); err != nil {
			return fmt.Errorf("its group has not settled: %w", err)
		}
	}
	for _, p := range c.partitions(len(extents)) {
		position, known := c.positions[p]
		if !known && c.Retries && h.startedInHandOff(c, p) {
			position, known = h.checkpoint(c, p)
			c.positions[p] = position
		}
		inRange := int(p) < len(extents) && position >= extents[p].Floor && position <= extents[p].Head
		switch {
		case slices.Contains(c.abandoned, p), h.extent(c.topic, p).Leaderless, c.unaware && (!known || !inRange):
		case !known:
			return fmt.Errorf("it has no position in partition %d", p)
		case !inRange:
			return fmt.Errorf("its position in partition %d is %d, which is out of range", p, position)
		case position < h.reachableEnd(c, p):
			return fmt.Errorf("its position in partition %d is %d, short of %d", p, position, h.reachableEnd(c, p))
		}
	}
	return nil
}

// lacksCoordinator reports whether the consumer has yet to join its group, and no broker could let it in.
func (h History) lacksCoordinator(c consumer) bool {
	return c.Member && !c.joined && h.extent(c.topic, 0).NoCoordinator
}

// settled returns nil when every member has joined, each partition has one owner, and the shares are even.
// The last matters under cooperative protocols, where a newcomer first gets nothing, and its share a round later.
// A partition needs no owner while the group keeps it for a member that has failed, or is away.
func settled(members []consumer, partitions int) error {
	owners, kept, shares := make([]int, partitions), map[int]bool{}, []int{}
	for _, m := range members {
		if !m.failed && !m.away {
			if !m.joined {
				return fmt.Errorf("%s has no assignment yet", m.label)
			}
			shares = append(shares, len(m.held))
		}
		for p := range owners {
			if m.away || m.failed && m.held[int32(p)] {
				kept[p] = true
			} else if m.held[int32(p)] {
				owners[p]++
			}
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

// reachableEnd is the position past the last record of a partition that the consumer can reach. Aborted records count
// under either isolation level: only by passing them does a consumer show that it leaves them out. A member must pass
// the markers too, since its commit depends on that. Spark, which is no member, may plan no batch for them.
func (h History) reachableEnd(c consumer, partition int32) int64 {
	extent, atGap := h.extent(c.topic, partition), h.heldAtGap(c, partition)
	cut := int64(math.MaxInt64)
	visible := func(p int32, offset int64) bool {
		return p == partition && offset >= extent.Earliest && offset < cut && !c.withholds(extent, offset)
	}
	for _, e := range slices.Backward(h) {
		if e.Topic != c.topic {
			continue
		}
		switch what := e.What.(type) {
		case Reset:
			return 0
		case Cut:
			if what.Partition == partition {
				cut = min(cut, what.Offset)
			}
		case Published:
			if visible(what.Partition, what.Offset) && (what.Offset < extent.Gap || !atGap) {
				return what.Offset + 1
			}
		case Marker:
			if visible(what.Partition, what.Offset) && c.Member {
				return what.Offset + 1
			}
		}
	}
	return 0
}

// startedInHandOff reports whether the hand-off that hides part of a partition did so at the consumer's last start.
func (h History) startedInHandOff(c consumer, partition int32) bool {
	now, then := h.extent(c.topic, partition), h[:len(h)-len(h.sinceStart(c.name))].extent(c.topic, partition)
	return now.Gap < now.GapEnd && now.Gap == then.Gap
}

// checkpoint is the last position that a query reported, before its restart. It reports no other until it has finished
// a batch, which it cannot do while it waits a hand-off out.
func (h History) checkpoint(c consumer, partition int32) (position int64, known bool) {
	for _, e := range slices.Backward(h) {
		if what, is := e.What.(Position); is && e.Who == c.name && what.Partition == partition {
			return what.Offset, true
		}
	}
	return 0, false
}

// heldAtGap reports whether a hand-off's gap hides a record that the consumer has yet to read. Some clients report no
// position beyond their last record, so the ACK that closes the gap holds only one that started in the hand-off.
//
// A query whose batch met the hand-off, and that is about to time out on the batch, is not held: it may skip the
// records.
func (h History) heldAtGap(c consumer, partition int32) bool {
	extent := h.extent(c.topic, partition)
	if c.GivesUp && extent.MidBatch && extent.Latest < extent.Head {
		return false
	}
	from := max(c.positions[partition], extent.Gap)
	if from < extent.GapEnd && h.startedInHandOff(c, partition) {
		return true
	}
	return slices.ContainsFunc(h, func(e Event) bool {
		r, is := e.What.(Published)
		return is && e.Topic == c.topic && r.Partition == partition && r.Offset >= from && r.Offset < extent.GapEnd
	})
}

// The reasons that a consumer shows nothing about the records that it has not read.
var (
	errStopped = it("has stopped reading")
	errStalled = because("has not finished", "its handler is still stalled")
	errBlocked = because("is blocked", "its handler keeps it from polling")
)

// Waits returns nil if records lie past the position of a consumer that is at rest and still polls. Otherwise it says
// why the consumer is not waiting.
func (h History) Waits(who string) error {
	c := h.consumer(who)
	extents := h.Extents(c.topic)
	ahead := func(r Record) bool {
		position, reads := c.positions[r.Partition]
		reads = reads || h.lacksCoordinator(c) ||
			extents[r.Partition].Leaderless && slices.Contains(c.partitions(len(extents)), r.Partition)
		return reads && r.Offset >= max(position, extents[r.Partition].Earliest)
	}
	switch {
	case !c.active():
		return errStopped
	case c.blocked():
		return errBlocked
	case !slices.ContainsFunc(h.Published(c.topic), ahead):
		return because("has nothing to wait for", "no record lies past its position")
	}
	return nil
}

// DoesNotWait returns nil when a consumer at rest has got past all the records of its partitions, or has failed at
// them, and otherwise why that is not shown.
func (h History) DoesNotWait(who string) error {
	c, held := h.consumer(who), h.Holds(who)
	switch {
	case h.FirstError(who) != nil && !c.active():
		return nil
	case !c.reading:
		return errStopped
	case c.blocked():
		return errBlocked
	case !slices.ContainsFunc(h.Published(c.topic), func(r Record) bool { return slices.Contains(held, r.Partition) }):
		return it("holds no partition that has a record")
	case h.Waits(who) == nil:
		return it("waits")
	}
	return nil
}

// Idle returns nil if a consumer at rest has joined its group and was given no partition. Otherwise it says why not.
func (h History) Idle(who string) error {
	switch c := h.consumer(who); {
	case !c.active() || !c.joined && c.Member:
		return it("is not in its group")
	case len(h.Holds(who)) > 0:
		return it("holds the partitions %v", h.Holds(who))
	}
	return nil
}

// Fallen returns nil once the consumer's position has moved backward, or it has stopped or failed.
func (h History) Fallen(who string) error {
	if _, fell := h.Fall(who); fell || !h.consumer(who).active() {
		return nil
	}
	return fmt.Errorf("it stays at %d", h.Position(who, 0))
}

// PastFailing returns nil once it is known whether a consumer at rest fails, and otherwise says why it is too early.
//
// Mostly, being at rest is enough. But after a hand-off, a consumer that is past the latest offset may still fail
// until it has moved back to that offset, and one that waits at a gap or for a broker may fail when its client times out.
func (h History) PastFailing(who string) error {
	if h.Fallen(who) == nil {
		return nil
	}
	c := h.consumer(who)
	for p, extent := range h.Extents(c.topic) {
		switch position, reads := c.positions[int32(p)]; {
		case extent.Latest < extent.Head && position > extent.Latest:
			return errors.New("it stands past the latest offset, with no error")
		case reads && h.heldAtGap(c, int32(p)):
			return errors.New("it waits at a gap, with no error")
		case extent.Leaderless || extent.NoCoordinator:
			return errors.New("it waits for a broker, with no error")
		}
	}
	return nil
}
