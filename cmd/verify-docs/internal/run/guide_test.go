package run_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/cmd/verify-docs/internal/run"
	"verifydocs/docs"
	"verifydocs/features"
	"verifydocs/internal/model"
	"verifydocs/internal/source"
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
