package feature

import (
	"fmt"
	"strings"

	"verifydocs/internal/suggest"
	"verifydocs/internal/versions"
)

// Limit is a Versions: line, with its marks filled.
type Limit struct {
	versions.Limit
	Line int
}

// isLimit tells a Versions: line from prose that begins alike.
func isLimit(text string) bool {
	_, err := versions.ParseLimit(text)
	return err == nil || strings.Contains(text, "<")
}

// limitSlots gives the names that the Rule's Versions: lines use.
func (r *Rule) limitSlots(names []string) (slots []slot) {
	for _, name := range names {
		for _, line := range r.Versions {
			if strings.Contains(line.Text, "<"+name+">") {
				slots = append(slots, slot{name: name})
			}
		}
	}
	return slots
}

// limits reads the Rule's Versions: lines. One that its marks leave empty, or with only a name, is no limit.
func (b *binder) limits(values filler) (limits []Limit) {
	for _, line := range b.rule.Versions {
		text := values.words(line.Text)
		if text != line.Text && len(strings.Fields(text)) < 2 {
			continue
		}
		if limit, err := versions.ParseLimit(text); err != nil {
			b.fault(line.Line, fmt.Sprintf("%q is no range of versions", suggest.Clip(text, 80)), err.Error())
		} else {
			limits = append(limits, Limit{limit, line.Line})
		}
	}
	return limits
}
