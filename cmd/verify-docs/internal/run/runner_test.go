package run_test

import (
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/cmd/verify-docs/internal/run"
	"verifydocs/internal/model"
	"verifydocs/internal/source"
	"verifydocs/testenv"
)

const falseFeature = `Feature: Reading
  Docs: a.md#reading

  Rule: It reads
    > It reads.

    Scenario: too much
      Given a Kafka topic
      And records 1-2 are published
      When a franz-go consumer in group "g" starts with:
        | auto.offset.reset | earliest |
      Then it reads 1-3
`

func TestAFailureIsReportedWithoutARerunOption(t *testing.T) {
	suite := run.Load(
		source.Tree{FS: fstest.MapFS{"a.md": {Data: []byte("# Reading\n\nIt reads.\n")}}, Dir: "docs"},
		source.Tree{FS: fstest.MapFS{"a.feature": {Data: []byte(falseFeature)}}, Dir: "features"})
	require.Empty(t, suite.Problems)
	runner := run.NewRunner(run.Options{Env: testenv.Options{Kafka: "embedded"}})
	defer runner.Close(t.Context())
	assert.Equal(t, model.ExitFailed, runner.Run(t.Context(), suite, suite.Bindings()).ExitCode(false))
}
