package history

import "slices"

// barred reports whether a gap hides a record that the reader has yet to read. One that lacks only the gap's closing
// ACK counts as past it, because some clients report no position but that after their last record.
//
// Nor is a query held whose batch met the hand-off, and that is about to give it up: it may then skip the records.
func (h History) barred(r reader, partition int32) bool {
	extent := h.Extents(r.topic)[partition]
	if r.GivesUp && extent.MidBatch && extent.Latest < extent.Head {
		return false
	}
	from := max(r.positions[partition], extent.Gap)
	return slices.ContainsFunc(h, func(e Event) bool {
		record, is := e.What.(Published)
		return is && e.Topic == r.topic && record.Partition == partition &&
			record.Offset >= from && record.Offset < extent.GapEnd
	})
}
