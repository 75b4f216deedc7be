package report

import (
	"fmt"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/internal/model"
)

func mergeRuns(t *testing.T, runs ...*model.Result) (*model.Result, []string) {
	t.Helper()
	t.Chdir(t.TempDir())
	var paths []string
	for i, run := range runs {
		paths = append(paths, fmt.Sprintf("%d.json", i+1))
		require.NoError(t, Outputs{JSON: paths[i]}.write(run))
	}
	merged, err := Merge(paths)
	require.NoError(t, err)
	var gaps []string
	for _, gap := range merged.Gaps {
		gaps = append(gaps, gap.Reason)
	}
	return merged, gaps
}

// shard is part index of a guide with one claim and a scenario for each part.
func shard(index, of int) *model.Result {
	var scenarios []*model.Scenario
	for line := 1; line <= 3; line++ {
		if (line-1)%of == index-1 {
			scenarios = append(scenarios, passing(line))
		} else {
			scenarios = append(scenarios, leftOut(line))
		}
	}
	run := runOf(claimAt(3, scenarios...), tagged(model.Exempt, claimAt(4, []*model.Scenario{}...)))
	run.Shard = &model.Shard{Index: index, Of: of}
	run.Problems = []model.Problem{{Path: "a.feature", Reason: "todo", Warning: true}}
	return run
}

func TestShardsMergeIntoOneRun(t *testing.T) {
	elsewhere := shard(2, 3)
	elsewhere.Claims[0].File = "/other/features/reset.feature"
	merged, gaps := mergeRuns(t, shard(3, 3), shard(1, 3), elsewhere)
	assert.Empty(t, gaps)
	whole := shard(1, 1)
	whole.Shard = nil
	assert.Equal(t, whole, merged)
}

func TestWeightierOutcomeWinsInEitherOrder(t *testing.T) {
	ranked := []*model.Scenario{leftOut(1), unable(1), passedOn(model.EmbeddedBroker, 1), passing(1), failing(1), broken(1)}
	for i, lighter := range ranked {
		for _, heavier := range ranked[i+1:] {
			a, b := runOf(claimAt(3, lighter)), runOf(claimAt(3, heavier))
			for _, order := range [][]*model.Result{{a, b}, {b, a}} {
				merged, _ := mergeRuns(t, order...)
				assert.Equal(t, b.Claims[0].Status, merged.Claims[0].Status)
				assert.Equal(t, weight(heavier), weight(merged.Claims[0].Scenarios[0]))
			}
		}
	}
}

func TestMissingShardStaysIncompleteWhenReportedAgain(t *testing.T) {
	merged, gaps := mergeRuns(t, shard(1, 3), shard(3, 3), shard(3, 3))
	assert.Equal(t, []string{"shard 2/3 is missing"}, gaps)
	again, _ := mergeRuns(t, merged)
	assert.Equal(t, model.ExitIncomplete, again.ExitCode(false))
	assert.Equal(t, "shard 2/3 is missing", again.Claims[0].Scenarios[1].Reason)

	completed, gaps := mergeRuns(t, merged, shard(2, 3))
	assert.Empty(t, gaps)
	assert.Equal(t, model.Verified, completed.Claims[0].Status)
}

func TestFilteredScenariosStayFilteredWhenShardsAreWhole(t *testing.T) {
	first := shard(1, 2)
	first.Claims[0].Scenarios[0] = leftOut(1)
	merged, gaps := mergeRuns(t, first, shard(2, 2))
	assert.Empty(t, gaps)
	assert.Equal(t, model.ExitOK, merged.ExitCode(false))
}

func TestDifferentShardCountsAreAGap(t *testing.T) {
	_, gaps := mergeRuns(t, shard(1, 2), shard(2, 2), shard(1, 3))
	assert.Equal(t, []string{"the files have different shard counts: 2, 3"}, gaps)
}

func TestAHugeShardCountGivesFewGaps(t *testing.T) {
	_, gaps := mergeRuns(t, shard(1, 1_000_000_000))
	assert.Len(t, gaps, missingShardsNamed+1)
}

func TestResultsFromOtherDocsAreLeftOut(t *testing.T) {
	stale := shard(1, 3)
	stale.Digest, stale.Claims[0].Scenarios[0] = "d0", failing(1)
	merged, gaps := mergeRuns(t, stale, shard(2, 3), shard(3, 3))
	assert.Equal(t, []string{"1.json comes from other docs or features than 2.json, and was left out", "shard 1/3 is missing"}, gaps)
	assert.Equal(t, model.NotRun, merged.Claims[0].Status)
}

func TestAStoredStatusCannotHideTheModel(t *testing.T) {
	run := runOf(claimAt(3, passedOn(model.DekafModel, 1)))
	run.Claims[0].Status = model.Verified
	merged, _ := mergeRuns(t, run)
	assert.Equal(t, model.Modelled, merged.Claims[0].Status)
}

func TestMinimalResultsKeepTheirStatusesInEveryOutput(t *testing.T) {
	dir := t.TempDir()
	withBOM := put(t, filepath.Join(dir, "bom.json"), "\uFEFF"+contents(t, "testdata/minimal.json"))
	run, err := Merge([]string{"testdata/minimal.json", withBOM})
	require.NoError(t, err)
	assert.Empty(t, run.Gaps)
	const counts = "1 verified, 1 failed, 1 known-wrong, 1 todo, 1 exempt"
	assert.Contains(t, printed(Text, run), counts)
	assert.NotContains(t, printed(Text, run), "100%", "coverage is unknown")
	assert.Equal(t, 1, parseJUnit(t, run).Failures)

	env := actionsEnv(t)
	assert.Regexp(t, "^::error file=guide/offsets.md,line=6,", annotate(t, run, env)[1])
	assert.Contains(t, contents(t, env["GITHUB_STEP_SUMMARY"]), counts)

	require.NoError(t, Outputs{Site: dir}.write(run))
	assert.Contains(t, contents(t, filepath.Join(dir, "pages/guide/reset-policies.html")), "Prefer earliest.")
}

func TestUnreadableResultsNameFileLineAndCause(t *testing.T) {
	t.Chdir(t.TempDir())
	for content, want := range map[string]string{
		"":                                      "r.json:1: the file is empty",
		"{\n\"version\": 1,\n\"claims\": [":     "r.json:3: not valid JSON: unexpected end",
		"{\n\"version\": 1,\n}":                 "r.json:3: not valid JSON: invalid character '}'",
		"[]":                                    "r.json:1: not verify-docs results: found a JSON array",
		`{"name": "x"}`:                         `r.json:1: not verify-docs results: "version" must be 1`,
		`{"version": 1}`:                        `r.json:1: not verify-docs results: there is no "claims" list`,
		"{\"claims\": {},\n\"version\": 2}":     "r.json:2: results version 2 is newer",
		"{\"version\": 1,\n\"seconds\": \"x\"}": `r.json:2: "seconds" cannot be a JSON string`,
		"{\"version\": 1, \"claims\": [],\n\"shard\": {\"index\": 4, \"of\": 3}}":                               "r.json:2: there is no shard 4/3",
		"{\"version\": 1, \"claims\": [\n{\"status\": \"todo\"},\n{\"line\": 1,\n\"status\": \"fine\"}]}":       `r.json:4: "fine" is not the status of a claim`,
		"{\"version\": 1, \"claims\": [{\"status\": \"verified\",\n\"scenarios\": [\n{\"name\": \"a\"\n\n}]}]}": `r.json:3: "" is not the status of a scenario`,
	} {
		_, err := Merge([]string{put(t, "r.json", content)})
		assert.ErrorContains(t, err, want)
	}
	_, err := Merge([]string{"a.json", "."})
	assert.EqualError(t, err, "a.json: no such file or directory\n.: is a directory")
}

func TestVersion1ResultsOpenWhole(t *testing.T) {
	const fixture = "testdata/v1.json"
	run, err := readJSON(fixture)
	require.NoError(t, err)
	written, err := encodeJSON(run)
	require.NoError(t, err)
	added := regexp.MustCompile(`"(kind|cause)": "[a-z-]+",|"asserts": true,`)
	assert.JSONEq(t, contents(t, fixture), added.ReplaceAllString(string(written), ""))

	merged, err := Merge([]string{fixture})
	require.NoError(t, err)
	run.Shard = nil
	assert.Equal(t, run, merged)
}
