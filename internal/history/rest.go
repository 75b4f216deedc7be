package history

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// Unrest says who keeps a scenario from being at rest, and why.
type Unrest = NotAtRest

// NotAtRest is its new name.
type NotAtRest struct {
	Who, Label string
	Reason     error
}

func (u *Unrest) Error() string {
	return fmt.Sprintf("%s is not at rest: %v", cmp.Or(u.Label, u.Who), u.Reason)
}

// Labelled is what messages call a consumer, producer or program, in place of its name in the history.
type Labelled string

func (Labelled) what() {}

// Label is what messages call who.
func (h History) Label(who string) string {
	_, label := last[Labelled](h, who)
	return cmp.Or(string(label), who)
}

// AtRest returns nil when none of these consumers and producers has anything left to do until the scenario acts again.
// Otherwise it returns an *Unrest. A step that looks at a scenario at rest sees the same however slow the clients were.
//
// A consumer is at rest once it has caught up, reached its stall or failed, or is held: at a gap, at an open
// transaction, or with no partition. A producer is at rest once it has had an answer for all that it sent, or holds
// that back by a linger.
func (h History) AtRest(who ...string) error {
	for _, name := range who {
		rests := h.caughtUp
		if at, _ := last[Producing](h, name); at >= 0 {
			rests = h.answered
		}
		if reason := rests(name); reason != nil {
			return &NotAtRest{name, h.Label(name), reason}
		}
	}
	return nil
}

// Waits returns nil when a consumer at rest is held before records that it does not get, and otherwise what it does.
func (h History) Waits(who string) error {
	r := h.reader(who)
	switch {
	case !r.reading || r.failed:
		return errors.New("it has stopped reading")
	case r.blocked():
		return errors.New("its handler keeps it from polling")
	}
	extents := h.Extents(r.topic)
	for _, record := range h.Published(r.topic) {
		position, reads := r.positions[record.Partition]
		if reads && record.Offset >= max(position, extents[record.Partition].Earliest) {
			return nil
		}
	}
	return errors.New("no record lies past its position")
}

// DoesNotWait returns nil when a consumer at rest has got past all the records of its partitions, or has failed at
// them, and otherwise why that is not shown.
func (h History) DoesNotWait(who string) error {
	r := h.reader(who)
	holds := func(record Record) bool { return slices.Contains(h.Holds(who), record.Partition) }
	switch {
	case h.FirstError(who) != nil && (!r.reading || r.failed):
		return nil
	case !r.reading:
		return errors.New("it has stopped reading")
	case r.blocked():
		return errors.New("its handler keeps it from polling")
	case !slices.ContainsFunc(h.Published(r.topic), holds):
		return errors.New("it holds no partition that has a record")
	case h.Waits(who) == nil:
		return errors.New("it waits")
	}
	return nil
}

// Idle returns nil when a consumer at rest is a member to which its group gave no partition,
// and otherwise what it is.
func (h History) Idle(who string) error {
	switch r := h.reader(who); {
	case !r.reading || r.failed || !r.joined && r.Member:
		return errors.New("it is not in its group")
	case len(h.Holds(who)) > 0:
		return fmt.Errorf("it holds the partitions %v", h.Holds(who))
	}
	return nil
}
