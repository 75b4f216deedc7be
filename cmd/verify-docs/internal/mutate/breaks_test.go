package mutate

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"pgregory.net/rapid"

	"verifydocs/internal/model"
)

func TestABreakAlwaysChangesTheValue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		value := rapid.StringMatching(`yes|no|[a-z0-9 ,.-]{0,25}`).Draw(t, "value")
		assert.NotEqual(t, value, other(value))
	})
}

func TestABrokenAssertionIsAnotherAssertion(t *testing.T) {
	for _, phrase := range vocabulary().Phrases {
		if !phrase.Asserts || phrase.Argument != model.NoArgument || phrase.Pattern.SubexpIndex("block") >= 0 {
			continue
		}
		texts := rapid.StringMatching(phrase.Pattern.String())
		for i := range 50 {
			step := rebind(model.Step{}, texts.Example(i))
			if step.Argument("test") != "" && step.Argument("text") == "" {
				continue // a blank text is refused
			}
			wrong := wrongCopy(step)
			asserts := func(p model.Phrase) bool { return p.Asserts && p.Pattern.MatchString(wrong.Text) }
			assert.NotEqual(t, step.Text, wrong.Text)
			assert.True(t, slices.ContainsFunc(vocabulary().Phrases, asserts), "%q becomes %q", step.Text, wrong.Text)
		}
	}
}
