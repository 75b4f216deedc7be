package main

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"verifydocs/internal/lists"

	messages "github.com/cucumber/messages/go/v34"

	"verifydocs/cmd/verify-docs/internal/rewrite"
	"verifydocs/internal/claims"
	"verifydocs/internal/feature"
	"verifydocs/internal/model"
	"verifydocs/internal/source"
)

// features are the texts of some feature files, by their paths under the features root.
type features map[string]string

// parse reads a feature's structure. Its faults are for check to report, and one that is not Gherkin has no Rules.
func parse(text string) *feature.File {
	f := feature.Parse("", text, feature.NewBook(nil), nil)
	if slices.ContainsFunc(f.Problems, func(p model.Problem) bool { return p.Kind == model.SyntaxError }) {
		return &feature.File{Node: &messages.Feature{}}
	}
	return f
}

var stepsTag = regexp.MustCompile(`(?m)^([ \t]*(?:@\S+[ \t]+)*)@steps\b`)

// only blanks the shared steps that a feature defines, and the Rules that are not to be kept. The rest keeps its line
// numbers.
func only(text string, keep func(position int) bool) string {
	f, lines := parse(text), rewrite.Split(text)
	var wanted []*feature.Rule
	for i, rule := range f.Rules {
		if keep(i) {
			wanted = append(wanted, rule)
		}
	}
	first := cmp.Or(f.FirstRuleLine, len(lines)+1)
	for _, child := range f.Node.Children {
		if s := child.Scenario; s != nil {
			first = min(first, feature.FirstLine(s.Tags, feature.LineOf(s.Location)))
		}
	}
	for line := first; line <= len(lines); line++ {
		if !slices.ContainsFunc(wanted, func(rule *feature.Rule) bool { return rule.Extent.Holds(line) }) {
			lines[line-1] = ""
		}
	}
	return stepsTag.ReplaceAllString(strings.Join(lines, "\n")+"\n", "$1")
}

// sharedSteps gathers the steps that all features define into one, since a project may define a step only once.
// It leaves out those that are at fault, which would turn every lie red.
func sharedSteps(root string, problems []model.Problem) string {
	var lines []string
	for _, d := range claims.Definitions(source.Tree{FS: os.DirFS(root), Dir: root}) {
		if !slices.ContainsFunc(problems, func(p model.Problem) bool {
			return !p.Warning && filepath.Clean(p.Path) == filepath.Clean(d.Path) && d.Lines.Holds(p.Line)
		}) {
			lines = append(append(lines, "Scenario: "+d.Title), d.Source...)
		}
	}
	if lines == nil {
		return ""
	}
	return "@steps\nFeature: All steps\n" + strings.Join(lines, "\n") + "\n"
}

// scenarios lists each scenario and row of Examples, by its file under the features root.
func (f features) scenarios() (all []*model.Scenario) {
	for _, file := range slices.Sorted(maps.Keys(f)) {
		for _, rule := range parse(f[file]).Rules {
			for _, t := range rule.Templates {
				s, _ := t.Bind(t.Cells, nil)
				s.File, s.Claim = file, &model.Claim{Page: textOf(rule.Link), Block: textOf(rule.Block)}
				all = append(all, s)
			}
		}
	}
	return all
}

func textOf(l *feature.Label) string { return cmp.Or(l, &feature.Label{}).Text }

// keyOf is all that decides a scenario's result. Its title and its Rule's quote are no part of that. Steps get a
// table's cells as rendered, so backticks do not count.
func keyOf(s *model.Scenario) string {
	parts := []any{s.File, s.Claim.Page, s.Claim.Block, rewrite.StepsKey(s.Steps), s.Tags, rewrite.LimitTexts(s)}
	return strings.ReplaceAll(fmt.Sprintf("%q", parts), "`", "")
}

// without gives the scenarios that run something which none of the others does.
func without(scenarios, others []*model.Scenario) []*model.Scenario {
	known := lists.Map(others, keyOf)
	return lists.Filter(scenarios, func(s *model.Scenario) bool { return !slices.Contains(known, keyOf(s)) })
}
