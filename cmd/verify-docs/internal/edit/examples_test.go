package edit

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestAListGoesToItsColumn(t *testing.T) {
	const (
		page    = "By default, Java and kcat wait here."
		outline = "Scenario Outline: \"By default, <client> wait here\"\nWhen a <client> consumer starts\nThen it waits\nExamples:\n"
		rows    = "| client |\n| Java   |\n| kcat   |"
	)
	spelled := strings.Replace(outline, "<client> wait", "Java and kcat wait", 1)
	gains := words("Java and", "Java, Spark and")
	run(t, map[string]change{
		"gained": {page, outline + rows, gains, words("kcat   |", "kcat   |\n| Spark  |"), ""},
		"lost": {
			page, outline + rows, words("Java and kcat", "kcat", " wait ", " waits "), words("| Java   |\n", ""), "",
		},
		"reordered": {page, outline + rows, words("Java and kcat", "kcat and Java"), nil, ""},
		"changed": {
			page, outline + rows, words("Java", "librdkafka"), words(rows, "| client     |\n| librdkafka |\n| kcat       |"),
			"",
		},
		"spelled out": {page, spelled + rows, words("Java", "Spark"), words("| Java  ", "| Spark "), ""},
		"spelled out, with more rows": {
			page, spelled + rows + "\n| Spark  |", words("Java", "Spark 4"),
			words(rows+"\n| Spark  |", "| client  |\n| Java    |\n| kcat    |\n| Spark   |\n| Spark 4 |"), "",
		},
		"other columns that agree": {
			page, outline + "| client | n |\n| Java   | 1 |\n| Java   | 2 |\n| kcat   | 1 |\n| kcat   | 2 |", gains,
			words("kcat   | 2 |", "kcat   | 2 |\n| Spark  | 1 |\n| Spark  | 2 |"), "",
		},
		"other columns that differ": {
			page, outline + "| client | n |\n| kcat   | 2 |\n| Java   | 1 |", gains,
			words("Java   | 1 |", "Java   | 1 |\n| Spark  | 1 |"), "",
		},
		"another list that goes with it": {
			"Here Java and kcat read 1-2 and 3-4.", "Scenario Outline: \"<client> read <r>\"\nWhen a <client> consumer starts\n" +
				"Then it reads <r>\nExamples:\n| client | r |\n| Java | 1-2 |\n| kcat | 3-4 |", gains, nil,
			"which <r> goes with it; add it to the Examples at line 9",
		},
		"a tagged block": {
			page, outline + "| client |\n| Java   |\n@live\nExamples:\n| client |\n| kcat   |", gains,
			words("Java   |", "Java   |\n| Spark  |"), "",
		},
		"a list and an outcome": {
			page, outline + rows, words("Java and", "Spark and", " wait ", " do not wait "), nil, "more than one",
		},
		"another conjunction": {page, outline + rows, words("and", "or"), nil, "the wording changed in the title"},
	})
}

const (
	table   = "| Client | Starts at | Note |\n|-|-|-|\n" + javaRow + kcatRow
	javaRow = "| Java | the end | old |\n"
	kcatRow = "| kcat | the beginning | new |\n"

	starts = "Scenario Outline: S\nWhen a <Client> consumer starts\nThen it starts at <Starts at>\nExamples:\n"
	// The rows of its Examples.
	headRow, javaStarts, kcatStarts = "| Client | Starts at     |\n", "| Java   | the end       |\n",
		"| kcat   | the beginning |\n"
	noted = "Scenario Outline: N\nWhen a <Client> consumer starts\nThen it waits\nExamples:\n" +
		"| Client | Note |\n| Java   | old  |\n| kcat   | new  |"
	tableRule = "Unbound: Note: prose\n" + starts + headRow + javaStarts + "# why\n" + kcatStarts + noted
)

func TestATableGoesToEveryOutline(t *testing.T) {
	const live = "\n@live\nExamples: tagged\n"
	const blocks = "Unbound: Note: prose\n" + starts + headRow + javaStarts + live + headRow + kcatStarts
	const sparkRow, sparkStarts = "| Spark | the end | x |\n", "| Spark  | the end       |\n"
	run(t, map[string]change{
		"changed": {table, tableRule, words("the end", "the beginning"), words("the end      ", "the beginning"), ""},
		"narrower": {
			table, tableRule, words("the beginning", "the end"),
			words("Starts at     |", "Starts at |", "the end       |", "the end   |", "the beginning |", "the end   |"), "",
		},
		"added": {
			table, tableRule, words(javaRow, javaRow+"| Spark | the end | 'a\\|b' |\n"),
			words(javaStarts, javaStarts+sparkStarts, "old  |\n", "old  |\n| Spark  | a\\|b |\n"), "",
		},
		"removed": {table, tableRule, words(javaRow, ""), words(javaStarts, "", "| Java   | old  |\n", ""), ""},
		"reordered": {
			table, tableRule, words(javaRow, kcatRow, kcatRow, javaRow),
			words(javaStarts, "# why\n"+kcatStarts, "# why\n"+kcatStarts, javaStarts,
				"Java   | old", "kcat   | new", "kcat   | new", "Java   | old"), "",
		},
		"a cell that no step uses": {table, tableRule, words("old", "older"), nil, `no step uses the column "Note"`},
		"a client joins a cell": {
			table, tableRule, words("Java", "Java, Spark"),
			words("Client |", "Client      |", "Java   |", "Java, Spark |", "kcat   |", "kcat        |"), "",
		},
		"a cell that feeds its result": {
			"| Read |\n|-|\n| 1-2 |\n",
			"Scenario Outline: S\nWhen records <Read> are published\nThen it reads <Read>\nExamples:\n| Read |\n| 1-2 |",
			words("1-2", "1-3"), nil, "is both in what the outline at line 5 does and in what it asserts",
		},
		"a row keeps its tags": {
			table, blocks, words(javaRow, kcatRow, kcatRow, javaRow),
			words("Examples:\n"+headRow+javaStarts+live+headRow+kcatStarts,
				live[1:]+headRow+kcatStarts+"\nExamples:\n| Client | Starts at |\n| Java   | the end   |\n"), "",
		},
		"a new row gets none": {
			table, blocks, words(kcatRow, kcatRow+sparkRow),
			words(headRow+javaStarts, "| Client | Starts at |\n| Java   | the end   |\n",
				kcatStarts, kcatStarts+"\nExamples:\n| Client | Starts at |\n| Spark  | the end   |\n"), "",
		},
		"an emptied block goes": {table, blocks, words(javaRow, ""), words("Examples:\n"+headRow+javaStarts+"\n", ""), ""},
	})
}

func TestNamingARuleCopiesACellThatNoStepUses(t *testing.T) {
	before := change{page: table, rule: tableRule, edit: words("old", "odd")}.start(t)
	_, err := accept(loadDisk(t), []string{"features/a.feature:3"}, false)
	require.NoError(t, err)
	assert.Equal(t, strings.Replace(before, "old", "odd", 1), featureOnDisk(t, "a.feature"))
}

func TestAnyTableIsCopied(t *testing.T) {
	cell := rapid.SampledFrom([]string{"", "a", "b", "文", "`a\\|b`", "`\\n`", `c\\`, "*x*", "`<A>`", "# no"})
	rows := rapid.SliceOfN(rapid.SliceOfN(cell, 2, 2), 1, 5)
	feature := "Feature: F\r\nDocs: a.md\r\nRule: R\r\nTable: 1\r\nScenario Outline: S\r\nThen it has:\r\n| x | <A> | <B> |\r\n" +
		"Examples:\r\n|A|B|\r\n# one\r\n|a|b|\r\n\r\n# two\r\n@live\r\nExamples:\r\n|B|A|\r\n|a|a|\r\n# three\r\n|b|b|"
	rapid.Check(t, func(r *rapid.T) {
		written := feature
		for range 2 {
			page := "| A | B |\n|-|-|\n"
			for _, row := range rows.Draw(r, "rows") {
				page += "| " + strings.Join(row, " | ") + " |\n"
			}
			written = accepted(page, written)
			require.Empty(r, load(page, written).Problems, written)
			require.Equal(r, strings.Count(written, "\n"), strings.Count(written, "\r\n"))
			require.False(r, strings.HasSuffix(written, "\n"))
			for _, comment := range []string{"# one", "# two", "# three"} {
				require.Contains(r, written, comment)
			}
		}
	})
}
