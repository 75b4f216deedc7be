package diagnose

import (
	"fmt"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"pgregory.net/rapid"

	"verifydocs/internal/lists"
	"verifydocs/internal/testkit/seed"
)

func TestMain(m *testing.M) { seed.Main(m) }

var now = time.Date(2026, 12, 30, 9, 0, 0, 0, time.UTC)

const day = 24 * time.Hour

// healthy is a caught-up group on one partition with three replicas, in two snapshots a whole watch apart.
func healthy() *Seen {
	s := &Seen{
		Topic: "orders", Group: "billing", Size: 1,
		Settings: &Settings{Deletes: true, Retention: 7 * day, Segment: 7 * day, MinInSync: 2},
		Logs:     []Log{{Records: 10, Whole: true, Ended: true, Last: 9, LastTime: now, Oldest: now}},
	}
	for _, at := range []time.Time{now, now.Add(Watch)} {
		s.Snapshots = append(s.Snapshots, Snapshot{
			Time: at,
			Partitions: []Partition{
				{Epoch: 4, Replicas: 3, InSync: 3, Commit: 10, Stable: 10, Latest: 10, CommitEpoch: 4, EpochEnd: Unknown},
			},
			Group: Group{State: Stable, Members: []Member{{ID: "a", Topics: []string{"orders"}, Partitions: []int32{0}}}},
		})
	}
	return s
}

func summary(s *Seen) string {
	return strings.Join(lists.Map(s.Findings(), func(f Finding) string { return fmt.Sprint(f.Level, " ", f.ID) }), ", ")
}

func TestWrittenOutSnapshots(t *testing.T) {
	type staging func(s *Seen, first, last *Partition)
	behind := func(s *Seen, first, last *Partition) {
		first.Commit, last.Commit, s.Logs[0].Waiting = 5, 5, &Record{Offset: 5, Time: now.Add(-time.Hour)}
	}
	state := func(s *Seen, first, last State) { s.Snapshots[0].Group.State, s.Snapshots[1].Group.State = first, last }
	for name, test := range map[string]struct {
		stage staging
		want  string
	}{
		"healthy": {func(*Seen, *Partition, *Partition) {}, ""},

		"no leader":       {func(_ *Seen, first, last *Partition) { first.Leader, last.Leader, last.InSync = -1, -1, 0 }, "problem no-leader"},
		"a leader, again": {func(_ *Seen, first, _ *Partition) { first.Leader = -1 }, ""},

		"no coordinator": {func(s *Seen, _, _ *Partition) { state(s, NoCoordinator, NoCoordinator) }, "problem no-coordinator"},
		"one that moved": {func(s *Seen, _, _ *Partition) { state(s, NoCoordinator, Stable) }, ""},

		"below the minimum":       {func(_ *Seen, _, last *Partition) { last.InSync = 1 }, "problem too-few-replicas"},
		"at the minimum":          {func(_ *Seen, _, last *Partition) { last.InSync = 2 }, "note too-few-replicas"},
		"a minimum that's hidden": {func(s *Seen, _, last *Partition) { s.Settings, last.InSync = nil, 1 }, "note too-few-replicas"},
		"fewer than the minimum, all in sync": {
			func(_ *Seen, _, last *Partition) { last.Replicas, last.InSync = 1, 1 }, "note too-few-replicas",
		},
		"back in sync": {func(_ *Seen, first, _ *Partition) { first.InSync = 1 }, ""},

		"the commit's epoch was cut": {func(_ *Seen, first, _ *Partition) { first.CommitEpoch, first.EpochEnd = 3, 7 }, "problem unclean-election"},
		"it ended at the commit":     {func(_ *Seen, first, _ *Partition) { first.CommitEpoch, first.EpochEnd = 3, 10 }, ""},
		"the end fell in an election": {
			func(_ *Seen, first, last *Partition) {
				first.Latest, first.Stable, first.Commit, last.Epoch = 14, 14, Unknown, 5
			},
			"problem unclean-election",
		},
		"a clean election":    {func(_ *Seen, _, last *Partition) { last.Epoch = 5 }, ""},
		"unclean ones may be": {func(s *Seen, _, _ *Partition) { s.Settings.UncleanElections = true }, "note unclean-election"},

		"a quiet topic whose last marker has expired": {
			func(s *Seen, first, last *Partition) {
				first.Commit, first.Earliest, s.Settings, s.Logs[0] = 9, 10, nil, Log{Whole: true, Ended: true}
				*last = *first
			},
			"note commit-below-earliest, note quiet-partition",
		},
		"stuck": {behind, "problem stuck"},
		"stuck, in a watch that was cut short": {
			func(s *Seen, first, last *Partition) {
				behind(s, first, last)
				s.Snapshots[1].Time = now.Add(time.Second)
			},
			"note stuck",
		},
		"stuck on a record from the future": {
			func(s *Seen, first, last *Partition) { behind(s, first, last); s.Logs[0].Waiting.Time = now.Add(day) }, "note stuck",
		},
		"just taken over": {
			func(s *Seen, first, last *Partition) { behind(s, first, last); state(s, Rebalancing, Stable) },
			"note rebalancing, note stuck",
		},
		"read from outside the group": {
			func(s *Seen, first, last *Partition) { behind(s, first, last); state(s, Empty, Empty); last.Commit = 8 },
			"note no-members",
		},
		"a rebalance of KIP-848": {func(s *Seen, _, _ *Partition) { state(s, Reconciling, Reconciling) }, "note rebalancing"},
		"an open transaction that the group reads past": {
			func(_ *Seen, first, last *Partition) { first.Stable, last.Stable = 4, 4 }, "note open-transaction",
		},

		"old records in a segment with newer ones": {func(s *Seen, _, _ *Partition) { s.Logs[0].Oldest = now.Add(-13 * day) }, ""},
		"timestamps in seconds": {
			func(s *Seen, first, last *Partition) {
				s.Logs[0].Oldest, first.Commit, last.Commit = time.UnixMilli(now.Unix()), Unknown, Unknown
			},
			"problem old-timestamps",
		},
		"one closed connection on Dekaf": {
			func(s *Seen, first, last *Partition) {
				s.Dekaf, s.Snapshots[0].Dropped, first.Epoch, last.Epoch = true, 1, 1, 1
			},
			"note byte-offsets",
		},
		"a document that Dekaf cannot encode": {
			func(s *Seen, first, last *Partition) {
				s.Dekaf, s.Logs[0].Stop, first.Epoch, last.Epoch = true, Refused, 1, 1
			},
			"problem undecodable, note byte-offsets",
		},
	} {
		s := healthy()
		test.stage(s, &s.Snapshots[0].Partitions[0], &s.Snapshots[1].Partitions[0])
		assert.Equal(t, test.want, summary(s), name)
		for _, f := range s.Findings() {
			assert.Regexp(t, `\d`, f.Evidence, name)
			assert.NotEmpty(t, f.Advice, name)
		}
	}
}

// However old the records and however fast the topic grows, a group whose commits move forward has no problem.
func TestAGroupThatGetsOnHasNoProblem(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := healthy()
		draw := func(least, most int64) int64 { return rapid.Int64Range(least, most).Draw(t, "offset") }
		first, last := &s.Snapshots[0].Partitions[0], &s.Snapshots[1].Partitions[0]
		first.Earliest = draw(0, 1<<40)
		first.Commit = draw(first.Earliest, first.Earliest+1000)
		first.Stable = draw(first.Commit, first.Commit+1000)
		first.Latest = draw(first.Stable, first.Stable+10)
		last.Earliest = draw(first.Earliest, first.Commit)
		last.Stable = draw(first.Latest, first.Latest+1000)
		last.Latest = draw(last.Stable, last.Stable+10)
		last.Commit = draw(min(first.Commit+1, first.Latest), last.Stable)
		if first.Commit < first.Latest {
			s.Logs[0].Waiting = &Record{Offset: first.Commit, Time: now.Add(-time.Duration(draw(0, int64(day))))}
		}
		// A transaction that opened just now has not held anything back for the whole watch.
		if first.Stable == first.Latest || last.Stable > first.Stable {
			assert.NotContains(t, summary(s), "problem")
		}
	})
}

func TestPartitionsNamesExactlyItsNumbers(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var ids, named []int32
		for id, in := range rapid.SliceOfN(rapid.Bool(), 1, 20).Draw(t, "chosen") {
			if in {
				ids = append(ids, int32(id))
			}
		}
		_, runs, _ := strings.Cut(Partitions(ids), " ")
		for run := range strings.SplitSeq(runs, ", ") {
			from, to, isRange := strings.Cut(run, "-")
			first, err := strconv.Atoi(from)
			last, _ := strconv.Atoi(to)
			for id := first; err == nil && (id == first || isRange && id <= last); id++ {
				named = append(named, int32(id))
			}
		}
		assert.Equal(t, ids, named)
	})
}
