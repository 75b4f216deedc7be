package history

import (
	"maps"
	"slices"
)

// outcome is what some consumers, taken together and across their restarts, made of a record.
type outcome struct {
	storedRecord
	delivered, handled bool
	// passed says that their position is past it, or that a reset or a cut has taken it away.
	passed bool
	// ahead says that it lies before them, in a partition that they should read.
	ahead bool
	// due says that they should have got it, whatever their reset policy. It was published after their first start, or
	// lies past the commit that they found then, or follows a record that they delivered from its partition.
	due bool
	// expired says that it was gone at their first start.
	expired bool
	// withheld says that an open transaction keeps it from all of them.
	withheld bool
}

func (o outcome) skipped() bool { return o.passed && !o.delivered && !o.expired }
func (o outcome) lost() bool    { return o.delivered && !o.handled }

// owed reports whether it is a loss to pass the record over.
func (o outcome) owed() bool { return o.due && !o.aborted }

// outcomes has an outcome for each record of the topics that these consumers read. It leaves out the records that a
// reset or a cut had removed before their first start.
func (h History) outcomes(who []string) (outcomes []outcome) {
	delivered, handled := h.deliveries(who...), h.Handling().deliveries(who...)
	seen := map[string]bool{}
	for began, e := range h {
		if _, started := e.What.(Started); !started || !slices.Contains(who, e.Who) || seen[e.Topic] {
			continue
		}
		seen[e.Topic] = true
		storedThen, resetsThen := h[:began].stored(e.Topic)
		cutThen := map[int]bool{}
		for _, r := range storedThen {
			cutThen[r.index] = r.cut
		}
		records, resetsNow := h.stored(e.Topic)
		then, now := h[:began].Extents(e.Topic), h.Extents(e.Topic)
		_, commits := last[GroupCommits](h[:began], e.Who)
		reads, readsOpen := h.partitionsRead(who, e.Topic)
		positions, begun := h.lastPositions(who, e.Topic), map[int32]bool{}
		for _, r := range records {
			if r.id.resets < resetsThen || cutThen[r.index] {
				continue
			}
			o, p := outcome{storedRecord: r, delivered: delivered[r.id] > 0, handled: handled[r.id] > 0}, r.Partition
			commit, committed := commits[p]
			current := r.id.resets == resetsNow && !r.cut
			o.passed = current && r.Offset < positions[p] || !current && reads[p]
			o.expired = r.id.resets == resetsThen && int(p) < len(then) && r.Offset < then[p].Earliest
			o.withheld = current && !readsOpen && int(p) < len(now) && r.Offset >= now[p].Stable
			o.ahead = !o.passed && !o.expired && reads[p]
			o.due = r.index > began || begun[p] || committed && r.Offset >= commit
			begun[p], outcomes = begun[p] || o.delivered, append(outcomes, o)
		}
	}
	return outcomes
}

// lastPositions has, for each partition, the last position of any of these consumers since the topic's last reset.
// One beyond the end is out of range, and has passed nothing.
func (h History) lastPositions(who []string, topic string) map[int32]int64 {
	positions, extents := map[int32]int64{}, h.Extents(topic)
	for _, e := range h {
		if e.Topic != topic || !slices.Contains(who, e.Who) && !e.resets(topic) {
			continue
		}
		switch what := e.What.(type) {
		case Reset:
			clear(positions)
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

// partitionsRead returns the topic's partitions that these consumers are responsible for: all but those outside a
// manual assignment, and those that another member of their group holds. open says that one of them is not
// read_committed.
func (h History) partitionsRead(who []string, topic string) (reads map[int32]bool, open bool) {
	reads = map[int32]bool{}
	for _, name := range who {
		c := h.consumer(name)
		if c.topic != topic {
			continue
		}
		members := h.members(c)
		for p := range int32(len(h.Extents(topic))) {
			taken := slices.ContainsFunc(members, func(m consumer) bool { return m.held[p] && !slices.Contains(who, m.name) })
			reads[p] = reads[p] || !taken && c.mayRead(p)
		}
		open = open || !c.SkipsOpen
	}
	return reads, open
}

// numbersOf lists, in order and each once, the numbers of the records that pass the test.
func numbersOf(outcomes []outcome, test func(outcome) bool) (numbers []int) {
	for _, o := range outcomes {
		if test(o) {
			numbers = append(numbers, o.Number)
		}
	}
	slices.Sort(numbers)
	return slices.Compact(numbers)
}

// finished returns nil when these consumers are in a state to show that something did not happen: one of them still
// reads, no handler is stuck, and no record lies ahead of them.
func (h History) finished(who []string, outcomes []outcome) error {
	ahead := numbersOf(outcomes, func(o outcome) bool { return o.ahead && !o.aborted })
	switch {
	case slices.ContainsFunc(who, func(name string) bool { c := h.consumer(name); return c.reading && c.stalled }):
		return errStalled
	case !slices.ContainsFunc(who, func(name string) bool { return h.consumer(name).active() }):
		return errStopped
	case len(ahead) > 0:
		return it("has not come to record %d", ahead[0])
	}
	return nil
}

// provesNone is finished, and also requires that the consumers have had some record. One that has had none would skip,
// lose and repeat nothing whatever its settings.
func (h History) provesNone(who []string, outcomes []outcome) error {
	if !slices.ContainsFunc(outcomes, func(o outcome) bool { return o.delivered }) {
		return it("has had no record")
	}
	return h.finished(who, outcomes)
}

// Skips lists the records that these consumers never delivered, though their position is past them.
// An error says why it is too early, or too late, to tell that there are none.
func (h History) Skips(who ...string) ([]int, error) {
	outcomes := h.outcomes(who)
	if skipped := numbersOf(outcomes, outcome.skipped); len(skipped) > 0 {
		return skipped, nil
	}
	return nil, h.provesNone(who, outcomes)
}

// WithMates lists these consumers, and all that have been in the same group on the same topic.
func (h History) WithMates(who ...string) []string {
	mates := slices.Clone(who)
	for _, name := range who {
		c := h.consumer(name)
		mates = append(mates, h.starters(c.topic, func(s Started) bool { return c.Group != "" && s.Group == c.Group })...)
	}
	return mates
}

// Loses lists the records that these consumers delivered, and that neither they nor their group ever handled. An error
// says why that cannot be told yet, since such a record may still come again.
//
// A reader takes "loses nothing" to mean that no record goes missing. So it is also an error if these consumers lost
// none, but their group lost one, or skipped one that it should have got and that was not aborted.
func (h History) Loses(who ...string) ([]int, error) {
	own := h.outcomes(who)
	if err := h.provesNone(who, own); err != nil {
		return nil, err
	}
	group, inGroup := h.outcomes(h.WithMates(who...)), map[int]outcome{}
	for _, o := range group {
		inGroup[o.index] = o
	}
	if lost := numbersOf(own, func(o outcome) bool { return o.lost() && inGroup[o.index].lost() }); len(lost) > 0 {
		return lost, nil
	}
	if lost := numbersOf(group, outcome.lost); len(lost) > 0 {
		return nil, it("handled all that it was given, but its group lost record %d", lost[0])
	}
	missed := func(o outcome) bool { return o.passed && o.owed() && !inGroup[o.index].delivered }
	if missed := numbersOf(slices.Concat(own, group), missed); len(missed) > 0 {
		return nil, it("handled all that it was given, but skipped record %d on its way", missed[0])
	}
	return nil, nil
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
		return nil, h.finished(who, h.outcomes(who))
	}
	return nil, h.provesNone(who, h.outcomes(who))
}

// Tally counts over some consumers, taken together and across their restarts.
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
	for _, times := range h.deliveries(who...) {
		t.Delivered, t.Duplicates = t.Delivered+times, t.Duplicates+times-1
	}
	for _, o := range h.outcomes(who) {
		if !o.delivered && !o.aborted && !o.withheld {
			t.Lost++
		}
	}
	return t
}
