package since

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/internal/lists"
)

const rulesPage = `# Title

## Waits

It takes 900 ms, then skips to the end.

## Table

| Client | Reads | Note |
|---|---|---|
| kcat | 1-3 | Fast |
| java | 4-6 | Slow |

## Output

It prints this.

~~~text title="out"
1
~~~

## Again

It prints this.

~~~text title="out"
1
~~~
`

const rulesFeature = `Feature: F
  Docs: café.md#waits

  Background:
    Given it holds at once

  Rule: waits
    > It takes 900 ms, then skips to the end.

    Scenario: "It takes 900 ms, then skips to the end"
      Then it holds for 900 at first
      And it holds, and skips 1-3

    Scenario Outline: W
      Then it holds for <ms>

      Examples:
        | ms | why   |
        | 1  | small |

  Rule: table
    Docs: café.md#table
    Table: 1
    Unbound: Note: an opinion

    Scenario Outline: T
      Then it holds for <Client> and <Reads>

      Examples:
        | Client | Reads | Note |
        | kcat | 1-3 | Fast |
        | java | 4-6 | Slow |

  Rule: output
    Docs: café.md#output
    > It prints this.

    Background:
      Given it holds here

    Scenario: O
      Then it prints block out
`

// Each case replaces some text, in the page and in the feature alike.
func TestRulesAndRewordings(t *testing.T) {
	all, waits := []string{"waits", "waits", "table", "table", "output"}, []string{"waits"}
	outline := rulesFeature[strings.Index(rulesFeature, "    Scenario Outline: W"):strings.Index(rulesFeature, "  Rule: table")]
	for name, test := range map[string]struct {
		edits, rules, diffs, notices []string
	}{
		"comments and layout":                   {edits: []string{"  Rule: table\n", "\n  # Why.\n\n Rule: table\n  # How.\n"}},
		"the Feature's title":                   {edits: []string{"Feature: F", "Feature: G\n  Some prose."}},
		"a Rule's name":                         {edits: []string{"Rule: waits", "Rule: pauses"}},
		"a quoted title":                        {edits: []string{`"It takes 900`, `"900`}},
		"a free title":                          {edits: []string{"Outline: W", "Outline: V"}},
		"a keyword":                             {edits: []string{"And it holds, and", "But it holds, and"}},
		"an Unbound: line":                      {edits: []string{"an opinion", "a view"}},
		"a cell that no step uses, of Examples": {edits: []string{"small", "tiny"}},

		"a step":                   {edits: []string{"at first", "at last"}, rules: waits},
		"a row of Examples":        {edits: []string{"| 1  |", "| 2  |"}, rules: waits},
		"a copied row of Examples": {edits: []string{"small |\n", "small |\n| 1 | again |\n"}, rules: waits},
		"the Feature's Background": {edits: []string{"at once", "always"}, rules: all},
		"a Rule's Background":      {edits: []string{"holds here", "holds there"}, rules: []string{"output"}},
		"the Feature's tag":        {edits: []string{"Feature: F", "@real-kafka\nFeature: F"}, rules: all},
		"a scenario's tag":         {edits: []string{"Scenario Outline: W", "@slow\nScenario Outline: W"}, rules: waits},
		"a Versions: line":         {edits: []string{"#output", "#output\nVersions: kafka since 4"}, rules: []string{"output"}},
		"a printed block":          {edits: []string{"1\n~~~\n\n## Again", "2\n~~~\n\n## Again"}, rules: []string{"output"}},
		"a new row":                {edits: []string{"Slow |\n", "Slow |\n| go | 7 | New |\n"}, rules: []string{"table"}},
		"a tied value":             {edits: []string{"900", "1200"}, rules: waits},
		"a tied outcome":           {edits: []string{"skips", "reads"}, rules: waits},
		"a tied cell":              {edits: []string{"| kcat |", "| `kcat`, `go` |"}, rules: []string{"table"}},
		"words and steps":          {edits: []string{"the end", "the start", "at first", "at last"}, rules: waits},

		"a Docs: line, to the same words and block": {edits: []string{"#output", "#again"}},
		"a deleted scenario": {
			edits:   []string{outline, ""},
			notices: []string{"docs/café.md:5: notice: proved by 1 scenario less: It takes 900 ms, then skips to the end."},
		},
		"other words": {
			edits: []string{"the end", "the start"}, diffs: []string{"It takes 900 ms, then skips to the [-end-]{+start+}."},
		},
		"other words, a value and every name": {
			edits: []string{"takes", "saves", "900", "1200", "Rule: waits", "Rule: saves", "Outline: W", "Outline: J"},
			rules: []string{"saves"}, diffs: []string{"It [-takes 900-]{+saves 1200+} ms, then skips to the end."},
		},
		"other words and an outcome": {
			edits: []string{"takes", "saves", "skips", "reads"},
			rules: waits, diffs: []string{"It [-takes-]{+saves+} 900 ms, then [-skips-]{+reads+} to the end."},
		},
		"an outcome that no step follows": {
			edits: []string{"then skips", "then skipped"},
			diffs: []string{"It takes 900 ms, then [-skips-]{+skipped+} to the end."},
		},
		"a cell that no step uses": {
			edits: []string{"Slow", "Quick"}, diffs: []string{"| Client | Reads | Note | | java | 4-6 | [-Slow-]{+Quick+} |"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t)
			write := func(edits ...string) {
				p.write(pageFile, strings.NewReplacer(edits...).Replace(rulesPage))
				p.write("my site/features/one.feature", strings.NewReplacer(edits...).Replace(rulesFeature))
			}
			p.rename("my site/features/two.feature", "two.txt")
			write()
			p.settle()
			write(test.edits...)
			change, err := p.affected("main")
			require.NoError(t, err)
			assert.ElementsMatch(t, test.rules, rulesOf(change))
			var diffs []string
			for _, rewording := range change.Reworded {
				diffs = append(diffs, rewording.Diff)
			}
			assert.Equal(t, test.diffs, diffs)
			isNotice := func(problem string) bool { return strings.Contains(problem, ": notice: ") }
			assert.ElementsMatch(t, test.notices, lists.Filter(problemsOf(change), isNotice))
		})
	}
}
