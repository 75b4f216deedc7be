package report

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"verifydocs/cmd/verify-docs/internal/view"
	"verifydocs/internal/model"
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
	reference := commonest(runs)
	var (
		same []*model.Result
		gaps []model.Gap
	)
	for i, r := range runs {
		for _, c := range r.Claims {
			restore(c)
		}
		// Those that still hold are found again below.
		r.Gaps = slices.DeleteFunc(r.Gaps, func(gap model.Gap) bool { return gap.Fallback })
		gaps = append(gaps, slices.DeleteFunc(slices.Clone(r.Gaps), func(g model.Gap) bool { return !g.Lasting })...)
		if r.Digest == runs[reference].Digest {
			same = append(same, r)
			continue
		}
		reason := fmt.Sprintf("%s comes from other docs or features than %s, and was left out", paths[i], paths[reference])
		gaps = append(gaps, model.Gap{Reason: reason, Lasting: true, Failures: failures(r)})
	}
	var sets []*model.Result
	for _, runs := range bySet(same) {
		var parts []part
		for _, r := range runs {
			parts = append(parts, takeApart(r)...)
		}
		set := combine(runs)
		set.With = runs[0].With
		accountFor(set, parts)
		set.Gaps = append(set.Gaps, set.FallbackGaps()...)
		sets = append(sets, set)
	}
	merged := joinSets(sets)
	merged.Gaps = appendNew(nil, append(gaps, merged.Gaps...), map[string]bool{},
		func(g model.Gap) string { return fmt.Sprint(g) })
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
			lines = append(lines, joinFilled(": ", view.Place(view.PagePath(c), c.Line), "claim failed", notes(c)))
		}
	}
	return lines
}

// commonest is the index of the first run that has the most frequent digest.
func commonest(runs []*model.Result) int {
	counts := map[string]int{}
	for _, r := range runs {
		counts[r.Digest]++
	}
	best := 0
	for i, r := range runs {
		if counts[r.Digest] > counts[runs[best].Digest] {
			best = i
		}
	}
	return best
}

// claimKey identifies a claim without paths, which depend on where a shard ran.
type claimKey struct {
	page, section, quote, block, rule string
	line, ruleLine                    int
	repeat                            int // earlier claims of the run that look the same
}

func combine(runs []*model.Result) *model.Result {
	merged := &model.Result{Version: model.Version, Digest: runs[0].Digest, Claims: []*model.Claim{}}
	claims := map[claimKey]int{}
	pages := map[string]bool{}
	problems := map[model.Problem]bool{}
	for _, run := range runs {
		merged.Seconds = max(merged.Seconds, run.Seconds)
		merged.Startups = append(merged.Startups, run.Startups...)
		merged.Pages = appendNew(merged.Pages, run.Pages, pages, func(p model.Page) string { return p.Page })
		merged.Problems = appendNew(merged.Problems, run.Problems, problems, itself)
		repeats := map[claimKey]int{}
		for _, c := range run.Claims {
			key := claimKey{c.Page, c.Section, c.Quote, c.Block, c.RuleName, c.Line, c.RuleLine, 0}
			repeats[key]++
			key.repeat = repeats[key] - 1
			if i, seen := claims[key]; seen {
				absorb(merged.Claims[i], c)
			} else {
				claims[key] = len(merged.Claims)
				merged.Claims = append(merged.Claims, c)
			}
		}
	}
	return merged
}

func itself[T any](item T) T { return item }

func appendNew[T any, K comparable](to, from []T, seen map[K]bool, key func(T) K) []T {
	for _, item := range from {
		if k := key(item); !seen[k] {
			seen[k] = true
			to = append(to, item)
		}
	}
	return to
}

// restore recovers the tag that a stored status implies, since the field is
// optional, and corrects a status that is better than its own scenarios allow.
func restore(c *model.Claim) {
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

// absorb keeps the weightier outcome of each scenario on each set of versions, and judges
// the claim again if any changed. A claim that failed in either file stays as it failed.
func absorb(c *model.Claim, other *model.Claim) {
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
	case !s.LeftOut:
		return 1
	}
	return 0
}
