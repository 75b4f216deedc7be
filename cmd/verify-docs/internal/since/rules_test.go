package since

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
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
	all := []string{"waits", "table", "table", "output"}
	for name, test := range map[string]struct {
		edits, rules, diffs []string
	}{
		"comments and layout":                  {edits: []string{"  Rule: table\n", "\n  # Why.\n\n Rule: table\n  # How.\n"}},
		"the Feature's title":                  {edits: []string{"Feature: F", "Feature: G\n  Some prose."}},
		"a step":                               {edits: []string{"at first", "at last"}, rules: []string{"waits"}},
		"a quoted title":                       {edits: []string{`"It takes 900`, `"900`}, rules: []string{"waits"}},
		"a free title":                         {edits: []string{"Outline: W", "Outline: V"}, rules: []string{"waits"}},
		"a row of Examples":                    {edits: []string{"| 1  |", "| 2  |"}, rules: []string{"waits"}},
		"a cell of Examples that no step uses": {edits: []string{"small", "tiny"}, rules: []string{"waits"}},
		"the Feature's Background":             {edits: []string{"at once", "always"}, rules: all},
		"a Rule's Background":                  {edits: []string{"holds here", "holds there"}, rules: []string{"output"}},
		"the Feature's tag":                    {edits: []string{"Feature: F", "@real-kafka\nFeature: F"}, rules: all},
		"a scenario's tag":                     {edits: []string{"Scenario Outline: W", "@slow\nScenario Outline: W"}, rules: []string{"waits"}},
		"a Docs: line":                         {edits: []string{"#output", "#again"}, rules: []string{"output"}},
		"a printed block":                      {edits: []string{"1\n~~~\n\n## Again", "2\n~~~\n\n## Again"}, rules: []string{"output"}},
		"a new row": {
			edits: []string{"Slow |\n", "Slow |\n| go | 7 | New |\n"}, rules: []string{"table", "table", "table"},
		},
		"a tied value":    {edits: []string{"900", "1200"}, rules: []string{"waits"}},
		"a tied outcome":  {edits: []string{"skips", "reads"}, rules: []string{"waits"}},
		"a tied cell":     {edits: []string{"| kcat |", "| `kcat`, `go` |"}, rules: []string{"table", "table"}},
		"words and steps": {edits: []string{"the end", "the start", "at first", "at last"}, rules: []string{"waits"}},
		"other words": {
			[]string{"the end", "the start"}, []string{"waits"},
			[]string{"It takes 900 ms, then skips to the [-end-]{+start+}."},
		},
		"other words, a value and every name": {
			[]string{"takes", "saves", "900", "1200", "Rule: waits", "Rule: saves", "Outline: W", "Outline: J"},
			[]string{"saves"}, []string{"It [-takes 900-]{+saves 1200+} ms, then skips to the end."},
		},
		"other words and an outcome": {
			[]string{"takes", "saves", "skips", "reads"}, []string{"waits"},
			[]string{"It [-takes-]{+saves+} 900 ms, then [-skips-]{+reads+} to the end."},
		},
		"an outcome that no step follows": {
			[]string{"then skips", "then skipped"}, []string{"waits"},
			[]string{"It takes 900 ms, then [-skips-]{+skipped+} to the end."},
		},
		"a cell that no step uses": {
			[]string{"Slow", "Quick"}, []string{"table", "table"},
			[]string{"| Client | Reads | Note | | java | 4-6 | [-Slow-]{+Quick+} |"},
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
		})
	}
}
