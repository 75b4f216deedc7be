package compat_test

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	gherkin "github.com/cucumber/gherkin/go/v42"
	messages "github.com/cucumber/messages/go/v34"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/cmd/verify-docs/internal/run"
	"verifydocs/internal/source"
	"verifydocs/internal/testkit"
)

// listed is a scenario as testdata/scenarios prints it. Text has its claim, tags, limits and steps.
type listed struct{ Place, Name, Text string }

// list gives the scenarios of the program's guide, as this checkout reads them.
func (p program) list() (all []listed) {
	tree := func(dir string) source.Tree { return source.Tree{FS: os.DirFS(filepath.Join(p.dir, dir)), Dir: dir} }
	suite := run.Load(tree("docs"), tree("features"))
	for _, s := range suite.Bindings() {
		c := s.Claim
		lines := []string{fmt.Sprintf("%s quotes %s:%d: %s\n%s %v", s.File, c.Path, c.Line, c.Quote, c.Tag,
			slices.Sorted(slices.Values(s.Tags)))}
		if c.Code != nil {
			lines = append(lines, c.Code.Code)
		}
		for _, limit := range s.Limits {
			if suite.Plan(s.Scenario).Needs.Runs(limit.Name) {
				lines = append(lines, fmt.Sprint(limit.Limit))
			}
		}
		for _, step := range s.Steps {
			lines = append(lines, strings.TrimSuffix(step.Text, " with:")+" # "+step.Equivalent)
			for _, row := range step.Table {
				lines = append(lines, fmt.Sprintf("%q # %s", row, step.EquivalentRows[row[0]]))
			}
			if step.DocString != nil {
				lines = append(lines, *step.DocString)
			}
		}
		all = append(all, listed{fmt.Sprintf("%s:%d", s.File, s.Line), s.Name, strings.Join(lines, "\n")})
	}
	return all
}

// features reads the program's features, by name.
func (p program) features(t *testing.T) map[string]string {
	all := map[string]string{}
	require.NoError(t, fs.WalkDir(os.DirFS(p.dir), "features", func(name string, _ fs.DirEntry, err error) error {
		if filepath.Ext(name) == ".feature" {
			all[name] = string(p.read(t, name))
		}
		return err
	}))
	require.NotEmpty(t, all)
	return all
}

// upgrade upgrades the last release's guide, and requires that it keeps each scenario, step for step. It gives the
// FILE:LINE that each had, by its FILE:LINE: NAME.
func (p program) upgrade(t *testing.T) (origins map[string]string) {
	var released []listed
	require.NoError(t, json.Unmarshal(runInside(t, "scenarios", p.dir), &released))
	before := groupByText(released)
	p.exits(t, 0, "upgrade")
	origins = map[string]string{}
	for _, s := range p.list() {
		require.NotEmpty(t, before[s.Text], "the release has no scenario like %s:\n%s", s.Place, s.Text)
		origins[s.Place+": "+s.Name], before[s.Text] = before[s.Text][0].Place, before[s.Text][1:]
	}
	for _, lost := range before {
		require.Empty(t, lost, "upgrade loses these")
	}
	require.Len(t, origins, sizes[testkit.Release].all)
	return origins
}

func groupByText(all []listed) map[string][]listed {
	groups := map[string][]listed{}
	for _, s := range all {
		groups[s.Text] = append(groups[s.Text], s)
	}
	return groups
}

func TestUpgradeKeepsEveryScenarioAndPassesStrict(t *testing.T) {
	released, current := programs(t, testkit.Release)
	released.exits(t, 0, "check", "--strict", "--json", "released.json")
	assert.Contains(t, current.exits(t, 1, "check"), "upgrade")
	marked := current.features(t)
	current.upgrade(t)
	current.exits(t, 0, "check", "--strict", "--json", "current.json")
	assert.Equal(t, current.results(t, "released.json").Coverage(), current.results(t, "current.json").Coverage())

	upgraded := current.features(t)
	for name, text := range upgraded {
		assertPlainGherkin(t, name, text, marked[name])
		for _, comment := range comment.FindAllStringSubmatch(marked[name], -1) {
			assert.Contains(t, text, comment[1], name)
		}
	}
	current.exits(t, 0, "upgrade")
	assert.Equal(t, upgraded, current.features(t), "a second upgrade changes nothing")
}

var (
	// comment leaves out the lines of scripts that have a name to fill.
	comment = regexp.MustCompile(`(?m)^ *(#[^<\n]*)$`)
	// oldName matches the name of a mark, of a meaning, or of a parameter or column in a step or a title.
	oldName = regexp.MustCompile(`(?m)(?:\]\(|^ *(?:Means:|Scenario|Given|When|Then|And|\|).*?[ "])(<[^<>]+>)`)
)

// assertPlainGherkin has Cucumber's own parser and compiler read a feature, and looks for the names that it once had.
func assertPlainGherkin(t *testing.T, name, text, marked string) {
	ids := (&messages.Incrementing{}).NewId
	document, err := gherkin.ParseGherkinDocument(strings.NewReader(text), ids)
	require.NoError(t, err, name)
	for _, pickle := range gherkin.Pickles(*document, name, ids) {
		parts := []string{pickle.Name}
		for _, step := range pickle.Steps {
			parts = append(parts, step.Text)
			if a := step.Argument; a != nil && a.DocString != nil {
				parts = append(parts, a.DocString.Content)
			} else if a != nil {
				for _, row := range a.DataTable.Rows {
					for _, cell := range row.Cells {
						parts = append(parts, cell.Value)
					}
				}
			}
		}
		for _, old := range oldName.FindAllStringSubmatch(marked, -1) {
			assert.NotContains(t, strings.Join(parts, "\n"), old[1], "%s:%d", name, pickle.Location.Line)
		}
	}
}

func TestPlainQuotesPassCheckAsTheyAre(t *testing.T) {
	released, current := programs(t, testkit.FirstRelease)
	plain := current.features(t)
	current.exits(t, 0, "upgrade")
	assert.Equal(t, plain, current.features(t), "upgrade leaves them alone")

	released.exits(t, 0, "check", "--json", "released.json")
	current.exits(t, 0, "check", "--json", "current.json")
	outline := func(name string) (lines []string) {
		run := current.results(t, name)
		for _, c := range run.Claims {
			lines = append(lines, fmt.Sprintf("%s:%d quotes %s:%d, with %d scenarios: %s",
				c.File, c.RuleLine, c.Path, c.Line, len(c.Scenarios), c.Quote))
		}
		return append(lines, fmt.Sprintf("coverage %+v", run.Coverage()))
	}
	assert.Equal(t, outline("released.json"), outline("current.json"))
}
