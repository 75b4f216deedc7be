package history

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// AsConsumer rewrites a program's events as those of a consumer of the topic, so that the same judges serve for both.
// A line that is just the number of a record means that the program has handled that record.
//
// What the program's client delivered cannot be seen. So each run is assumed to have been delivered every record from
// the first that it printed in a partition to the last that was published before the run ended.
func (h History) AsConsumer(who, topic, group string) (seen History) {
	stored, _ := h.stored(topic)
	records := map[int][]storedRecord{}
	for _, r := range stored {
		records[r.Number] = append(records[r.Number], r)
	}
	add := func(whats ...What) {
		for _, what := range whats {
			seen = append(seen, Event{Who: who, Topic: topic, What: what})
		}
	}
	// next is the offset after the last record that this run printed, in each partition.
	next, resets := map[int32]int64{}, 0
	// passUntil delivers, with no handling, the records that the program has passed over on its way to an offset.
	passUntil := func(partition int32, offset int64) {
		from, begun := next[partition]
		if !begun || from == offset {
			return
		}
		for _, r := range stored {
			if r.id.resets == resets && r.Partition == partition && r.Offset >= from && r.Offset < offset && !r.aborted {
				add(Delivered(r.Record))
			}
		}
	}
	lastStart, _ := last[Started](h, who)
	for i, e := range h {
		if e.resets(topic) {
			resets++
			clear(next)
		}
		if e.Who != who {
			seen = append(seen, e)
			continue
		}
		switch what := e.What.(type) {
		case Started:
			clear(next)
			add(Started{Group: group, Handler: OwnThread})
		case Printed:
			for _, line := range what {
				if r, is := recordOn(line, records, i); is {
					passUntil(r.Partition, r.Offset)
					add(Delivered(r), Handled(r))
					next[r.Partition] = r.Offset + 1
				}
			}
		case Stopped:
			if i < lastStart { // its last stop is the end of its work, and no crash
				for p, extent := range h[:i].Extents(topic) {
					passUntil(int32(p), extent.Head)
				}
				add(what)
			}
		default:
			add(what)
		}
	}
	return seen
}

// recordOn finds the record whose number is the whole of a line, which was printed at this index of the history. If
// several have that number, it is the newest one published by then.
func recordOn(line string, records map[int][]storedRecord, index int) (Record, bool) {
	number, err := strconv.Atoi(strings.TrimSpace(line))
	if err != nil || len(records[number]) == 0 {
		return Record{}, false
	}
	found := records[number][0]
	for _, r := range records[number] {
		if r.index < index {
			found = r
		}
	}
	return found.Record, true
}

// PrintedToEnd returns nil once a program has printed the last record of each partition, and one of those since its
// last start. Nothing else shows that one which polls for ever has caught up.
func (h History) PrintedToEnd(who, topic string) error {
	stored, resets := h.stored(topic)
	newest := map[int32]storedRecord{}
	for _, r := range stored {
		if r.id.resets == resets && !r.aborted && !r.cut {
			newest[r.Partition] = r
		}
	}
	seen := h.AsConsumer(who, topic, "").Handling()
	ever, lately, now := seen.deliveries(who), seen.sinceStart(who).Delivered(who), false
	for _, r := range newest {
		if ever[r.id] == 0 {
			return fmt.Errorf("it has not printed record %d", r.Number)
		}
		now = now || slices.ContainsFunc(lately, func(o Record) bool { return o.Number == r.Number })
	}
	if !now {
		return errors.New("it has not printed the newest record since it started")
	}
	return nil
}

// Unreadable returns an error when a program has never printed just a record's number, and yet has one in some longer
// line, or prints about records that have no numbers. It may well have read a record, which
// [History.AsConsumer] cannot see.
func (h History) Unreadable(who, topic string) error {
	if len(h.AsConsumer(who, topic, "").Delivered(who)) > 0 {
		return nil
	}
	published := h.Published(topic)
	unnumbered := len(published) > 0 && !slices.ContainsFunc(published, func(r Record) bool { return r.Number >= 0 })
	for _, line := range h.Lines(who) {
		if unnumbered {
			return it(`printed %q, and no record of the topic has a number: use "it prints"`, line)
		}
		for _, digits := range word.FindAllString(line, -1) {
			if number, err := strconv.Atoi(digits); err == nil {
				if _, has := h.Newest(topic, number); has {
					return it("printed %q, and only a number alone on its line counts as a record", line)
				}
			}
		}
	}
	return nil
}
