package mutate

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/internal/claims"
	"verifydocs/internal/model"
	"verifydocs/internal/page"
	"verifydocs/internal/testkit/sample"
)

// claiming loads a section, and a Rule about it.
func claiming(section string, lines ...string) *claims.Guide {
	files := sample.Files{
		"docs/a.md":          "## Reset policy\n" + section + "\n",
		"features/a.feature": sample.Header + "Rule: R\n" + strings.Join(lines, "\n") + "\n",
	}
	return claims.Load(files.Tree("docs"), files.Tree("features"), sample.Vocabulary)
}

// played gives each scenario as its name, then its steps with their tables and doc strings.
func played(t *testing.T, guide *claims.Guide) (all []string) {
	t.Helper()
	require.False(t, model.Faulty(guide.Problems), "%+v", guide.Problems)
	for _, s := range guide.Bindings() {
		text := page.Literal(s.Name)
		for _, step := range s.Steps {
			text += "; " + step.Text
			if step.Table != nil {
				text += fmt.Sprint(" ", step.Table)
			}
			if step.DocString != nil {
				text += " " + *step.DocString
			}
		}
		all = append(all, text)
	}
	return all
}

// titled loads a sentence, and a scenario whose title quotes all of it.
func titled(sentence string, steps ...string) *claims.Guide {
	return claiming(sentence, append([]string{"> " + sentence, `Scenario: "` + sentence + `"`}, steps...)...)
}

// liesOf gives each lie about the first claim with the steps that it changes, or else the step that bears it out.
func liesOf(t *testing.T, guide *claims.Guide) (all []string) {
	t.Helper()
	require.Empty(t, guide.Problems)
	before := played(t, guide)
	runs := func(s *model.Scenario) bool {
		return !strings.Contains(s.Steps[0].Text, "librdkafka") || len(guide.Anchors) == 1
	}
	for _, lie := range liesAbout(guide, guide.Anchors[0], runs) {
		text := lie.truth.Text + " > " + lie.Lie
		for _, s := range lie.Scenarios {
			for _, step := range s.Steps {
				if told := strings.TrimSuffix(fmt.Sprint(step.Text, " ", step.Table), " []"); !strings.Contains(before[0]+";", told+";") {
					text += ": " + told
				}
			}
		}
		if lie.assertedBy != nil {
			text += ", unnoticed for " + lie.assertedBy.Text
		}
		if lie.input {
			text += ", input"
		}
		all = append(all, strings.TrimSpace(text+" "+lie.equivalent))
	}
	assert.Equal(t, before, played(t, guide), "the claim itself is as it was")
	return all
}

func TestLiesAboutValues(t *testing.T) {
	assert.Equal(t, []string{
		"reset=latest > reset=earliest: a librdkafka consumer starts with: [[reset earliest]], input why",
		"librdkafka > kcat: a kcat consumer starts with: [[reset latest]], input",
		"1-2 > 1-3: it has: [[last 1-3]]",
	}, liesOf(t, titled("With `reset=latest`, librdkafka ends on 1-2.",
		"When a librdkafka consumer starts with:", "# equivalent: why", "| reset | latest |", "Then it has:", "| last | 1-2 |",
		"Scenario: Contrast", "Then it reads 1-2")))
}

func TestAProgramGetsAnotherCallButNoOtherClient(t *testing.T) {
	guide := titled("librdkafka has `poll()`.",
		"When this script runs", `"""`, "import confluent_kafka", "c.poll(1)", `"""`, "Then it reads 1-2")
	lies := liesAbout(guide, guide.Anchors[0], func(*model.Scenario) bool { return true })
	require.Len(t, lies, 1)
	assert.Equal(t, "pollx()", lies[0].Lie)
	assert.Equal(t, "import confluent_kafka\nc.pollx(1)", *lies[0].Scenarios[0].Steps[0].DocString)
}

func TestLiesAboutOutcomes(t *testing.T) {
	for sentence, test := range map[string]struct{ steps, want []string }{
		"It skips them.": {
			[]string{"Then it skips 1-2"},
			[]string{"skips > reads: it reads 1-2", "skips > skips nothing: it skips nothing"},
		},
		"They are lost.": {
			[]string{"Then it loses 1-2"},
			[]string{"lost > repeats: it repeats 1-2", "lost > loses nothing: it loses nothing"},
		},
		"It starts at the end.": {
			[]string{"Then it starts at the end"},
			[]string{"starts at the end > starts at the beginning: it starts at the beginning"},
		},
		"It does not resume.": {
			[]string{"Then it starts at the end"}, []string{"does not resume > resumes: it resumes at its commit"},
		},
		"It waits.": {
			[]string{"Then it waits"},
			[]string{`waits > fails: it fails with "error"`, "waits > does not wait: it does not wait"},
		},
		"It never fails.": {[]string{"Then it does not fail"}, []string{`never fails > fails: it fails with "error"`}},
		"It skips the old.": {
			[]string{"Then it reads 3-4", "# equivalent: why", "And it skips 1-2"},
			[]string{"skips > reads, unnoticed for it reads 3-4 why", "skips > skips nothing: it skips nothing why"},
		},
		"It reads the old.": {
			[]string{"Then it reads 1-2", "And it reads nothing"},
			[]string{"reads > reads nothing, unnoticed for it reads nothing", "reads > skips: it skips 1-2"},
		},
		// check would miss the range in the step that reads.
		"It skips 1-2.": {
			[]string{"Then it reads 3-4", "And it skips 1-2"},
			[]string{"skips > reads: it reads 1-2", "skips > skips nothing: it skips nothing", "1-2 > 1-3: it skips 1-3"},
		},
		"It resumes.": {
			[]string{"Then it resumes at its commit", "And it reads 3-4"},
			[]string{"resumes > starts at the beginning: it starts at the beginning"},
		},
	} {
		t.Run(sentence, func(t *testing.T) { assert.Equal(t, test.want, liesOf(t, titled(sentence, test.steps...))) })
	}
}

func TestALieIsNoticedIfAnyScenarioWithItsWordsWouldNoticeIt(t *testing.T) {
	assert.Contains(t, liesOf(t, titled("It skips them.", "Then it reads 3-4", "And it skips 1-2",
		`Scenario: "It skips"`, "Then it skips 5-6")), "skips > reads: it reads 1-2: it reads 5-6")
}

func TestLiesAboutCells(t *testing.T) {
	table := func(rows string, steps ...string) *claims.Guide {
		header, body, _ := strings.Cut(rows, "\n")
		return claiming(header+"\n|-|-|\n"+body, "Table: 1", "Scenario Outline: S", strings.Join(steps, "\n"), "Examples:", rows)
	}
	assert.Equal(t, []string{
		"kcat > Java: a Java consumer starts, input", "1-2 > 3-4: it reads 3-4", "1-2 > 1-3: it reads 1-3",
	}, liesOf(t, table("|C|R|\n|kcat|1-2|\n|kcat|3-4|", "When a <C> consumer starts", "Then it reads <R>")))

	assert.Equal(t, []string{
		"librdkafka > Java: a Java consumer starts, input",
		"skips 1-2 > reads 1-2: it reads 1-2", "skips 1-2 > skips nothing: it skips nothing", "skips 1-2 > skips 1-3: it skips 1-3",
		"kcat > Java: a Java consumer starts, input",
	}, func() (lies []string) {
		for _, lie := range liesOf(t, table("|C|R|\n|librdkafka, kcat|skips 1-2|", "When a <C> consumer starts", "Then it <R>")) {
			lie, _, _ = strings.Cut(lie, ": a kcat") // the row's second scenario
			lies = append(lies, lie)
		}
		return lies
	}())
}

func TestOtherValue(t *testing.T) {
	for text, want := range map[string]string{
		"latest": "earliest", "mode=FAILFAST": "mode=PERMISSIVE", "True": "False", "latest()": "earliest()",
		"10-20": "10-21", "1582-10-04": "1582-10-05", "TAIL(5)": "TAIL(6)", "900": "901", "nothing": "1", "a.b": "a.bx",
	} {
		got, plausible := otherValue(text, false)
		assert.Equal(t, []any{want, text != "a.b"}, []any{got, plausible})
	}
	got, _ := otherValue("retries=900", true)
	assert.Equal(t, "retries=1", got)
}
