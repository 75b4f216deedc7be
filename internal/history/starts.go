package history

import (
	"fmt"
	"maps"
	"slices"
)

// start is where a consumer began in one partition, at its last start.
//
// Few clients report their first position, and one that is out of range is replaced before anything is read. So places
// are compared as indexes into records, and not as offsets: a place is the index of the first record that a consumer
// would get from there.
type start struct {
	partition int32
	// moment is the index in the history at which it was given the partition.
	moment int
	// records are those that had not expired by then, later ones too, less the aborted ones that it leaves out.
	records []Record
	// at is the place where it began. latest and stable are the places of the latest and last stable offsets at that
	// moment. commit is the place of its group's commit, or -1.
	at, latest, stable, commit int
	// delivered says that it has delivered records[at].
	delivered bool
}

// empty reports whether the partition's two ends were the same place.
func (s start) empty() bool { return s.stable == 0 && (s.at == 0 || s.latest == 0) }

func (s start) atBeginning() bool { return s.at == 0 }
func (s start) atEnd() bool       { return s.at == s.latest || s.at == s.stable }
func (s start) between() bool     { return !s.atBeginning() && !s.atEnd() }

// verdict says where it started, for a judge that wanted another place.
func (s start) verdict() error {
	place := "past the end"
	switch {
	case s.atBeginning() && s.atEnd():
		return because("started at both ends at once", "partition %d was empty", s.partition)
	case s.atBeginning():
		place = "at the beginning"
	case s.atEnd():
		place = "at the end"
	case s.at < len(s.records):
		place = fmt.Sprintf("at record %d (offset %d)", s.records[s.at].Number, s.records[s.at].Offset)
	}
	return it("started %s of partition %d", place, s.partition)
}

// starts lists where these consumers began, by partition. If some are running, only those count. Where several have
// had a partition, the first to get it counts.
func (h History) starts(who []string) ([]start, error) {
	if running := slices.DeleteFunc(slices.Clone(who), func(w string) bool { return !h.Running(w) }); len(running) > 0 {
		who = running
	}
	first := map[int32]start{}
	for _, name := range who {
		began, _ := last[Started](h, name)
		if began < 0 {
			continue
		}
		before := h.untilReset(began)
		for p := range int32(len(before.Extents(h[began].Topic))) {
			s, had, err := before.startIn(name, began, p)
			if err != nil {
				return nil, err
			}
			if other, taken := first[p]; had && (!taken || s.moment < other.moment) {
				first[p] = s
			}
		}
	}
	if len(first) == 0 {
		return nil, it("has no position in any partition")
	}
	return slices.SortedFunc(maps.Values(first), func(a, b start) int { return int(a.partition - b.partition) }), nil
}

// untilReset cuts the history where the topic of the event at this index is next emptied.
func (h History) untilReset(from int) History {
	for i := from; i < len(h); i++ {
		if h[i].resets(h[from].Topic) {
			return h[:i]
		}
	}
	return h
}

// startIn is where the consumer whose Started event has this index began in a partition, if it has had that partition.
func (h History) startIn(who string, began int, partition int32) (s start, had bool, err error) {
	topic, started := h[began].Topic, h[began].What.(Started)
	s = start{partition: partition, moment: began, commit: -1}
	had = !started.Member && started.mayRead(partition)
	for i, given := range each[Assigned](h[began:], who) {
		if !had && slices.Contains(given, partition) {
			s.moment, had = began+i, true
		}
	}
	extent := h[:s.moment].extent(topic, partition)
	stored, resets := h.stored(topic)
	for _, r := range stored {
		leftOut := r.cut || r.aborted && started.SkipsOpen
		if r.Partition == partition && r.id.resets == resets && r.Offset >= extent.Earliest && !leftOut {
			s.records = append(s.records, r.Record)
		}
	}
	place := func(offset int64) int {
		i, _ := slices.BinarySearchFunc(s.records, offset, func(r Record, o int64) int { return int(r.Offset - o) })
		return i
	}
	s.latest, s.stable = place(extent.Latest), place(extent.Latest)
	if started.SkipsOpen {
		s.stable = place(min(extent.Latest, extent.Stable))
	}
	_, commits := last[GroupCommits](h[:began], who)
	if commit, has := commits[partition]; has && commit <= extent.Head {
		s.commit = place(commit)
	}
	offset, delivered := h[began:].firstOffset(who, partition)
	now := h.extent(topic, partition)
	switch {
	case !had || offset < 0 && len(s.records) == 0:
		return s, false, nil
	case !delivered && h.FirstError(who) != nil:
		return s, false, it("failed before it read from partition %d", partition)
	case offset < 0 && started.Member && h.Running(who): // it gave the partition up at once
		return s, false, nil
	case !delivered && (offset < now.Floor && offset < extent.Floor || offset < 0 || offset > now.Head):
		return s, false, because("cannot be judged", "nothing shows where it started in partition %d", partition)
	}
	s.at = place(offset)
	s.delivered = delivered && s.at < len(s.records)
	return s, true, nil
}

// firstOffset is that of the first record that the consumer delivered from a partition. Without one it is the
// consumer's last position there, or -1.
func (h History) firstOffset(who string, partition int32) (offset int64, delivered bool) {
	for _, r := range each[Delivered](h, who) {
		if r.Partition == partition {
			return r.Offset, true
		}
	}
	offset = -1
	for _, position := range each[Position](h, who) {
		if position.Partition == partition {
			offset = position.Offset
		}
	}
	return offset, false
}

// startsAll returns nil if fits holds for the start in every partition that had records, and proves also holds for one
// of them. Otherwise it describes a start that is in the way.
func (h History) startsAll(who []string, fits, proves func(start) bool) error {
	starts, err := h.starts(who)
	if err != nil {
		return err
	}
	for _, s := range starts {
		if !fits(s) && (!s.empty() || s.at > 0) {
			return s.verdict()
		}
	}
	if !slices.ContainsFunc(starts, func(s start) bool { return fits(s) && proves(s) }) {
		return starts[0].verdict()
	}
	return nil
}

// StartsAtBeginning returns nil when the consumers began each partition at its earliest offset of that moment,
// and otherwise what they did. An empty partition proves nothing.
func (h History) StartsAtBeginning(who ...string) error {
	return h.startsAll(who, start.atBeginning, func(s start) bool { return !s.atEnd() })
}

// StartsAtEnd is StartsAtBeginning for the latest offset.
func (h History) StartsAtEnd(who ...string) error {
	return h.startsAll(who, start.atEnd, func(s start) bool { return !s.atBeginning() })
}

// ResumesAtCommit returns nil when the consumers began each partition at their group's commit, and in one of them
// that was neither end. Otherwise it returns what they did.
func (h History) ResumesAtCommit(who ...string) error {
	err := h.startsAll(who, func(s start) bool { return s.at == s.commit }, start.between)
	if starts, _ := h.starts(who); err != nil && len(starts) > 0 &&
		!slices.ContainsFunc(starts, func(s start) bool { return s.commit >= 0 }) {
		return adding(err, "its group had no commit in range")
	}
	return err
}

// ResumesAt returns nil when the first record that the consumers delivered from some partition is the one wanted,
// and lay at neither end. Otherwise it returns what they did.
func (h History) ResumesAt(wanted func(Record) bool, who ...string) error {
	starts, err := h.starts(who)
	if err != nil {
		return err
	}
	var instead []error
	for _, s := range starts {
		switch {
		case !s.between():
		case !s.delivered:
			instead = append(instead, it("has read nothing from partition %d", s.partition))
			continue
		case wanted(s.records[s.at]):
			return nil
		}
		instead = append(instead, s.verdict())
	}
	return allOf(instead)
}
