package report

import (
	"encoding/xml"
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"verifydocs/cmd/verify-docs/internal/view"
	"verifydocs/internal/model"
)

// jenkinsTakes is what the schema of Jenkins' xUnit plug-in allows in each element that we have a use for.
var jenkinsTakes = map[string]struct {
	required, optional, children string
	text                         bool
}{
	"testsuites": {optional: "name time tests failures errors", children: "testsuite"},
	"testsuite": {
		required: "name tests failures errors",
		optional: "group time skipped timestamp hostname id package file log url version",
		children: "testsuite testcase system-out system-err",
	},
	"testcase":   {required: "name", optional: "time classname group", children: "skipped error failure system-out system-err"},
	"failure":    {optional: "type message", text: true},
	"skipped":    {optional: "type message", text: true},
	"system-out": {text: true},
}

type xmlElement struct {
	XMLName    xml.Name
	Attributes []xml.Attr   `xml:",any,attr"`
	Children   []xmlElement `xml:",any"`
	Text       string       `xml:",chardata"`
}

func (e xmlElement) requireJenkinsTakes(t require.TestingT) {
	name := e.XMLName.Local
	takes := jenkinsTakes[name]
	var attributes []string
	for _, a := range e.Attributes {
		attributes = append(attributes, a.Name.Local)
		if a.Name.Local == "time" {
			require.Regexp(t, `^\d+(\.\d{1,3})?$`, a.Value, "the time of %s", name)
		}
	}
	require.Subset(t, attributes, strings.Fields(takes.required), "the attributes of %s", name)
	require.Subset(t, strings.Fields(takes.required+" "+takes.optional), attributes, "the attributes of %s", name)
	require.True(t, takes.text || strings.TrimSpace(e.Text) == "", "%s has text", name)
	for _, child := range e.Children {
		require.Contains(t, strings.Fields(takes.children), child.XMLName.Local, "the children of %s", name)
		child.requireJenkinsTakes(t)
	}
}

// parseJUnit also requires that Jenkins would take the file, so each test of an outcome holds it to the schema.
func parseJUnit(t require.TestingT, run *model.Result) junitReport {
	data, err := encodeJUnit(run)
	require.NoError(t, err)
	var tree xmlElement
	var parsed junitReport
	require.NoError(t, errors.Join(xml.Unmarshal(data, &tree), xml.Unmarshal(data, &parsed)))
	tree.requireJenkinsTakes(t)
	return parsed
}

func TestJUnitPassesOnlyWhatPassed(t *testing.T) {
	for name, tc := range map[string]struct {
		claim                    *model.Claim
		tests, failures, skipped int
	}{
		"passed":                  {claimAt(1, passing(1)), 1, 0, 0},
		"failed":                  {claimAt(1, passing(1), failing(2)), 2, 1, 0},
		"not run":                 {claimAt(1, unable(1), leftOut(2)), 2, 0, 2},
		"exempt":                  {tagged(model.Exempt, claimAt(1)), 1, 0, 1},
		"known wrong":             {tagged(model.KnownWrong, claimAt(1, failing(1))), 1, 0, 1},
		"known wrong, now passes": {tagged(model.KnownWrong, claimAt(1, passing(1))), 2, 1, 0},
		"known wrong, broken":     {tagged(model.KnownWrong, claimAt(1, broken(1))), 1, 1, 0},
	} {
		t.Run(name, func(t *testing.T) {
			got := parseJUnit(t, runOf(tc.claim))
			suite := got.Suites[0]
			assert.Equal(t, []int{tc.tests, tc.failures, tc.skipped}, []int{suite.Tests, suite.Failures, suite.Skipped})
			assert.Equal(t, []int{tc.tests, tc.failures}, []int{got.Tests, got.Failures})
		})
	}
}

func TestJUnitFailsOnProblemsButNotWarnings(t *testing.T) {
	run := runOf()
	run.Problems = []model.Problem{{Path: "a.feature", Line: 4, Reason: "quote not found"}, {Path: "b.md", Warning: true}}
	got := parseJUnit(t, run)
	require.Equal(t, 1, got.Failures)
	assert.EqualValues(t, "a.feature:4: quote not found", got.Suites[0].Cases[0].Name)
}

func TestJUnitGivesEachCaseItsFileAndLine(t *testing.T) {
	run := runOf(claimAt(1, passing(7), failing(8), unable(9)), tagged(model.Exempt, claimAt(2)))
	run.Gaps = []model.Gap{{Reason: "shard 2/2 is missing"}}
	run.Problems = []model.Problem{{Path: "a.feature", Line: 4}, {Path: "b.md", Warning: true}}
	var outputs, skips []string
	for _, suite := range parseJUnit(t, run).Suites {
		for _, c := range suite.Cases {
			first, _, _ := strings.Cut(string(c.Output), "\n")
			outputs = append(outputs, view.OneLine(first))
			if c.Skipped != nil {
				skips = append(skips, view.OneLine(string(c.Skipped.Body)))
			}
		}
	}
	const at = "at: features/reset.feature:"
	assert.Equal(t, []string{"", "at: a.feature:4", "at: b.md", at + "7", at + "8", at + "9", at + "102"}, outputs)
	assert.Equal(t, []string{"at: b.md", "make deps " + at + "9", "A group resumes from its commit. " + at + "102"}, skips)
}

func TestJUnitTakesAnyTimeAndNoCases(t *testing.T) {
	assert.Empty(t, parseJUnit(t, runOf()).Suites)
	for seconds, want := range map[float64]junitSeconds{-1: 0, 1e-9: 0, 1234.5678: 1234.568, 1e21: 1e21} {
		run := runOf(claimAt(1, passing(1)))
		run.Seconds, run.Claims[0].Scenarios[0].Seconds = seconds, seconds
		got := parseJUnit(t, run)
		assert.Equal(t, []junitSeconds{want, want}, []junitSeconds{got.Time, got.Suites[0].Time})
	}
}

func TestJUnitReplacesAFileWithTheEarlierAttributes(t *testing.T) {
	path := put(t, filepath.Join(t.TempDir(), "junit.xml"), xml.Header+
		`<testsuites name="verify-docs" tests="1" failures="0" errors="0" skipped="0" time="0.250">
		  <testsuite name="page.md" tests="1" failures="0" errors="0" skipped="0" time="0.250">
		    <testcase name="reads" classname="page.md#page" file="features/f.feature" line="6" time="0.250"></testcase>
		  </testsuite>
		</testsuites>`)
	require.NoError(t, Outputs{JUnit: path}.write(runOf(claimAt(1, passing(1)))))
	assert.Contains(t, contents(t, path), `<testcase name="resumes"`)
}

func TestJUnitNamesAreDistinct(t *testing.T) {
	cases := parseJUnit(t, runOf(claimAt(1, passing(1), failing(2)))).Suites[0].Cases
	assert.EqualValues(t, "resumes", cases[0].Name)
	assert.EqualValues(t, "resumes (2)", cases[1].Name)
}

func TestJUnitKeepsAnyTextAsText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := anyText().Draw(t, "text")
		got := parseJUnit(t, runWithText(text))
		require.Equal(t, 7, got.Tests)
		require.EqualValues(t, view.Visible(text), got.Suites[1].Cases[0].Name)
	})
}
