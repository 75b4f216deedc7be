package features_test

import (
	"bytes"
	"io/fs"
	"path"
	"regexp"
	"strings"
	"testing"

	gherkin "github.com/cucumber/gherkin/go/v42"
	messages "github.com/cucumber/messages/go/v34"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/features"
)

// documents reads every feature with Cucumber's own parser, and nothing of ours.
func documents(t *testing.T) (all []*messages.GherkinDocument) {
	require.NoError(t, fs.WalkDir(features.FS, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".feature" {
			return err
		}
		source, err := features.FS.ReadFile(name)
		require.NoError(t, err)
		document, err := gherkin.ParseGherkinDocument(bytes.NewReader(source), (&messages.Incrementing{}).NewId)
		if assert.NoError(t, err, name) && assert.NotNil(t, document.Feature, name) {
			document.Uri = name
			all = append(all, document)
		}
		return nil
	}))
	require.NotEmpty(t, all)
	return all
}

var (
	// angled is words in angle brackets, with the word or the #include that stands directly before them.
	angled = regexp.MustCompile(`(#include |\w*)<\pL[^<>\n]*>`)
	// code is an #include, or a type that takes others: one with a capital, one of C++'s, or one of Spark's.
	code = regexp.MustCompile(`^(?:#include |[A-Z]\w*[a-z]\w*|unique_ptr|vector|array|map|struct)$`)
)

// unfilled lists the <names> in the title, steps, tables and doc strings of the scenarios that Cucumber compiles.
func unfilled(document *messages.GherkinDocument) (found []string) {
	for _, pickle := range gherkin.Pickles(*document, document.Uri, (&messages.Incrementing{}).NewId) {
		texts := []string{pickle.Name}
		for _, step := range pickle.Steps {
			texts = append(texts, step.Text)
			if step.Argument != nil && step.Argument.DocString != nil {
				texts = append(texts, step.Argument.DocString.Content)
			}
			if step.Argument != nil && step.Argument.DataTable != nil {
				for _, row := range step.Argument.DataTable.Rows {
					for _, cell := range row.Cells {
						texts = append(texts, cell.Value)
					}
				}
			}
		}
		for _, match := range angled.FindAllStringSubmatch(strings.Join(texts, "\n"), -1) {
			if !code.MatchString(match[1]) {
				found = append(found, match[0]+" in "+pickle.Name)
			}
		}
	}
	return found
}

func TestCucumberLeavesNoNameUnfilled(t *testing.T) {
	for _, document := range documents(t) {
		assert.Empty(t, unfilled(document), document.Uri)
	}
}

func TestAnUnfilledNameIsFoundAnywhere(t *testing.T) {
	document, err := gherkin.ParseGherkinDocument(strings.NewReader(`Feature: F
  Scenario Outline: <filled> <title>
    Given <a step> and array<int>
      | <filled> | x<cell> |
    And code:
      """
      #include <stdio.h>
      Map<String, Object> m = new HashMap<>(); if (a < b && c > d) print(<doc string>);
      """
    Examples:
      | filled |
      | A      |
`), (&messages.Incrementing{}).NewId)
	require.NoError(t, err)
	assert.Equal(t, []string{
		"<title> in A <title>", "<a step> in A <title>", "x<cell> in A <title>", "<doc string> in A <title>",
	}, unfilled(document))
}

// TestFewRulesAreUnbound counts only the Rules that have scenarios, since no other could have such a line.
func TestFewRulesAreUnbound(t *testing.T) {
	line := regexp.MustCompile(`(?m)^\s*Unbound:`)
	rules, unbound := 0, 0
	for _, document := range documents(t) {
		for _, child := range document.Feature.Children {
			if child.Rule == nil || len(child.Rule.Children) == 0 {
				continue
			}
			rules++
			if line.MatchString(child.Rule.Description) {
				unbound++
			}
		}
	}
	t.Logf("%d of %d Rules with scenarios have an Unbound: line", unbound, rules)
	require.NotZero(t, rules)
	assert.LessOrEqual(t, 5*unbound, rules, "at most one in five may")
}
