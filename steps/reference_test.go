package steps

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"verifydocs/internal/claims"
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
	"verifydocs/internal/source"
)

func TestEachStepHasAUsageAMeaningAndAnExampleOfItsOwn(t *testing.T) {
	usages := map[string]bool{}
	for _, d := range definitions() {
		assert.NotContains(t, []string{d.doc.usage, d.doc.meaning, d.doc.example}, "", d.Pattern.String())
		assert.False(t, usages[d.Usage], "two steps have the usage %s", d.Usage)
		usages[d.Usage] = true
		for _, example := range d.Examples {
			assert.True(t, slices.Equal([]*definition{d}, matching(example)), "%s is no example of %s", example, d.Usage)
		}
	}
}

// examplePage has a block of each kind that an example needs.
const examplePage = "# Page\n\n```python title=\"code\"\nprint('localhost:9092', 'orders')\n```\n\n" +
	"```text title=\"output\"\n1\n```\n\n```console title=\"session\"\n$ echo 1\n1\n```\n\n" +
	"```properties title=\"settings\"\nclient.id=a\n```\n"

// exampleScenes are scenarios in which an example can take the place of EXAMPLE. Each begins with its Rule's block.
var exampleScenes = []string{
	"; EXAMPLE",
	`; a Kafka topic with 4 partitions; a librdkafka consumer in group "billing" starts with:` +
		"\n| handler stalls after | 1 |; it reads 1; EXAMPLE",
	`; a Kafka topic; a Flink job in group "billing" starts; EXAMPLE`,
	`; a Dekaf topic; a fetch starts near the head; a Spark 4 query starts; EXAMPLE`,
	`; a Dekaf topic; the journal is handed off; EXAMPLE`,
	`; a Kafka topic; records 1 are published in an open transaction; EXAMPLE`,
	`; a Kafka topic with 3 replicas; a Java producer sends records 1; EXAMPLE`,
	`; a Kafka topic; group "billing" commits offset 0; diagnose runs; EXAMPLE`,
	"; a Kafka topic; this Avro record is published:\n| field | type | value |\n| id | int | 1 |; " +
		"a Java consumer starts; fastavro decodes it; EXAMPLE",
	"code; a Kafka topic; EXAMPLE; the example runs with:\n| localhost:9092 | {bootstrap} |",
	`; a Kafka topic; a shell script starts:` + "\n```\necho {topic}\n```" + `; it prints "1"; EXAMPLE`,
	"code; a Kafka topic; the example runs with:\n| localhost:9092 | {bootstrap} |; EXAMPLE",
	"session; the example runs; EXAMPLE",
	"settings; a Kafka topic; EXAMPLE; a Java consumer starts",
}

// faultsOf gives what check would say of a scene.
func faultsOf(scene string) []string {
	block, steps, _ := strings.Cut(scene, "; ")
	if block != "" {
		block = "Block: " + block
	} else {
		block = "> Words."
	}
	feature := "Feature: F\nDocs: page.md#page\n\nRule: R\n" + block + "\n\nScenario: S\nGiven " +
		strings.ReplaceAll(steps, "; ", "\nAnd ") + "\nThen Kafka has these defaults:\n| num.partitions | 1 |\n"
	guide := claims.Load(source.Tree{FS: fstest.MapFS{"page.md": {Data: []byte(examplePage + "\nWords.\n")}}},
		source.Tree{FS: fstest.MapFS{"f.feature": {Data: []byte(feature)}}}, Vocabulary())
	problems := lists.Filter(guide.Problems, func(p model.Problem) bool { return !p.Warning })
	if len(guide.Bindings()) == 0 {
		problems = append(problems, model.Problem{Reason: "there is no scenario"})
	}
	for _, binding := range guide.Bindings() {
		problems = append(problems, NewPlan(binding.Scenario).Problems...)
	}
	return lists.Map(problems, func(p model.Problem) string { return p.Reason })
}

func TestEachExamplePassesTheDryRun(t *testing.T) {
	for _, d := range definitions() {
		for _, example := range d.doc.examples() {
			var faults []string
			fits := func(scene string) bool {
				found := faultsOf(strings.Replace(scene, "EXAMPLE", example, 1))
				faults = append(faults, strings.Join(found, "; "))
				return found == nil
			}
			assert.True(t, slices.ContainsFunc(exampleScenes, fits), "%s fits no scene:\n%s", example, strings.Join(faults, "\n"))
		}
	}
}

func TestEachExampleOfAnIntroductionPassesTheDryRun(t *testing.T) {
	blocks := regexp.MustCompile("(?s)```gherkin\n\\w+ (.+?)\n```").FindAllStringSubmatch(referenceText, -1)
	require.NotEmpty(t, blocks)
	for _, block := range blocks {
		steps := regexp.MustCompile(`\n(And|When|Then) `).ReplaceAllString(block[1], "; ")
		assert.Empty(t, faultsOf("; a Kafka topic \"t\"; a Java consumer starts; "+steps), steps)
	}
}

func TestEachStepListsTheRowsThatItTakes(t *testing.T) {
	const before = `a Dekaf topic; a fetch starts at offset 0; a Kafka topic; a Java producer sends records 1; ` +
		`a Java consumer in group "billing" starts; it reads 1`
	for _, d := range definitions() {
		if d.Argument != model.Table {
			continue
		}
		scenario := scenarioOf(before + "; " + d.Examples[0])
		scenario.Steps[len(scenario.Steps)-1].Table = [][]string{{"other", "1"}}
		refusals := lists.Map(NewPlan(scenario).Problems, func(p model.Problem) string { return p.Reason })
		if d.doc.rows != nil || strings.Contains(strings.Join(refusals, ""), "unknown row") {
			assert.Equal(t, []string{`unknown row "other": use ` + listed(d.doc.rows)}, refusals, d.Usage)
		}
	}
}

// usageToken is a mark of the notation, a word, or any other character. The parentheses of TAIL(N) are no marks.
var usageToken = regexp.MustCompile(`\w+\(N\)|[\w-]+|.`)

// formsOf writes out every form that a usage shows.
func formsOf(usage string) []string {
	tokens := usageToken.FindAllString(usage, -1)
	var choice func() []string
	choice = func() (all []string) {
		forms := []string{""}
		for len(tokens) > 0 {
			token := tokens[0]
			tokens = tokens[1:]
			next := []string{token}
			switch i := slices.IndexFunc(terms, func(t term) bool { return t.name == token }); {
			case token == "]" || token == ")":
				return append(all, forms...)
			case token == "|":
				all, forms = append(all, forms...), []string{""}
				continue
			case token == "[":
				next = append(choice(), "")
			case token == "(":
				next = choice()
			case i >= 0:
				next = formsOf(strings.Join(terms[i].forms, " | "))
			}
			forms = slices.Concat(lists.Map(forms, func(start string) []string {
				return lists.Map(next, func(end string) string { return start + end })
			})...)
		}
		return append(all, forms...)
	}
	tidy := strings.NewReplacer(" :", ":", " ,", ",", `gets " `, `gets "`)
	return lists.Map(choice(), func(form string) string { return tidy.Replace(strings.Join(strings.Fields(form), " ")) })
}

// blanks has, for each word that a writer fills in, a sample and a pattern of all that it can be.
var (
	blank  = regexp.MustCompile(`"[A-Z]+"|/ROUTE|\b(A-B|N|CLIENT|DECODER|LANGUAGE|WORD|BLOCK)\b`)
	blanks = map[string]filling{
		"N": {"3", `\d+`}, "A-B": {"1-2, 5", `\d[\d, -]*`}, "/ROUTE": {"/subjects", `/\S*`}, "WORD": {"Error", `[^\s"]+`},
		"CLIENT": {"Java", `[\w -.]+`}, "DECODER": {"fastavro", `[\w -/]+`}, "LANGUAGE": {"Python", `[\w +]+`},
		"BLOCK": {"output", `.+`}, `"PACKAGE"`: {`"a"`, `"[^"]+"(, "[^"]+")*`},
		`"TEXT"`: {`"a"`, `".*"`}, `"LINE"`: {`"a"`, `".+"`}, `"KEY"`: {`"a"`, `".+"`}, `"FIELDS"`: {`"a"`, `".+"`},
	}
)

type filling struct{ sample, pattern string }

// blankOf takes any other word for a name in quotes.
func blankOf(word string) filling { return cmp.Or(blanks[word], filling{`"a"`, `"[^"]*"`}) }

func TestAUsageShowsOnlyFormsThatItsPatternHas(t *testing.T) {
	for _, d := range definitions() {
		for _, form := range formsOf(d.Usage) {
			text := blank.ReplaceAllStringFunc(form, func(word string) string { return blankOf(word).sample })
			assert.True(t, d.Pattern.MatchString(text), "%s promises %q, which is no such step", d.Usage, text)
		}
	}
}

// variants are the wordings that no usage shows: those that the reference gives once for all, and mere grammar.
var variants = strings.NewReplacer(
	"consumer", "(consumer|query|job)", "N partitions", "N (partition|journal)s?", "a CLIENT", "an? CLIENT",
	"records A-B", "records? A-B", "are published", "(are|is) published", "N seconds", "N seconds?",
	"more requests", "more requests?", "N bytes", "N bytes?", `the topic "`, `(the )?topic "`,
	` "PACKAGE"`, `s? "PACKAGE"`, " in any order", ",? in any order", " among other", ",? among other",
)

func TestAUsageShowsEveryFormThatItsPatternHas(t *testing.T) {
	for _, d := range definitions() {
		forms := variants.Replace(strings.Join(lists.Map(formsOf(d.Usage), regexp.QuoteMeta), "|"))
		shown := regexp.MustCompile("^(" + blank.ReplaceAllStringFunc(forms, func(word string) string {
			return blankOf(word).pattern
		}) + ")$")
		texts := rapid.StringMatching(d.Pattern.String())
		for i := range 200 {
			if text := texts.Example(i); !assert.True(t, shown.MatchString(text), "%s does not show %q", d.Usage, text) {
				break
			}
		}
	}
}

func TestTheReferenceHasEachStepAndEachIntroduction(t *testing.T) {
	reference := Reference()
	assert.Equal(t, len(definitions()), strings.Count(reference, "\n### "))
	for _, name := range regexp.MustCompile(`{{define "(.+)"}}`).FindAllStringSubmatch(referenceText, -1) {
		assert.Contains(t, reference, introduction(name[1]), "no section has the title %s", name[1])
	}
	var anchors []string
	for _, heading := range regexp.MustCompile(`(?m)^## (.+)$`).FindAllStringSubmatch(reference, -1) {
		anchors = append(anchors, strings.ToLower(strings.ReplaceAll(heading[1], " ", "-")))
	}
	assert.Contains(t, anchors, "a-scenario-at-rest")
	for _, link := range regexp.MustCompile(`\]\(#(.+?)\)`).FindAllStringSubmatch(reference, -1) {
		assert.Contains(t, anchors, link[1])
	}
}
