package claims

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/internal/model"
)

func TestBlame(t *testing.T) {
	read := func(expected, observed string) model.Failure {
		return model.Failure{Assertion: true, Expected: expected, Observed: observed, Account: "it read " + observed}
	}
	const start = "When a Java consumer starts"
	for name, test := range map[string]struct {
		guide   *Guide
		step    int
		failure model.Failure
		want    string
		column  int
	}{
		"an outcome with its value": {
			titled("Java reads 1-2.", start, "Then it reads 1-2"),
			1, read("1-2", "1-9"), `the page says "reads 1-2", but it read 1-9`, 6,
		},
		"a value before its outcome": {
			titled("Then 1-2 are read.", "Then it reads 1-2"),
			0, read("1-2", "1-9"), `the page says "1-2 are read", but it read 1-9`, 6,
		},
		"a bare outcome": {
			titled("Java reads all.", start, "Then it reads 1-2"),
			1, read("1-2", "1"), `the page says "reads", but it read 1, where the scenario expects 1-2`, 6,
		},
		"a negation": {
			titled("Java never reads.", start, "Then it reads nothing"),
			1, read("nothing", "1"), `the page says "never reads", but it read 1`, 6,
		},
		"the second of two": {
			titled("It reads, and reads on.", "Then it reads 1-2", "And it reads 3-4"),
			1, read("3-4", "3"), `the page says "reads", but it read 3, where the scenario expects 3-4`, 15,
		},
		"the title": {
			titled("Java is quiet.", start, "Then it reads nothing"),
			1, read("nothing", "1"), `the page says "Java is quiet.", but it read 1, where the scenario expects nothing`, 1,
		},
		"the cells that led up to it": {
			claiming("|C|A|B|\n|-|-|-|\n|Java|1|2|", "Table: 1", "Scenario Outline: S", "When a <C> consumer starts with:",
				"| a | <A> |", "Then it reads nothing", "And it has:", "| b | <B> |", "Examples:", "|C|A|B|", "|Java|1|2|"),
			1, read("nothing", "1"), `the page says "1" and "Java", but it read 1, where the scenario expects nothing`, 7,
		},
		"the row that differs": {
			titled("It has 2 and 3.", "Then it has:", "| a | 2 |", "| b | 3 |"),
			0, model.Failure{Assertion: true, Account: "b is 4",
				Differing: []model.Difference{{Name: "b", Expected: "3", Observed: "4"}},
			},
			`the page says "3", but b is 4`, 14,
		},
		"a broken step": {
			titled("Java takes `x`.", start+" with:", "| a | x |", "Then it reads 1-2"),
			0, model.Failure{Message: "it crashed\nlog"}, `the page says "x" and "Java", but it crashed`, 13,
		},
		"a free title": {claiming("Java reads.", "> Java reads.", scenario), 0, read("nothing", "1"), "", 0},
	} {
		t.Run(name, func(t *testing.T) {
			require.Empty(t, test.guide.Problems)
			s := test.guide.Bindings()[0]
			s.Steps[test.step].Status, s.Failure = model.Failed, &test.failure
			s.Blame()
			require.Equal(t, test.want, test.failure.Sentence)
			if test.want != "" {
				assert.Equal(t, test.column, test.failure.Blamed[0].Column)
			}
		})
	}
}

func TestWordsThatAQuoteHasTwiceGetTheirOwnNames(t *testing.T) {
	result := titled("It reads, and reads on.", "Then it reads 1-2", "And it reads 3-4").Bindings()[0].Scenario
	assert.Equal(t, []model.Fill{{Name: "reads", Asserts: true}}, result.Steps[0].Fills)
	assert.Equal(t, []model.Fill{{Name: "reads (2)", Asserts: true}}, result.Steps[1].Fills)
	assert.Equal(t, "reads (2)", result.Ties[1].Name)
}

func TestPinsAreChecked(t *testing.T) {
	wrong := func(pin string) *Guide {
		return load(samplePage, header+"@known-wrong\n"+rule+"Reason: x\nObserved: "+pin+"\n"+scenario)
	}
	assert.Empty(t, wrong("S: 1, not nothing").Problems)
	assert.Equal(t, []string{"S: 1, not nothing"}, wrong("S: 1, not nothing").Anchors[0].Pins)
	assert.Contains(t, fmt.Sprint(wrong("T: 1, not nothing").Problems), "7: Observed: line names no scenario")
	assert.Contains(t, fmt.Sprint(load(samplePage, header+rule+"Observed: S: 1\n"+scenario).Problems), "@known-wrong")
}
