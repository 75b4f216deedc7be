package history

import "slices"

// Fates sorts the records of a topic by what a consumer and its group made of them. Each is in one list, unless it had
// expired before they began.
type Fates struct {
	// Repeated are those that [History.Repeats] lists, and Unhandled those that [History.Loses] lists.
	Repeated, Unhandled []Record
	// Missed and Skipped are those that [History.Skips] lists. With any of the first, "loses nothing" is false.
	Missed, Skipped []Record
	// Once were handled once. Pending are not handled yet, and still may be.
	Once, Pending []Record
	// Settled says that the judges can tell that no others are lost or repeated.
	Settled bool
}

// Fates asks the judges about every record, for a consumer together with its group.
func (h History) Fates(consumer string) (f Fates) {
	who := h.WithMates(consumer)
	outcomes := h.outcomes(who)
	repeated, _ := h.Repeats(who...)
	f.Settled = h.provesNone(who, outcomes) == nil
	ranToTheEnd := f.Settled || h.settledAtStop(who)
	for _, o := range outcomes {
		list := &f.Pending
		switch _, repeats := slices.BinarySearch(repeated, o.Number); {
		case o.handled && repeats:
			list = &f.Repeated
		case o.handled:
			list = &f.Once
		case o.lost() && ranToTheEnd:
			list = &f.Unhandled
		case o.skipped() && o.owed():
			list = &f.Missed
		case o.skipped():
			list = &f.Skipped
		case o.expired:
			continue
		}
		*list = append(*list, o.Record)
	}
	return f
}

// settledAtStop reports whether these consumers were settled when the last of them closed. What was lost by then stays
// lost.
func (h History) settledAtStop(who []string) bool {
	for i, e := range slices.Backward(h) {
		_, started := e.What.(Started)
		if stop, stopped := e.What.(Stopped); (started || stopped) && slices.Contains(who, e.Who) {
			return stopped && !stop.Crashed && h[:i].provesNone(who, h[:i].outcomes(who)) == nil
		}
	}
	return false
}
