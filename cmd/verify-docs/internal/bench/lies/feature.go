package main

import (
	"encoding/json"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	gherkin "github.com/cucumber/gherkin/go/v42"
	messages "github.com/cucumber/messages/go/v34"

	"verifydocs/internal/model"
)

// features are the texts of some feature files, by their paths under the features root.
type features map[string]string

// document is a feature as Cucumber reads it.
type document struct {
	*messages.GherkinDocument
	lines []string
}

// parse gives a feature with no children for text that is not Gherkin, which is for check to report.
func parse(source string) document {
	doc, err := gherkin.ParseGherkinDocument(strings.NewReader(source), (&messages.Incrementing{}).NewId)
	if err != nil || doc.Feature == nil {
		doc = &messages.GherkinDocument{Feature: &messages.Feature{}}
	}
	return document{doc, strings.Split(source, "\n")}
}

func (d document) rules() (rules []*messages.Rule) {
	for _, child := range d.Feature.Children {
		if child.Rule != nil {
			rules = append(rules, child.Rule)
		}
	}
	return rules
}

// extent gives the lines of a child of the feature as lines[first:end], with the tags and comments above it.
func (d document) extent(child int) (first, end int) {
	top := func(child int) int {
		if child == len(d.Feature.Children) {
			return len(d.lines)
		}
		var at *messages.Location
		switch c := d.Feature.Children[child]; {
		case c.Rule != nil:
			at = c.Rule.Location
		case c.Scenario != nil:
			at = c.Scenario.Location
		default:
			at = c.Background.Location
		}
		line := int(at.Line) - 1
		for tagOrComment.MatchString(d.lines[line-1]) {
			line--
		}
		return line
	}
	return top(child), top(child + 1)
}

var (
	tagOrComment = regexp.MustCompile(`^\s*[@#]`)
	stepsTag     = regexp.MustCompile(`(?m)^([ \t]*(?:@\S+[ \t]+)*)@steps\b`)
)

// rulesAt gives the positions, among the feature's Rules, of those at some lines.
func (d document) rulesAt(lines []int) (positions []int) {
	for i, rule := range d.rules() {
		if slices.Contains(lines, int(rule.Location.Line)) {
			positions = append(positions, i)
		}
	}
	return positions
}

// only blanks all Rules but those at some positions, which stay at their lines.
func (d document) only(positions []int) string {
	rules := d.rules()
	return d.blank(func(c *messages.FeatureChild) bool {
		return c.Rule != nil && !slices.Contains(positions, slices.Index(rules, c.Rule))
	})
}

// withoutSteps blanks the shared steps that the feature defines.
func (d document) withoutSteps() string {
	return stepsTag.ReplaceAllString(d.blank(func(c *messages.FeatureChild) bool { return c.Scenario != nil }), "$1")
}

func (d document) blank(unwanted func(*messages.FeatureChild) bool) string {
	lines := slices.Clone(d.lines)
	for i, child := range d.Feature.Children {
		if unwanted(child) {
			first, end := d.extent(i)
			clear(lines[first:end])
		}
	}
	return strings.Join(lines, "\n")
}

// definitions gathers the shared steps of all features into one, since a project may define a step only once.
// It leaves out those that are at fault, which would turn every lie red.
func definitions(root string, problems []model.Problem) (string, error) {
	var all []string
	err := filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".feature" {
			return err
		}
		source, err := os.ReadFile(path)
		d := parse(string(source))
		for i, child := range d.Feature.Children {
			first, end := d.extent(i)
			atFault := slices.ContainsFunc(problems, func(p model.Problem) bool {
				return !p.Warning && filepath.Clean(p.Path) == path && first < p.Line && p.Line <= end
			})
			if child.Scenario != nil && hasTag(d.Feature.Tags, "@steps") && !atFault {
				all = append(all, d.lines[first:end]...)
			}
		}
		return err
	})
	if len(all) == 0 {
		return "", err
	}
	return "@steps\nFeature: All steps\n" + strings.Join(all, "\n") + "\n", err
}

func hasTag(tags []*messages.Tag, name string) bool {
	return slices.ContainsFunc(tags, func(tag *messages.Tag) bool { return tag.Name == name })
}

// scenario is a scenario or an Examples row.
type scenario struct {
	file string
	line int
	// runs is all that decides its result. Its title and its Rule's quote are no part of that.
	runs string
}

// setting finds the lines under a Rule that decide what its scenarios do.
var setting = regexp.MustCompile(`(?m)^\s*(?:Docs|Block|Versions):.*`)

func (f features) scenarios() (all []scenario) {
	for _, file := range slices.Sorted(maps.Keys(f)) {
		d := parse(f[file])
		pickles := gherkin.Pickles(*d.GherkinDocument, file, func() string { return "" })
		for _, rule := range d.rules() {
			all = append(all, scenariosOf(file, rule, pickles)...)
		}
	}
	return all
}

func scenariosOf(file string, rule *messages.Rule, pickles []*messages.Pickle) (all []scenario) {
	shared := file + strings.Join(setting.FindAllString(rule.Description, -1), "")
	for _, child := range rule.Children {
		s := child.Scenario
		if s == nil {
			continue
		}
		lines := map[string]int64{s.Id: s.Location.Line}
		for _, examples := range s.Examples {
			for _, row := range examples.TableBody {
				lines[row.Id] = row.Location.Line
			}
		}
		for _, p := range pickles {
			switch {
			case p.AstNodeIds[0] != s.Id:
			case hasTag(s.Tags, "@step"):
				shared += p.Name + stepsOf(p)
			default:
				all = append(all, scenario{file, int(lines[p.AstNodeIds[len(p.AstNodeIds)-1]]), stepsOf(p)})
			}
		}
	}
	for i := range all {
		all[i].runs += shared
	}
	return all
}

// stepsOf writes out a scenario's tags and steps. Steps get a table's cells as rendered, so backticks do not count.
func stepsOf(p *messages.Pickle) string {
	var parts []any
	for _, tag := range p.Tags {
		parts = append(parts, tag.Name)
	}
	for _, step := range p.Steps {
		parts = append(parts, step.Type, step.Text, step.Argument)
	}
	text, _ := json.Marshal(parts)
	return strings.ReplaceAll(string(text), "`", "")
}

// without gives the scenarios that run something which none of the others does.
func without(scenarios, others []scenario) []scenario {
	return slices.DeleteFunc(slices.Clone(scenarios), func(s scenario) bool {
		return slices.ContainsFunc(others, func(other scenario) bool { return other.runs == s.runs })
	})
}
