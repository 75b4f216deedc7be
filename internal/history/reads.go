package history

import "slices"

// Delivered lists all that the consumer has delivered, before any restart too.
func (h History) Delivered(who string) (records []Record) {
	for _, r := range each[Delivered](h, who) {
		records = append(records, Record(r))
	}
	return records
}

// Unchecked lists what the consumer has delivered that no step has judged, with the event that says one has.
func (h History) Unchecked(who string) ([]Record, Event) {
	_, checked := last[ReadChecked](h, who)
	records := h.Delivered(who)
	return records[checked:], Event{Who: who, What: ReadChecked(len(records))}
}

// LastRead is the offset of the last record that this life delivered, in each partition that the consumer holds.
// A commit must lie past it.
func (h History) LastRead(who string) map[int32]int64 {
	held, offsets := h.Holds(who), map[int32]int64{}
	for _, r := range each[Delivered](h.life(who), who) {
		if slices.Contains(held, r.Partition) {
			offsets[r.Partition] = r.Offset
		}
	}
	return offsets
}

// Reads reports whether these consumers' records, all together, carry exactly the wanted numbers:
// each as often as it is wanted, and in that order within each consumer's share of a partition.
func Reads(wanted []int, shares ...[]Record) bool {
	if !slices.Equal(slices.Sorted(slices.Values(wanted)), slices.Sorted(slices.Values(Numbers(shares...)))) {
		return false
	}
	for _, share := range shares {
		reached := map[int32]int{}
		for _, r := range share {
			i := slices.Index(wanted[reached[r.Partition]:], r.Number)
			if i < 0 {
				return false
			}
			reached[r.Partition] += i + 1
		}
	}
	return true
}

// Numbers are what the records carry.
func Numbers(shares ...[]Record) (numbers []int) {
	for _, r := range slices.Concat(shares...) {
		numbers = append(numbers, r.Number)
	}
	return numbers
}

// Published lists the records that the topic took since its last reset, expired ones too.
func (h History) Published(topic string) (records []Record) {
	for _, e := range h {
		if e.Topic != topic {
			continue
		}
		switch what := e.What.(type) {
		case Reset:
			records = nil
		case Published:
			records = append(records, Record(what))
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
			return r, offset <= h.Extents(topic)[partition].Head
		}
	}
	return Record{}, false
}

// Tally counts over the whole lives of some consumers, taken together.
type Tally struct {
	// Duplicates are deliveries of a record that one of them already had.
	Delivered, Duplicates int
	// Lost records were published to a topic that they read, and delivered to none of them.
	// Those that a reset removed before any of them started do not count, nor do those of an aborted
	// transaction, nor those that an open one still holds back.
	Lost int
}

// Tally counts what these consumers delivered, repeated and lost.
func (h History) Tally(who ...string) (t Tally) {
	type era struct {
		topic  string
		resets int
	}
	resets, read := map[string]int{}, map[era]bool{}
	var published []place
	delivered, aborted := map[place]bool{}, map[place]bool{}
	for _, e := range h {
		now, theirs := era{e.Topic, resets[e.Topic]}, slices.Contains(who, e.Who)
		switch what := e.What.(type) {
		case Started:
			read[now] = read[now] || theirs
		case Reset:
			resets[e.Topic]++
			read[era{e.Topic, now.resets + 1}] = read[now]
		case Published:
			published = append(published, place{now.topic, now.resets, what.Partition, what.Offset})
		case Aborted:
			for _, offset := range what.Offsets {
				aborted[place{now.topic, now.resets, what.Partition, offset}] = true
			}
		case Delivered:
			if theirs {
				t.Delivered++
				delivered[place{now.topic, now.resets, what.Partition, what.Offset}] = true
			}
		}
	}
	t.Duplicates = t.Delivered - len(delivered)
	waits := h.heldBack(who)
	for _, p := range published {
		due := p.resets < resets[p.topic] || !waits(p.topic, p.partition, p.offset)
		if read[era{p.topic, p.resets}] && due && !delivered[p] && !aborted[p] {
			t.Lost++
		}
	}
	return t
}

// Control reports whether these consumers delivered something that nobody published: a transaction's marker.
func (h History) Control(who ...string) bool {
	published := map[place]bool{}
	for _, e := range h {
		if r, is := e.What.(Published); is {
			published[place{topic: e.Topic, partition: r.Partition, offset: r.Offset}] = true
		}
	}
	return slices.ContainsFunc(h, func(e Event) bool {
		r, is := e.What.(Delivered)
		return is && slices.Contains(who, e.Who) && !published[place{topic: e.Topic, partition: r.Partition, offset: r.Offset}]
	})
}
