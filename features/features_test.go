package features_test

import (
	"fmt"
	"os"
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
	"verifydocs/testenv"
)

func guide() *run.Suite {
	return run.Load(claims.Source{FS: docs.FS, Dir: "docs", Embedded: true}, claims.Source{FS: features.FS, Dir: "features", Embedded: true})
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
			assert.True(t, section.First == section.End || claimed[page.Name+"#"+section.ID], "%s#%s has no feature", page.Name, section.ID)
		}
		for _, unit := range page.Uncovered() {
			assert.Empty(t, page.Units[unit].Language, "%s:%d: the block is neither run nor exempt", page.Name, page.Units[unit].Line)
		}
	}
}

// TestScenarios runs the guide. VERIFY_DOCS_KAFKA takes the values of --kafka.
func TestScenarios(t *testing.T) {
	suite := guide()
	require.False(t, results.Faulty(suite.Problems), "%v", suite.Problems)
	runner := run.NewRunner(run.Options{
		Env:   testenv.Options{Kafka: os.Getenv("VERIFY_DOCS_KAFKA"), Progress: func(line string) { fmt.Println(line) }},
		Rerun: func(place string) string { return "make verify-docs ARGS=" + place },
	})
	defer runner.Close(t.Context())
	result := runner.Run(t.Context(), suite, suite.Scenarios())

	for _, claim := range result.Claims {
		for _, s := range claim.Scenarios {
			t.Run(fmt.Sprintf("%s:%d", strings.TrimPrefix(s.File, "features/"), s.Line), func(t *testing.T) {
				if s.Status == results.NotRun {
					testkit.Lacks(t, s.Reason+": "+s.Remedy)
				}
				assert.Equal(t, results.Passed, s.Status, s.Name)
				if strings.HasPrefix(s.Broker, "embedded") {
					testkit.Lacks(t, "it ran on the embedded broker only, for want of a real Kafka")
				}
			})
		}
	}
	if t.Failed() {
		report.Text(os.Stdout, result)
	}
}
