package steps

import (
	"os"
	"strings"
	"testing"

	"verifydocs/internal/model"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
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

// Each step that a pattern allows, and not only its example, must have one meaning, and so must each spoiled copy.
func TestNoStepMatchesTwoPhrases(t *testing.T) {
	for _, p := range phrases() {
		if !p.yields {
			continue
		}
		texts := rapid.StringMatching(p.pattern)
		for i := range 50 {
			step := model.Step{Text: texts.Example(i)}
			for _, q := range phrases() {
				assert.Equal(t, p == q, q.regexp.MatchString(step.Text), "%q against %q", step.Text, q.usage)
			}
			if p.spoil != nil {
				changed := p.spoil(match(step))[0].step
				assert.NotEqual(t, step.Text, changed.Text)
				assert.True(t, match(changed) != nil && match(changed).asserts(), "%q becomes %q", step.Text, changed.Text)
			}
		}
	}
}
