package run_test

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

	"verifydocs/cmd/verify-docs/internal/report"
	"verifydocs/cmd/verify-docs/internal/run"
	"verifydocs/docs"
	"verifydocs/features"
	"verifydocs/internal/model"
	"verifydocs/internal/source"
	"verifydocs/internal/testkit"
)

func guide() *run.Suite {
	return run.Load(source.Tree{FS: docs.FS, Dir: "docs", Embedded: true},
		source.Tree{FS: features.FS, Dir: "features", Embedded: true})
}

func TestGuideIsComplete(t *testing.T) {
	suite := guide()
	assert.Empty(t, suite.Problems, "not even warnings, so no @todo")
	assert.GreaterOrEqual(t, suite.Results().Coverage().Percent(), 80.0)

	pages, err := docs.FS.ReadDir("guide")
	require.NoError(t, err)
	assert.Len(t, suite.Pages, len(pages), "every page has a feature")

	claimed := map[string]bool{}
	for _, claim := range suite.Anchors {
		assert.NotEqual(t, model.KnownWrong, claim.Tag, claim.RuleName)
		claimed[claim.Page+"#"+claim.Section] = true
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
				if s.Status == model.NotRun {
					testkit.Lacks(t, s.Reason+": "+s.Remedy)
				}
				assert.Equal(t, model.Passed, s.Status, s.Name)
				if s.FellBack() {
					testkit.Lacks(t, model.FallbackGap(s.Reason, s.Remedy).Reason)
				}
			})
		}
	}
}
