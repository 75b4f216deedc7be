package report

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/internal/model"
)

// scoped is a run of a three-scenario guide, which passed the scenarios on some lines.
func scoped(scope model.Scope, lines ...int) *model.Result {
	scenarios := []*model.Scenario{leftOut(1), leftOut(2), leftOut(3)}
	for _, line := range lines {
		scenarios[line-1] = passing(line)
	}
	run := runOf(claimAt(3, scenarios...))
	run.Scope = scope
	return run
}

// partOf is one of two shards of a selection. Without a digest, the selection is not known.
func partOf(index int, digest string, scenarios int, lines ...int) *model.Result {
	scope := model.Scope{Shard: &model.Shard{Index: index, Of: 2}}
	if digest != "" {
		scope.Selection = &model.Selection{Digest: digest, Scenarios: scenarios}
	}
	return scoped(scope, lines...)
}

func instant(run *model.Result) *model.Result {
	run.Seconds = 0
	return run
}

func TestAGapIsStoredAndShownInEveryOutput(t *testing.T) {
	check, nothing := model.Scope{CheckOnly: true}, model.Scope{Selection: &model.Selection{Digest: "none"}}
	newer := scoped(model.Scope{}, 1)
	newer.Digest = "d2"
	for name, test := range map[string]struct {
		runs []*model.Result
		gap  string
	}{
		"whole":                  {[]*model.Result{partOf(1, "a", 2, 1), partOf(2, "a", 2, 2)}, ""},
		"whole, one of them old": {[]*model.Result{partOf(1, "a", 2, 1), partOf(2, "", 0, 2)}, ""},
		"two whole runs": {
			[]*model.Result{partOf(1, "a", 2, 1), partOf(2, "b", 1), partOf(2, "a", 2, 2), partOf(1, "b", 1, 3)}, "",
		},
		"nothing affected":          {[]*model.Result{instant(scoped(nothing))}, ""},
		"nothing in old shards":     {[]*model.Result{instant(partOf(1, "", 0)), instant(partOf(2, "", 0))}, ""},
		"check beside a whole run":  {[]*model.Result{scoped(check), scoped(model.Scope{}, 1, 2, 3)}, ""},
		"check":                     {[]*model.Result{scoped(check)}, "comes from check"},
		"old check":                 {[]*model.Result{instant(scoped(model.Scope{}))}, "comes from check"},
		"check in place of a shard": {[]*model.Result{partOf(1, "a", 3, 1, 2, 3), scoped(check)}, "shard 2/2 is missing"},
		"a missing, empty shard":    {[]*model.Result{partOf(1, "a", 3, 1, 2, 3)}, "shard 2/2 is missing"},
		"different filters":         {[]*model.Result{partOf(1, "a", 2, 1), partOf(2, "b", 2, 3)}, "different filters"},
		"old shards that overlap":   {[]*model.Result{partOf(1, "", 0, 1), partOf(2, "", 0, 1)}, "different filters"},
		"dealt differently":         {[]*model.Result{partOf(1, "a", 2, 1), partOf(2, "a", 2, 1)}, "hold 1 of the 2"},
		"different counts":          {[]*model.Result{shard(1, 1), shard(1, 3)}, "different shard counts"},
		"other docs":                {[]*model.Result{shard(1, 1), newer}, "other docs"},
	} {
		t.Run(name, func(t *testing.T) {
			merged, gaps := mergeRuns(t, test.runs...)
			again, gapsAgain := mergeRuns(t, merged)
			if test.gap == "" {
				assert.Empty(t, append(gaps, gapsAgain...))
				assert.Equal(t, model.ExitOK, again.ExitCode(false))
				return
			}
			assert.Equal(t, gaps, gapsAgain)
			assert.Equal(t, []int{3, 0}, []int{again.ExitCode(false), again.ExitCode(true)})
			assert.Contains(t, printed(Text, again), test.gap)
			assert.Equal(t, len(gaps), parseJUnit(t, again).Failures)
			env := actionsEnv(t)
			assert.Contains(t, annotate(t, again, env)[0], test.gap)
			assert.Regexp(t, "(?s)verify-docs: incomplete.*"+test.gap, contents(t, env["GITHUB_STEP_SUMMARY"]))
			require.NoError(t, Outputs{Site: "site"}.write(again))
			assert.Contains(t, contents(t, "site/index.html"), test.gap)
			assert.Contains(t, contents(t, "site/pages/guide/reset.html"), test.gap)
		})
	}
}

func TestTheMissingShardOfAFilteredRunClosesItsGap(t *testing.T) {
	merged, _ := mergeRuns(t, partOf(1, "a", 2, 1))
	completed, gaps := mergeRuns(t, merged, partOf(2, "a", 2, 2))
	assert.Empty(t, gaps)
	assert.Equal(t, model.ExitOK, completed.ExitCode(false))
}

func TestAFailureThatIsLeftOutIsNeverExcused(t *testing.T) {
	newer := runOf(claimAt(3, failing(1)))
	newer.Digest, newer.Problems = "d2", []model.Problem{{Path: "a.feature", Line: 2, Reason: "quote not found"}}
	merged, _ := mergeRuns(t, shard(1, 2), shard(2, 2), newer)
	again, _ := mergeRuns(t, merged, shard(1, 2))
	assert.Equal(t, []string{
		"a.feature:2: quote not found",
		"docs/guide/reset.md:3: claim failed: Then it reads 21-30: expected 21-30, observed 10-30",
	}, again.Gaps[0].Failures)
	assert.Equal(t, model.ExitIncomplete, again.ExitCode(true))
}

func TestAClaimThatFailedInOneFileFailsTheMerge(t *testing.T) {
	mislabelled := runOf(claimAt(3, failing(1)))
	mislabelled.Claims[0].Status = model.NotRun
	for _, pair := range [][2]*model.Result{
		{runOf(tagged(model.KnownWrong, claimAt(3, passing(1)))), runOf(tagged(model.KnownWrong, claimAt(3, failing(1))))},
		{mislabelled, runOf(claimAt(3, leftOut(1)))},
	} {
		for first := range pair {
			merged, _ := mergeRuns(t, pair[first], pair[1-first])
			assert.Equal(t, model.ExitFailed, merged.ExitCode(true))
		}
	}
}

func TestALastingGapThatIsFoundAgainIsListedOnce(t *testing.T) {
	newer := shard(1, 1)
	newer.Digest = "d2"
	merged, gaps := mergeRuns(t, shard(1, 1), newer)
	require.Len(t, gaps, 1)
	_, again := mergeRuns(t, merged, newer)
	assert.Equal(t, gaps, again)
}
