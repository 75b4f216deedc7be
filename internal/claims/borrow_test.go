package claims

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/internal/model"
)

func TestARuleRunsAnotherSectionsBlock(t *testing.T) {
	const page = "# Symptom\n\nCount them.\n\n# Checks\n\n```sh title=\"count\"\nwc -l\n```\n"
	rule := func(lines string) *Guide {
		return load(page, "Feature: F\nDocs: a.md#symptom\nRule: R\n"+lines+"\nScenario: S\nThen it reads nothing\n")
	}
	guide := rule("> Count them.\nBlock: count in #checks")
	require.Empty(t, guide.Problems)
	assert.Equal(t, "wc -l\n", guide.Anchors[0].Code.Code)
	assert.Equal(t, 3, guide.Anchors[0].Line)
	assert.Equal(t, model.Coverage{Covered: 1, Total: 2}, guide.Results().Coverage())

	for lines, reason := range map[string]string{
		"Block: count in #checks":                "needs a quote",
		"> Count them.\nBlock: count in #gone":   "no heading #gone in a.md",
		"> Count them.\nBlock: other in #checks": "no code block other in a.md#checks",
		"> Count them.\nBlock: count":            "no code block count in a.md#symptom",
	} {
		problems := rule(lines).Problems
		require.Len(t, problems, 1, lines)
		assert.Contains(t, problems[0].Reason, reason)
	}
}
