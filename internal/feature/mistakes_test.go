package feature

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/internal/model"
	"verifydocs/internal/testkit/sample"
)

const header, rule, scenario = sample.Header, sample.Rule, sample.Scenario

// problemsOf reads a feature and binds its Rules.
func problemsOf(source string) []model.Problem {
	file := Parse("features/a.feature", source, NewBook(sample.Vocabulary.Phrases), nil)
	problems := file.Problems
	for _, rule := range file.Rules {
		for _, t := range rule.Templates {
			_, faults := t.Bind(t.Cells, nil)
			problems = append(problems, faults...)
		}
	}
	return slices.Compact(problems)
}

// Each mistake gives exactly one problem.
func TestMistakes(t *testing.T) {
	steps := func(lines ...string) string {
		return header + rule + "    Scenario: S\n" + strings.Join(lines, "\n") + "\n"
	}
	outline := func(lines ...string) string {
		return strings.Replace(steps(lines...), "Scenario:", "Scenario Outline:", 1)
	}
	const then = "Then it reads nothing"

	for name, test := range map[string]struct{ feature, want, detail string }{
		"undefined step":        {steps("Given a Kafak topic", then), "6: undefined step: a Kafak topic", "nearest step: a Kafka topic"},
		"ambiguous step":        {steps("Then it reads twice"), "6: ambiguous step", `matches ^it \w+ twice$`},
		"missing table":         {steps("When a kcat consumer starts with:", then), "6: step needs a table", ""},
		"table without a colon": {steps("When a kcat consumer starts", "| a | b |", then), "6: step takes no table", "colon"},
		"missing doc string":    {steps("When this script runs", then), "6: step needs a doc string", ""},
		"unexpected doc string": {steps(then, `"""`, `"""`), "6: step takes no doc string", ""},
		"no assertion":          {steps(then, "Then a Kafka topic"), "5: scenario does not end in an assertion", "line 7"},
		"no steps":              {steps(), "5: scenario has no steps", ""},

		"first step's keyword":     {steps("Gvien a Kafka topic", then), "6: mistyped keyword", "did you mean: Given"},
		"later step's keyword":     {steps("Given a Kafka topic", "then it reads nothing"), "7: syntax error", "did you mean: Then"},
		"first scenario's keyword": {header + rule + "Scenaro: S\nGiven a Kafka topic\n" + then, "5: mistyped keyword", "Scenario:"},
		"later scenario's keyword": {steps(then, "Scenario S", then), "7: syntax error", "Scenario:"},
		"first Rule's keyword":     {header + "Rlue: R\n> Same.\n" + rule + scenario, "3: mistyped keyword", "Rule:"},
		"later Rule's keyword":     {steps(then, "rule: R", "> Same.", "", "> Same.", scenario), "7: syntax error", "Rule:"},
		"Background's keyword":     {header + "Backgrond:\nGiven a Kafka topic\n" + rule + scenario, "3: mistyped keyword", "Background:"},
		"Feature's keyword":        {"Feture: F\n" + rule + scenario, "1: syntax error", "Feature:"},
		"Reason's keyword":         {header + "@exempt\nRule: R\nreason: x\n", "5: mistyped keyword", "Reason:"},
		"prose in a Rule":          {header + rule + "# fine\n\nThe point is this.\n" + scenario, "7: unexpected text", "Feature's description"},
		"prose in a scenario":      {steps("Some words.", then), "6: unexpected text", ""},
		"ragged table":             {steps("When the block runs", "| a |", "| a | b |", then), "8: syntax error: inconsistent cell count", ""},
		"unclosed doc string":      {steps("When this script runs", `"""`, then), "8: syntax error: a doc string is never closed", ""},
		"unknown language":         {"# language: xx\n" + header + rule + scenario, "1: syntax error: language not supported", ""},
		"long line":                {steps("# "+strings.Repeat("x", 70000), then), "6: line is 70002 bytes long", ""},
		"empty file":               {"", "1: file has no Feature", ""},
		"no Rule":                  {header, "1: feature has no claim", ""},

		"outside a claim":     {header + scenario, "3: scenario is outside a claim", ""},
		"Rule without quote":  {header + "Rule: R\n" + scenario, "3: Rule is not a claim", ""},
		"no scenario":         {header + rule, "3: claim has no scenario", "@todo"},
		"todo with scenario":  {header + "@todo\n" + rule + scenario, "4: @todo claim has a scenario", ""},
		"exempt with no why":  {header + "@exempt\n" + rule, "4: @exempt claim has no Reason: line", ""},
		"wrong with no why":   {header + "@known-wrong\n" + rule + scenario, "4: @known-wrong claim has no Reason: line", ""},
		"mistyped tag":        {header + "@exmept\n" + rule, "3: unknown tag @exmept", "@exempt"},
		"two status tags":     {header + "@exempt @todo\n" + rule + "Reason: x\n", "3: a Rule cannot be both @exempt and @todo", ""},
		"tag on the scenario": {header + rule + "@known-wrong\n" + scenario, "5: @known-wrong belongs on a Rule", ""},

		"no Examples":       {outline("Then it reads <n>"), "5: outline has no Examples", ""},
		"empty Examples":    {outline("Then it reads <n>", "Examples:", "| n |"), "7: Examples has no rows", ""},
		"ragged Examples":   {outline("Then it reads <n>", "Examples:", "| m | n |", "| 1 |"), "9: syntax error: inconsistent cell count", ""},
		"repeated column":   {outline("Then it reads <n>", "Examples:", "| n | n |", "| 1-2 | 3-4 |"), `8: Examples has two columns named "n"`, ""},
		"unbound in a step": {outline("Then it reads <m>", "Examples:", "| n |", "| 1-2 |", "| 3-4 |"), "6: unbound placeholder <m>", "are: n"},
		"unbound in a cell": {steps("When the block runs", "| a | <policy> |", then), "7: unbound placeholder <policy>", ""},
		"unbound in code":   {outline("When this script runs", `"""`, "use(<polcy>)", `"""`, then, "Examples:", "| policy |", "| x |"), "8: unbound placeholder <polcy>", ""},
		"undefined in rows": {outline("Then it reads <n>", "Examples:", "| n |", "| 1-2 |", "| many |"), "6: undefined step: it reads many", ""},

		"equivalent with no why": {steps("# equivalent:", then), "6: # equivalent: comment gives no reason", ""},
		"equivalent adrift":      {steps("# equivalent: x", "", then), "6: # equivalent: comment is not directly above", ""},
	} {
		t.Run(name, func(t *testing.T) {
			problems := problemsOf(test.feature)
			require.Len(t, problems, 1, "%q", sample.FirstLines(problems))
			assert.Contains(t, problems[0].String(), "features/a.feature:"+test.want)
			assert.Contains(t, problems[0].Detail, test.detail)
		})
	}
}
