package history

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// AsConsumer is the history with a program in the part of a consumer of the topic, so that the judges of consumers
// can judge it. A line that is just the number of a record says that the program has handled that record.
//
// What its client delivered cannot be seen. A life is taken to have been given the records that it could reach:
// those from the first that it printed in a partition, to the last that came before the life ended.
func (h History) AsConsumer(who, topic, group string) (seen History) {
	stored, records := h.stored(topic), map[int][]storedRecord{}
	for _, r := range stored {
		records[r.Number] = append(records[r.Number], r)
	}
	add := func(whats ...What) {
		for _, what := range whats {
			seen = append(seen, Event{Who: who, Topic: topic, What: what})
		}
	}
	// next is the offset after the last record that this life printed, in each partition.
	next := map[int32]int64{}
	passUntil := func(index int, partition int32, offset int64) {
		from, begun := next[partition]
		if !begun || from == offset {
			return
		}
		resets := h[:index].resets(topic)
		for _, r := range stored {
			if r.resets == resets && r.Partition == partition && r.Offset >= from && r.Offset < offset && !r.aborted {
				add(Delivered(r.Record))
			}
		}
	}
	lastStart, _ := last[Started](h, who)
	for i, e := range h {
		if _, reset := e.What.(Reset); reset && e.Topic == topic {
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
					passUntil(i, r.Partition, r.Offset)
					add(Delivered(r), Handled(r))
					next[r.Partition] = r.Offset + 1
				}
			}
		case Stopped:
			if i < lastStart { // the end of its last life is the end of its work, and no death
				for p, extent := range h[:i].Extents(topic) {
					passUntil(i, int32(p), extent.Head)
				}
				add(what)
			}
		default:
			add(what)
		}
	}
	return seen
}

// recordOn finds the record whose number is this line, which stands at this index of the history.
// Of several, it is the newest by then.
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

// PrintedToEnd returns nil once a program has printed the last record of each partition, and of one in its present
// life. Nothing else shows that one which polls for ever has caught up.
func (h History) PrintedToEnd(who, topic string) error {
	newest, resets := map[int32]Record{}, h.resets(topic)
	for _, r := range h.stored(topic) {
		if r.resets == resets && !r.aborted {
			newest[r.Partition] = r.Record
		}
	}
	seen := h.AsConsumer(who, topic, "").Handling()
	ever, lately, now := seen.deliveries([]string{who}), seen.life(who).Delivered(who), false
	for _, r := range newest {
		if !ever[place{topic, resets, r.Partition, r.Offset}] {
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
// line. It may well have read that record, which [History.AsConsumer] cannot see.
func (h History) Unreadable(who, topic string) error {
	if len(h.AsConsumer(who, topic, "").Delivered(who)) > 0 {
		return nil
	}
	for _, line := range h.Lines(who) {
		for _, digits := range word.FindAllString(line, -1) {
			if number, err := strconv.Atoi(digits); err == nil {
				if _, has := h.Newest(topic, number); has {
					return fmt.Errorf("it printed %q, and only a number alone on its line counts as a record", line)
				}
			}
		}
	}
	return nil
}
