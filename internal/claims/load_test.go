package claims

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"verifydocs/internal/model"
	"verifydocs/internal/testkit/sample"
)

func TestQuotesThatMatch(t *testing.T) {
	for name, test := range map[string]struct {
		lines []string
		units []int
	}{
		"other wrapping and emphasis": {[]string{"A group that has *committed*", "resumes from   its commit, whatever auto.offset.reset says."}, []int{1}},
		"several sentences":           {[]string{"librdkafka waits 5 seconds. Same."}, []int{2, 3}},
		"across blocks":               {[]string{"Same.", "", "kcat starts at the end."}, []int{4, 5}},
		"list item with its mark":     {[]string{"- kcat starts at the [end](elsewhere). It then waits."}, []int{5, 6}},
		"row":                         {[]string{"| Client | Default |", "|`kcat`|   latest |"}, []int{7}},
		"row with its delimiter":      {[]string{"Client | Default", "--- | :-:", "Java | latest"}, []int{8}},
	} {
		t.Run(name, func(t *testing.T) {
			guide := load(samplePage, sample.Quoting(test.lines...))
			require.Empty(t, guide.Problems)
			assert.Equal(t, test.units, guide.Anchors[0].Units)
		})
	}
}

func TestQuoteCopiedFromTheRenderedPage(t *testing.T) {
	assert.Empty(t, load("## Reset policy\nIt gives a `List<String>`.", sample.Quoting("It gives a List<String>.")).Problems)
}

func TestLoad(t *testing.T) {
	guide := load(samplePage, full)
	require.Equal(t, []string{"features/a.feature:57: warning: @todo claim has no scenario yet"}, sample.FirstLines(guide.Problems))
	require.Len(t, guide.Anchors, 4)
	scenarios := guide.Bindings()
	require.Len(t, scenarios, 4)

	flink := scenarios[2]
	assert.Equal(t, []any{"Flink waits", 32, []string{"@kafka", "@slow", "@real-kafka"}}, []any{flink.Name, flink.Line, flink.Tags})
	assert.Equal(t, []string{"Flink", "reads", "nothing"},
		[]string{flink.Steps[1].Argument("client"), flink.Steps[2].Argument("verb"), flink.Steps[2].Argument("not")})
	for i := range flink.Steps {
		require.NotNil(t, flink.Steps[i].Phrase)
		flink.Steps[i].Phrase, flink.Steps[i].Arguments = nil, nil
	}
	assert.Equal(t, []model.Step{
		{Status: model.NotRun, Line: 8, Keyword: "Given", Text: "a Kafka topic"},
		{
			Status: model.NotRun, Line: 18, Keyword: "When", Text: "a Flink consumer starts with:", Table: [][]string{{"wait", "3"}, {"type", "array<int>"}},
			Stage: model.When, Written: 1, Equivalent: "it is the default", EquivalentRows: map[string]string{"wait": "only faster"},
		},
		{Status: model.NotRun, Line: 22, Keyword: "Then", Text: "it reads nothing", Asserts: true, Stage: model.Then, Written: 2},
	}, flink.Steps)

	block := guide.Anchors[1]
	assert.Same(t, block, scenarios[3].Anchor)
	assert.Equal(t, "#include <vector>", *scenarios[3].Steps[2].DocString)
	assert.Equal(t, &model.Block{Language: "c", Code: "connect(\"<broker>\");\n", Path: "docs/a.md", Line: 18}, block.Code)
	assert.Equal(t, model.Claim{
		Page: "a.md", Path: "docs/a.md", Section: "reset-policy", Line: 10, Quote: "It then waits.", Block: "read.c",
		Units: []int{6, 9}, RuleName: "Block", File: "features/a.feature", RuleLine: 35, Tag: model.KnownWrong, Reason: "It does not.",
		ID:        block.ID,
		Scenarios: []*model.Scenario{block.Bindings[0].Scenario}, Code: block.Code,
	}, *block.Claim)
	assert.Equal(t, "guide", guide.Anchors[3].Section)
}

func TestResults(t *testing.T) {
	guide := load(samplePage, full)
	run := guide.Results()
	assert.Equal(t, []model.LinkedPage{{
		Page: "a.md", Path: "docs/a.md", Title: "Guide", Source: samplePage, Coverage: model.Coverage{Covered: 3, Total: 10, Exempt: 1},
	}}, run.Pages)
	var statuses []model.Status
	for _, c := range run.Claims {
		statuses = append(statuses, c.Status)
	}
	assert.Equal(t, []model.Status{model.NotRun, model.NotRun, model.Exempt, model.Todo}, statuses)
	assert.Equal(t, model.ExitOK, run.ExitCode(false))
	for _, s := range guide.Bindings() {
		s.Clients = []model.Software{} // as the writer of results does
	}
	encoded, err := json.Marshal(run)
	require.NoError(t, err)
	assert.NotContains(t, string(encoded), "null")

	uncovered := sample.FirstLines(guide.Uncovered())
	require.Len(t, uncovered, 7)
	assert.Equal(t, "docs/a.md:3: warning: not covered: Read this first.", uncovered[0])
	assert.Equal(t, "docs/a.md:15: warning: not covered: | Java | latest |", uncovered[6])
}

func TestAScenarioOutranksAnExemptSection(t *testing.T) {
	run := load(samplePage, header+"@exempt\nRule: Rest\nReason: x\n"+rule+scenario).Results()
	assert.Equal(t, model.Coverage{Covered: 1, Total: 3, Exempt: 8}, run.Coverage())
}

func TestPagesAreInSidebarOrder(t *testing.T) {
	project := sample.Files{}
	for name, position := range map[string]string{"a": "", "b": "10", "c": "9", "d": ""} {
		project["docs/"+name+".md"] = "---\nsidebar_position: " + position + "\n---\n"
		project["features/"+name+".feature"] = "Feature: F\nDocs: " + name + ".md\n@exempt\nRule: R\nReason: x\n"
	}
	var names []string
	for _, p := range loadFiles(project).Results().Pages {
		names = append(names, p.Page)
	}
	assert.Equal(t, []string{"c.md", "b.md", "a.md", "d.md"}, names)
}

func TestDigest(t *testing.T) {
	windows := func(text string) string { return "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n") }
	want := load(samplePage, full).Results()
	assert.Equal(t, want, load(windows(samplePage), windows(full)).Results())

	elsewhere := sample.Files{"site/a.md": samplePage, "site/unlinked.md": "x", "specs/a.feature": full}
	assert.Equal(t, want.Digest, Load(elsewhere.Tree("site"), elsewhere.Tree("specs"), sample.Vocabulary).Results().Digest)
	assert.NotEqual(t, want.Digest, load(samplePage+"More.", full).Results().Digest)
	assert.NotEqual(t, want.Digest, load(samplePage, full+"# more").Results().Digest)
}

// However a feature is mangled, each problem has a line, and a feature without any is fit to run.
func TestMangledFeatures(t *testing.T) {
	original := strings.Split(full, "\n")
	extras := append([]string{`"""`, "|", "| a |", "@a b", "Examples:", "# language: fr", "\r", "\u00a0", ">", "Rule:", "\xff", "* x"}, original...)
	rapid.Check(t, func(t *rapid.T) {
		lines := append([]string(nil), original...)
		for range rapid.IntRange(1, 5).Draw(t, "edits") {
			at := rapid.IntRange(0, len(lines)-1).Draw(t, "at")
			lines[at] = rapid.SampledFrom([]string{"", lines[at] + "\n"}).Draw(t, "keep") + rapid.SampledFrom(extras).Draw(t, "line")
		}
		source := strings.Join(lines[:rapid.IntRange(len(lines)/2, len(lines)).Draw(t, "length")], "\n")
		guide := load(samplePage, source)
		for _, p := range guide.Problems {
			require.True(t, p.Line >= 1 && p.Line <= strings.Count(source, "\n")+1, p)
		}
		if model.Faulty(guide.Problems) {
			return
		}
		for _, c := range guide.Anchors {
			require.NotEmpty(t, c.Units)
			require.Equal(t, c.Tag == model.Exempt || c.Tag == model.Todo, len(c.Bindings) == 0)
		}
		for _, s := range guide.Bindings() {
			require.Contains(t, s.Steps[len(s.Steps)-1].Text, "it reads")
		}
	})
}
