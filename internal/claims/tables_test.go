package claims

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/internal/results"
	"verifydocs/internal/testkit/sample"
)

const (
	// tables has the rows of its second table on lines 8 and 9.
	tables = "|a|\n|-|\n|1|\n\n| Client | By `default`, it reads |\n|-|-|\n" +
		"| librdkafka, `Java` and kcat | 1-2 |\n| kcat | 3-4 |\n"
	rowSteps = "Scenario: S\nWhen a <Client> consumer starts\nThen it reads <By default, it reads>"
)

func TestEachRowIsAClaim(t *testing.T) {
	guide := claiming(tables, "Table: 2", rowSteps, "Scenario: Contrast", "Then it reads nothing")
	require.Empty(t, guide.Problems)
	assert.Equal(t, []string{
		"S (librdkafka, 1-2); a librdkafka consumer starts; it reads 1-2",
		"S (Java, 1-2); a Java consumer starts; it reads 1-2",
		"S (kcat, 1-2); a kcat consumer starts; it reads 1-2",
		"Contrast; it reads nothing",
		"S (kcat, 3-4); a kcat consumer starts; it reads 3-4",
	}, played(t, guide))

	run := guide.Results()
	require.Len(t, run.Claims, 2)
	assert.Equal(t, results.Coverage{Covered: 2, Total: 3}, run.Coverage())
	assert.NotEqual(t, run.Claims[0].ID, run.Claims[1].ID)
	assert.Equal(t, results.Tie{Name: "Client", Text: "Java", Value: "Java", Line: 8, Column: 16, EndLine: 8, EndColumn: 19},
		run.Claims[0].Marks[1])
	assert.Equal(t, "| Client | By default, it reads | | kcat | 3-4 |", run.Claims[1].Quote)
	assert.Empty(t, guide.Unbound())

	last := guide.Claims[1].Scenarios[0]
	assert.Equal(t, "docs/a.md:9", last.Place())
	selected, err := guide.Select([]string{"a.md:9"})
	require.NoError(t, err)
	assert.Equal(t, map[*Scenario]bool{last: true}, selected)
}

func TestCells(t *testing.T) {
	const head = "| A | B |\n|-|-|\n"
	for name, test := range map[string]struct {
		rows, means string
		want        []string
	}{
		"numbers are no list": {"| 1, 2 | x |", "", []string{"S; it has: [[1, 2 x]]"}},
		"code spans are one":  {"| `a` or `b` | x |", "", []string{"S (a); it has: [[a x]]", "S (b); it has: [[b x]]"}},
		"so are meanings": {
			"| a, b | x |", "Means: <A> a = 1\nMeans: <A> b = 2", []string{"S (a); it has: [[1 x]]", "S (b); it has: [[2 x]]"},
		},
		"a meaning for it all": {"| kcat, Java | x |", "Means: <A> kcat, Java = 1", []string{"S; it has: [[1 x]]"}},
		"an empty cell":        {"| a |", "Means: <B> = none", []string{"S; it has: [[a none]]"}},
		"a repeated row":       {"|a|b|\n|a|b|", "", []string{"S (line 4); it has: [[a b]]", "S (line 5); it has: [[a b]]"}},
	} {
		t.Run(name, func(t *testing.T) {
			guide := claiming(head+test.rows, "Table: 1", test.means, "Scenario: S", "Then it has:", "| <A> | <B> |")
			assert.Equal(t, test.want, played(t, guide))
		})
	}
}

func TestMistakesWithTables(t *testing.T) {
	const oneColumn = "Scenario: S\nWhen a <Client> consumer starts\nThen it reads 1-2"
	for name, test := range map[string]struct {
		page  string
		lines []string
		want  string
	}{
		"no such table": {tables, []string{"Table: 3", rowSteps}, "4: no table 3 in a.md#reset-policy"},
		"with a quote":  {tables, []string{"Table: 2", "> x", rowSteps}, "5: a Rule with a Table: line takes no quote"},
		"no column":     {tables, []string{"Table: 2", scenario}, "4: no step uses a column of the table"},
		"idle column":   {tables, []string{"Table: 2", oneColumn}, "4: warning: no step uses the column <By default, it reads>"},
		"empty cell":    {tables + "| kcat |", []string{"Table: 2", rowSteps}, "is empty (docs/a.md:10:"},
		"bad cell":      {tables + "| kcat | all |", []string{"Table: 2", rowSteps}, "7: undefined step: it reads all"},
		"changed header": {
			tables, []string{"Table: 2", rowSteps, "And it has:", "| a | <By default, it skips> |"},
			"9: unbound placeholder <By default, it skips>",
		},
		"excused and used": {tables, []string{"Table: 2", "Unbound: Client: why", rowSteps}, "5: Unbound: line is stale"},
	} {
		t.Run(name, func(t *testing.T) {
			problems := claiming(test.page, test.lines...).Problems
			require.Len(t, problems, 1, "%q", sample.FirstLines(problems))
			assert.Contains(t, problems[0].String(), test.want)
		})
	}
	assert.Len(t, claiming(tables, "Table: 2", oneColumn).Unbound(), 2)
	excused := claiming(tables, "Table: 2", "Unbound: By `default`, it reads: tested elsewhere", oneColumn)
	assert.Empty(t, append(excused.Problems, excused.Unbound()...))
}
