package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"verifydocs/cmd/verify-docs/internal/view"
	"verifydocs/internal/model"
)

// missingShardsNamed bounds the gaps that one shard count can produce.
const missingShardsNamed = 20

// A part is one run or check that went into a merge.
type part struct {
	model.Scope
	// selected names the scenarios that it took on. It is not known for a part of an earlier merge.
	selected []string
}

// takeApart gives the parts of a file. If that is an incomplete merge, the scenarios that
// accountFor charged to its gaps count as filtered again, since other files may close those gaps.
func takeApart(run *model.Result) []part {
	if len(run.Parts) == 0 {
		only := part{run.Scope, selectedIn(run)}
		// Without a selection, all that shows a check is that it ran nothing, in no time.
		silent := run.Selection == nil && run.Shard == nil && len(run.Gaps) == 0 && !model.Faulty(run.Problems)
		only.CheckOnly = only.CheckOnly || silent && len(only.selected) == 0 && run.Seconds == 0
		return []part{only}
	}
	charged := openReasons(run.Gaps)
	eachScenario(run, func(s *model.Scenario) {
		if s.Status == model.NotRun && charged != "" && s.Reason == charged {
			s.LeftOut, s.Reason = true, ""
		}
	})
	parts := make([]part, len(run.Parts))
	for i, scope := range run.Parts {
		parts[i].Scope = scope
	}
	return parts
}

func selectedIn(run *model.Result) []string {
	var selected []string
	for i, c := range run.Claims {
		for j, s := range c.Scenarios {
			if !s.LeftOut {
				selected = append(selected, fmt.Sprint(i, "/", j))
			}
		}
	}
	return selected
}

func eachScenario(run *model.Result, visit func(*model.Scenario)) {
	for _, c := range run.Claims {
		for i := range c.Scenarios {
			visit(c.Scenarios[i])
		}
	}
}

// openReasons joins the reasons of the gaps that a later merge could close.
func openReasons(gaps []model.Gap) string {
	var reasons []string
	for _, gap := range gaps {
		if !gap.Lasting {
			reasons = append(reasons, gap.Reason)
		}
	}
	return strings.Join(reasons, "; ")
}

// accountFor adds the gaps among the parts to a merged run. While there is one, the
// scenarios that no part selected could not run, since nothing shows that a filter left them out.
func accountFor(merged *model.Result, parts []part) {
	selected := len(selectedIn(merged))
	unselected := len(view.Scenarios(merged.Claims...)) - selected
	var reasons []string
	if unselected > 0 && slices.ContainsFunc(parts, func(p part) bool { return p.CheckOnly }) {
		reasons = append(reasons, "a file comes from check, which runs no scenario")
	}
	shards := slices.DeleteFunc(slices.Clone(parts), func(p part) bool { return p.Shard == nil })
	// An unsharded run may have done the work of a missing shard.
	madeUp := unselected == 0 && slices.ContainsFunc(parts, func(p part) bool { return p.Shard == nil && !p.CheckOnly })
	reasons = append(reasons, shardGaps(shards, selected, madeUp)...)
	if len(reasons) == 0 && !madeUp && overlap(shards) {
		const reason = "the shards have different filters: two of them selected the same scenario"
		merged.Gaps = append(merged.Gaps, gapIn(merged, reason, true))
	}
	if len(reasons) == 0 {
		merged.Selection = commonSelection(parts, selected)
		return
	}
	for _, reason := range reasons {
		merged.Gaps = append(merged.Gaps, gapIn(merged, reason, false))
	}
	for _, p := range parts {
		merged.Parts = append(merged.Parts, p.Scope)
	}
	charged := openReasons(merged.Gaps)
	eachScenario(merged, func(s *model.Scenario) {
		if s.LeftOut {
			s.LeftOut, s.Reason, s.Remedy = false, charged, ""
		}
	})
}

// gapIn is a gap in the results of one set of versions.
func gapIn(merged *model.Result, reason string, lasting bool) model.Gap {
	if merged.With != "" {
		reason = "with " + merged.With + ", " + reason
	}
	return model.Gap{Reason: reason, Lasting: lasting, With: merged.With}
}

// commonSelection is the selection of a complete merge: that of a part which selected all that any did.
func commonSelection(parts []part, selected int) *model.Selection {
	for _, p := range parts {
		if p.Selection != nil && p.Selection.Scenarios == selected {
			return p.Selection
		}
	}
	if selected == 0 {
		return &model.Selection{} // or it would read as a check
	}
	return nil
}

// shardGaps says why shards do not add up to whole runs. selected counts the scenarios of all parts.
func shardGaps(shards []part, selected int, madeUp bool) []string {
	byCount := map[int][]part{}
	for _, p := range shards {
		byCount[p.Shard.Of] = append(byCount[p.Shard.Of], p)
	}
	counts := slices.Sorted(maps.Keys(byCount))
	if len(counts) > 1 {
		list := strings.ReplaceAll(strings.Trim(fmt.Sprint(counts), "[]"), " ", ", ")
		return []string{"the files have different shard counts: " + list}
	}
	if len(shards) == 0 || madeUp {
		return nil
	}
	runs := bySelection(shards)
	var gaps []string
	for _, run := range runs {
		missing, selection := missingShards(run), run[0].Selection
		switch {
		case len(missing) > 0 && len(runs) > 1:
			gaps = append(gaps, fmt.Sprintf(
				"the shards have different filters: beside shard %d/%d, which selects from %s, %s",
				run[0].Shard.Index, run[0].Shard.Of, view.Count(selection.Scenarios, "scenario"),
				strings.Join(missing, ", ")))
		case len(missing) > 0:
			gaps = append(gaps, missing...)
		case selection != nil && selected < selection.Scenarios:
			gaps = append(gaps, fmt.Sprintf("the shards hold %d of the %d scenarios that their filters select; "+
				"run them all with one release of verify-docs", selected, selection.Scenarios))
		}
	}
	return gaps
}

// bySelection sorts shards into the runs that they are parts of. Unless all know their selection, there is one.
func bySelection(shards []part) [][]part {
	if i := slices.IndexFunc(shards, func(p part) bool { return p.Selection == nil }); i >= 0 {
		shards[0], shards[i] = shards[i], shards[0]
		return [][]part{shards}
	}
	runs := map[model.Selection][]part{}
	for _, p := range shards {
		runs[*p.Selection] = append(runs[*p.Selection], p)
	}
	return slices.SortedFunc(maps.Values(runs), func(a, b []part) int {
		return cmp.Or(a[0].Shard.Index-b[0].Shard.Index, strings.Compare(a[0].Selection.Digest, b[0].Selection.Digest))
	})
}

// overlap reports whether two shards took the same scenario. It is for shards that do not know their selection.
func overlap(shards []part) bool {
	if !slices.ContainsFunc(shards, func(p part) bool { return p.Selection == nil }) {
		return false
	}
	takenBy := map[string]int{}
	for _, p := range shards {
		for _, scenario := range p.selected {
			if index, taken := takenBy[scenario]; taken && index != p.Shard.Index {
				return true
			}
			takenBy[scenario] = p.Shard.Index
		}
	}
	return false
}

func missingShards(shards []part) []string {
	present, of := map[int]bool{}, shards[0].Shard.Of
	for _, p := range shards {
		present[p.Shard.Index] = true
	}
	var missing []string
	for index := 1; index <= of && len(missing) < missingShardsNamed; index++ {
		if !present[index] {
			missing = append(missing, fmt.Sprintf("shard %d/%d is missing", index, of))
		}
	}
	if more := of - len(present) - len(missing); more > 0 {
		missing = append(missing, fmt.Sprintf("so are %d more of the %d", more, of))
	}
	return missing
}
