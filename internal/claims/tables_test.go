package claims

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/internal/model"
)

const (
	// tables has the rows of its second table on lines 8 and 9.
	tables = "|a|\n|-|\n|1|\n\n| Client | By `default`, it reads |\n|-|-|\n" +
		"| librdkafka, `Java` and kcat | 1-2 |\n| kcat | 3-4 |\n"
	rowSteps = "Scenario Outline: S\nWhen a <Client> consumer starts\nThen it reads <By default, it reads>\n" + examples
	examples = "Examples:\n| Client | By default, it reads |\n| librdkafka, `Java` and kcat | 1-2 |\n| kcat | 3-4 |"
)

func TestEachRowIsAClaim(t *testing.T) {
	guide := claiming(tables, "Table: 2", rowSteps, "Scenario: Contrast", "Then it reads nothing")
	require.Empty(t, guide.Problems)
	assert.Equal(t, []string{
		"S (librdkafka); a librdkafka consumer starts; it reads 1-2",
		"S (Java); a Java consumer starts; it reads 1-2",
		"S (kcat); a kcat consumer starts; it reads 1-2",
		"Contrast; it reads nothing",
		"S; a kcat consumer starts; it reads 3-4",
	}, played(t, guide))

	run := guide.Results()
	require.Len(t, run.Claims, 2)
	assert.Equal(t, model.Coverage{Covered: 2, Total: 3}, run.Coverage())
	assert.NotEqual(t, run.Claims[0].ID, run.Claims[1].ID)
	assert.Equal(t, model.Tie{Name: "Client", Text: "Java", Value: "Java", Line: 8, Column: 16, EndLine: 8, EndColumn: 19},
		run.Claims[0].Ties[1])
	assert.Equal(t, "| Client | By default, it reads | | kcat | 3-4 |", run.Claims[1].Quote)
	assert.Empty(t, guide.Strict())

	last := guide.Anchors[1].Bindings[0]
	assert.Equal(t, "docs/a.md:9", last.Place())
	selected, err := guide.Select([]string{"a.md:9"})
	require.NoError(t, err)
	assert.Equal(t, map[*Binding]bool{last: true}, selected)
}

func TestCells(t *testing.T) {
	for rows, want := range map[string][]string{
		"| 1, 2 | x |":                  {"S; it has: [[1, 2 x] [c d]]"},
		"| `a` or `b, c` | x |":         {"S (a); it has: [[a x] [c d]]", "S (b, c); it has: [[b, c x] [c d]]"},
		"| Java `-x` and kcat | x |":    {"S (Java -x); it has: [[Java -x x] [c d]]", "S (kcat); it has: [[kcat x] [c d]]"},
		"| Java, as a rule | a \\| b |": {"S; it has: [[Java, as a rule a | b] [c d]]"},
		"| a | |\n| a | |":              {"S; it has: [[a ] [c d]]", "S; it has: [[a ] [c d]]"},
	} {
		guide := claiming("| A | B |\n|-|-|\n"+rows, "Table: 1", "Scenario Outline: S", "Then it has:", "| <A> | <B> |",
			"| c | d |", "Examples:", "| A | B |", rows)
		assert.Equal(t, want, played(t, guide), rows)
	}
}

func TestACellMayBeAWholeSetting(t *testing.T) {
	const rows = "| `acks=all` |\n| `auto: false` |\n| none |"
	guide := claiming("| A |\n|-|\n"+rows, "Table: 1", "Scenario Outline: S", "Then it has:", "| <A> | |", "Examples:", "| A |", rows)
	assert.Equal(t, []string{"S; it has: [[acks all]]", "S; it has: [[auto false]]", "S; it has: []"}, played(t, guide))
}

func TestMistakesWithTables(t *testing.T) {
	const (
		steps     = "Scenario Outline: S\nWhen a <Client> consumer starts\nThen it reads 1-2\n"
		oneColumn = steps + "Examples:\n| Client |\n| librdkafka, Java and kcat |\n| kcat |"
		other     = "Scenario Outline: T\nThen it reads <By default, it reads>\nExamples:\n| By default, it reads |\n| 1-2 |\n| 3-4 |"
	)
	for name, test := range map[string]struct{ page, rule, want string }{
		"columns in two outlines": {tables, oneColumn + "\n" + other, ""},
		"an excused column":       {tables, "Unbound: By `default`, it reads: tested elsewhere\n" + oneColumn, ""},
		"no such table":           {"|a|\n|-|\n|1|", rowSteps, "4: no table 2 in a.md#reset-policy"},
		"with a quote":            {tables, "> x\n" + rowSteps, "5: a Rule with a Table: line takes no quote"},
		"no column":               {tables, scenario, "4: no step uses a column of the table"},
		"a column left out":       {tables, oneColumn, `4: no outline has the table's column "By default, it reads"`},
		"an idle column": {tables, steps + examples, "4: warning: no step uses the column <By default, it reads>, so no run " +
			"judges its cells\n4: no step uses the value \"1-2\" (docs/a.md:8:33)\n4: no step uses the value \"3-4\" (docs/a.md:9:10)"},
		"a changed cell":   {strings.Replace(tables, "3-4", "3-5", 1), rowSteps, "11: this row of Examples is not as the page's table has it"},
		"a new row":        {tables + "| Java | 5-6 |", rowSteps, "9: the Examples lack a row of the page's table"},
		"a row that went":  {tables, rowSteps + "\n| Java | 5-6 |", "12: the page's table lacks this row of Examples"},
		"another order":    {tables, strings.Replace(other, "1-2 |\n| 3-4", "3-4 |\n| 1-2", 1) + "\n" + oneColumn, "8: the Examples are not in the order of the page's table"},
		"a changed header": {strings.Replace(tables, "it reads", "it skips", 1), rowSteps, `9: the table has no column "By default, it reads"`},
		"an item twice":    {tables + "| kcat, kcat | 1-2 |", rowSteps + "\n| kcat, kcat | 1-2 |", `12: the page lists "kcat" twice (docs/a.md:10:9)`},
		"a bad cell":       {tables + "| kcat | all |", rowSteps + "\n| kcat | all |", "7: undefined step: it reads all"},
		"excused and used": {tables, "Unbound: Client: why\n" + rowSteps, `5: Unbound: line is stale: "Client" excuses nothing`},
	} {
		t.Run(name, func(t *testing.T) {
			assert.Equal(t, test.want, faults(claiming(test.page, "Table: 2", test.rule)))
		})
	}
}
