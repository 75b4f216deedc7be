package history

import (
	"errors"
	"fmt"
	"maps"
	"slices"
)

// place names a record for good. A reset starts the offsets again, so it counts the topic's resets before the record.
type place struct {
	topic     string
	resets    int
	partition int32
	offset    int64
}

// storedRecord is a record that a topic took.
type storedRecord struct {
	Record
	// index is its place in the history, and resets counts the topic's resets before that.
	index, resets int
	aborted       bool
}

// stored lists all that the topic has ever taken.
func (h History) stored(topic string) (records []storedRecord) {
	resets, at := 0, map[place]int{}
	for i, e := range h {
		if e.Topic != topic {
			continue
		}
		switch what := e.What.(type) {
		case Reset:
			resets++
		case Published:
			at[place{topic, resets, what.Partition, what.Offset}] = len(records)
			records = append(records, storedRecord{Record: Record(what), index: i, resets: resets})
		case Aborted:
			for _, offset := range what.Offsets {
				if n, known := at[place{topic, resets, what.Partition, offset}]; known {
					records[n].aborted = true
				}
			}
		}
	}
	return records
}

func (h History) resets(topic string) (n int) {
	for _, e := range h {
		if _, reset := e.What.(Reset); reset && e.Topic == topic {
			n++
		}
	}
	return n
}

// fate is what some consumers, taken together over their whole lives, made of a record.
type fate struct {
	storedRecord
	delivered, handled bool
	// passed says that their position is past it, or that a reset has taken it away.
	passed bool
	// ahead says that it lies before them, in a partition that they should read.
	ahead bool
	// owed says that it came after their first start, after the commit that they found then, or after a record that
	// they delivered from its partition.
	owed bool
	// expired says that it was gone at their first start.
	expired bool
}

func (f fate) skipped() bool { return f.passed && !f.delivered && !f.expired }
func (f fate) lost() bool    { return f.delivered && !f.handled }

// fates lists the records of the topics that these consumers read, but for those that a reset had taken away by
// their first start.
func (h History) fates(who []string) (fates []fate) {
	delivered, handled := h.deliveries(who), h.Handling().deliveries(who)
	seen := map[string]bool{}
	for began, e := range h {
		if _, started := e.What.(Started); !started || !slices.Contains(who, e.Who) || seen[e.Topic] {
			continue
		}
		seen[e.Topic] = true
		then, resetsThen, resetsNow := h[:began].Extents(e.Topic), h[:began].resets(e.Topic), h.resets(e.Topic)
		positions, reads, begun := h.lastPositions(who, e.Topic), h.partitionsRead(who, e.Topic), map[int32]bool{}
		_, commits := last[GroupCommits](h[:began], e.Who)
		for _, r := range h.stored(e.Topic) {
			if r.resets < resetsThen {
				continue
			}
			at := place{e.Topic, r.resets, r.Partition, r.Offset}
			f := fate{storedRecord: r, delivered: delivered[at], handled: handled[at]}
			f.passed = r.Offset < positions[r.Partition]
			if r.resets < resetsNow {
				f.passed = reads[r.Partition]
			}
			commit, committed := commits[r.Partition]
			f.expired = r.resets == resetsThen && int(r.Partition) < len(then) && r.Offset < then[r.Partition].Earliest
			f.ahead = !f.passed && !f.expired && reads[r.Partition]
			f.owed = r.index > began || begun[r.Partition] || committed && r.Offset >= commit
			begun[r.Partition], fates = begun[r.Partition] || f.delivered, append(fates, f)
		}
	}
	return fates
}

func (h History) deliveries(who []string) map[place]bool {
	resets, delivered := map[string]int{}, map[place]bool{}
	for _, e := range h {
		switch what := e.What.(type) {
		case Reset:
			resets[e.Topic]++
		case Delivered:
			if slices.Contains(who, e.Who) {
				delivered[place{e.Topic, resets[e.Topic], what.Partition, what.Offset}] = true
			}
		}
	}
	return delivered
}

// lastPositions has, for each partition, the last position of any of these consumers since the topic's last reset.
// One beyond the end is out of range, and has passed nothing.
func (h History) lastPositions(who []string, topic string) map[int32]int64 {
	positions, extents := map[int32]int64{}, h.Extents(topic)
	for _, e := range h {
		if _, reset := e.What.(Reset); reset && e.Topic == topic {
			clear(positions)
		}
		if e.Topic != topic || !slices.Contains(who, e.Who) {
			continue
		}
		switch what := e.What.(type) {
		case Delivered:
			positions[what.Partition] = what.Offset + 1
		case Position:
			if int(what.Partition) < len(extents) && what.Offset <= extents[what.Partition].Head {
				positions[what.Partition] = what.Offset
			}
		}
	}
	return positions
}

// partitionsRead are those of the topic that fall to these consumers: all that they were not kept from by an
// assignment of their own, or by another member of their group.
func (h History) partitionsRead(who []string, topic string) map[int32]bool {
	reads, count := map[int32]bool{}, len(h.Extents(topic))
	for _, name := range who {
		r := h.reader(name)
		if r.topic != topic {
			continue
		}
		others := slices.DeleteFunc(h.members(r), func(m reader) bool { return slices.Contains(who, m.name) })
		for p := range int32(count) {
			taken := slices.ContainsFunc(others, func(m reader) bool { return m.held[p] })
			reads[p] = reads[p] || !taken && (r.Only == nil || slices.Contains(r.Only, p))
		}
	}
	return reads
}

// numbersOf lists, in order and each once, the numbers of the records that pass the test.
func numbersOf(fates []fate, test func(fate) bool) []int {
	numbers := map[int]bool{}
	for _, f := range fates {
		if test(f) {
			numbers[f.Number] = true
		}
	}
	return slices.Sorted(maps.Keys(numbers))
}

// finished returns nil when these consumers are in a state to show that something did not happen: one of them still
// reads, no handler is stuck, and no record lies ahead of them.
func (h History) finished(who []string, fates []fate) error {
	reading := false
	for _, name := range who {
		r := h.reader(name)
		if r.reading && r.stalled {
			return errStalled
		}
		reading = reading || r.reading && !r.failed
	}
	if !reading {
		return errors.New("it has stopped reading")
	}
	if ahead := numbersOf(fates, func(f fate) bool { return f.ahead && !f.aborted }); len(ahead) > 0 {
		return fmt.Errorf("it has not come to record %d", ahead[0])
	}
	return nil
}

var (
	errNoRecord = errors.New("it has had no record")
	errStalled  = errors.New("its handler is still stalled")
)

// provesNone is finished, for consumers that must also have had some record.
func (h History) provesNone(who []string, fates []fate) error {
	if !slices.ContainsFunc(fates, func(f fate) bool { return f.delivered }) {
		return errNoRecord
	}
	return h.finished(who, fates)
}

// Skips lists the records that these consumers never delivered, though their position is past them.
// An error says why it is too early, or too late, to tell that there are none.
func (h History) Skips(who ...string) ([]int, error) {
	fates := h.fates(who)
	if skipped := numbersOf(fates, fate.skipped); len(skipped) > 0 {
		return skipped, nil
	}
	return nil, h.provesNone(who, fates)
}

// Loses lists the records that these consumers delivered, and that neither they nor their group ever handled.
// An error says why that cannot be told yet, since such a record may still come again.
//
// To lose nothing is a promise that no record goes missing. So it is an error too if they lost none in that way, and
// yet their group lost one, or passed over one that it was owed and that was not aborted.
func (h History) Loses(who ...string) ([]int, error) {
	own, all := h.fates(who), h.fates(h.withGroup(who))
	if err := h.provesNone(who, own); err != nil {
		return nil, err
	}
	inGroup := map[int]fate{}
	for _, f := range all {
		inGroup[f.index] = f
	}
	if lost := numbersOf(own, func(f fate) bool { return f.lost() && inGroup[f.index].lost() }); len(lost) > 0 {
		return lost, nil
	}
	if lost := numbersOf(all, fate.lost); len(lost) > 0 {
		return nil, fmt.Errorf("it handled all that it was given, but its group lost record %d", lost[0])
	}
	missed := func(f fate) bool { return f.passed && f.owed && !f.aborted && !inGroup[f.index].delivered }
	if missed := numbersOf(slices.Concat(own, all), missed); len(missed) > 0 {
		return nil, fmt.Errorf("it handled all that it was given, but skipped record %d on its way", missed[0])
	}
	return nil, nil
}

// withGroup adds the consumers that have been in the same group as one of these, on the same topic.
func (h History) withGroup(who []string) []string {
	all := slices.Clone(who)
	for _, name := range who {
		r := h.reader(name)
		for _, e := range h {
			started, is := e.What.(Started)
			if is && r.Group != "" && started.Group == r.Group && e.Topic == r.topic && !slices.Contains(all, e.Who) {
				all = append(all, e.Who)
			}
		}
	}
	return all
}

// Repeats lists the records that these consumers handled when they, or their group, had handled them before.
// A record is known by its number here, as an application knows it, so a backfill repeats it too.
// An error says why it is too early, or too late, to tell that there are none.
func (h History) Repeats(who ...string) ([]int, error) {
	type handling struct {
		topic, group, who string
		number            int
	}
	groups, before, repeated := map[string]string{}, map[handling]bool{}, map[int]bool{}
	busy := map[string]bool{} // the groups that have handled something
	for _, e := range h.Handling() {
		switch what := e.What.(type) {
		case Started:
			groups[e.Who] = what.Group
		case Delivered:
			own := handling{topic: e.Topic, who: e.Who, number: what.Number}
			shared := handling{topic: e.Topic, group: groups[e.Who], number: what.Number}
			if slices.Contains(who, e.Who) && (before[own] || before[shared]) {
				repeated[what.Number] = true
			}
			before[own], before[shared], busy[shared.group] = true, shared.group != "", shared.group != ""
		}
	}
	if len(repeated) > 0 {
		return slices.Sorted(maps.Keys(repeated)), nil
	}
	if slices.ContainsFunc(who, func(name string) bool { return busy[groups[name]] }) {
		return nil, h.finished(who, h.fates(who))
	}
	return nil, h.provesNone(who, h.fates(who))
}
