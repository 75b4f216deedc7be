package history

import (
	"errors"
	"fmt"
)

// Fall is the position to which the consumer last moved backward in partition 0. A fall counts until a step
// has judged it, or has judged records that were delivered after it.
func (h History) Fall(who string) (to int64, fell bool) {
	previous, readSince := int64(-1), false
	life := h.life(who)
	for _, e := range life {
		if _, reset := e.What.(Reset); reset && e.Topic == life[0].Topic {
			previous = -1
		}
		if e.Who != who {
			continue
		}
		switch what := e.What.(type) {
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

// Fallen returns nil once the consumer's position has moved backward, or it has stopped or failed.
func (h History) Fallen(who string) error {
	r := h.reader(who)
	if _, fell := h.Fall(who); fell || !r.reading || r.failed {
		return nil
	}
	return fmt.Errorf("it stays at %d", h.Position(who, 0))
}

// PastFailing returns nil once a consumer at rest has failed or has shown that it does not, and otherwise what is
// lacking.
//
// Being at rest shows that, unless the consumer was already past the latest offset of a hand-off. It has then
// shown nothing until it follows that offset back. Nor has one that waits at a gap, until its client gives up.
func (h History) PastFailing(who string) error {
	r := h.reader(who)
	if _, fell := h.Fall(who); fell || !r.reading || r.failed {
		return nil
	}
	for p, extent := range h.Extents(r.topic) {
		if extent.Latest < extent.Head && r.positions[int32(p)] > extent.Latest {
			return errors.New("it stands past the latest offset, with no error")
		}
		if _, reads := r.positions[int32(p)]; reads && h.barred(r, int32(p)) {
			return errors.New("it waits at a gap, with no error")
		}
	}
	return nil
}
