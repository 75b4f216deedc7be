package claims

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/internal/testkit/sample"
)

// defining loads a Rule about one sentence, whose lines start on line 4, and definitions, which start on line 3.
func defining(definitions []string, rule ...string) *Guide {
	return loadFiles(sample.Files{
		"docs/a.md":          "# A\n\nWith `reset` at 1-2, kcat skips 1-2.",
		"features/a.feature": "Feature: F\nDocs: a.md\nRule: R\n" + strings.Join(rule, "\n"),
		"features/s.feature": "@steps\nFeature: S\n" + strings.Join(definitions, "\n"),
	})
}

const (
	quoted    = "> With `reset` at 1-2, kcat skips 1-2.\n"
	freeTitle = quoted + "Scenario: S"
)

func outline(s *Binding) (lines []string) {
	for i, step := range s.Steps {
		line := fmt.Sprint(step.Line, " ", step.Text, " ", step.Table)
		if step.DocString != nil {
			line += " " + *step.DocString
		}
		for _, fill := range s.Steps[i].Fills {
			line += fmt.Sprintf(" <%s:%s:%t>", fill.Name, fill.Row, fill.Asserts)
		}
		lines = append(lines, line)
	}
	return lines
}

func TestTiesLeadThroughOwnSteps(t *testing.T) {
	guide := defining([]string{
		"Scenario: <c> gets <records> with:", "When <c> joins with:", "| wait | 5 |", "| <table> | |", "Then it skips <records>",
		"Scenario: <who> joins with:", "When a <who> consumer starts with:", "| reset | x |", "| <table> | |", "| b | 1 |",
	}, quoted+`Scenario: "With reset at 1-2, kcat skips 1-2"`, "Then kcat gets 1-2 with:", "| reset | 1-2 |")
	require.Empty(t, faults(guide))
	s := guide.Bindings()[0]
	assert.Equal(t, []string{
		"6 a kcat consumer starts with: [[wait 5] [reset 1-2] [b 1]] <reset:reset:false> <1-2:reset:false> <kcat::false>",
		"6 it skips 1-2 [] <skips::true> <1-2 (2)::true>",
	}, outline(s))
	assert.Equal(t, "[features/a.feature:6: Then kcat gets 1-2 with: features/s.feature:4: When kcat joins with: "+
		"features/s.feature:9: When a kcat consumer starts with:]", fmt.Sprint(s.Steps[0].Trail))

	for path, want := range map[string]int{"features/s.feature": 1, "features/s.feature:9": 1} {
		selected, err := guide.Select([]string{path})
		require.NoError(t, err)
		assert.Len(t, selected, want)
	}
}

func TestTheNameOfAnOwnStepProvesNothing(t *testing.T) {
	guide := defining([]string{"Scenario: kcat skips 1-2", "Then it reads nothing"},
		quoted+`Scenario: "kcat skips"`, "Then kcat skips 1-2")
	assert.Equal(t, []string{
		`features/a.feature:5: the title says "kcat", and no step has it (docs/a.md:3:22)`,
		`features/a.feature:5: the title says "skips", and no step asserts it (docs/a.md:3:27)`,
	}, sample.FirstLines(guide.Problems))
}

func TestAStepBesideARuleServesItAlone(t *testing.T) {
	const use, definition = "\nThen all is well", "@step\nScenario: all is well\nThen it reads nothing"
	guide := defining([]string{"Scenario: idle", "* it waits"}, freeTitle+use, definition, "Rule: Other", freeTitle+use)
	assert.Equal(t, []string{"features/a.feature:13: undefined step: all is well"}, sample.FirstLines(guide.Problems))
	assert.Equal(t, []string{"6 it reads nothing []"}, outline(guide.Bindings()[0]))
	selected, err := guide.Select([]string{"features/a.feature:9"})
	require.NoError(t, err)
	assert.Equal(t, map[*Binding]bool{guide.Bindings()[0]: true}, selected)
}

func TestAnOwnStepTakesADocString(t *testing.T) {
	guide := defining(
		[]string{`Scenario: "<x>" runs:`, "When this script runs", `"""`, "[<x>] <doc string> <n>", `"""`},
		freeTitle, `When "" runs:`, `"""`, "<n> <x>", `"""`, "Then it reads <n>", "Examples:", "| n |", "| 1-2 |")
	require.Empty(t, guide.Problems)
	assert.Equal(t, "6 this script runs [] [] 1-2 <x> <n>", outline(guide.Bindings()[0])[0], "neither side sees the other's names")
}

func TestAnOwnStepTakesThePlaceOfAPhraseThatYields(t *testing.T) {
	guide := defining(
		[]string{"Scenario: it skips <x>", "Then it reads <x>", "Scenario: it loses nothing", "Then it reads 5-6"},
		freeTitle, "Then it skips 1-2", "And it loses nothing", "And it loses 3-4")
	require.Empty(t, guide.Problems)
	var texts []string
	for _, step := range guide.Bindings()[0].Steps {
		texts = append(texts, step.Text)
	}
	assert.Equal(t, []string{"it reads 1-2", "it reads 5-6", "it loses 3-4"}, texts)
}

func TestMistakesInOwnSteps(t *testing.T) {
	const reads = "Then it reads nothing"
	doubling := []string{"Scenario: step 0", reads}
	for i := range 40 {
		doubling = append(doubling, fmt.Sprintf("Scenario: step %d\n* step %d\n* step %[2]d", i+1, i))
	}
	for _, test := range []struct {
		definitions []string
		use, want   string
	}{
		{[]string{"Scenario: a", "* b", "Scenario: b", "* a"}, reads, "s.feature:3: a step is defined in terms of itself"},
		{[]string{"Scenario: do <x>", "* <x> <x>", "Scenario: go go", "* do go"}, "* go go", "a.feature:6: a step is defined in"},
		{[]string{"Scenario: a <x>", reads}, reads, "s.feature:3: no step uses the parameter <x>"},
		{[]string{"Scenario: go", "Then it reads <x>"}, reads, "s.feature:4: unbound placeholder <x>"},
		{[]string{"Scenario: go", "Then it has:", "| a | <x> |"}, "* go", "a.feature:6: unbound placeholder <x>"},
		{[]string{"Scenario: go", "Then it raeds"}, reads, "s.feature:4: undefined step"},
		{[]string{"Scenario: go <x>", "Then it reads <x>"}, "* go far", "a.feature:6: undefined step: it reads far"},
		{[]string{"Scenario: go", reads, "Scenario: go", reads}, reads, "s.feature:5: this step is defined at features/s.feature:3"},
		{[]string{"Scenario: it reads <x>", "Then it has:", "| a | <x> |"}, "Then it has:\n| a | 1 |", "s.feature:3: this step would hide"},
		{[]string{"Scenario: go <x>", "Then it reads <x>", "Scenario: go 1-2", reads}, "* go 1-2", "a.feature:6: ambiguous step"},
		{[]string{"Scenario: <x>", "Then it reads <x>"}, reads, "s.feature:3: a step's definition needs a title"},
		{[]string{"Scenario: go"}, "* go", "a.feature:6: this step's definition has no steps"},
		{[]string{"Scenario: go", "Given a Kafka topic"}, "* go", "a.feature:5: scenario does not end in an assertion"},
		{[]string{"Scenario: go", reads}, "* go\n| a | b |", "a.feature:6: step takes no table"},
		{[]string{"Scenario: go:", "Then it has:", "| <table> |"}, "* go:", "a.feature:6: step needs a table"},
		{[]string{"@real-kafka", "Scenario: go", reads}, reads, "s.feature:3: a step's definition takes no tag"},
		{[]string{"Scenario: go", "Gvien a Kafka topic", reads}, reads, "s.feature:4: mistyped keyword"},
		{[]string{"Background:", "Given a Kafka topic", "Scenario: go", reads}, reads, "s.feature:3: a Background is no part"},
		{doubling, "* step 40", "a.feature:6: this step would give its scenario over 1000 steps"},
	} {
		t.Run(test.want, func(t *testing.T) {
			problems := sample.FirstLines(defining(test.definitions, freeTitle, test.use).Problems)
			assert.Contains(t, strings.Join(problems, "\n"), test.want)
		})
	}
}

func TestARowThatAColumnFillsIsNotReplaced(t *testing.T) {
	guide := defining([]string{"Scenario: <a> and <b> and <c> hold:", "Then it has:", "| a | <a> |", "| <b> | <c> |", "| <table> | |"},
		freeTitle, "Then <at> and b and c hold:", "| a | 1 |", "Examples:", "| at |", "| 2 |")
	assert.Equal(t, []string{"features/a.feature:6: this step's table replaces the row that <at> fills"},
		sample.FirstLines(guide.Problems))
}
