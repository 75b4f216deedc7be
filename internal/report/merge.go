package report

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"verifydocs/internal/report/view"
	"verifydocs/internal/results"
)

// missingShardsNamed bounds the gaps that one shard count can produce.
const missingShardsNamed = 20

// Merge reads saved results and combines them into the verdict that one run would give.
//
// The gaps say why that verdict may be incomplete: a missing shard, differing
// shard counts, or a file from other docs, which is left out. The docs that most
// files share are taken for the right ones. An error names each file that could
// not be read, with the line and the cause.
func Merge(paths []string) (run *results.Run, gaps []string, err error) {
	if len(paths) == 0 {
		return nil, nil, errors.New("no results to report: name a file written with --json")
	}
	runs := make([]*results.Run, len(paths))
	errs := make([]error, len(paths))
	for i, name := range paths {
		runs[i], errs[i] = readJSON(name)
	}
	if err := errors.Join(errs...); err != nil {
		return nil, nil, err
	}
	reference := commonest(runs)
	var same []*results.Run
	for i, r := range runs {
		if r.Digest == runs[reference].Digest {
			same = append(same, r)
		} else {
			gaps = append(gaps, fmt.Sprintf("%s comes from other docs or features than %s, and was left out", paths[i], paths[reference]))
		}
	}
	run = combine(same)
	return run, append(gaps, accountForShards(run, same)...), nil
}

// commonest is the index of the first run that has the most frequent digest.
func commonest(runs []*results.Run) int {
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

func combine(runs []*results.Run) *results.Run {
	merged := &results.Run{Version: results.Version, Digest: runs[0].Digest, Claims: []results.Claim{}}
	claims := map[claimKey]int{}
	pages := map[string]bool{}
	problems := map[results.Problem]bool{}
	for _, run := range runs {
		merged.Seconds = max(merged.Seconds, run.Seconds)
		merged.Startups = append(merged.Startups, run.Startups...)
		merged.Pages = appendNew(merged.Pages, run.Pages, pages, func(p results.Page) string { return p.Page })
		merged.Problems = appendNew(merged.Problems, run.Problems, problems, func(p results.Problem) results.Problem { return p })
		repeats := map[claimKey]int{}
		for _, c := range run.Claims {
			key := claimKey{c.Page, c.Section, c.Quote, c.Block, c.Rule, c.Line, c.RuleLine, 0}
			repeats[key]++
			key.repeat = repeats[key] - 1
			if i, seen := claims[key]; seen {
				absorb(&merged.Claims[i], restore(c))
			} else {
				claims[key] = len(merged.Claims)
				merged.Claims = append(merged.Claims, restore(c))
			}
		}
	}
	return merged
}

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
// optional, and lowers a passing status that its own scenarios contradict.
func restore(c results.Claim) results.Claim {
	switch c.Status {
	case results.Exempt, results.Todo, results.KnownWrong:
		c.Tag = c.Status
	case results.Verified, results.Modelled:
		if judged := c.Judge(); len(c.Scenarios) > 0 && judged != results.Verified {
			c.Status = judged
		}
	}
	return c
}

// absorb keeps the weightier outcome of each scenario, and judges the claim
// again if any changed. An unchanged claim keeps its stored status.
func absorb(c *results.Claim, other results.Claim) {
	changed := false
	for _, s := range other.Scenarios {
		i := slices.IndexFunc(c.Scenarios, func(t results.Scenario) bool {
			return t.Line == s.Line && t.Name == s.Name && path.Base(t.File) == path.Base(s.File)
		})
		switch {
		case i < 0:
			c.Scenarios, changed = append(c.Scenarios, s), true
		case weight(s) > weight(c.Scenarios[i]):
			c.Scenarios[i], changed = s, true
		}
	}
	if c.Tag == "" && other.Tag != "" {
		c.Tag, changed = other.Tag, true
	}
	if changed {
		c.Status = c.Judge()
	}
}

// weight ranks the outcomes of one scenario. Broken set-up outranks a failed
// assertion, which a known-wrong tag would excuse.
func weight(s results.Scenario) int {
	switch {
	case s.Status == results.Failed && (s.Failure == nil || !s.Failure.Assertion):
		return 5
	case s.Status == results.Failed:
		return 4
	case s.Status == results.Passed && !s.OnModel():
		return 3
	case s.Status == results.Passed:
		return 2
	case !s.LeftOut:
		return 1
	}
	return 0
}

// accountForShards lists the gaps among the runs' shards. Unless some set of
// shards is whole, the scenarios that no run selected stop counting as filtered,
// so that the merged results stay incomplete when they are reported again.
func accountForShards(merged *results.Run, runs []*results.Run) []string {
	present := map[int]map[int]bool{} // indexes, by shard count
	unsharded := false
	for _, r := range runs {
		if r.Shard == nil {
			unsharded = true
			continue
		}
		if present[r.Shard.Of] == nil {
			present[r.Shard.Of] = map[int]bool{}
		}
		present[r.Shard.Of][r.Shard.Index] = true
	}
	var gaps, missing []string
	counts := slices.Sorted(maps.Keys(present))
	if len(counts) > 1 {
		gaps = append(gaps, "the files have different shard counts: "+strings.ReplaceAll(strings.Trim(fmt.Sprint(counts), "[]"), " ", ", "))
	}
	for _, of := range counts {
		if len(present[of]) == of {
			return gaps
		}
		missing = append(missing, missingShards(present[of], of)...)
	}
	leftOut := slices.ContainsFunc(view.Scenarios(merged.Claims...), func(s results.Scenario) bool { return s.LeftOut })
	if len(missing) == 0 || unsharded && !leftOut {
		return gaps
	}
	for _, c := range merged.Claims {
		for i := range c.Scenarios {
			if s := &c.Scenarios[i]; s.LeftOut {
				s.LeftOut, s.Reason, s.Remedy = false, strings.Join(missing, "; "), ""
			}
		}
	}
	return append(gaps, missing...)
}

func missingShards(present map[int]bool, of int) []string {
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
