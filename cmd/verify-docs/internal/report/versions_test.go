package report

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/internal/lists"
	"verifydocs/internal/model"
)

const old = "java=3.9.2 kafka=3.9.2"

func outOfRange(line int) *model.Scenario {
	s := unable(line)
	s.SetCause(model.OtherReleases, "it is about kafka since 4.0", s.Remedy)
	return s
}

func onOld(run *model.Result) *model.Result {
	run.With = old
	for _, s := range run.Scenarios() {
		s.With = old
	}
	return run
}

// oneEach has a claim for each scenario.
func oneEach(scenarios ...*model.Scenario) *model.Result {
	var claims []*model.Claim
	for _, s := range scenarios {
		claims = append(claims, claimAt(s.Line, s))
	}
	return runOf(claims...)
}

func byVersionOf(run *model.Result) (rows []string) {
	for _, c := range lists.Filter(run.Claims, (*model.Claim).Selected) {
		rows = append(rows, fmt.Sprint(c.Status, ": ", strings.Join(versionCells(c, run.Sets()), ", ")))
	}
	return rows
}

func TestEachSetOfVersionsKeepsItsOutcome(t *testing.T) {
	pinned := oneEach(passing(1), passing(2), passing(3), passing(4), outOfRange(5), leftOut(6), outOfRange(7), failing(8))
	older := onOld(oneEach(failing(1), outOfRange(2), leftOut(3), unable(4), passing(5), leftOut(6), outOfRange(7), passing(8)))
	want := []string{
		"failed: verified, failed", "verified: verified, n/a", "verified: verified, -", "not-run: verified, not-run",
		"verified: n/a, verified", "not-run: n/a, n/a", "failed: failed, verified",
	}
	merged, gaps := mergeRuns(t, older, pinned)
	assert.Empty(t, gaps)
	assert.Equal(t, []string{"", old}, merged.Sets())
	assert.Equal(t, want, byVersionOf(merged))
	again, _ := mergeRuns(t, merged, older)
	assert.Equal(t, want, byVersionOf(again))
	assert.Len(t, again.Claims[0].Scenarios, 2)

	assert.Contains(t, printed(Text, merged), "  [1] the pinned versions\n  [2] "+old+"\n")
	assert.Regexp(t, `reset.md:2: A group resumes from its commit. +verified +n/a\n`, printed(Text, merged))
	assert.Contains(t, summaryLines(merged, repository{}),
		"| <code>docs/guide/reset.md:1</code> | <code>A group resumes from its commit.</code> | verified | failed |")
}

func TestOutOfRangeIsNeitherPassedNorMissing(t *testing.T) {
	run := onOld(runOf(claimAt(1, passing(1), outOfRange(2))))
	assert.Equal(t, model.NotRun, run.Claims[0].Status)
	assert.Equal(t, model.ExitOK, run.ExitCode(false))
	assert.Empty(t, byVersion(run))
	assert.Contains(t, printed(Text, run), "1 scenario did not apply: it is about kafka since 4.0")
}

func TestShardsAddUpWithinOneSetOfVersions(t *testing.T) {
	first, second := partOf(1, "a", 2, 1), onOld(partOf(2, "a", 2, 2))
	merged, gaps := mergeRuns(t, first, second)
	require.Equal(t, []string{"shard 2/2 is missing", "with " + old + ", shard 1/2 is missing"}, gaps)
	merged, gaps = mergeRuns(t, merged, partOf(2, "a", 2, 2), onOld(partOf(1, "a", 2, 1)))
	assert.Empty(t, gaps)
	assert.Equal(t, model.ExitOK, merged.ExitCode(false))
}

func TestAKnownWrongClaimThatHoldsOnOneSetFails(t *testing.T) {
	wrong := func(s *model.Scenario) *model.Result { return runOf(tagged(model.KnownWrong, claimAt(1, s))) }
	merged, _ := mergeRuns(t, wrong(failing(1)), onOld(wrong(passing(1))))
	assert.Equal(t, []string{"failed: known-wrong, failed"}, byVersionOf(merged))
	assert.Contains(t, printed(Text, merged), "passes with "+old)
}

func TestALongTableByVersionShowsOnlyWhatDiffers(t *testing.T) {
	var pinned, older []*model.Scenario
	for line := range alikeShown {
		pinned, older = append(pinned, passing(line+2)), append(older, passing(line+2))
	}
	merged, _ := mergeRuns(t, oneEach(append(pinned, passing(1))...), onOld(oneEach(append(older, failing(1))...)))
	table := byVersion(merged)
	assert.Equal(t, 1, strings.Count(table, "reset.md:"))
	assert.Contains(t, table, "Not shown: 20 claims")
}
