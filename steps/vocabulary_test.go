package steps

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEachExampleMatchesOnlyItsPhrase(t *testing.T) {
	assert.LessOrEqual(t, len(phrases()), 85)
	for _, p := range phrases() {
		text, _, _ := strings.Cut(p.example, "\n")
		for _, q := range phrases() {
			assert.Equal(t, p == q, q.regexp.MatchString(text), "%q against %q", text, q.usage)
		}
	}
}

func TestTheManualListsTheVocabulary(t *testing.T) {
	page, err := os.ReadFile("../docs/steps.md")
	require.NoError(t, err)
	var listing strings.Builder
	Describe(&listing)
	assert.Contains(t, string(page)+"\n", listing.String(), "paste the output of `verify-docs steps` into docs/steps.md")
}
