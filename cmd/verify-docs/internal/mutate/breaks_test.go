package mutate

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"pgregory.net/rapid"

	"verifydocs/internal/feature"
	"verifydocs/internal/model"
	"verifydocs/steps"
)

func TestABreakAlwaysChangesTheValue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		value := rapid.StringMatching(`yes|no|[a-z0-9 ,.-]{0,25}`).Draw(t, "value")
		assert.NotEqual(t, value, nearestOther(value))
	})
}

func TestABrokenAssertionIsAnotherAssertion(t *testing.T) {
	phrases := steps.Vocabulary().Phrases
	book := feature.NewBook(phrases)
	for _, phrase := range phrases {
		if !phrase.Asserts || phrase.Argument != model.NoArgument || phrase.Pattern.SubexpIndex("block") >= 0 {
			continue
		}
		texts := rapid.StringMatching(phrase.Pattern.String())
		for i := range 50 {
			step := model.Step{Text: texts.Example(i)}
			step.Bind(&phrase)
			if step.Argument("test") != "" && step.Argument("text") == "" {
				continue // a blank text is refused
			}
			wrong := wrongCopy(step, book)
			assert.NotEqual(t, step.Text, wrong.Text)
			assert.True(t, book.Bind(&wrong) && wrong.Asserts, "%q becomes %q", step.Text, wrong.Text)
		}
	}
}
