package features_test

import (
	"context"
	"flag"
	"fmt"
	"io"
	"os"
	"path"
	"sync"
	"testing"

	"github.com/cucumber/godog"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/docs"
	"verifydocs/features"
	"verifydocs/internal/claims"
	"verifydocs/internal/source"
	"verifydocs/internal/testkit"
	"verifydocs/steps"
	"verifydocs/testenv"
)

// TestFeatures runs the guide in a stock godog suite. VERIFY_DOCS_KAFKA takes the values of --kafka.
func TestFeatures(t *testing.T) {
	env := testenv.New(testenv.Options{Kafka: os.Getenv("VERIFY_DOCS_KAFKA")})
	defer env.Close()
	for _, part := range env.Examine(t.Context()) {
		if part.Remedy != "" && !part.Optional {
			testkit.Lacks(t, part.Name+" is missing: "+part.Remedy)
		}
	}
	expected := claims.Load(source.Tree{FS: docs.FS}, source.Tree{FS: features.FS}, steps.Vocabulary()).Bindings()
	require.NotEmpty(t, expected)

	var ended sync.Map
	suite := godog.TestSuite{
		ScenarioInitializer: func(sc *godog.ScenarioContext) {
			steps.Register(sc, env, steps.Pages("../docs"))
			sc.StepContext().After(func(
				ctx context.Context, step *godog.Step, status godog.StepResultStatus, _ error,
			) (context.Context, error) {
				ended.Store(step.Id, status)
				return ctx, nil
			})
			sc.After(func(ctx context.Context, s *godog.Scenario, _ error) (context.Context, error) {
				last, _ := ended.Load(s.Steps[len(s.Steps)-1].Id)
				ended.Store(fmt.Sprintf("%s:%d", path.Clean(s.Uri), s.Location.Line), last)
				return ctx, nil
			})
		},
		// All begin at once, and each waits for its own client.
		Options: &godog.Options{
			Paths: []string{"."}, Strict: true, Concurrency: len(expected),
			TestingT: t, Format: "progress", Output: io.Discard, // each failure is a subtest's
		},
	}
	require.Zero(t, suite.Run())

	// godog succeeds for a scenario that it never found, or skipped.
	if flag.Lookup("test.run").Value.String() == "" {
		for _, s := range expected {
			place := fmt.Sprintf("%s:%d", s.File, s.Line)
			last, _ := ended.Load(place)
			assert.Equal(t, godog.StepPassed, last, place)
		}
	}
}
