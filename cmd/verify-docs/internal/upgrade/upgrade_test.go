package upgrade

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"verifydocs/cmd/verify-docs/internal/rewrite"
	runner "verifydocs/cmd/verify-docs/internal/run"
	"verifydocs/internal/claims"
	"verifydocs/internal/model"
	"verifydocs/internal/source"
)

const (
	featurePath = "features/f.feature"
	header      = "Feature: F\n  Docs: page.md#page\n"
)

// writePage makes a working directory with a page.
func writePage(t *testing.T, sentence string) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.Mkdir("docs", 0o755))
	require.NoError(t, os.Mkdir("features", 0o755))
	require.NoError(t, os.WriteFile("docs/page.md", []byte("# Page\n\n"+sentence+"\n"), 0o644))
}

func read() *claims.Guide {
	tree := func(dir string) source.Tree { return source.Tree{FS: os.DirFS(dir), Dir: dir} }
	return runner.Read(tree("docs"), tree("features"))
}

func plan() ([]Change, []model.Problem) { return Plan(read(), false) }

// upgraded gives what becomes of a feature. It requires that a second upgrade would change nothing.
func upgraded(t require.TestingT, feature string) string {
	require.NoError(t, os.WriteFile(featurePath, []byte(feature), 0o644))
	changes, faults := plan()
	require.Empty(t, faults)
	require.Len(t, changes, 1)
	require.NoError(t, changes[0].Apply())
	changes, faults = plan()
	require.Empty(t, faults)
	require.Empty(t, changes)
	content, err := os.ReadFile(featurePath)
	require.NoError(t, err)
	return string(content)
}

const (
	listing = "Java and Sarama read nothing at the café."
	marked  = header + `  Means: <records> nothing = nothing

  Rule: R
    > [Java](<client>) and [Sarama](<client>) read [nothing](<records>) at the café.

    Scenario: S
      Given a Kafka topic
      # A comment.
      When a <client> consumer starts
      Then it reads <records>
`
)

func TestAFileStaysAsItWasSaved(t *testing.T) {
	writePage(t, listing)
	clean := upgraded(t, marked)
	encodings := []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	}
	rapid.Check(t, func(t *rapid.T) {
		codec := rapid.SampledFrom(encodings).Draw(t, "encoding")
		ending := rapid.SampledFrom([]string{"\n", "\r\n", "\r"}).Draw(t, "ending")
		indent := rapid.SampledFrom([]string{"  ", "    ", "\t"}).Draw(t, "indent")
		last := rapid.SampledFrom([]string{"", "\n", "\n\n"}).Draw(t, "last")
		save := func(text string) string {
			text = regexp.MustCompile(`(?m)^ +`).ReplaceAllStringFunc(text, strings.NewReplacer("  ", indent).Replace)
			text, err := codec.NewEncoder().String(strings.ReplaceAll(strings.TrimSuffix(text, "\n")+last, "\n", ending))
			require.NoError(t, err)
			return text
		}
		assert.Equal(t, save(clean), upgraded(t, save(marked)))
	})
}

func TestTheManualsExample(t *testing.T) {
	manual, err := os.ReadFile("../../../../docs/changelog.md")
	require.NoError(t, err)
	blocks := regexp.MustCompile("(?s)```gherkin\n(.*?)```").FindAllStringSubmatch(string(manual), -1)
	require.Len(t, blocks, 2)
	writePage(t, "With `latest`, a new group skips them.")
	assert.Equal(t, header+blocks[1][1], upgraded(t, header+blocks[0][1]))
}

func TestEachLineKeepsItsOwnEnding(t *testing.T) {
	writePage(t, listing)
	mix := strings.NewReplacer("topic\n", "topic\r\n", "comment.\n", "comment.\r\n").Replace
	assert.Equal(t, mix(upgraded(t, marked)), upgraded(t, mix(marked)))
}

func TestAFileThatIsEditedMeanwhileIsLeft(t *testing.T) {
	writePage(t, listing)
	require.NoError(t, os.WriteFile(featurePath, []byte(marked), 0o644))
	changes, _ := plan()
	require.NoError(t, os.WriteFile(featurePath, []byte(marked+"# More.\n"), 0o644))
	assert.ErrorIs(t, changes[0].Apply(), rewrite.ErrEdited)
}

func TestAFileThatIsNotGherkinIsRefusedForThat(t *testing.T) {
	writePage(t, listing)
	require.NoError(t, os.WriteFile(featurePath, []byte(strings.TrimPrefix(marked, "Feature: F\n")), 0o644))
	changes, faults := plan()
	assert.Empty(t, changes)
	require.Len(t, faults, 1)
	assert.Equal(t, featurePath+`:1: syntax error: unexpected "Docs: page.md#page"`, faults[0].String())
}

// Examples do not reach a Background, so one whose marks vary moves into the scenarios.
func TestMarksInTheFeaturesBackground(t *testing.T) {
	writePage(t, "Java and Sarama read nothing. franz-go reads 1-5.")
	assert.Equal(t, header+`
  Rule: Two
    > Java and Sarama read nothing.

    # S
    Scenario Outline: "<client> read nothing"
      Given a Kafka topic
      # A comment.
      And a <client> consumer starts
      Then it reads nothing

      Examples:
        | client |
        | Java   |
        | Sarama |

  Rule: One
    > franz-go reads 1-5.

    Background:
      Given a Kafka topic
      # A comment.
      And a franz-go consumer starts
      Given records 1-5 are published

    # S
    Scenario: "franz-go reads 1-5"
      Then it reads 1-5
`, upgraded(t, header+`
  Background:
    Given a Kafka topic
    # A comment.
    And a <client> consumer starts

  Rule: Two
    > [Java](<client>) and [Sarama](<client>) read nothing.

    Scenario: S
      Then it reads nothing

  Rule: One
    > [franz-go](<client>) reads [1-5](<records>).

    Background:
      Given records <records> are published

    Scenario: S
      Then it reads <records>
`))
}

// In Examples, a setting whose name has spaces would not be cut at its =.
const handlers = `
  Rule: R
    > The group [a and b](<group>) reads nothing, [wherever](<setting>) its handler runs.
    Means: <setting> wherever = each of handler runs=in the poll loop; handler runs=in its own thread

    Scenario: S
      Given a Kafka topic
      When a Java consumer in group "<group>" starts with:
        | <setting> |
      Then it reads nothing
`

func TestAnOutlineThatWouldRunOtherwiseIsWrittenOut(t *testing.T) {
	writePage(t, "The group a and b reads nothing, wherever its handler runs.")
	text := upgraded(t, header+handlers)
	assert.NotContains(t, text, "Examples")
	assert.Contains(t, text, "| handler runs | in the poll loop |")
	assert.Contains(t, text, "| handler runs | in its own thread |")
}

// Written out, "a and b" would be cut between the parameters of this step. So neither form gives the old steps.
func TestAFileWhoseStepsWouldChangeIsRefused(t *testing.T) {
	writePage(t, "The group a and b reads nothing, wherever its handler runs.")
	feature := "@steps\n" + header + `
  Scenario: <group> and <topic> are there
    Given a Kafka topic "<topic>"
    And a franz-go consumer in group "<group>" starts
` + strings.Replace(handlers, "a Kafka topic", "<group> and orders are there", 1)
	require.NoError(t, os.WriteFile(featurePath, []byte(feature), 0o644))
	changes, faults := plan()
	assert.Empty(t, changes)
	require.Len(t, faults, 1)
	assert.Equal(t, featurePath+":13: this scenario would not run as it did", faults[0].String())
}

// Words that Markdown or Gherkin would take for syntax must come through in steps, titles and Unbound: lines alike.
func TestAnyWordsGiveAFeatureThatPassesStrict(t *testing.T) {
	writePage(t, "")
	words := rapid.SampledFrom([]string{
		"reads", "never skips", "7", "1-5", "Java", "`a: b`", "`x|y`", "`<z>`", "`` a`b ``", `\*`, "*very*", "snake_case",
		`"so"`, "and", "or", "then,", "that:", "done.", "…", "é", "[link](page.md)", "a \\<b>", "&amp;", "#", "@x",
	})
	rapid.Check(t, func(t *rapid.T) {
		sentence, quote, scenarios := "It", "It", ""
		for i, word := range rapid.SliceOfN(words, 1, 8).Draw(t, "words") {
			sentence += " " + word
			if i > 0 && (word[0] == '[' || rapid.Bool().Draw(t, "unmarked")) {
				quote += " " + word
				continue
			}
			name := "<" + rapid.SampledFrom([]string{"a", "b", "c"}).Draw(t, "name") + ">"
			quote += " [" + strings.TrimSuffix(strings.TrimPrefix(word, "["), "](page.md)") + "](" + name + ")"
			if !strings.Contains(scenarios, name) {
				scenarios += "    Scenario: S\n      When a Python script runs:\n        ```\n        print('" + name +
					"')\n        ```\n      Then it prints \"x\"\n"
			}
		}
		require.NoError(t, os.WriteFile("docs/page.md", []byte("# Page\n\n"+sentence+" ends.\n"), 0o644))
		text := upgraded(t, header+"  Rule: R\n    > "+quote+" ends.\n"+scenarios)
		guide := read()
		assert.Empty(t, append(guide.Problems, guide.Strict()...), text)
	})
}
