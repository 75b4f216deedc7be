package claims

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/internal/model"
	"verifydocs/internal/testkit/sample"
)

const (
	policy      = "With `latest`, a new librdkafka group starts at the\nend."
	policyQuote = "> With `latest`, a new librdkafka group starts at the\n> end."
	policySteps = "Scenario: \"With `latest`, a new librdkafka group starts at the end\"\n" +
		"When a librdkafka consumer starts with:\n| reset | latest |\nThen it starts at the end"
)

// faults gives the first lines of all problems, strict ones included, without the feature's path.
func faults(guide *Guide) string {
	lines := sample.FirstLines(append(guide.Problems, guide.Strict()...))
	return strings.ReplaceAll(strings.Join(lines, "\n"), "features/a.feature:", "")
}

func TestATitleTiesItsScenarioToThePage(t *testing.T) {
	guide := claiming(policy, policyQuote, policySteps, "Scenario: Contrast", "Then it reads 1-2")
	require.Empty(t, faults(guide))
	claim := guide.Results().Claims[0]
	var places [][]any
	for _, tie := range claim.Ties {
		places = append(places, []any{tie.Text, tie.Line, tie.Column, tie.EndLine, tie.EndColumn})
	}
	assert.Equal(t, [][]any{{"latest", 2, 7, 2, 12}, {"librdkafka", 2, 22, 2, 31}, {"starts at the end", 2, 39, 3, 3}}, places)
	tied, contrast := claim.Scenarios[0], claim.Scenarios[1]
	assert.Equal(t, claim.Ties, tied.Ties)
	assert.Equal(t, "With latest, a new librdkafka group starts at the end", tied.Title.Text)
	assert.Equal(t, []model.Fill{{Name: "latest", Row: "reset"}, {Name: "librdkafka"}}, tied.Steps[0].Fills)
	assert.Nil(t, contrast.Title)
	assert.Empty(t, contrast.Ties)
}

func TestALieInThePageTheQuoteAndTheTitleIsAFault(t *testing.T) {
	lie := strings.NewReplacer("at the\nend", "at the\nbeginning", "the\n> end", "the\n> beginning", `end"`, `beginning"`)
	guide := claiming(lie.Replace(policy), lie.Replace(policyQuote), lie.Replace(policySteps))
	assert.Equal(t, `6: the title says "starts at the beginning", and no step asserts it (docs/a.md:2:39)`, faults(guide))
	assert.Equal(t, "add this step: Then it starts at the beginning", guide.Problems[0].Detail)
	assert.True(t, guide.AtFault()[guide.Anchors[0]])
}

func TestTitles(t *testing.T) {
	const (
		list    = "By default kcat, Java and `librdkafka` wait."
		outline = "Scenario Outline: \"<c> wait\"\nWhen a <c> consumer starts\nThen it waits\nExamples:\n| c |\n"
		two     = "It waits 5 s, as since 2.3. Java skips 5."
		waits   = "Scenario: \"It waits 5 s\"\nWhen a kcat consumer starts with:\n| s | 5 |\nThen it waits"
		skips   = "Scenario: \"Java skips 5\"\nWhen a Java consumer starts\nThen it skips 1-2"
	)
	for name, test := range map[string]struct{ page, rule, want string }{
		"a list":                {list, outline + "| Java |\n| `librdkafka` |\n| kcat |", ""},
		"a list that is longer": {list, outline + "| Java |\n| librdkafka |", `9: the quote lists "kcat", and the column "c" does not`},
		"a list that is shorter": {
			"kcat and Java wait.", outline + "| Java |\n| kcat |\n| Spark |", `9: the column "c" has "Spark", and the quote's list`,
		},
		"a list that no step uses": {
			"kcat and Java wait.", strings.Replace(outline, "a <c>", "a Spark", 1) + "| Java |\n| kcat |",
			`5: the title says "Java", and no step has it`,
		},
		"an item twice":        {"kcat and kcat wait.", outline + "| kcat |", `5: the page lists "kcat" twice`},
		"a title for each row": {"Both kcat wait. And Java wait.", outline + "| Java |\n| kcat |", ""},
		"more clients than it names": {
			"Java can wait.", strings.Replace(outline, "<c> wait", "Java can wait", 1) + "| kcat |\n| Java |", "",
		},
		"none of the client that it names": {
			"Java can wait.", strings.Replace(outline, "<c> wait", "Java can wait", 1) + "| kcat |", `5: the title says "Java"`,
		},
		"other words":     {"It holds.", "Scenario: \"It keeps\"\n* it waits", "5: the quoted title is not in its Rule's quote"},
		"too long":        {"It holds.", "Scenario: \"" + strings.Repeat("a", 2001) + "\"\n* it waits", "5: the quoted title is over 2000"},
		"no quoted title": {"It holds.", "Scenario: It holds\n* it waits", "3: no scenario of this Rule has a quoted title"},
		"why it has none": {"It holds.", "Unbound: It holds: why\nScenario: S\n* it waits", ""},
		"words twice":     {"It waits. It waits, too.", strings.Repeat("Scenario: \"It waits\"\n* it waits\n", 2), ""},
		"outside the titles": {two, waits, `4: no quoted title has the value "2.3" (docs/a.md:2:24)` + "\n" +
			`4: no quoted title has the value "Java" (docs/a.md:2:29)` + "\n" + `4: no quoted title has the outcome "skips"`},
		"excused":            {two, "Unbound: 2.3: why\nUnbound: Java skips 5: why\n" + waits, ""},
		"excused in a title": {two, "Unbound: 2.3: why\nUnbound: 5: why\n" + waits + "\n" + skips, ""},
		"excused elsewhere": {
			two, "Unbound: waits 5 s, as since 2.3: why\n" + skips, `6: the title says "5", and the step that asserts its outcome does not`,
		},
		"excused only outside": {two, "Unbound: waits: a\nUnbound: 5: b\nUnbound: 2.3: c\n" + skips, `8: the title says "5"`},
		"an excuse without its negation": {
			"It holds, and never skips.", "Unbound: skips: why\nScenario: \"It holds\"\n* it waits", `5: Unbound: line is stale`,
		},
		"a stale excuse": {"It waits 5 s.", "Unbound: 5: why\n" + waits, `5: Unbound: line is stale: "5" excuses nothing`},
	} {
		t.Run(name, func(t *testing.T) {
			got := faults(claiming(test.page, "> "+test.page, test.rule))
			assert.True(t, strings.HasPrefix(got, test.want) && (got == "") == (test.want == ""), got)
		})
	}
}

func TestRowsWithOneQuotedTitleGetNamesOfTheirOwn(t *testing.T) {
	guide := claiming("It waits.", "> It waits.", `Scenario Outline: "It waits"`, "When a <c> consumer starts", "Then it <does>",
		"Examples:", "| c | does |", "| kcat | waits |", "| Java | waits |")
	assert.Equal(t, []string{
		`"It waits" (kcat); a kcat consumer starts; it waits`, `"It waits" (Java); a Java consumer starts; it waits`,
	}, played(t, guide))
}

func TestOnlyTheRulesOwnBlockHasItsValues(t *testing.T) {
	const block = "```sh title=\"count\"\nwc -l\n```"
	rule := func(name string) *Guide {
		return claiming("Use `wc`.\n\n"+block+"\n## B\n"+block, "> Use `wc`.", "Block: "+name, "Scenario: \"Use `wc`\"", "* it waits")
	}
	assert.Empty(t, faults(rule("count")))
	assert.Contains(t, faults(rule("count in #b")), `the title says "wc", and no step has it`)
}

func TestStructuredStreamingRunsOnEachRelease(t *testing.T) {
	guide := claiming("Spark waits.", "> Spark waits.", `Scenario: "Spark waits"`,
		"When a Structured Streaming consumer starts", "Then it waits")
	assert.Equal(t, []string{
		`"Spark waits" (Spark 3.5); a Spark 3.5 consumer starts; it waits`,
		`"Spark waits" (Spark 4); a Spark 4 consumer starts; it waits`,
	}, played(t, guide))
}

func TestAFeatureWithMarksHasOneFault(t *testing.T) {
	const steps = "Scenario: S\nThen it reads <n>"
	for name, lines := range map[string][]string{
		"4":            {"> It reads [1-2](<n>).", steps},
		"5":            {"> It reads 1-2.", "Means: <n> a = b", steps},
		"8":            {"> It reads 1-2.", "Scenario: S\nThen it has:\n| a | b |\n| <n> |"},
		"4 of a table": {"Table: 1", steps},
	} {
		guide := claiming("It reads 1-2.\n\n| n |\n|-|\n| 1-2 |", lines...)
		assert.Equal(t, name[:1]+": this feature is in the older form with marks: run verify-docs upgrade", faults(guide))
		assert.Empty(t, guide.Bindings())
	}
	const link = "See [this](<a.md>)."
	assert.Empty(t, claiming(link, "> "+link, scenario).Problems)
}
