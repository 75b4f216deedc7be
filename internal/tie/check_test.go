package tie

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"verifydocs/internal/feature"
	"verifydocs/internal/model"
	"verifydocs/internal/testkit/sample"
)

var book = feature.NewBook(sample.Vocabulary.Phrases)

// scenario reads steps with semicolons between them. Rows follow a step as "|a|b", and a doc string follows a ">".
func scenario(text string) *model.Scenario {
	s := &model.Scenario{}
	for i, line := range strings.Split(text, "; ") {
		keyword, line, _ := strings.Cut(line, " ")
		line, doc, hasDoc := strings.Cut(line, " > ")
		rows := strings.Split(line, " |")
		step := model.Step{Line: i + 1, Text: rows[0]}
		book.Bind(&step)
		step.Stage = map[string]model.Stage{"When": model.When, "Then": model.Then}[keyword]
		for _, row := range rows[1:] {
			step.Table = append(step.Table, strings.Split(row, "|"))
		}
		if hasDoc {
			step.DocString = &doc
		}
		s.Steps = append(s.Steps, step)
	}
	return s
}

func lacks(title string, s *model.Scenario) string {
	var found []string
	for _, t := range Check(read(title).Terms, s, sample.Vocabulary.Clients) {
		if t.Lack != 0 {
			names := map[Lack]string{OutOfOrder: " order", OnlySetUp: " set-up", NotTheResult: " result", Upstaged: " upstaged",
				Contradicted: " denied"}
			found = append(found, t.Text+names[t.Lack])
		}
	}
	return strings.Join(found, ", ")
}

// Each scenario has true titles, which lack nothing, and lies.
func TestCheck(t *testing.T) {
	for steps, titles := range map[string]map[string]string{
		"Given records 10-20 are published; When a Java consumer starts with: |auto.offset.reset|latest |wait.ms|5000; " +
			"When records 21-30 are published; Then it skips 10-20; Then it reads 21-30": {
			"With `latest`, Java skips 10–20 and reads 21-30":      "",
			"`wait.ms` is 5,000, with `auto.offset.reset=latest`":  "",
			"`latest` for `auto.offset.reset`, as `latest` says":   "",
			"It reads 21-30 after 10-20":                           "",
			"With `earliest`, kcat loses 20":                       "earliest, kcat, loses, 20",
			"`offset.reset`, `wait` and `wait.ms=latest`":          "offset.reset, wait, wait.ms=latest",
			"It skips 21-30 and reads 10-20":                       "21-30 result, 10-20 result",
			"It reads some and skips others":                       "reads upstaged, skips order",
			"It does not skip":                                     "does not skip",
			"It reads what is waiting":                             "reads upstaged",
			"It skips some and skips others":                       "skips order",
			"After 21-30 come 10-20, 10-20 and then 10-20 as well": "10-20 order, 10-20 order",
		},
		"Given a kcat consumer starts with: |reset|earliest; Given it reads 1-2; " +
			`When a Java consumer "librdkafka" starts with: |reset|latest; Then it repeats nothing`: {
			"Under `latest`, Java does not repeat":                           "",
			"kcat reads with `earliest`, and Java repeats nothing: `latest`": "",
			"Under `earliest`, kcat repeats nothing":                         "earliest set-up, kcat set-up",
			"Java reads":                                                     "reads set-up",
			"librdkafka repeats":                                             "librdkafka, repeats",
			"First `latest`, then `earliest`":                                "earliest order",
			"First Java, then Java":                                          "Java order",
		},
		"When a Spark 4 consumer starts with: |-X acks|all |-o|end |Marks|true; Then it starts at the end": {
			"Spark, as Structured Streaming, starts at the end":                                                   "",
			"It does not resume, and does not start at the beginning, with `-X acks=all`, `-o end` and `Marks()`": "",
			"Spark 3.5 starts at the beginning, at 4":                                                             "Spark 3.5, starts at the beginning, 4",
			"It does not start at the end":                                                                        "does not start at the end",
		},
		`When this script runs > import confluent_kafka` + "\n" + `c.commit(x, {"acks": True}) # seek() 9` + "\n" +
			`kcat -b x -G g; Then it fails with "org.CommitFailed: 7 left"`: {
			"With `acks=true`, `commit()` in librdkafka fails with `CommitFailed`": "",
			"`kcat -G` has 7 `left`":                 "",
			"`seek()` at 9 in `kcat -C` or `Commit`": "seek(), 9, kcat -C, Commit",
			"It fails with `confluent_kafka`":        "confluent_kafka result",
		},
		"Given it reads 1-2; When a kcat consumer starts with: |reset|No().AtStart(); Then it skips 3-4; Then it does not fail": {
			"After it reads 1-2 with `No().AtStart()`, it does not fail":      "",
			"It reads the rest with `No()` or `AtStart()`, and does not fail": "reads set-up, No(), AtStart()",
		},
		"When a kcat consumer starts with: |to|host:9092; Then it reads 1-2; Then it reads nothing": {
			"It reads 1-2 from port 9092": "", "It never reads 1-2": "never reads denied",
		},
		"Given it reads 1-2; When a kcat consumer starts; Then it reads nothing": {"It does not read 1-2 again": ""},
		"When a kcat consumer starts; Then it decodes to null": {
			"It reads `null`": "", "It is no `consumer`, and fails": "consumer, fails",
		},
	} {
		for title, want := range titles {
			assert.Equal(t, want, lacks(title, scenario(steps)), title)
		}
	}
}

func TestTheRulesBlockAndVersionsCount(t *testing.T) {
	s := scenario("Then it waits")
	const title = "`poll()` waits from 2.4"
	assert.Equal(t, "poll(), 2.4", lacks(title, s))
	s.Claim = &model.Claim{Block: "1", Code: &model.Block{Code: "c.poll(1)"}}
	s.Limits = []model.Limit{{Text: "librdkafka >= 2.4"}}
	assert.Empty(t, lacks(title, s))
}

func TestAFaultNamesAStepThatMendsIt(t *testing.T) {
	for _, title := range []string{
		"It skips 3-5", "3–5 are lost", "It never repeats", "It does not wait", "It cannot fail", "It fails with `X`",
		"It starts at the end", "It does not resume", "It does not start at the end", "It resumes", "It waits",
	} {
		q, s := read(title), scenario("When a kcat consumer starts")
		reason, advice := Check(q.Terms, s, nil)[0].Explain(q, s.Steps)
		assert.Contains(t, reason, "the title says", title)
		step, found := strings.CutPrefix(advice, "add this step: ")
		require.True(t, found, advice)
		assert.Empty(t, lacks(title, scenario(step)), "%s: %s", title, step)
	}
}

func TestAnyOneChangedWordIsALack(t *testing.T) {
	choices := [][]string{
		{"earliest", "latest"}, {"kcat", "Java", "Spark 4"}, {"1-2", "3-4", "1-4"}, {"reads", "skips", "loses", "repeats"},
		{"1-2", "3-4", "1-4"},
	}
	rapid.Check(t, func(t *rapid.T) {
		var words []any
		for _, choice := range choices {
			words = append(words, rapid.SampledFrom(choice).Draw(t, "word"))
		}
		s := scenario(fmt.Sprintf("Given a librdkafka consumer starts with: |reset|none; Given it reads 1-4; "+
			"When a %[2]s consumer starts with: |reset|%[1]s; When records %[3]s are published; Then it %[4]s %[5]s", words...))
		const title = "With `%s`, %s sees %s published and %s %s"
		require.Empty(t, lacks(fmt.Sprintf(title, words...), s))

		i := rapid.SampledFrom([]int{0, 1, 3, 4}).Draw(t, "changed")
		words[i] = rapid.SampledFrom(choices[i]).Filter(func(word string) bool { return word != words[i] }).Draw(t, "lie")
		require.NotEmpty(t, lacks(fmt.Sprintf(title, words...), s))
	})
}
