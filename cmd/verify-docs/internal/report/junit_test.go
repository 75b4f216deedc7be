package report

import (
	"encoding/xml"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"verifydocs/cmd/verify-docs/internal/view"
	"verifydocs/internal/model"
)

func parseJUnit(t require.TestingT, run *model.Result) junitReport {
	data, err := encodeJUnit(run)
	require.NoError(t, err)
	var parsed junitReport
	require.NoError(t, xml.Unmarshal(data, &parsed))
	return parsed
}

func TestJUnitPassesOnlyWhatPassed(t *testing.T) {
	for name, tc := range map[string]struct {
		claim                    *model.Claim
		tests, failures, skipped int
	}{
		"passed":                  {claimAt(1, passing(1)), 1, 0, 0},
		"failed":                  {claimAt(1, passing(1), failing(2)), 2, 1, 0},
		"not run":                 {claimAt(1, unable(1), leftOut(2)), 2, 0, 2},
		"exempt":                  {tagged(model.Exempt, claimAt(1)), 1, 0, 1},
		"known wrong":             {tagged(model.KnownWrong, claimAt(1, failing(1))), 1, 0, 1},
		"known wrong, now passes": {tagged(model.KnownWrong, claimAt(1, passing(1))), 2, 1, 0},
		"known wrong, broken":     {tagged(model.KnownWrong, claimAt(1, broken(1))), 1, 1, 0},
	} {
		t.Run(name, func(t *testing.T) {
			got := parseJUnit(t, runOf(tc.claim))
			assert.Equal(t, []int{tc.tests, tc.failures, tc.skipped}, []int{got.Tests, got.Failures, got.Skipped})
		})
	}
}

func TestJUnitFailsOnProblemsButNotWarnings(t *testing.T) {
	run := runOf()
	run.Problems = []model.Problem{{Path: "a.feature", Line: 4, Reason: "quote not found"}, {Path: "b.md", Warning: true}}
	got := parseJUnit(t, run)
	require.Equal(t, 1, got.Failures)
	assert.EqualValues(t, "a.feature:4: quote not found", got.Suites[0].Cases[0].Name)
}

func TestJUnitNamesAreDistinct(t *testing.T) {
	cases := parseJUnit(t, runOf(claimAt(1, passing(1), failing(2)))).Suites[0].Cases
	assert.EqualValues(t, "resumes", cases[0].Name)
	assert.EqualValues(t, "resumes (2)", cases[1].Name)
}

func TestJUnitKeepsAnyTextAsText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := anyText().Draw(t, "text")
		got := parseJUnit(t, runWithText(text))
		require.Equal(t, 7, got.Tests)
		require.EqualValues(t, view.Visible(text), got.Suites[1].Cases[0].Name)
	})
}
