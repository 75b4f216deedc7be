package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"verifydocs/cmd/verify-docs/internal/view"
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
)

// missingShardsNamed bounds the gaps that one shard count can produce.
const missingShardsNamed = 20

// A part is one run or check that went into a merge.
type part struct {
	model.Scope
	// selected are the indexes of the scenarios that it selected. They are not known for a part of an earlier merge.
	selected []int
}

// partsOf gives the parts of a file. If that is an incomplete merge, the scenarios that were in its gaps count as
// not selected again, since other files may close those gaps.
func partsOf(run *model.Result) []part {
	if len(run.Parts) == 0 {
		only := part{run.Scope, selectedIn(run)}
		// A file may omit check_only. It then counts as a check if it ran nothing and took no time.
		silent := run.Selection == nil && run.Shard == nil && len(run.Gaps) == 0 && !model.Faulty(run.Problems)
		only.CheckOnly = only.CheckOnly || silent && len(only.selected) == 0 && run.Seconds == 0
		return []part{only}
	}
	for _, s := range run.Scenarios() {
		if s.Cause == model.InGap {
			s.SetCause(model.NotSelected, "", "")
		}
	}
	return lists.Map(run.Parts, func(scope model.Scope) part { return part{Scope: scope} })
}

func selectedIn(run *model.Result) (indexes []int) {
	for i, s := range run.Scenarios() {
		if s.Selected() {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

func reasons(gaps []model.Gap) string {
	return strings.Join(lists.Map(gaps, func(g model.Gap) string { return g.Reason }), "; ")
}

// findGaps works out why the parts of a merge do not add up to a whole run. While a gap is open, a scenario that no
// part selected counts as one that could not run, since it may belong to what is missing.
func findGaps(merged *model.Result, parts []part) {
	selected := len(selectedIn(merged))
	all := selected == len(merged.Scenarios())
	var gaps []model.Gap
	if !all && slices.ContainsFunc(parts, func(p part) bool { return p.CheckOnly }) {
		gaps = append(gaps, newGap(model.GapCheckOnly, "a file comes from check, which runs no scenario"))
	}
	shards := lists.Filter(parts, func(p part) bool { return p.Shard != nil })
	counts := slices.Compact(slices.Sorted(slices.Values(lists.Map(shards, func(p part) int { return p.Shard.Of }))))
	// An unsharded run may have done the work of a missing shard.
	covered := all && slices.ContainsFunc(parts, func(p part) bool { return p.Shard == nil && !p.CheckOnly })
	if len(counts) > 1 {
		list := strings.Join(lists.Map(counts, strconv.Itoa), ", ")
		gaps = append(gaps, newGap(model.GapShardCounts, "the files have different shard counts: %s", list))
	} else if !covered {
		gaps = append(gaps, shardGaps(shards, selected)...)
	}
	open := len(gaps) > 0
	if !open && !covered && overlap(shards) {
		gaps = append(gaps, newGap(model.GapShardFilters, differentFilters+"two of them selected the same scenario"))
	}
	for _, gap := range gaps {
		if gap.Lasting, gap.With = !open, merged.With; gap.With != "" {
			gap.Reason = "with " + gap.With + ", " + gap.Reason
		}
		merged.Gaps = append(merged.Gaps, gap)
	}
	if !open {
		merged.Selection = commonSelection(parts, selected)
		return
	}
	merged.Parts = lists.Map(parts, func(p part) model.Scope { return p.Scope })
	for _, s := range merged.Scenarios() {
		if !s.Selected() {
			s.SetCause(model.InGap, reasons(merged.Gaps), "")
		}
	}
}

const differentFilters = "the shards have different filters: "

func newGap(kind model.GapKind, format string, args ...any) model.Gap {
	return model.Gap{Kind: kind, Reason: fmt.Sprintf(format, args...)}
}

// commonSelection gives the selection of a complete merge. It takes it from a part whose filters passed as many
// scenarios as the whole merge has selected, and is nil if there is no such part.
func commonSelection(parts []part, selected int) *model.Selection {
	for _, p := range parts {
		if p.Selection != nil && p.Selection.Scenarios == selected {
			return p.Selection
		}
	}
	if selected == 0 {
		return &model.Selection{} // with none, partsOf would later take the merge for a check
	}
	return nil
}

// shardGaps says why shards of one count do not add up to whole runs. selected counts the scenarios of all parts.
func shardGaps(shards []part, selected int) (gaps []model.Gap) {
	runs := bySelection(shards)
	for _, run := range runs {
		switch missing, selection := missingShards(run), run[0].Selection; {
		case len(missing) > 0 && len(runs) > 1:
			gap := newGap(model.GapShardFilters, differentFilters+"beside shard %s, which selects from %s",
				run[0].Shard, view.Count(selection.Scenarios, "scenario"))
			for _, m := range missing {
				gap.Reason, gap.Missing, gap.Call = gap.Reason+", "+m.Reason, append(gap.Missing, m.Missing...), m.Call
			}
			gaps = append(gaps, gap)
		case len(missing) > 0:
			gaps = append(gaps, missing...)
		case selection != nil && selected < selection.Scenarios:
			gaps = append(gaps, newGap(model.GapShardSplit, "the shards hold %d of the %d scenarios that their filters "+
				"select; run them all with one release of verify-docs", selected, selection.Scenarios))
		}
	}
	return gaps
}

func lacksSelection(p part) bool { return p.Selection == nil }

// bySelection groups shards that had the same filters, and so belong to one run. If any shard lacks a selection they
// cannot be told apart, so all form one group. That shard comes first, since callers read the group's selection there.
func bySelection(shards []part) [][]part {
	if i := slices.IndexFunc(shards, lacksSelection); i >= 0 {
		return [][]part{slices.Concat(shards[i:], shards[:i])}
	}
	runs := lists.Groups(shards, func(p part) model.Selection { return *p.Selection })
	slices.SortStableFunc(runs, func(a, b []part) int {
		return cmp.Or(a[0].Shard.Index-b[0].Shard.Index, strings.Compare(a[0].Selection.Digest, b[0].Selection.Digest))
	})
	return runs
}

// overlap reports whether two different shards selected the same scenario. That is the only sign of different filters
// when a shard lacks a selection. If all have one, it reports false.
func overlap(shards []part) bool {
	takenBy := map[int]int{}
	for _, p := range shards {
		for _, scenario := range p.selected {
			if index, taken := takenBy[scenario]; taken && index != p.Shard.Index {
				return slices.ContainsFunc(shards, lacksSelection)
			}
			takenBy[scenario] = p.Shard.Index
		}
	}
	return false
}

func missingShards(shards []part) (gaps []model.Gap) {
	present, of := map[int]bool{}, shards[0].Shard.Of
	for _, p := range shards {
		present[p.Shard.Index] = true
	}
	for index := 1; index <= of && len(gaps) < missingShardsNamed; index++ {
		if shard := (model.Shard{Index: index, Of: of}); !present[index] {
			gap := newGap(model.GapMissingShard, "shard %s is missing", shard)
			gap.Missing, gap.Call = []model.Shard{shard}, shards[0].Call
			gaps = append(gaps, gap)
		}
	}
	if more := of - len(present) - len(gaps); more > 0 {
		gaps = append(gaps, newGap(model.GapMissingShard, "so are %d more of the %d", more, of))
	}
	return gaps
}

// FallbackGap is the gap of a run that could start no real Kafka, for this reason. The remedy may be empty.
func FallbackGap(reason, remedy string) model.Gap {
	gap := newGap(model.GapFallback,
		"the embedded model stood in for a real Kafka, since %s. Pass --kafka embedded to accept the model", reason)
	gap.Fallback, gap.Reason = true, view.Join(", or for a real Kafka: ", gap.Reason, remedy)
	return gap
}

// FallbackGaps gives a gap for each reason that a scenario fell back.
func FallbackGaps(run *model.Result) []model.Gap {
	fellBack := lists.Filter(run.Scenarios(), (*model.Scenario).FellBack)
	return distinctGaps(lists.Map(fellBack, func(s *model.Scenario) model.Gap {
		gap := FallbackGap(s.Reason, s.Remedy)
		gap.With, gap.Command = s.With, s.Command
		return gap
	}))
}

// distinctGaps compares gaps by what is stored of them, since one may have been read back and also found anew.
func distinctGaps(gaps []model.Gap) []model.Gap {
	return distinct(gaps, func(g model.Gap) string { return fmt.Sprint(g.Reason, g.Lasting, g.Failures, g.With) })
}
