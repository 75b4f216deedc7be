package edit

import (
	"strings"
	"testing"

	"verifydocs/cmd/verify-docs/internal/rewrite"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

const (
	javaStart, thenWaits = "\nWhen a Java consumer starts", "\nThen it waits"
	javaWaits            = `Scenario: "Here Java waits"` + javaStart + thenWaits
	twoJavas             = javaStart + "\nAnd a Java consumer \"Java\" starts"
)

func TestAClientChangesInEveryStepThatRunsIt(t *testing.T) {
	toKcat, inSteps := words("Java", "kcat"), words("a Java", "a kcat")
	run(t, map[string]change{
		"two steps":      titledAs("Here Java waits", twoJavas[1:]+thenWaits, toKcat, inSteps, ""),
		"twice in title": titledAs("Here Java waits for Java", twoJavas[1:]+thenWaits, toKcat, inSteps, ""),
		"a Background that two titles share": {
			"Here Java waits. Later Java reads 1-2.", "Background:" + javaStart + "\nScenario: \"Java waits\"" + thenWaits +
				"\nScenario: \"Java reads 1-2\"\nThen it reads 1-2", toKcat, inSteps, "",
		},
		"a title that says it": {
			"Here Java waits. Later it reads 1-2.", javaWaits + "\nScenario: \"it reads 1-2\"" + javaStart + "\nThen it reads 1-2",
			toKcat, inSteps, "",
		},
		"a title that says it, and names another": {
			"Here Java waits. It also waits for Spark.", javaWaits + "\nScenario: \"It also waits for Spark\"" + javaStart +
				"\nAnd a Spark consumer starts" + thenWaits, toKcat, inSteps, "",
		},
	})
}

func TestAClientIsLeftAloneWhereItsPartIsNotClear(t *testing.T) {
	const outline = "Scenario Outline: \"Here Java waits\"\nWhen a <a> consumer starts"
	toKcat := words("Here Java", "Here kcat")
	run(t, map[string]change{
		"the quote still names it": {
			"One Java starts. Here Java waits.", `Scenario: "Here Java waits"` + twoJavas + thenWaits, toKcat, nil,
			"it stands at line 6 and again at line 7",
		},
		"a number that no step has": {
			"Here Java waits 5 days.", "Unbound: 5: its default\n" + javaWaits, toKcat, nil, `whether "5" holds for it`,
		},
		"its family is in the title too": titledAs("Spark is slow, so Spark 4 waits", "When a Spark 4 consumer starts"+thenWaits,
			words("Spark is", "kcat is"), nil, "; edit the step at line 6"),
		"its script": titledAs("Here librdkafka waits",
			"When a librdkafka consumer starts\nAnd this script runs\n\"\"\"\nimport confluent_kafka\n\"\"\""+thenWaits,
			words("librdkafka", "kcat"), nil, "the step at line 7"),
		"a definition has it too": titledAs("Here Java waits",
			"When Java runs"+thenWaits+"\n@step\nScenario: <c> runs\nWhen a <c> consumer starts"+javaStart,
			toKcat, nil, "would still run Java; edit the step at line 6"),
		"a later title runs both": {
			"Here Java waits. It also waits for others.", javaWaits + "\nScenario: \"It also waits for others\"" + javaStart +
				"\nAnd a kcat consumer starts" + thenWaits, toKcat, nil, "edit the step at line 9",
		},
		"a step has it, and so does a column": {
			"Here Java waits.", outline + javaStart + thenWaits + "\nExamples:\n| a |\n| Java |\n| Spark |", toKcat, nil,
			"the step at line 6",
		},
		"two columns have it": {
			"Here Java waits.", outline + "\nAnd a <b> consumer starts" + thenWaits + "\nExamples:\n| a | b |\n| Java | Java |",
			toKcat, nil, "the step at line 6",
		},
	})
}

func TestOneValueBecomesAList(t *testing.T) {
	const clients = "\n\nExamples:\n| client |\n| Java   |\n| kcat   |"
	const setting = "When a Java consumer starts with:\n| x | a |" + thenWaits
	both := words("Java waits", "Java and kcat wait")
	outlined := words("Scenario:", "Scenario Outline:", `Java and kcat wait"`, `<client> wait"`, "a Java", "a <client>",
		thenWaits, thenWaits+clients)
	run(t, map[string]change{
		"clients": {"Here Java waits.", javaWaits, both, outlined, ""},
		"and a title that says it": {
			"Here Java waits. It is idle.", javaWaits + "\nScenario: \"It is idle\"" + javaStart + thenWaits,
			append(both, "It is", "They are"), outlined, "",
		},
		"a verb agrees": titledAs("Here Java gives up", javaStart[1:]+thenWaits, words("Java gives", "Java and kcat give"),
			append(outlined, `Java and kcat give up"`, `<client> give up"`), ""),
		"values": titledAs("With 'a' it waits", setting, words("'a'", "'a' or 'b|c'"),
			words("Scenario: \"With 'a' or 'b|c'", "Scenario Outline: \"With <value>", "| a |", "| <value> |",
				thenWaits, thenWaits+"\n\nExamples:\n| value |\n| a     |\n| b\\|c  |"), ""),
		"an outline gains a column": {
			"Here Java waits.", "Scenario Outline: \"Here Java waits\"" + javaStart + " with:\n| x | <n> |" + thenWaits +
				"\nExamples:\n| n |\n# one\n| 1 |\n@live\nExamples:\n| n |\n| 2 |", both,
			words(`Java and kcat wait"`, `<client> wait"`, "a Java", "a <client>", "| n |", "| client | n |",
				"| 1 |", "| Java   | 1 |\n| kcat   | 1 |", "| 2 |", "| Java   | 2 |\n| kcat   | 2 |"), "",
		},
		"two settings at once": titledAs("With 'x' it waits", setting, words("'x'", "'x' and 'y'"), nil, "edit its steps (line 6)"),
		"a step that runs more than its row would": titledAs("Here Spark waits",
			"When a Structured Streaming consumer starts"+thenWaits, words("Spark waits", "Spark and kcat wait"), nil,
			"the step at line 6"),
		"a Background": {
			"Here Java waits.", "Background:" + javaStart + "\nScenario: \"Here Java waits\"" + thenWaits, both, nil,
			"move the step at line 6 into the scenario at line 7",
		},
	})
}

func TestANewOutlineIsWrittenAsItsFeatureIs(t *testing.T) {
	const feature = `# language: fr
Fonctionnalité: F
  Docs: a.md
  Règle: R
    > 文 Java waits.
    Scénario: "文 Java waits"
      Quand a Java consumer starts
      Alors it waits
      Et it has:
        # a comment
        | 文 | a\|b |
`
	want := strings.NewReplacer("Java waits.", "Java and kcat wait.",
		`Scénario: "文 Java waits"`, `Plan du scénario: "文 <client> wait"`,
		"a Java", "a <client>").Replace(feature) + "\n      Exemples:\n        | client |\n        | Java   |\n        | kcat   |\n"
	rapid.Check(t, func(r *rapid.T) {
		ending := rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(r, "ending")
		indent := rapid.SampledFrom([]string{"  ", "\t", "    "}).Draw(r, "indent")
		last := rapid.SampledFrom([]string{"", ending, ending + "# the end"}).Draw(r, "last")
		saved := func(text string) string {
			var lines []string
			for line := range strings.SplitSeq(strings.TrimSuffix(text, "\n"), "\n") {
				lines = append(lines, strings.Repeat(indent, (len(line)-len(rewrite.Unindented(line)))/2)+rewrite.Unindented(line))
			}
			return strings.Join(lines, ending) + last
		}
		written := accepted("文 Java and kcat wait.", saved(feature))
		require.Equal(r, saved(want), written)
		assert.Empty(r, load("文 Java and kcat wait.", written).Problems)
	})
}
