package features_test

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/docs"
	"verifydocs/features"
	"verifydocs/internal/claims"
	"verifydocs/internal/report"
	"verifydocs/internal/results"
	"verifydocs/internal/run"
	"verifydocs/internal/testkit"
	"verifydocs/steps"
)

func guide() *run.Suite {
	return run.Load(claims.Source{FS: docs.FS, Dir: "docs", Embedded: true},
		claims.Source{FS: features.FS, Dir: "features", Embedded: true}, steps.Language())
}

func TestGuideIsComplete(t *testing.T) {
	suite := guide()
	assert.Empty(t, suite.Problems, "not even warnings, so no @todo")
	assert.GreaterOrEqual(t, suite.Results().Coverage().Percent(), 80.0)

	pages, err := docs.FS.ReadDir("guide")
	require.NoError(t, err)
	assert.Len(t, suite.Pages, len(pages), "every page has a feature")

	claimed := map[string]bool{}
	for _, claim := range suite.Claims {
		assert.NotEqual(t, results.KnownWrong, claim.Result.Tag, claim.Result.Rule)
		claimed[claim.Result.Page+"#"+claim.Result.Section] = true
	}
	for _, page := range suite.Pages {
		for _, section := range page.Sections {
			link := page.Name + "#" + section.ID
			assert.True(t, section.First == section.End || claimed[link], "%s has no feature", link)
		}
		for _, unit := range page.Uncovered() {
			block := page.Units[unit]
			assert.Empty(t, block.Language, "%s:%d: the block is neither run nor exempt", page.Name, block.Line)
		}
	}
}

// TestScenarios runs the guide. VERIFY_DOCS_KAFKA takes the values of --kafka.
// It uses the binary, since a test does not know the releases of the Go clients that it holds.
func TestScenarios(t *testing.T) {
	path := filepath.Join(t.TempDir(), "results.json")
	cmd := exec.CommandContext(t.Context(), testkit.Binary(t), "--strict", "--allow-incomplete", "--json", path,
		"--kafka", cmp.Or(os.Getenv("VERIFY_DOCS_KAFKA"), "auto"))
	cmd.Dir = testkit.Root
	printed, err := cmd.Output()
	assert.NoError(t, err, "%s", printed)
	result, err := report.Merge([]string{path})
	require.NoError(t, err)

	for _, claim := range result.Claims {
		for _, s := range claim.Scenarios {
			t.Run(fmt.Sprintf("%s:%d", strings.TrimPrefix(s.File, "features/"), s.Line), func(t *testing.T) {
				if s.OutOfRange {
					t.Skip(s.Reason)
				}
				if s.Status == results.NotRun {
					testkit.Lacks(t, s.Reason+": "+s.Remedy)
				}
				assert.Equal(t, results.Passed, s.Status, s.Name)
				if s.FellBack() {
					testkit.Lacks(t, results.FallbackGap(s.Reason, s.Remedy).Reason)
				}
			})
		}
	}
}
