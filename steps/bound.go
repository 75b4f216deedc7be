package steps

import "verifydocs/internal/model"

// definitionOf finds the definition of a step, or nil. One that is bound to its phrase needs no search.
func definitionOf(step *model.Step) *definition {
	for _, d := range definitions() {
		if step.Phrase != nil && step.Phrase.Pattern == d.Pattern && d.Pattern.MatchString(step.Text) {
			return d
		}
	}
	return match(step.Text)
}
