package history

import (
	"fmt"
	"slices"
)

// Handler is where an application works on the records that its client delivers.
type Handler int

const (
	// Instant has handled a record once it is delivered, and so leaves no events.
	Instant Handler = iota
	// InLoop keeps the client from polling while it works.
	InLoop
	// OwnThread takes records from a queue, while the client polls on.
	OwnThread
)

// The events of a handler.
type (
	// Handled is a record that the handler has finished with.
	Handled Record
	// Stalled says that the handler is stuck on its next record, until Resumed.
	Stalled struct{}
	// Resumed ends a stall.
	Resumed struct{}
	// Dropped says that the broker no longer counts the consumer as a member, which it may not know yet.
	Dropped struct{}
)

func (Handled) what() {}
func (Stalled) what() {}
func (Resumed) what() {}
func (Dropped) what() {}

// blocked reports whether the reader's handler keeps it from polling.
func (r reader) blocked() bool { return r.stalled && r.Handler == InLoop }

// handled returns nil unless the reader's handler is still at work.
func (r reader) handled() error {
	if r.Handler != Instant && !r.stalled && r.backlog > 0 {
		return fmt.Errorf("its handler has %d records to go", r.backlog)
	}
	return nil
}

// Stalled reports whether the consumer runs, and its handler is stuck.
func (h History) Stalled(who string) bool { return h.Running(who) && h.reader(who).stalled }

// Joined reports whether the consumer has had an assignment, and has not been dropped since.
func (h History) Joined(who string) bool { return h.reader(who).joined }

// LastCommit is the consumer's last commit in the partition that the broker was seen to hold, or -1.
func (h History) LastCommit(who string, partition int32) int64 {
	offset := int64(-1)
	for _, commit := range each[Committed](h, who) {
		if commit.Partition == partition {
			offset = commit.Offset
		}
	}
	return offset
}

// Peers counts the other members that the consumer's group should have.
func (h History) Peers(who string) int {
	return len(slices.DeleteFunc(h.members(h.reader(who)), func(m reader) bool { return m.name == who || !m.reading }))
}

// CanRebalance reports whether the consumer's group has other members, all of which poll and so would join again.
func (h History) CanRebalance(who string) bool {
	return h.Peers(who) > 0 && !slices.ContainsFunc(h.members(h.reader(who)), func(m reader) bool {
		return m.name != who && (m.failed || m.away || m.blocked())
	})
}

// Handling is the history as the application saw it: a record counts as delivered once it is handled.
// Every judge of deliveries then judges the handler.
func (h History) Handling() (seen History) {
	handlers := map[string]Handler{}
	for _, e := range h {
		switch what := e.What.(type) {
		case Started:
			handlers[e.Who] = what.Handler
		case Handled:
			e.What = Delivered(what)
		case Delivered:
			if handlers[e.Who] != Instant {
				continue
			}
		}
		seen = append(seen, e)
	}
	return seen
}

// Revocations counts the partitions that the consumer has given up, but for those of a close.
func (h History) Revocations(who string) (revoked int) {
	var lately int
	for _, e := range h {
		if e.Who != who {
			continue
		}
		switch what := e.What.(type) {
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

// Drops counts the times that the consumer's group was seen to have dropped it.
func (h History) Drops(who string) (times int) {
	for range each[Dropped](h, who) {
		times++
	}
	return times
}
