package feature

import (
	"fmt"
	"slices"
	"strings"

	"verifydocs/internal/model"
	"verifydocs/internal/suggest"
	"verifydocs/internal/versions"
)

// isLimit tells a Versions: line from prose that begins alike.
func isLimit(text string) bool {
	_, err := versions.ParseLimit(text)
	return err == nil || strings.Contains(text, "<")
}

// addLimits reads the Rule's Versions: lines. One that an Examples row leaves with only a name is no limit, and
// neither is one about a column that the scenario lacks.
func (b *binder) addLimits(s *Bound, row scope) {
	for _, line := range b.rule.Versions {
		for _, column := range row.columnsIn(line.Text) {
			s.Uses = append(s.Uses, Use{Column: column, Step: -1})
		}
		text := row.values.words(line.Text)
		if text != line.Text && len(strings.Fields(text)) < 2 || strings.Contains(text, "<") && b.rule.fills(line.Text) {
			continue
		}
		if limit, err := versions.ParseLimit(text); err != nil {
			b.fault(line.Line, fmt.Sprintf("%q is no range of versions", suggest.Clip(text, 80)), err.Error())
		} else {
			s.Limits = append(s.Limits, model.Limit{Limit: limit, Line: line.Line, Text: text})
		}
	}
}

// fills reports whether the Examples of some scenario of the Rule fill every name in a text.
func (r *Rule) fills(text string) bool {
	return slices.ContainsFunc(r.Templates, func(t *Template) bool {
		return !strings.Contains(newFiller(t.Columns, make([]string, len(t.Columns))).words(text), "<")
	})
}
