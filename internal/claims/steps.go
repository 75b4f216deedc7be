package claims

import (
	"fmt"
	"strings"
	"sync"
)

// phrasebook matches steps against the vocabulary. It is safe for concurrent use.
type phrasebook struct {
	phrases []Phrase
	matches sync.Map // from a step's text to a []*Phrase
}

func (b *phrasebook) matching(text string) []*Phrase {
	if known, ok := b.matches.Load(text); ok {
		return known.([]*Phrase)
	}
	var found []*Phrase
	for i, phrase := range b.phrases {
		if phrase.Pattern.MatchString(text) {
			found = append(found, &b.phrases[i])
		}
	}
	b.matches.Store(text, found)
	return found
}

func (b *phrasebook) suggest(text string) string {
	var examples []string
	for _, phrase := range b.phrases {
		examples = append(examples, phrase.Examples...)
	}
	if example := nearest(text, examples, 0.4); example != "" {
		return "nearest step: " + example
	}
	return "verify-docs steps lists the vocabulary"
}

// checkStep gives the one phrase that a step matches, or reports why there is none.
func (r *reader) checkStep(step Step) *Phrase {
	found := r.phrases.matching(step.Text)
	if len(found) == 0 {
		r.fault(step.Line, "undefined step: "+clip(step.Text, 200), r.phrases.suggest(step.Text))
		return nil
	}
	if len(found) > 1 {
		var patterns []string
		for _, phrase := range found {
			patterns = append(patterns, "matches "+phrase.Pattern.String())
		}
		r.fault(step.Line, "ambiguous step: "+clip(step.Text, 200), strings.Join(patterns, "\n"))
		return nil
	}
	argument := found[0].Argument
	wantsTable := argument == Table || argument == TableAfterColon && strings.HasSuffix(step.Text, ":")
	advice := ""
	if argument == TableAfterColon && !wantsTable {
		advice = "it takes one only in its form that ends in a colon"
	}
	r.checkArgument(step, "table", wantsTable, step.Table != nil, advice)
	r.checkArgument(step, "doc string", argument == DocString, step.DocString != nil, "")
	return found[0]
}

func (r *reader) checkArgument(step Step, kind string, wanted, given bool, advice string) {
	switch {
	case r.garbled:
	case wanted && !given:
		r.fault(step.Line, fmt.Sprintf("step needs a %s: %s", kind, step.Text), "")
	case given && !wanted:
		r.fault(step.Line, fmt.Sprintf("step takes no %s: %s", kind, step.Text), advice)
	}
}
