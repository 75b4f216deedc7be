package claims

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/internal/results"
)

const theBeginning = "Means: <records> the beginning = 10-30"

func liesOf(t *testing.T, guide *Guide) (all []string) {
	require.Empty(t, guide.Problems)
	runs := func(s *Scenario) bool {
		return !strings.Contains(s.Steps[0].Text, "librdkafka") || len(guide.Claims) == 1
	}
	for _, lie := range guide.Claims[0].Lies(runs) {
		text := fmt.Sprintf("%s > %s x%d", lie.Mark.Text, lie.Text, len(lie.Scenarios))
		if lie.Input {
			text += " input"
		}
		all = append(all, strings.TrimSpace(text+" "+lie.Equivalent))
	}
	return all
}

func TestLies(t *testing.T) {
	steps := strings.Replace(policySteps, "| reset", "# equivalent: why\n| reset", 1)
	guide := claiming(policy, markedPolicy, theEnd, theBeginning, "Means: <records> the tail = 21-30",
		"Means: <records> no step = 1", steps, "Scenario: Contrast", "Then it reads 1-2")
	assert.Equal(t, []string{
		"latest > earliest x1 input why", "librdkafka > kcat x1 input", "the end > the beginning x1",
	}, liesOf(t, guide))
	lie := guide.Claims[0].Lies(func(*Scenario) bool { return true })[2]
	assert.Equal(t, "it reads 10-30", lie.Scenarios[0].Steps[1].Text)
	assert.Equal(t, "it reads 21-30", guide.Scenarios()[0].Steps[1].Text, "the claim itself is as it was")

	assert.Equal(t, []string{
		"librdkafka > Spark x1 input", "Java > Spark x1 input", "kcat > Spark x1 input",
	}, liesOf(t, claiming("|C|\n|-|\n|librdkafka, Java, kcat|", "Table: 1",
		"Scenario: S", "When a <C> consumer starts", "Then it reads 1-2")))

	assert.Equal(t, []string{"kcat > Java x1 input", "1-2 > 3-4 x1", "1-2 > 1-3 x1"},
		liesOf(t, claiming("|C|R|\n|-|-|\n|kcat|1-2|\n|kcat|3-4|", "Table: 1",
			"Scenario: S", "When a <C> consumer starts", "Then it reads <R>")))
}

func TestMarksOfTheSameWordsLieTogether(t *testing.T) {
	guide := claiming("It skips.", "> It [[skips](<a>)](<b>).", "Means: <a> skips = kcat", "Means: <a> reads = Java",
		"Means: <b> skips = nothing", "Means: <b> reads = 1-2", "Scenario: S", "When a <a> consumer starts", "Then it reads <b>")
	assert.Equal(t, []string{"skips > reads x1 input"}, liesOf(t, guide))
}

func TestBlame(t *testing.T) {
	read := func(expected, observed string) results.Failure {
		return results.Failure{Assertion: true, Expected: expected, Observed: observed, Account: "it read " + observed}
	}
	const sentence = "Java skips 1-2 and loses 3."
	for name, test := range map[string]struct {
		lines   []string
		step    int
		failure results.Failure
		want    string
		column  int
	}{
		"a meaning": {
			[]string{"> [Java](<c>) skips [1-2](<n>) and loses 3.", "Means: <n> 1-2 = 1-2", "Means: <n> all = 1-9",
				"Scenario: S", "When a <c> consumer starts", "Then it reads <n>"},
			1, read("1-2", "1-9"), `the page says "1-2", but it read 1-9, which means "all"`, 12,
		},
		"a verb": {
			[]string{"> Java [skips](<v>) 1-2 and loses 3.", "Means: <v> skips = reads nothing", "Means: <v> reads = reads 1-2",
				"Scenario: S", "Then it <v>"},
			0, read("nothing", "1-2"), `the page says "skips", but it read 1-2, which means "reads"`, 6,
		},
		"the inputs": {
			[]string{"> [Java](<c>) skips [1-2](<n>) and loses [3](<later>).", "Scenario: S",
				"When a <c> consumer starts with:", "| a | <n> |", "Then it reads nothing", "And it has:", "| a | <later> |"},
			1, read("nothing", "1-2"),
			`the page says "1-2" and "Java", but it read 1-2, where the scenario expects nothing`, 12,
		},
		"the row that differs": {
			[]string{"> Java skips [1-2](<n>) and loses [3](<lost>).", "Scenario: S", "Then it has:", "| a | <n> |", "| b | <lost> |"},
			0, results.Failure{Assertion: true, Account: "b is 4", Particulars: &results.Particulars{
				Differing: []results.Difference{{Name: "b", Expected: "3", Observed: "4"}},
			}},
			`the page says "3", but b is 4`, 26,
		},
		"a broken step": {
			[]string{"> [Java](<c>) skips 1-2 and loses 3.", "Scenario: S", "When a <c> consumer starts", "Then it reads 1-2"},
			0, results.Failure{Message: "it crashed\nlog"}, `the page says "Java", but it crashed`, 1,
		},
		"a contrast": {[]string{"> " + sentence, scenario}, 0, read("nothing", "1"), "", 0},
	} {
		t.Run(name, func(t *testing.T) {
			guide := claiming(sentence, test.lines...)
			require.Empty(t, guide.Problems)
			result := guide.Scenarios()[0].Result()
			result.Steps[test.step].Status, result.Failure = results.Failed, &test.failure
			guide.Scenarios()[0].Blame(&result)
			require.Equal(t, test.want, test.failure.Sentence)
			if test.want != "" {
				assert.Equal(t, test.column, test.failure.Marks()[0].Column)
			}
		})
	}
}

func TestPinsAreChecked(t *testing.T) {
	wrong := func(pin string) *Guide {
		return load(samplePage, header+"@known-wrong\n"+rule+"Reason: x\nObserved: "+pin+"\n"+scenario)
	}
	assert.Empty(t, wrong("S: 1, not nothing").Problems)
	assert.Equal(t, []string{"S: 1, not nothing"}, wrong("S: 1, not nothing").Claims[0].Result.Pins)
	assert.Contains(t, fmt.Sprint(wrong("T: 1, not nothing").Problems), "7: Observed: line names no scenario")
	assert.Contains(t, fmt.Sprint(load(samplePage, header+rule+"Observed: S: 1\n"+scenario).Problems), "@known-wrong")
}
