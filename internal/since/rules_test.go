package since

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const markedPage = `# Title

## Waits

It waits 900 ms, then skips to the end.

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

const markedFeature = `Feature: F
  Docs: café.md#waits
  Means: <where> the end = 21-30
  Means: <where> the tip = 21-30

  Background:
    Given it holds at first

  Rule: waits
    > It waits [900](<ms>) ms, then skips to [the end](<where>).

    Scenario: W
      Then it holds for <ms> at <where>

  Rule: table
    Docs: café.md#table
    Table: 1
    Unbound: Note: an opinion

    Scenario: T
      Then it holds for <Client> and <Reads>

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
		"comments and layout":      {edits: []string{"  Rule: table\n", "\n  # Why.\n\n Rule: table\n  # How.\n"}},
		"the Feature's title":      {edits: []string{"Feature: F", "Feature: G\n  Some prose."}},
		"a meaning that is unused": {edits: []string{"the tip = 21-30", "the tip = 30"}},
		"a step":                   {edits: []string{"<ms> at", "<ms> in"}, rules: []string{"waits"}},
		"a meaning":                {edits: []string{"the end = 21-30", "the end = 21-31"}, rules: []string{"waits"}},
		"the Feature's Background": {edits: []string{"at first", "always"}, rules: all},
		"a Rule's Background":      {edits: []string{"holds here", "holds there"}, rules: []string{"output"}},
		"the Feature's tag":        {edits: []string{"Feature: F", "@real-kafka\nFeature: F"}, rules: all},
		"a scenario's tag":         {edits: []string{"Scenario: W", "@slow\nScenario: W"}, rules: []string{"waits"}},
		"a Docs: line":             {edits: []string{"#output", "#again"}, rules: []string{"output"}},
		"a printed block":          {edits: []string{"1\n~~~\n\n## Again", "2\n~~~\n\n## Again"}, rules: []string{"output"}},
		"a new row": {
			edits: []string{"Slow |\n", "Slow |\n| go | 7 | New |\n"}, rules: []string{"table", "table", "table"},
		},
		"a marked value":  {edits: []string{"900", "1200"}, rules: []string{"waits"}},
		"a known meaning": {edits: []string{"the end.", "the tip.", "[the end]", "[the tip]"}, rules: []string{"waits"}},
		"a marked cell":   {edits: []string{"| kcat |", "| `kcat`, `go` |"}, rules: []string{"table", "table"}},
		"words and steps": {edits: []string{"skips", "jumps", "<ms> at", "<ms> in"}, rules: []string{"waits"}},
		"unmarked words": {
			[]string{"skips", "jumps"}, []string{"waits"},
			[]string{"It waits 900 ms, then [-skips-]{+jumps+} to the end."},
		},
		"unmarked words, a value and every name": {
			[]string{"skips", "jumps", "900", "1200", "Rule: waits", "Rule: jumps", "Scenario: W", "Scenario: J"},
			[]string{"jumps"}, []string{"It waits [-900-]{+1200+} ms, then [-skips-]{+jumps+} to the end."},
		},
		"a meaning that follows its words": {
			[]string{"the end", "the start"}, []string{"waits"},
			[]string{"It waits 900 ms, then skips to the [-end-]{+start+}."},
		},
		"a cell that no step uses": {
			[]string{"Slow", "Quick"}, []string{"table", "table"},
			[]string{"| Client | Reads | Note | | java | 4-6 | [-Slow-]{+Quick+} |"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t)
			write := func(edits ...string) {
				p.write(pageFile, strings.NewReplacer(edits...).Replace(markedPage))
				p.write("my site/features/one.feature", strings.NewReplacer(edits...).Replace(markedFeature))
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
