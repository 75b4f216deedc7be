package claims

import (
	"regexp"
	"slices"
	"strings"

	"verifydocs/internal/feature"
	"verifydocs/internal/model"
)

var (
	meansLine = regexp.MustCompile(`^\s*Means:\s*<`)
	mark      = regexp.MustCompile(`\]\(<[^<>]+>\)`)
	loneName  = regexp.MustCompile(`^\s*\|\s*<[^<>|]+>\s*\|\s*$`)
)

// refuseOutdated makes it a feature's only fault that it needs verify-docs upgrade, if it does.
func (f *File) refuseOutdated() bool {
	line := f.outdatedLine()
	if line == 0 {
		return false
	}
	f.Problems, f.Fixes, f.Outdated = nil, nil, true
	for _, link := range f.Links {
		link.problem = nil
	}
	for _, rule := range f.Rules {
		rule.Unsound = true
	}
	f.fault(line, "this feature is in the older form with marks: run verify-docs upgrade", "").Kind = model.OutdatedFeature
	return true
}

// outdatedLine finds a line that only features with marks have, or gives 0.
func (f *File) outdatedLine() int {
	for i, text := range strings.Split(f.Source, "\n") {
		refused := func(p model.Problem) bool { return p.Line == i+1 }
		if meansLine.MatchString(text) || loneName.MatchString(text) && slices.ContainsFunc(f.Problems, refused) {
			return i + 1
		}
	}
	for _, c := range f.Anchors {
		for i, text := range c.Rule.Quote.Lines {
			// A link may be written so too, and then the page has it.
			isMark := func(found string) bool { return !strings.Contains(c.finder().Source, found) }
			if slices.ContainsFunc(mark.FindAllString(text, -1), isMark) {
				return c.Rule.Quote.At[i]
			}
		}
		for _, column := range c.columns {
			if slices.ContainsFunc(c.Rule.Templates, func(t *feature.Template) bool {
				return t.Uses(column.name) && !slices.Contains(t.Columns, column.name)
			}) && !slices.ContainsFunc(c.Rule.Templates, c.takesColumn) {
				return c.Rule.Table.Line
			}
		}
	}
	return 0
}

// Outdated lists the features that need verify-docs upgrade. What they cover is not known.
func (g *Guide) Outdated() []*File {
	return filter(g.Files, func(f *File) bool { return f.Outdated })
}
