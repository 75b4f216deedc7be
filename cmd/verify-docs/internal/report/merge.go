package report

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"verifydocs/cmd/verify-docs/internal/view"
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
	"verifydocs/internal/shell"
)

// Merge reads saved results and combines them into the verdict that one run would give,
// for each set of versions. The merged run's Gaps say why that verdict may be incomplete.
//
// The docs that most files share are taken for the right ones, and any other file is
// left out. An error names each file that could not be read, with the line and the cause.
func Merge(paths []string) (*model.Result, error) {
	if len(paths) == 0 {
		return nil, errors.New("no results to report: name a file written with --json")
	}
	runs := make([]*model.Result, len(paths))
	errs := make([]error, len(paths))
	for i, name := range paths {
		runs[i], errs[i] = readJSON(name)
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	sameDocs := lists.Groups(runs, func(r *model.Result) string { return r.Digest })
	kept := slices.MaxFunc(sameDocs, func(a, b []*model.Result) int { return len(a) - len(b) })
	var lasting []model.Gap // all other gaps are found anew, if they still hold
	for i, r := range runs {
		for _, c := range r.Claims {
			correctStatus(c)
		}
		r.Gaps = slices.DeleteFunc(r.Gaps, func(g model.Gap) bool { return g.Kind == model.GapFallback })
		lasting = append(lasting, lists.Filter(r.Gaps, func(g model.Gap) bool { return g.Lasting })...)
		if r.Digest != kept[0].Digest {
			gap := newGap(model.GapOtherDocs, "%s comes from other docs or features than %s, and was left out",
				paths[i], paths[slices.Index(runs, kept[0])])
			gap.Lasting, gap.Failures = true, failures(r)
			lasting = append(lasting, gap)
		}
	}
	kept = slices.Concat(lists.Map(kept, splitBySet)...)
	slices.SortStableFunc(kept, func(a, b *model.Result) int { return strings.Compare(a.With, b.With) })
	sets := lists.Map(lists.Groups(kept, func(r *model.Result) string { return r.With }), mergeSet)
	merged := combine(sets)
	if len(sets) == 1 {
		merged.Scope = sets[0].Scope
	}
	if merged.Gaps = lasting; kept[0].Call != nil {
		merged.Call = &shell.Call{Flags: kept[0].Call.Only("docs", "features").Flags}
	}
	for _, set := range sets {
		merged.Gaps = distinctGaps(append(merged.Gaps, set.Gaps...))
		merged.Parts = append(merged.Parts, set.Parts...)
	}
	return merged, nil
}

// failures sums up each fault and failure of a run in a line.
func failures(run *model.Result) []string {
	var lines []string
	for _, p := range run.Problems {
		if !p.Warning {
			lines = append(lines, p.String())
		}
	}
	for _, c := range run.Claims {
		if c.Status == model.Failed {
			lines = append(lines, view.Join(": ", view.Place(view.PagePath(c), c.Line), "claim failed", explain(c)))
		}
	}
	return lines
}

// splitBySet cuts a merge of several sets of versions into a run for each.
func splitBySet(merged *model.Result) []*model.Result {
	sets := merged.Sets()
	if len(sets) < 2 {
		return []*model.Result{merged}
	}
	return lists.Map(sets, func(with string) *model.Result {
		run := *merged
		run.Scope = model.Scope{With: with, Call: merged.Call}
		run.Claims = lists.Map(run.Claims, func(c *model.Claim) *model.Claim { return c.On(with) })
		run.Gaps = lists.Filter(run.Gaps, func(g model.Gap) bool { return g.With == with })
		run.Parts = lists.Filter(run.Parts, func(p model.Scope) bool { return p.With == with })
		if with != sets[0] {
			run.Startups = nil
		}
		return &run
	})
}

// mergeSet merges the runs of one set of versions, and finds their gaps.
func mergeSet(runs []*model.Result) *model.Result {
	parts := slices.Concat(lists.Map(runs, partsOf)...)
	merged := combine(runs)
	merged.With = runs[0].With
	findGaps(merged, parts)
	merged.Gaps = append(merged.Gaps, FallbackGaps(merged)...)
	return merged
}

// claimKey identifies a claim without paths, which depend on where a shard ran.
type claimKey struct {
	page, section, quote, block, rule string
	line, ruleLine                    int
	repeat                            int // earlier claims of the run that look the same
}

// combine gives each claim, page and problem of the runs once. It reuses and changes the runs' claims.
func combine(runs []*model.Result) *model.Result {
	merged := &model.Result{Version: model.Version, Digest: runs[0].Digest}
	claims := map[claimKey]*model.Claim{}
	for _, run := range runs {
		merged.Seconds = max(merged.Seconds, run.Seconds)
		merged.Startups = append(merged.Startups, run.Startups...)
		merged.Pages = append(merged.Pages, run.Pages...)
		merged.Problems = append(merged.Problems, run.Problems...)
		if merged.Head == nil {
			merged.Head = run.Head
		}
		maps.Copy(merged.Head, run.Head)
		repeats := map[claimKey]int{}
		for _, c := range run.Claims {
			key := claimKey{c.Page, c.Section, c.Quote, c.Block, c.RuleName, c.Line, c.RuleLine, 0}
			repeats[key]++
			key.repeat = repeats[key] - 1
			if known := claims[key]; known != nil {
				mergeClaim(known, c)
			} else {
				claims[key], merged.Claims = c, append(merged.Claims, c)
			}
		}
	}
	merged.Pages = distinct(merged.Pages, func(p model.LinkedPage) string { return p.Page })
	merged.Problems = distinct(merged.Problems, func(p model.Problem) model.Problem {
		// What to do about it is worded by each release, and for each run's flags.
		p.Kind, p.Reason, p.Advice, p.Command = "", p.Command.In(p.Reason).Before, "", shell.Command{}
		return p
	})
	return merged
}

// distinct keeps the first item with each key.
func distinct[T any, K comparable](items []T, key func(T) K) []T {
	return lists.Map(lists.Groups(items, key), func(same []T) T { return same[0] })
}

// correctStatus recovers the tag that a stored status implies, since the field is
// optional, and corrects a status that is better than its own scenarios allow.
func correctStatus(c *model.Claim) {
	switch c.Status {
	case model.Exempt, model.Todo, model.KnownWrong:
		c.Tag = c.Status
	case model.Verified, model.Modelled, model.NotRun:
		judged := c.Judge()
		if judged == model.Failed || c.Status != model.NotRun && judged != model.Verified {
			c.Status = judged
		}
	}
}

// mergeClaim merges another file's copy of a claim into c. For each scenario and set of versions it keeps the outcome
// with the greater weight, and it judges the claim again if any changed.
func mergeClaim(c *model.Claim, other *model.Claim) {
	joined, changed := *c, false
	joined.Scenarios = slices.Clone(c.Scenarios)
	for _, s := range other.Scenarios {
		i := slices.IndexFunc(c.Scenarios, func(t *model.Scenario) bool { return t.Same(s) && t.With == s.With })
		switch {
		case i < 0:
			joined.Scenarios, changed = append(joined.Scenarios, s), true
		case outweighs(s, joined.Scenarios[i]):
			joined.Scenarios[i], changed = s, true
		}
	}
	if c.Tag == "" && other.Tag != "" {
		joined.Tag, changed = other.Tag, true
	}
	if changed {
		joined.Status = joined.Judge()
	}
	// A claim that failed in either file must stay failed, even where the joined outcomes would excuse it. If the files
	// share a set of versions, the one that failed is kept whole, since its outcomes explain the failure.
	switch {
	case joined.Status == model.Failed || c.Status != model.Failed && other.Status != model.Failed:
		*c = joined
	case !slices.ContainsFunc(c.Scenarios, func(s *model.Scenario) bool { return len(other.On(s.With).Scenarios) > 0 }):
		*c, c.Status = joined, model.Failed
	case other.Status == model.Failed:
		*c = *other
	}
	c.Reworded = cmp.Or(joined.Reworded, other.Reworded)
}

// outweighs compares two outcomes of one scenario. Of two that weigh the same, one from a fallback gives way.
func outweighs(s, other *model.Scenario) bool {
	return weight(s) > weight(other) || weight(s) == weight(other) && other.FellBack() && !s.FellBack()
}

// weight ranks the outcomes of one scenario. Broken set-up outranks a failed
// assertion, which a known-wrong tag would excuse.
func weight(s *model.Scenario) int {
	switch {
	case s.Status == model.Failed && (s.Failure == nil || !s.Failure.Assertion):
		return 5
	case s.Status == model.Failed:
		return 4
	case s.Status == model.Passed && !s.OnModel():
		return 3
	case s.Status == model.Passed:
		return 2
	case s.Selected():
		return 1
	}
	return 0
}
