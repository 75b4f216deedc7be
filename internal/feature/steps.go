package feature

import (
	"fmt"
	"slices"
	"strings"

	"verifydocs/internal/model"
	"verifydocs/internal/suggest"
)

// identify gives the phrase or the definition that a step matches, or reports why there is none.
func (b *binder) identify(step model.Step) (*model.Phrase, *Definition) {
	own, builtIn := b.own.matching(step.Text), slices.ContainsFunc(b.phrases.Matching(step.Text), (*model.Phrase).Firm)
	switch {
	case len(own) == 0:
		return b.checkStep(step), nil
	case len(own) == 1 && !builtIn:
		return nil, own[0]
	}
	var rivals []string
	for _, d := range own {
		rivals = append(rivals, "matches "+d.place()+": "+d.Title)
	}
	if builtIn {
		rivals = append(rivals, "matches a built-in step")
	}
	b.fault(step.Line, "ambiguous step: "+suggest.Clip(step.Text, 200), strings.Join(rivals, "\n"))
	return nil, nil
}

// checkStep gives the one phrase that a step matches, or reports why there is none.
func (b *binder) checkStep(step model.Step) *model.Phrase {
	found := b.phrases.Matching(step.Text)
	if len(found) == 0 {
		var titles []string
		for _, d := range b.own {
			titles = append(titles, d.Title)
		}
		b.fault(step.Line, "undefined step: "+suggest.Clip(step.Text, 200),
			suggest.WithOddity(step.Text, b.phrases.Suggest(step.Text, titles))).Kind = model.UndefinedStep
		return nil
	}
	if len(found) > 1 {
		var patterns []string
		for _, p := range found {
			patterns = append(patterns, "matches "+p.Pattern.String())
		}
		b.fault(step.Line, "ambiguous step: "+suggest.Clip(step.Text, 200), strings.Join(patterns, "\n"))
		return nil
	}
	argument := found[0].Argument
	wantsTable := argument == model.Table || argument == model.TableAfterColon && strings.HasSuffix(step.Text, ":")
	advice := ""
	if argument == model.TableAfterColon && !wantsTable {
		advice = "it takes one only in its form that ends in a colon"
	}
	b.checkArgument(step, "table", wantsTable, step.Table != nil, advice)
	b.checkArgument(step, "doc string", argument == model.DocString, step.DocString != nil, "")
	return found[0]
}

func (b *binder) checkArgument(step model.Step, kind string, wanted, given bool, advice string) {
	switch {
	case b.garbled:
	case wanted && !given:
		b.fault(step.Line, fmt.Sprintf("step needs a %s: %s", kind, step.Text), "")
	case given && !wanted:
		b.fault(step.Line, fmt.Sprintf("step takes no %s: %s", kind, step.Text), advice)
	}
}
