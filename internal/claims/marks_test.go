package claims

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"verifydocs/internal/results"
	"verifydocs/internal/testkit/sample"
)

// claiming loads a section, which starts on line 2, and a Rule whose description starts on line 4.
func claiming(section string, lines ...string) *Guide {
	return load("## Reset policy\n"+section+"\n", header+"Rule: R\n"+strings.Join(lines, "\n")+"\n")
}

// played gives each scenario as its name, then its steps with their tables and doc strings.
func played(t *testing.T, guide *Guide) (all []string) {
	t.Helper()
	require.False(t, results.Faulty(guide.Problems), "%+v", guide.Problems)
	for _, s := range guide.Scenarios() {
		text := s.Name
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

const (
	policy       = "With `latest`, a new librdkafka group starts at the\nend."
	markedPolicy = "> With [`latest`](<policy>), a new [librdkafka](<client>) group starts at [the\n> end](<records>)."
	policySteps  = "Scenario: S\nWhen a <client> consumer starts with:\n| reset | <policy> |\nThen it reads <records>"
	theEnd       = "Means: <records> the end = 21-30"
)

func TestMarksFillSteps(t *testing.T) {
	guide := claiming(policy, markedPolicy, theEnd, policySteps, "Scenario: Contrast", "Then it reads 1-2")
	assert.Equal(t, []string{
		"S; a librdkafka consumer starts with: [[reset latest]]; it reads 21-30", "Contrast; it reads 1-2",
	}, played(t, guide))
	claim := guide.Results().Claims[0]
	assert.Equal(t, "With latest, a new librdkafka group starts at the end.", claim.Quote)
	assert.Equal(t, []results.Mark{
		{Name: "policy", Text: "latest", Value: "latest", Line: 2, Column: 7, EndLine: 2, EndColumn: 12},
		{Name: "client", Text: "librdkafka", Value: "librdkafka", Line: 2, Column: 22, EndLine: 2, EndColumn: 31},
		{Name: "records", Text: "the end", Value: "21-30", Line: 2, Column: 49, EndLine: 3, EndColumn: 3},
	}, claim.Marks)
	assert.ElementsMatch(t, claim.Marks, claim.Scenarios[0].Marks)
	assert.Empty(t, claim.Scenarios[1].Marks)
	assert.Empty(t, guide.Unbound())

	plain := claiming(policy, "> "+strings.ReplaceAll(policy, "\n", " "), scenario)
	assert.Regexp(t, `^claim-[0-9a-f]{8}$`, claim.ID)
	assert.Equal(t, plain.Claims[0].Result.ID, claim.ID, "marks do not move a claim's address")
}

func TestWhatAMarkCanCover(t *testing.T) {
	for name, test := range map[string]struct{ page, quote, want string }{
		"inside code":       {"Set `a.b=x` now.", "Set `a.b=[x](<v>)` now.", "x"},
		"part of code":      {"Set `a.b=x` now.", "Set `a.b=`[`x`](<v>) now.", "x"},
		"without backticks": {"Set `a.b=x` now.", "Set [a.b=x](<v>) now.", "a.b=x"},
		"out of code":       {"Set `a.b=x` now.", "Set `a.b=[x` now](<v>).", "x now"},
		"brackets in code":  {"It is `[1, 2)` now.", "It is [`[1, 2)`](<v>) now.", "[1, 2)"},
		"after open code":   {"Both `a[` and `b]` do.", "Both `a[` [and `b]`](<v>) do.", "and b]"},
		"a link's text":     {"It [stops](b.md).", "It [stops](<v>).", "stops"},
		"around a link":     {"It [stops](b.md).", "It [[stops](b.md)](<v>).", "stops"},
		"inside a link":     {"It [stops here](b.md).", "It [[stops](<v>) here](b.md).", "stops"},
		"emphasis":          {"It is _so_ **`x`**.", "It is [_so_ **`x`**](<v>).", "so x"},
		"spaces":            {"It is so now.", "It is[ so ](<v>)now.", "so"},
		"two sentences":     {"It is. So it is.", "It [is. So](<v>) it is.", "is. So"},
		"a list item":       {"- kcat waits.", "- [kcat](<v>) waits.", "kcat"},
		"wrapped Chinese":   {"从头开始。", "从\n> [头](<v>)开始。", "头"},
		"rendered text":     {"A `List<T>` of 5.", "A List<T> of [5](<v>).", "5"},
		"a cell":            {"|a|b|\n|-|-|\n|1|x\\|y|", "|a|b|\n> |1|[x\\|y](<v>)|", "x|y"},
		"a header":          {"|a|b|\n|-|-|\n|1|2|", "|a|[b](<v>)|\n> |1|2|", "b"},
		"beside a non-mark": {"Write `[a](<b>)` twice.", "Write `[a](<b>)` [twice](<v>).", "twice"},
		"another's name":    {"It is `<w>` or 1.", "It is [`<w>`](<v>) or [1](<w>).", "<w>"},
	} {
		t.Run(name, func(t *testing.T) {
			second := ""
			if strings.Contains(test.quote, "(<w>)") {
				second = "| w | <w> |"
			}
			guide := claiming(test.page, "> "+test.quote, "Scenario: S", "Then it has:", "| v | <v> |", second)
			require.Empty(t, guide.Problems)
			assert.Equal(t, test.want, guide.Scenarios()[0].Steps[0].Table[0][1])
		})
	}
}

// Wherever a mark stands, its text is those words and its columns hold them.
func TestMarksLandOnTheirWords(t *testing.T) {
	word := rapid.SampledFrom([]string{"é", "word", "10-20", "`a.b`", "**bold**", "[link](b.md)", "&amp;", "文"})
	rapid.Check(t, func(t *rapid.T) {
		before := strings.Join(append([]string{"So"}, rapid.SliceOfN(word, 0, 6).Draw(t, "before")...), " ") + " "
		text := rapid.StringMatching(`[a-zé]{1,5}( [a-z0-9]{1,5})?`).Draw(t, "text")
		after := " " + strings.Join(rapid.SliceOfN(word, 1, 6).Draw(t, "after"), " ") + "."
		guide := claiming(before+text+after, "> "+before+"["+text+"](<v>)"+after, "Scenario: S", `Then it fails with "<v>"`)
		require.Empty(t, guide.Problems)
		mark := guide.Claims[0].Result.Marks[0]
		require.Equal(t, text, mark.Text)
		require.Equal(t, len([]rune(before))+1, mark.Column)
		require.Equal(t, len([]rune(before+text)), mark.EndColumn)
	})
}

func TestHowMarksCombine(t *testing.T) {
	const clients = "Both kcat and Java read 1-2, and Java `a.b=c`."
	for name, test := range map[string]struct {
		lines []string
		want  []string
	}{
		"once for each value": {
			[]string{"> Both [kcat](<c>) and [Java](<c>) read 1-2, and [Java](<c>) `a.b=c`.",
				"Scenario: S", "When a <c> consumer starts", "Then it reads 1-2"},
			[]string{"S (kcat); a kcat consumer starts; it reads 1-2", "S (Java); a Java consumer starts; it reads 1-2"},
		},
		"in a title and a Background": {
			[]string{"> Both [kcat](<c>) and [Java](<c>) read 1-2, and Java `a.b=c`.",
				"Background:", "Given a <c> consumer starts", "Scenario: On <c>", "Then it reads 1-2"},
			[]string{"On kcat; a kcat consumer starts; it reads 1-2", "On Java; a Java consumer starts; it reads 1-2"},
		},
		"in Examples, beside a contrast": {
			[]string{"> Both kcat and Java read [1-2](<n>), and Java `a.b=c`.",
				"Scenario Outline: <r>", "Then it reads <r>", "Examples:", "| r |", "| <n> |", "| nothing |"},
			[]string{"1-2; it reads 1-2", "nothing; it reads nothing"},
		},
		"a whole row": {
			[]string{"> Both kcat and Java read 1-2, and Java [`a.b=c`](<s>).",
				"Scenario: S", "Then it has:", "| x | y |", "| <s> |", "Scenario: T", "Then it has:", "| <s> |"},
			[]string{"S; it has: [[x y] [a.b c]]", "T; it has: [[a.b c]]"},
		},
		"a row left out": {
			[]string{"> Both kcat and Java read 1-2, and Java [`a.b=c`](<s>).",
				"Scenario Outline: S", "Then it has:", "| <r> |", "Examples:", "| r |", "| <s> |", "| default |"},
			[]string{"S; it has: [[a.b c]]", "S; it has: []"},
		},
		"a verb, and nothing": {
			[]string{"> [Both](<all>) kcat and Java [read](<verb>) 1-2, and Java `a.b=c`.",
				"Means: <verb> read = reads nothing", "Means: <all> Both =", "Scenario: S", "Then it <all> <verb>"},
			[]string{"S; it reads nothing"},
		},
		"each of, in a doc string": {
			[]string{"> Both kcat and Java read 1-2, and Java `[a.b=c](<s>)`.", "Means: <s> `a.b=c` = each of x = 1; y",
				"Scenario: S", "When this script runs", `"""`, "<s>", `"""`, "Then it reads 1-2"},
			[]string{"S (x = 1); this script runs x = 1; it reads 1-2", "S (y); this script runs y; it reads 1-2"},
		},
	} {
		t.Run(name, func(t *testing.T) { assert.Equal(t, test.want, played(t, claiming(clients, test.lines...))) })
	}
}

func TestMeaningsUnderTheFeature(t *testing.T) {
	feature := header + theEnd + "\nMeans: of travel, in prose.\n" +
		"Rule: A\n" + markedPolicy + "\n" + policySteps + "\n" +
		"Rule: B\n" + markedPolicy + "\nMeans: <records> the end = nothing\n" + policySteps + "\n"
	got := played(t, load("## Reset policy\n"+policy, feature))
	assert.True(t, strings.HasSuffix(got[0], "it reads 21-30") && strings.HasSuffix(got[1], "it reads nothing"), got)
}

// Each way for a marked sentence to be false and green is an error.
func TestMistakesWithMarks(t *testing.T) {
	const marked = "> It reads [1-2](<n>)."
	const unused = "4: no step uses the mark <n>"
	script := func(line string) string {
		return "Scenario: S\nWhen this script runs\n\"\"\"\n" + line + "\n\"\"\"\nThen it reads 1-2"
	}
	const sound = "Scenario: S\nThen it reads <n>"
	for name, test := range map[string]struct {
		lines        []string
		want, detail string
	}{
		"unused":         {[]string{marked, scenario}, unused, ""},
		"only in title":  {[]string{marked, "Scenario: <n>", "Then it reads 1-2"}, unused, "a title"},
		"only a comment": {[]string{marked, script("  # reads <n>")}, unused, ""},
		"only unset":     {[]string{marked, "Scenario: S", "Then it has:", "| <n> | default |"}, unused, ""},
		"idle column": {
			[]string{marked, "Scenario Outline: S", "Then it reads 1-2", "Examples:", "| x |", "| <n> |"}, unused, "",
		},
		"hidden": {
			[]string{marked, "Scenario Outline: S", "Then it reads <n>", "Examples:", "| n |", "| 1-2 |", sound},
			`8: the Examples column "n" hides the page's <n>`, "rename",
		},
		"misspelt in Examples": {
			[]string{marked, "Scenario Outline: S", "Then it reads <x>", "Examples:", "| x |", "| <m> |", sound},
			"9: unbound placeholder <m>", "marks are: <n>",
		},
		"no meaning": {
			[]string{marked, "Means: <n> all = 1-9", sound},
			`4: "1-2" has no meaning as <n> (docs/a.md:2:10)`, `has meanings for: "all"`,
		},
		"two meanings": {
			[]string{marked, "Means: <n> 1-2 = 1-2", "Means: <n> `1-2` = 3-4", sound}, "on line 5 already", "each of",
		},
		"stale meaning":   {[]string{marked, "Means: <m> a = b", sound}, "5: no mark or header is named <m>", ""},
		"garbled meaning": {[]string{marked, "Means: <n> a=b", sound}, "5: Means: line cannot be read", "spaces"},
		"mistyped label":  {[]string{marked, "Mean: <n> a = b", sound}, "5: mistyped keyword", "Means:"},
		"no step":         {[]string{"> It [reads](<n>) 1-2.", sound}, "6: undefined step", `"reads" (docs/a.md:2:4)`},
		"no assertion": {
			[]string{marked, "Means: <n> 1-2 = a Kafka topic", "Scenario: S", "Then <n>"}, "not end in an assertion", "",
		},
		"no setting":   {[]string{marked, "Scenario: S", "Then it has:", "| <n> |"}, `7: "1-2" fills a whole row`, ""},
		"empty":        {[]string{"> It [](<n>)reads 1-2.", sound}, "4: mark <n> has no text", ""},
		"unseen":       {[]string{"> It reads 1-2<!-- [3](<n>) -->.", sound}, "4: a mark is in a part", ""},
		"plain link":   {[]string{"> It reads [1-2](n).", sound}, "6: unbound placeholder <n>", "[TEXT](<n>)"},
		"drifted":      {[]string{"> It reads [1-3](<n>).", sound}, "4: quote not found", "It reads [-1-3-]{+1-2+}."},
		"stale excuse": {[]string{marked, "Unbound: 1-2: why", sound}, "5: Unbound: line is stale", ""},
		"bare excuse":  {[]string{marked, "Unbound: 1-2", sound}, "5: Unbound: line needs a text and a reason", ""},
		"missing block": {
			[]string{marked, sound, "And it prints block out"}, "7: no code block out in a.md#reset-policy", "no code blocks",
		},
	} {
		t.Run(name, func(t *testing.T) {
			problems := claiming("It reads 1-2.", test.lines...).Problems
			require.Len(t, problems, 1, "%q", sample.FirstLines(problems))
			assert.Contains(t, problems[0].String(), test.want)
			assert.Contains(t, problems[0].Detail, test.detail)
		})
	}
}

func TestTooManyRuns(t *testing.T) {
	var words, marks []string
	for i := range 22 {
		words, marks = append(words, fmt.Sprint(i)), append(marks, fmt.Sprintf("[%d](<%c>)", i, 'a'+i%2))
	}
	guide := claiming(strings.Join(words, " "), "> "+strings.Join(marks, " "), "Scenario: S", "Then it reads <a>-<b>")
	assert.Equal(t, []string{"features/a.feature:5: the marks would run this scenario over 100 times"},
		sample.FirstLines(guide.Problems))
}

func TestADriftedQuoteKeepsItsMarksAndValues(t *testing.T) {
	c := claiming("Other.", "> Set `a=[1](<n>)` or `b` on kcat.", "Scenario: S", "Then it reads <n>-2").Claims[0]
	assert.Equal(t, "Set a=1 or b on kcat.", c.Text)
	require.Len(t, c.Marks, 1)
	assert.Equal(t, "1", c.Text[c.Marks[0].Start:c.Marks[0].End])
	var values []string
	for _, v := range c.Values() {
		values = append(values, v.Text)
	}
	assert.Equal(t, []string{"a=1", "b", "kcat"}, values)
}

func TestAStepNamesABlock(t *testing.T) {
	const section = "It prints.\n\n```\n1\n```\n\n```text title=\"the output\"\n2\n```"
	for _, name := range []string{"2", "the output", `"the output"`} {
		guide := claiming(section, "> It prints.", "Scenario: S", "Then it prints block "+name)
		require.Empty(t, guide.Problems)
		assert.Equal(t, &Block{Language: "text", Code: "2\n", Path: "docs/a.md", Line: 9}, guide.Scenarios()[0].Steps[0].Block)
		assert.Equal(t, []int{0, 2}, guide.Claims[0].Result.Units)
		assert.Equal(t, results.Coverage{Covered: 2, Total: 3}, guide.Results().Coverage())
	}
}
