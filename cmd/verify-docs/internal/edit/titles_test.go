package edit

import (
	"cmp"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"verifydocs/internal/model"
	"verifydocs/internal/testkit/sample"
)

// change is an edit to a page that has a sound feature. In all its texts, ' stands for a backtick.
type change struct {
	// page is the old page. The Rule quotes it whole, unless it is a table.
	page, rule string
	// edit is old and new words of the page, by turns. Words of the quote and the titles follow, wherever they stand.
	edit []string
	// also is what else changes in the feature, in the same form.
	also []string
	// refusal is part of the reason for changing nothing.
	refusal string
}

func ticked(text string) string { return strings.ReplaceAll(text, "'", "`") }

func replaced(text string, pairs []string) string {
	return ticked(strings.NewReplacer(pairs...).Replace(text))
}

func (c change) feature(page string) string {
	about := "> " + page
	if strings.HasPrefix(page, "|") {
		about = "Table: 1"
	}
	return "Feature: F\nDocs: a.md\nRule: R\n" + about + "\n" + strings.TrimLeft(c.rule, "\n") + "\n"
}

// start writes the new page beside the old feature, which it gives.
func (c change) start(t *testing.T) string {
	feature := ticked(c.feature(c.page))
	require.False(t, model.Faulty(load(ticked(c.page), feature).Problems), load(ticked(c.page), feature).Problems)
	sample.Files{"docs/a.md": replaced(c.page, c.edit), "features/a.feature": feature}.Write(t)
	return feature
}

func (c change) test(t *testing.T) {
	before := c.start(t)
	_, err := accept(loadDisk(t), nil, false)
	require.NoError(t, err)
	problems := advised(loadDisk(t))
	if c.refusal != "" {
		assert.Equal(t, before, featureOnDisk(t, "a.feature"))
		assert.Contains(t, details(problems), c.refusal)
		return
	}
	var want strings.Builder
	for line := range strings.Lines(c.feature(c.page)) {
		if strings.HasPrefix(line, ">") || strings.HasPrefix(line, "Scenario") && strings.HasSuffix(line, "\"\n") {
			line = strings.NewReplacer(c.edit...).Replace(line)
		}
		want.WriteString(line)
	}
	assert.Equal(t, replaced(want.String(), c.also), featureOnDisk(t, "a.feature"), details(problems))
	assert.False(t, model.Faulty(problems), problems)
}

func details(problems []model.Problem) (all string) {
	for _, p := range problems {
		all += p.Details() + "\n"
	}
	return all
}

func run(t *testing.T, changes map[string]change) {
	for name, c := range changes {
		t.Run(name, c.test)
	}
}

func TestASyntaxErrorAmongTheRowsOfAStepIsNoRow(t *testing.T) {
	feature := ticked(change{rule: strings.Replace(skipsRule, "with:\n", "with:\nstray words\n", 1)}.feature(skips))
	page := replaced(skips, words("'latest'", "'earliest'"))
	assert.Equal(t, feature, accepted(page, feature))
	assert.Contains(t, details(advised(load(page, feature))), "would be at fault (syntax error")
}

func words(pairs ...string) []string { return pairs }

const (
	skips     = "With 'latest', Java skips the old records."
	skipsRule = `
Scenario: "With 'latest', Java skips the old records"
Given records 10-20 are published
When a Java consumer starts with:
| auto.offset.reset | latest |
# a comment
| acks              | 1      |
Then it skips 10-20`
	contrast = `
Scenario: Not so with the other policy
Given records 10-20 are published
When a Java consumer starts with:
| auto.offset.reset | earliest |
| acks | 1 |
Then it reads 10-20`
	reads     = "Once 10-20 are published, it reads 10-20."
	readsRule = `
Scenario: "Once 10-20 are published, it reads 10-20"
When records 10-20 are published
Then it reads 10-20`
)

// titledAs gives a change whose page is one sentence, and whose one scenario has that as its title.
func titledAs(sentence, steps string, edit, also []string, refusal string) change {
	return change{sentence + ".", fmt.Sprintf("Scenario: \"%s\"\n%s", sentence, steps), edit, also, refusal}
}

func TestAValueGoesToItsOnePlace(t *testing.T) {
	const starts = "When a Java consumer starts with:\n"
	run(t, map[string]change{
		"client": {skips, skipsRule, words("Java", "kcat"), words("a Java", "a kcat"), ""},
		"a contrast keeps its client": {
			skips, skipsRule + strings.Replace(contrast, "a Java", "a  Java", 1), words("Java", "kcat"),
			words("a Java", "a kcat"), "",
		},
		"cell": {
			skips, skipsRule, words("latest", "earliest"), words("| latest |", "| earliest |", "1      |", "1        |"), "",
		},
		"result": {
			reads, readsRule, words("reads 10-20", "reads 10-21"), words("Then it reads 10-20", "Then it reads 10-21"), "",
		},
		"input": {reads, readsRule, words("Once 10-20", "Once 11-20"), words("records 10-20", "records 11-20"), ""},
		"setting": titledAs("With 'a.b=1' it waits", starts+"|a.b|1|\n|c|1|\nThen it waits", words("a.b=1", "c.d=2"),
			words("|a.b|1|", "| c.d | 2 |"), ""),
		"a pipe": titledAs("With 'a.b=x' it waits", starts+"| a.b | x |\nThen it waits", words("=x", "=x|y"),
			words("| x |", `| x\|y |`), ""),
		"number": titledAs("It waits for 900ms", starts+"| ms | 900 |\nThen it waits", words("900", "1,200"),
			words("900 |", "1200 |"), ""),
		"error": titledAs("It fails with 'Gone'", `Then it fails with "Gone"`, words("Gone", "Lost"),
			words(`"Gone"`, `"Lost"`), ""),
		"releases": titledAs("Structured Streaming waits", "When a Structured Streaming consumer starts\nThen it waits",
			words("Structured Streaming", "Java"), words("a Structured Streaming", "a Java"), ""),
		"script": titledAs("With 'acks=all' it waits",
			"When this script runs\n  \"\"\"\n  x = 1\n  set({\"acks\": \"all\"})\n  \"\"\"\nThen it waits",
			words("=all", "=0"), words(`"all"`, `"0"`), ""),
		"the second of two": titledAs("It has 5 and then 5", "Then it has:\n| a | 5 |\n| b | 5 |",
			words("then 5", "then 6"), words("b | 5", "b | 6"), ""),
		"a title copied from the page as rendered": {
			skips, strings.Replace(skipsRule, "'latest', Java skips the old", "latest, … skips the old", 1),
			words("latest", "newest"), words("| latest", "| newest"), "",
		},
		"a Background of its own": {
			"Java waits here.", "Background:\nGiven a Java consumer starts\nScenario: \"Java waits\"\nThen it waits",
			words("Java", "kcat"), words("a Java", "a kcat"), "",
		},
		"an own step's parameter": titledAs("Java waits",
			"When Java runs\nThen it waits\n@step\nScenario: <c> runs\nWhen a <c> consumer starts",
			words("Java", "kcat"), words("When Java", "When kcat"), ""),
		"a cell that fills the title": {
			"With 'a' it waits. With 'b' it stops and waits.",
			"Scenario Outline: \"With '<v>' it <does>\"\n" + starts + "| x | <v> |\nThen it waits\n" +
				"Examples:\n| v | does            |\n| a | waits           |\n| b | stops and waits |",
			words("'b'", "'c'"), words("| b |", "| c |"), "",
		},
		"a sentence that is like its old self no more": titledAs("Structured Streaming waits",
			"When a Structured Streaming consumer starts\nThen it waits", words("Structured Streaming", "kcat"),
			words("a Structured Streaming", "a kcat"), ""),
	})
}

func TestAnOutcomeGoesToItsStep(t *testing.T) {
	for _, c := range [][4]string{
		{"skips them", "skips 10-20", "reads them", "reads 10-20"},
		{"skips them", "skips 10-20", "does not skip them", "skips nothing"},
		{"skips them", "skips 10-20", "never loses them", "loses nothing"},
		{"skips 10-20", "skips 10-20", "skips nothing", "skips nothing"},
		{"skips 10-20", "skips 10-20", "reads 11-20", ""},
		{"reads nothing", "reads nothing", "reads 10-20", "reads 10-20"},
		{"repeats nothing", "repeats nothing", "does not repeat", "repeats nothing"},
		{"starts at the end", "starts at the end", "starts at the beginning", "starts at the beginning"},
		{"starts groups at the end", "starts at the end", "starts groups at the beginning", "starts at the beginning"},
		{"starts at the end", "starts at the end", "resumes from its commit", "resumes at its commit"},
		{"resumes", "resumes at its commit", "does not start at the end", "resumes at its commit"},
		{"waits", "waits", "does not wait", "does not wait"},
		{"does not wait", "does not wait", "waits", "waits"},
		{"fails", `fails with "it reads"`, "does not fail", "does not fail"},
		{"waits", "waits", "fails with 'Gone'", `fails with "Gone"`},
		{"waits", "waits", "fails", ""},
		{"does not skip them", "skips nothing", "skips them", ""},
		{"loses them", "loses 10-20", "reads them", ""},
		{"loses nothing", "loses nothing", "reads nothing", ""},
	} {
		refusal := ""
		if c[3] == "" {
			refusal = "left alone"
		}
		t.Run(c[0]+" to "+c[2], titledAs("In this case the new group "+c[0], "Then it "+c[1],
			words(c[0], c[2]), words("it "+c[1], "it "+c[3]), refusal).test)
	}
}

func TestWhatCouldMakeALieTrueIsLeftAlone(t *testing.T) {
	const waits = "\nThen it waits"
	run(t, map[string]change{
		"an input and its result": {
			reads, readsRule, words("10-20", "10-21"), nil, `"10-21" (line 6), "10-20" became "10-21" (line 7)`,
		},
		"a value and an outcome": {
			skips, skipsRule, words("latest", "earliest", "skips", "reads"), nil, "more than one thing changed",
		},
		"a value in two steps": {
			"It is about 10-20 here.", strings.Replace(readsRule, "Once 10-20 are published, it reads 10-20", "about 10-20", 1),
			words("10-20", "10-21"), nil, "it stands at line 6 and again at line 7",
		},
		"an own step that feeds its result": titledAs("Here it reads 10-20",
			"Then it gets 10-20 back\n@step\nScenario: it gets <r> back\nWhen records <r> are published\nThen it reads <r>",
			words("10-20", "10-21"), nil, "in what it does and in what it asserts"),
		"a column that feeds its result": {
			"It is so for 1-2 and 3-4.",
			"Scenario Outline: \"so for <r>\"\nWhen records <r> are published\nThen it reads <r>\n" +
				"Examples:\n| r |\n| 1-2 |\n| 3-4 |", words("3-4", "3-5"), nil, "in what it does and in what it asserts",
		},
		"an own step's definition": titledAs("Here Java waits", "When it runs"+waits+
			"\n@step\nScenario: it runs\nWhen a Java consumer starts",
			words("Java", "kcat"), nil, "the step at line 6 should say; edit it, or its definition"),
		"a shared Background": {
			"Here Java waits.", "Background:\nGiven a Java consumer starts\nScenario: \"Java waits\"" + waits +
				"\nScenario: S\nThen it reads 1-2",
			words("Java", "kcat"), nil, "the step at line 6 also serves the scenario at line 9",
		},
		"an excused value": {
			"It waits for 5 days.", "Unbound: 5: no clock\nScenario: \"It waits for 5 days\"" + waits, words("5", "6"), nil,
			"an Unbound: line excuses it",
		},
		"a value outside the titles": {
			"It waits for 5 days.", "Scenario: \"It waits\"" + waits, words("5", "6"), nil,
			`a value changed outside every quoted title: "5" became "6"`,
		},
		"a release": {
			"Since 2.4 Java waits.",
			"Versions: java since 2.4\nScenario: \"Since 2.4 Java waits\"\nWhen a Java consumer starts" + waits,
			words("2.4", "2.5"), nil, "edit the Versions: line",
		},
		"a value that a later title refers to": {
			"With 'a' it waits. Later it reads 1-2.",
			"Scenario: \"With 'a' it waits\"\nWhen a Java consumer starts with:\n| x | a |" +
				waits + "\nScenario: \"it reads 1-2\"\nWhen a Java consumer starts with:\n| x | a |\nThen it reads 1-2",
			words("'a'", "'b'"), nil, "line 9 has the old, which its title may refer to; edit the step at line 10",
		},
		"an outcome that a later title refers to": {
			"Here Java waits. So does kcat.", "Scenario: \"Java waits\"\nWhen a Java consumer starts" + waits +
				"\nScenario: \"So does kcat\"\nWhen a kcat consumer starts" + waits,
			words("waits", "does not fail"), nil, "which the title at line 8 may refer to",
		},
		"the client of a release": {
			"Since 2.4 Java waits.",
			"Versions: java since 2.4\nScenario: \"Since 2.4 Java waits\"\nWhen a Java consumer starts" + waits,
			words("Java", "kcat"), nil, "edit the Versions: line",
		},
		"a contrast's input": {
			skips, skipsRule + contrast, words("latest", "earliest"), nil, "line 12 would no longer contrast",
		},
		"a contrast's result": {
			skips, skipsRule + contrast, words("skips", "reads"), nil, "line 12 would no longer contrast",
		},
		"an undefined step": {reads, readsRule, words("reads 10-20", "reads 7"), nil, "undefined step: it reads 7"},
		"another word":      {skips, skipsRule, words("old", "new"), nil, `in the title at line 5: "old" became "new"`},
		"an added word": {
			skips, skipsRule, words("Java", "Java sadly"), nil, `is added in the title at line 5: "sadly"`,
		},
		"a plural with no list": titledAs("Here its peers wait", "Then it waits", words("peers", "peer"), nil,
			`"peers" became "peer"`),
		"the only client": titledAs("Only Java waits", "When a Java consumer starts"+waits, words("Java", "kcat"), nil,
			`with "Only", the sentence now says the opposite of "Java"`),
		"the other clients": {
			"Here Java waits, and other clients give up.", javaWaits, words("Java", "kcat"), nil, `with "other clients"`,
		},
	})
}

func TestNamingARuleNeverEditsTheOtherWordsOfATitle(t *testing.T) {
	for _, edit := range [][]string{words("old", "new"), words("latest", "earliest", "skips", "reads")} {
		c := change{page: skips, rule: skipsRule, edit: edit}
		c.start(t)
		_, err := accept(loadDisk(t), []string{"features/a.feature:3"}, false)
		require.NoError(t, err)
		assert.Equal(t, ticked(c.feature(replaced(skips, edit))), featureOnDisk(t, "a.feature"))
		assert.Equal(t, []string{"features/a.feature:5: the quoted title is not in its Rule's quote"},
			sample.FirstLines(loadDisk(t).Problems))
	}
}

func TestNamingARuleNeverLeavesItGreenOnTheOldValue(t *testing.T) {
	const setting = javaStart + " with:\n| x | a |" + thenWaits
	for name, c := range map[string]change{
		"a client outside the title": {
			"In Java, a new group waits.", `Scenario: "a new group waits"` + setting, words("Java", "kcat"),
			words("Java", "kcat"), "",
		},
		"a value outside the title": {
			"With 'a', a new group waits.", `Scenario: "a new group waits"` + setting, words("'a'", "'b'"), nil, "",
		},
		"a list that grows past the title": {
			"A new group waits in Java.", "Background:" + javaStart + "\nScenario: \"waits in Java\"" + thenWaits,
			words("Java", "Java and kcat"), nil, "",
		},
	} {
		t.Run(name, func(t *testing.T) {
			before := c.start(t)
			_, err := accept(loadDisk(t), []string{"features/a.feature:3"}, false)
			require.NoError(t, err)
			assert.Equal(t, replaced(before, c.also), featureOnDisk(t, "a.feature"))
			assert.Equal(t, c.also == nil, strings.Contains(details(advised(loadDisk(t))), "edit the quote yourself"))
		})
	}
}

func TestALaterTitleFollowsOneThatAPersonEdited(t *testing.T) {
	const later = "\nScenario: \"it reads 1-2\"" + javaStart + "\nThen it reads 1-2"
	begun := change{rule: strings.ReplaceAll(javaWaits, "Java", "kcat") + later}.feature("Here Java waits. Later it reads 1-2.")
	assert.Equal(t, strings.ReplaceAll(begun, "Java", "kcat"), accepted("Here kcat waits. Later it reads 1-2.", begun))
}

func TestAcceptFinishesWhatAPersonBegan(t *testing.T) {
	for name, c := range map[string]struct{ page, byHand, rest []string }{
		"the title": {
			words("the old", "all new"), words(`the old records"`, `all new records"`), words("the old", "all new"),
		},
		"the step": {words("Java", "kcat"), words("a Java", "a kcat"), words("Java", "kcat")},
	} {
		t.Run(name, func(t *testing.T) {
			begun := replaced(change{page: skips, rule: skipsRule, edit: c.page}.start(t), c.byHand)
			require.NoError(t, os.WriteFile("features/a.feature", []byte(begun), 0o644))
			_, err := accept(loadDisk(t), nil, true)
			require.NoError(t, err)
			assert.Equal(t, replaced(begun, c.rest), featureOnDisk(t, "a.feature"))
			assert.Empty(t, loadDisk(t).Problems)
		})
	}
}

func TestAcceptNotesAContrastOnTheOldClient(t *testing.T) {
	change{page: skips, rule: skipsRule + contrast, edit: words("Java", "kcat")}.start(t)
	edits, err := accept(loadDisk(t), nil, false)
	require.NoError(t, err)
	assert.Equal(t, []string{`the scenario "Not so with the other policy" still runs Java`}, edits[len(edits)-1].Notes)
}

// Some values of a sentence are swapped. Then either nothing changes, or the feature is what a person would have
// written for the new sentence, and only one value is new.
func TestSwappedValuesReachJustTheirPlaces(t *testing.T) {
	const sentence = "With 'reset=%[1]s' and a limit of %[2]s, once %[3]s are published, %[4]s %[5]s %[6]s here"
	const rule = "Scenario: \"" + sentence + "\"\nGiven records %[3]s are published\nWhen a %[4]s consumer starts with:\n" +
		"| reset | %[1]s |\n| limit | %[2]s |\nThen it %[5]s %[6]s"
	choices := [][]string{
		{"a", "b", "c"}, {"1", "2", "3"}, {"1-2", "1-3", "2-3"}, {"Java", "kcat", "Spark 4"}, {"reads", "skips"}, {"1-2",
			"1-3", "2-3"},
	}
	rapid.Check(t, func(r *rapid.T) {
		var old, now []any
		for _, options := range choices {
			old = append(old, rapid.SampledFrom(options).Draw(r, "old"))
		}
		now = append(now, old...)
		for _, i := range rapid.SliceOfN(rapid.IntRange(0, len(choices)-1), 1, 2).Draw(r, "swapped") {
			now[i] = rapid.SampledFrom(choices[i]).Draw(r, "new")
		}
		swaps := 0
		for i := range old {
			if old[i] != now[i] {
				swaps++
			}
		}
		saved := rapid.SampledFrom([][]string{nil, {"\n", "\r\n"}, {"\nThen", "\n\tThen"}}).Draw(r, "saved")
		cut := rapid.SampledFrom([]string{"", "\r\n"}).Draw(r, "cut from the end")
		file := func(values []any) string {
			feature := change{rule: fmt.Sprintf(rule, values...)}.feature(fmt.Sprintf(sentence+".", values...))
			return strings.TrimRight(replaced(feature, saved), cut)
		}
		text := ticked(fmt.Sprintf(sentence+".", now...))
		written := accepted(text, file(old))
		require.Equal(r, cmp.Or(map[int]string{1: file(now)}[swaps], file(old)), written)
		require.Equal(r, swaps > 1, model.Faulty(load(text, written).Problems))
	})
}
