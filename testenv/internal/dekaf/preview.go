package dekaf

import (
	"errors"
	"fmt"
)

// previewWindow is how far below the head a fetch counts as a data preview.
// Tools show "the last few records" by fetching there, which with byte offsets
// would be the tail of a single ACK.
const previewWindow = 12

// previewState records whether a connection serves data previews. The first
// partition of its first Fetch decides that for good.
type previewState struct {
	decided bool
	heads   map[source]int64 // as first seen; nil on an ordinary connection
}

// apply turns r into a preview if the connection serves them: a few of the
// oldest records, renumbered to look like the newest. An error drops the
// connection.
func (p *previewState) apply(r *read) error {
	if p.decided && p.heads == nil {
		return nil
	}
	if r.topic == nil {
		return errors.New("cannot look up the head of an unknown topic")
	}
	head, seen := p.heads[r.source()]
	if !seen {
		if r.view.blind() {
			return errNoHead
		}
		head = r.view.latest()
	}
	distance := head - r.offset
	inWindow := r.view.earliest() < head && 1 <= distance && distance <= previewWindow

	switch {
	case !inWindow && p.decided:
		return fmt.Errorf("offset %d is outside the preview of this connection", r.offset)
	case !inWindow:
		p.decided = true
		return nil
	case !p.decided:
		p.decided, p.heads = true, map[source]int64{}
	}
	p.heads[r.source()] = head
	r.preview, r.head, r.maxRecords, r.maxBytes = true, head, max(int(distance), 2), fetchBudget
	return nil
}
