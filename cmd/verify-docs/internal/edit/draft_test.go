package edit

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"verifydocs/internal/model"
	"verifydocs/internal/quote"
	"verifydocs/internal/testkit/sample"
)

func draftOf(page, target string) (string, error) {
	return Draft(loadFiles(sample.Files{"docs/a.md": page}), target)
}

func TestDraftOfASection(t *testing.T) {
	got, err := draftOf("# T\nIntro.\n## The *part*\nSet `a.b`\nto \\*x\\*.\n\n"+
		"|h|\n|-|\n|c|\n|d|\n|d|\n\n```c title='r.c'\nx\n```\n", "./docs/a.md#the-part")
	require.NoError(t, err)
	assert.Equal(t, `Feature: The part
  Docs: a.md#the-part

  @todo
  Rule: Set a.b to *x*
    > Set `+"`a.b`"+` to \*x\*.

    # Scenario: "Set `+"`a.b`"+` to \*x\*"
    #   Given a Kafka topic
    #   And records 10-20 are published
    #   When a CLIENT consumer in group "billing" starts with:
    #     | a.b | VALUE |
    #   Then RESULT

  @todo
  Rule: Each row of | h |
    Table: 1

    # Scenario Outline: <h>
    #   Given a Kafka topic
    #   And records 10-20 are published
    #   When a CLIENT consumer in group "billing" starts with:
    #     | NAME | <h> |
    #   Then RESULT
    #
    #   Examples:
    #     | h |
    #     | c |
    #     | d |
    #     | d |

  @todo
  Rule: c code block "r.c"
    Block: r.c

    # Scenario: It runs as shown
    #   Given a Kafka topic
    #   And records 10-20 are published
    #   When the example runs
    #   Then RESULT
`, got)
}

func TestDraftOfAPageClaimsEveryUnit(t *testing.T) {
	feature, err := draftOf(samplePage, "a.md")
	require.NoError(t, err)
	guide := load(samplePage, feature)
	require.False(t, model.Faulty(guide.Problems), guide.Problems)
	claimed := map[int]bool{}
	for _, c := range guide.Anchors {
		for _, unit := range c.Units {
			claimed[unit] = true
		}
	}
	assert.Len(t, claimed, len(guide.Pages[0].Units))
}

func TestDraftErrors(t *testing.T) {
	for target, want := range map[string]string{
		"b.md":       "page b.md does not exist; nearest page: a.md",
		"../a.md":    "leaves the docs root",
		"a.md#titel": "nearest heading: a.md#title",
		"a.md#title": "has no sentence",
	} {
		_, err := draftOf("# Title\n## Part\nText.", target)
		assert.ErrorContains(t, err, want)
	}
}

func TestEveryDraftLoads(t *testing.T) {
	pieces := rapid.SampledFrom([]string{
		"\n", "\n\n", " ", " ", "Same. ", "Same. ", "word", "文。", ". ", "\n# ",
		"\n## Same\n", "{#a}", "\n- ", "1\\. ", "\\", "\\#", "@todo",
		"*", "_", "`", "``", "|", "\n|a|b|\n|-|-|\n", "\n|1|2|",
		"\n```\n", "\n``` title=\"1\"\n", "\n``` title=\"'a'\"\n", "[", "](x)",
		"5", " Java", "!", "]", " `a=[b]` ", "](<number>)",
		"<", "&lt;b>", "<b>", ">", "&amp;", `"""`, "Given ", "Docs: ",
		"\r", "\u2028", "\u0085", "\x01", strings.Repeat("long ", 30),
	})
	rapid.Check(t, func(t *rapid.T) {
		page := "Only once.\n\n" + strings.Join(rapid.SliceOfN(pieces, 5, 40).Draw(t, "pieces"), "") + "\n"
		feature, err := draftOf(page, "a.md")
		require.NoError(t, err)
		guide := load(page, feature)
		require.False(t, model.Faulty(guide.Problems), "%s\n%v", feature, guide.Problems)
		require.Len(t, guide.Files[0].Rules, strings.Count(feature, "\n  @todo\n"))
	})
}

func TestADraftNeedsOnlyItsCommentSignsTakenOff(t *testing.T) {
	finish := strings.NewReplacer("  @todo\n", "", "    # ", "    ", "    #\n", "\n", ` in group "billing"`, "")
	for page, scenarios := range map[string]int{
		"With `auto.offset.reset=latest`, librdkafka, Java and kcat skip 10-20.":                       3,
		"Set `auto.offset.reset` to `earliest`, and Java starts at the beginning and repeats nothing.": 1,
		"kcat fails with `no | offset`.":       1,
		"Java does not wait. kcat reads them.": 2,
		"| Client | Starts at |\n|-|-|\n| Java, kcat | the end |\n| librdkafka | the beginning |": 3,
		"| Client | With | Result |\n|-|-|-|\n| Java | `a=b` | skips 10-20 |\n| kcat | | waits |": 2,
	} {
		feature, err := draftOf(page, "a.md")
		require.NoError(t, err)
		guide := load(page, finish.Replace(feature))
		assert.Empty(t, append(guide.Problems, guide.Strict()...), feature)
		assert.Len(t, guide.Bindings(), scenarios, feature)
	}
}

func TestDraftOfALine(t *testing.T) {
	for target, want := range map[string][]string{
		"a.md:3":     {"Read this first"},
		"a.md:7":     {"A group that has committed resumes from its commit, whatever auto.offset.reset…"},
		"a.md:10":    {"kcat starts at the end", "It then waits"},
		"a.md:10:40": {"It then waits"},
		"a.md:12":    {"Each row of | Client | Default |"},
		"a.md:14":    {"| kcat | latest |"},
		"a.md:18":    {`c code block "read.c"`},
		"a.md:21":    {"Offsets are byte positions on Dekaf"},
	} {
		feature, err := draftOf(samplePage, target)
		require.NoError(t, err, target)
		guide := load(samplePage, feature)
		require.False(t, model.Faulty(guide.Problems), guide.Problems)
		var got []string
		for _, rule := range guide.Files[0].Rules {
			got = append(got, rule.Name)
		}
		assert.Equal(t, want, got, target)
	}
	_, err := draftOf(samplePage, "a.md:99")
	assert.ErrorContains(t, err, "docs/a.md:99 has no heading, sentence, table or code block")
}

func TestASkeletonNamesAWellKnownSetting(t *testing.T) {
	for sentence, row := range map[string]string{
		"With `latest`, Java waits.":            "| auto.offset.reset | latest |",
		"With `read_committed`, it waits.":      "| isolation.level | read_committed |",
		"With `latest`, Spark 4 waits.":         "| NAME | latest |",
		"With `a.b` set to `latest`, it waits.": "| a.b | latest |",
	} {
		g := load(sentence, change{rule: "Scenario: S" + thenWaits}.feature(sentence))
		p := g.Anchors[0].Link.Page
		assert.Contains(t, quoteSkeleton(p, quote.Passage{End: 1}, 0, g.Clients).comments(), "#     "+row)
	}
}
