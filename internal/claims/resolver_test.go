package claims

import (
	"fmt"
	"strings"
	"testing"

	gherkin "github.com/cucumber/gherkin/go/v42"
	messages "github.com/cucumber/messages/go/v34"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/internal/model"
	"verifydocs/internal/source"
	"verifydocs/internal/testkit/sample"
)

func pickles(t *testing.T, uri, text string) []*messages.Pickle {
	newID := (&messages.Incrementing{}).NewId
	document, err := gherkin.ParseGherkinDocument(strings.NewReader(text), newID)
	require.NoError(t, err)
	return gherkin.Pickles(*document, uri, newID)
}

func newResolver(files sample.Files) *Resolver {
	var docs source.Tree
	if files["docs/a.md"] != "" {
		docs = files.Tree("docs")
	}
	return NewResolver(files.Tree("features"), docs, sample.Vocabulary)
}

// resolved gives a line for each problem or else scenario of a feature, as godog would compile it from some text.
func resolved(t *testing.T, files sample.Files, uri, text string) (lines []string) {
	r := newResolver(files)
	for _, pickle := range pickles(t, uri, text) {
		scenarios, problems := r.Resolve(pickle)
		for _, p := range problems {
			lines, scenarios = append(lines, strings.TrimSpace(fmt.Sprint(p.Kind, " ", p))), nil
		}
		for _, s := range scenarios {
			require.NotNil(t, s.Claim)
			var parts []string
			for _, step := range s.Steps {
				text := fmt.Sprint(step.Written, " ", step.Text)
				if step.UserDefined {
					text += " (user)"
				}
				if step.Table != nil {
					text += fmt.Sprint(" ", step.Table)
				}
				parts = append(parts, text)
			}
			for _, limit := range s.Limits {
				parts = append(parts, limit.Text)
			}
			lines = append(lines, strings.Join(parts, "; "))
		}
	}
	return lines
}

const sharedSteps = "@steps\nFeature: S\nScenario: it is fine\n* it loses nothing\n* it repeats nothing\n"

func TestResolve(t *testing.T) {
	const table = "Docs: a.md#reset-policy\nRule: R\nTable: 1\nScenario: S\n" +
		"* a <Client> consumer starts with:\n| reset | <Default> |\n* it waits\nExamples:\n| Client | Default |\n"
	const block = "Docs: a.md#reset-policy\nRule: R\nBlock: %s\nScenario: S\n* it waits"
	for name, test := range map[string]struct {
		page, feature string
		want          []string
	}{
		"no claim, an own step and a user's step": {
			feature: "Background:\n* a Kafka topic\nScenario: <b>\nAny prose.\n* it is fine\n* we see <b>",
			want:    []string{"0 a Kafka topic; 1 it loses nothing; 1 it repeats nothing; 2 we see <b> (user)"},
		},
		"no assertion": {
			feature: "Scenario: S\n* a Kafka topic",
			want:    []string{"no-assertion features/a.feature:2: scenario does not end in an assertion"},
		},
		"a Rule's versions and definitions, with a quote that has drifted": {
			page: samplePage,
			feature: "Docs: a.md\nRule: R\n> Gone.\nVersions: kafka since 4\nScenario: \"Never said\"\n* it is late\n" +
				"@step\nScenario: it is late\n* it waits",
			want: []string{"0 it waits; kafka since 4"},
		},
		"releases": {
			feature: "Scenario: S\n* a Structured Streaming consumer starts\n* it waits",
			want:    []string{"0 a Spark 3.5 consumer starts; 1 it waits", "0 a Spark 4 consumer starts; 1 it waits"},
		},
		"a row of the page": {
			page: samplePage, feature: table + "| Java | **latest** |",
			want: []string{"0 a Java consumer starts with: [[reset latest]]; 1 it waits"},
		},
		"a row without its page": {
			feature: table + "| kcat, Java | `a\\|b` |",
			want: []string{
				"0 a kcat consumer starts with: [[reset a|b]]; 1 it waits", "0 a Java consumer starts with: [[reset a|b]]; 1 it waits",
			},
		},
		"a contrast beside a table": {
			page:    samplePage,
			feature: table + "| Java | latest |\nScenario: C\n* it fails with \"<error>\"\nExamples:\n| error |\n| `a`, `b` |",
			want:    []string{"0 a Java consumer starts with: [[reset latest]]; 1 it waits", "0 it fails with \"`a`, `b`\""},
		},
		"a user's step in a definition": {
			feature: "Rule: R\nScenario: S\n* it is seen\n@step\nScenario: it is seen\n* we see it",
			want: []string{
				"undefined-step features/a.feature:7: undefined step: we see it",
				"undefined-step features/a.feature:4: undefined step: we see it",
			},
		},
		"a block": {page: samplePage, feature: fmt.Sprintf(block, "read.c"), want: []string{"0 it waits"}},
		"a block that is gone": {
			page: samplePage, feature: fmt.Sprintf(block, "2"),
			want: []string{"features/a.feature:4: no code block 2 in a.md#reset-policy"},
		},
		"a block without pages": {
			feature: fmt.Sprintf(block, "1"),
			want:    []string{"no-docs-root features/a.feature:4: the scenario needs a code block of a page, and no docs root is given"},
		},
		"a step's block without a section": {
			page: samplePage, feature: "Scenario: S\n* it prints block 1",
			want: []string{"features/a.feature:3: the scenario needs a code block of a page, and has no Docs: line"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			text := "Feature: F\n" + test.feature + "\n"
			files := sample.Files{"docs/a.md": test.page, "features/a.feature": text, "features/s.feature": sharedSteps}
			assert.Equal(t, test.want, resolved(t, files, "features/a.feature", text))
			assert.Equal(t, test.want, resolved(t, files, "features/a.feature:3", text), "godog may add a line")
			assert.Empty(t, resolved(t, files, "features/s.feature", sharedSteps))
		})
	}
}

func TestAPickleThatIsNotInItsFileIsBoundAsItStands(t *testing.T) {
	const text = "Feature: F\nRule: R\nVersions: kafka 4\nScenario: S\n* a kcat consumer starts with:\n| a | %d |\n* it is fine\n"
	files := sample.Files{"features/a.feature": fmt.Sprintf(text, 1), "features/s.feature": sharedSteps}
	for _, uri := range []string{"features/a.feature", "elsewhere.feature"} {
		assert.Equal(t, []string{"0 a kcat consumer starts with: [[a 2]]; 1 it loses nothing; 1 it repeats nothing"},
			resolved(t, files, uri, fmt.Sprintf(text, 2)))
	}
	scenarios, _ := NewResolver(source.Tree{}, source.Tree{}, sample.Vocabulary).Resolve(pickles(t, "a", fmt.Sprintf(text, 2))[0])
	require.Len(t, scenarios, 1)
	assert.True(t, scenarios[0].Steps[1].UserDefined)
}

func TestADefinitionThatLostAStepStopsItsUsers(t *testing.T) {
	const text = header + rule + "Scenario: S\n* it is fine\n"
	files := sample.Files{"docs/a.md": samplePage, "features/a.feature": text, "features/s.feature": sharedSteps + "Thenn it waits\n"}
	assert.Equal(t, []string{`syntax features/s.feature:6: syntax error: unexpected "Thenn it waits"`},
		resolved(t, files, "features/a.feature", text))
	guide := loadFiles(files)
	assert.True(t, guide.AtFault()[guide.Anchors[0]])
}

func TestAResolverBindsWhatLoadDoes(t *testing.T) {
	files := sample.Files{"docs/a.md": samplePage, "features/a.feature": full}
	r, want := newResolver(files), loadFiles(files).Bindings()
	all := pickles(t, "features/a.feature", full)
	require.Len(t, all, len(want))
	for i, pickle := range all {
		scenarios, problems := r.Resolve(pickle)
		require.Empty(t, problems)
		require.Len(t, scenarios, 1)
		s := scenarios[0]
		for j := range s.Steps {
			s.Steps[j].Fills = nil // those of ties, which are not judged
		}
		assert.Equal(t, []any{want[i].Name, want[i].Tags, want[i].Steps}, []any{s.Name, s.Tags, s.Steps})
		assert.Equal(t, want[i].Claim.Code, s.Claim.Code)
		assert.Equal(t, model.NotRun, s.Status)
	}
}

func TestAFeatureOnDiskNeverLosesALineUnseen(t *testing.T) {
	const (
		head    = "Feature: F\nRule: R\n"
		limited = head + "Versions: kafka 4\nScenario: S\n* it is fine\n"
		bound   = "0 it loses nothing; 0 it repeats nothing; kafka 4"
		path    = "features/a.feature"
	)
	for name, test := range map[string]struct{ path, text, want string }{
		"CRLF":                    {path, strings.ReplaceAll(limited, "\n", "\r\n"), bound},
		"outside the root":        {"other/a.feature", limited, bound},
		"in a hidden directory":   {"features/.new/a.feature", limited, bound},
		"an outline, no Examples": {path, strings.Replace(limited, "Scenario:", "Scenario Outline:", 1), bound},
		"Latin-1":                 {path, limited + "# caf\xe9\n", path + ":6: byte 0xE9 is not UTF-8 text; save the file as UTF-8"},
		"a step that godog misses": {
			path, head + "Scenario: S\n\u00a0Then it waits\nAnd it is fine\n",
			path + ":3: godog reads other steps or tags than the file shows",
		},
		"a mistyped first step": {
			path, head + "Scenario: S\nSome prose.\nThenn it waits\nAnd it is fine\n",
			"syntax " + path + `:5: mistyped keyword in "Thenn it waits"`,
		},
		"a mistyped Versions: line": {
			path, strings.Replace(limited, "Versions", "Verions", 1),
			"syntax " + path + `:3: mistyped keyword in "Verions: kafka 4"`,
		},
		"a misplaced Versions: line": {
			path, head + "Scenario: S\nSome prose.\nVersions: kafka 4\n* it is fine\n",
			"syntax " + path + `:5: unexpected text "Versions: kafka 4"`,
		},
		"a definition outside the root that lost a step": {
			"other/a.feature", head + "Scenario: S\n* it is late\n@step\nScenario: it is late\nThenn we wait\n* it waits\n",
			`other/a.feature:7: mistyped keyword in "Thenn we wait"`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			files := sample.Files{test.path: test.text, "features/s.feature": sharedSteps}
			files.Write(t)
			assert.Equal(t, []string{test.want}, resolved(t, files, test.path, test.text))
		})
	}
}

func TestAResolvedClaimKeepsItsOtherScenarios(t *testing.T) {
	const text = header + rule + "Scenario: A\n* it waits\nScenario: B\n* it reads 1-2\n"
	r := newResolver(sample.Files{"docs/a.md": samplePage, "features/a.feature": text})
	scenarios, _ := r.Resolve(pickles(t, "features/a.feature", text)[0])
	require.Len(t, scenarios[0].Claim.Scenarios, 2)
	assert.Equal(t, "B", scenarios[0].Claim.Scenarios[1].Name)
}
