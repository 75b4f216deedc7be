package history

import "slices"

// Record is a record of a topic.
type Record struct {
	// Number is what the record carries, or -1. A deletion carries it in its key.
	Number     int
	Partition  int32
	Offset     int64
	Key, Value []byte
	Control    bool
	// Batch tells the micro-batches of Spark apart.
	Batch int64
}

// Extent has the offsets that bound one partition.
type Extent struct {
	// Earliest is the first offset that survives, and Head the true end.
	Earliest, Head int64
	// Floor is the lowest position that is not out of range.
	Floor int64
	// Latest is the end that clients are told, which a hand-off holds below Head.
	Latest int64
	// Stable is where the oldest open transaction begins, or else Head.
	Stable int64
	// A read that stands before GapEnd gets no further than Gap, until a hand-off is over. Both are 0 without one.
	Gap, GapEnd int64
	// MidBatch says that the hand-off began at a fetch, and so after a query had planned its batch.
	MidBatch bool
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

// extent is the ends of one partition, which are all 0 while the topic does not have it.
func (h History) extent(topic string, partition int32) Extent {
	if extents := h.Extents(topic); int(partition) < len(extents) {
		return extents[partition]
	}
	return Extent{}
}

// Published lists the records that the topic took since its last reset, expired ones too.
func (h History) Published(topic string) (records []Record) {
	for _, e := range h {
		if r, is := e.What.(Published); is && e.Topic == topic {
			records = append(records, Record(r))
		} else if e.resets(topic) {
			records = nil
		}
	}
	return records
}

// Newest is the last record with this number that the topic took since its last reset.
func (h History) Newest(topic string, number int) (Record, bool) {
	for _, r := range slices.Backward(h.Published(topic)) {
		if r.Number == number {
			return r, true
		}
	}
	return Record{}, false
}

// LastBefore is the last record that a commit of this offset covers. One beyond the partition's end covers none.
func (h History) LastBefore(topic string, partition int32, offset int64) (Record, bool) {
	for _, r := range slices.Backward(h.Published(topic)) {
		if r.Partition == partition && r.Offset < offset {
			return r, offset <= h.extent(topic, partition).Head
		}
	}
	return Record{}, false
}

// recordID tells a record from all others. Offsets begin again at a reset, so it has the number of resets before it.
type recordID struct {
	topic     string
	resets    int
	partition int32
	offset    int64
}

// storedRecord is a record that a topic took.
type storedRecord struct {
	Record
	id recordID
	// index is that of its Published event.
	index   int
	aborted bool
}

// stored lists all that the topic has ever taken, and counts its resets.
func (h History) stored(topic string) (records []storedRecord, resets int) {
	aborted := map[recordID]bool{}
	for i, e := range h {
		if e.Topic != topic {
			continue
		}
		switch what := e.What.(type) {
		case Reset:
			resets++
		case Published:
			id := recordID{topic, resets, what.Partition, what.Offset}
			records = append(records, storedRecord{Record: Record(what), id: id, index: i})
		case Aborted:
			for _, offset := range what.Offsets {
				aborted[recordID{topic, resets, what.Partition, offset}] = true
			}
		}
	}
	for i, r := range records {
		records[i].aborted = aborted[r.id]
	}
	return records, resets
}
