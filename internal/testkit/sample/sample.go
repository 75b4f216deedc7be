// Package sample is the page, features and vocabulary that tests of reading and editing share.
package sample

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"verifydocs/internal/model"
	"verifydocs/internal/source"
)

// Vocabulary is a small one.
var Vocabulary = model.Vocabulary{
	Phrases: phrases, Clients: model.Clients{
		{Name: "librdkafka", Code: []string{"confluent_kafka"}}, {Name: "kcat"}, {Name: "Java"}, {Name: "Spark"},
		{Name: "Spark 3.5", Family: "Spark", Runs: []string{"Spark 3.5"}},
		{Name: "Spark 4", Family: "Spark", Runs: []string{"Spark 4"}},
		{Name: "Structured Streaming", Family: "Spark", Runs: []string{"Spark 3.5", "Spark 4"}},
	},
}

var phrases = []model.Phrase{
	{Pattern: regexp.MustCompile(`^a Kafka topic$`), Examples: []string{"a Kafka topic"}},
	{
		Pattern: regexp.MustCompile(
			`^a (?P<client>\S+|Spark \S+|Structured Streaming) consumer (?:"\w+" )?starts(?: with:)?$`),
		Examples: []string{"a kcat consumer starts"}, Argument: model.TableAfterColon,
	},
	{Pattern: regexp.MustCompile(`^the block runs$`), Argument: model.Table},
	{Pattern: regexp.MustCompile(`^this script runs$`), Argument: model.DocString},
	{
		Pattern:  regexp.MustCompile(`^it (?P<verb>reads) (\d+-\d+|(?P<not>nothing)|twice)$`),
		Examples: []string{"it reads 10-20"}, Asserts: true,
	},
	{Pattern: regexp.MustCompile(`^records \d+-\d+ are published$`)},
	{Pattern: regexp.MustCompile(`^it (?P<verb>skips|loses|repeats) (\d+-\d+|(?P<not>nothing))$`), Asserts: true, Yields: true},
	{Pattern: regexp.MustCompile(`^it (?P<verb>starts at the (beginning|end)|resumes|waits)( at its commit)?$`), Asserts: true},
	{Pattern: regexp.MustCompile(`^it does (?P<not>not) (?P<verb>wait|fail)$`), Asserts: true},
	{Pattern: regexp.MustCompile(`^it (?P<verb>decodes to) (null|".*")$`), Asserts: true},
	{Pattern: regexp.MustCompile(`^it \w+ twice$`), Asserts: true},
	{Pattern: regexp.MustCompile(`^it prints block (?P<block>.+)$`), Asserts: true},
	{Pattern: regexp.MustCompile(`^it (?P<verb>fails) with ".*"$`), Asserts: true},
	{Pattern: regexp.MustCompile(`^it has:$`), Argument: model.Table, Asserts: true},
}

// Page has a unit of each kind. Features name it a.md.
const Page = `# Guide

Read this first.

## Reset policy

A group that has committed resumes from its **commit**, whatever
` + "`auto.offset.reset`" + ` says. librdkafka waits 5 seconds. Same. Same.

- kcat starts at the [end](#offsets). It then waits.

| Client | Default |
|---|---|
| kcat | latest |
| Java | latest |

~~~c title="read.c"
connect("<broker>");
~~~

## Offsets

Offsets are byte positions on Dekaf.
`

// Parts of a feature about Page.
const (
	Header   = "Feature: F\n  Docs: a.md#reset-policy\n"
	Scenario = "    Scenario: S\n      Then it reads nothing\n"
	// Rule ends on line 4, after the header.
	Rule = "  Rule: R\n    > librdkafka waits 5 seconds.\n"
)

// Quoting gives a feature whose quote starts on line 4.
func Quoting(lines ...string) string {
	return Header + "  Rule: R\n    > " + strings.Join(lines, "\n    > ") + "\n" + Scenario
}

// Files maps paths under docs/ and features/ to their content.
type Files map[string]string

// Tree gives the files under a directory.
func (f Files) Tree(dir string) source.Tree {
	tree := fstest.MapFS{}
	for path, content := range f {
		if name, ok := strings.CutPrefix(path, dir+"/"); ok {
			tree[name] = &fstest.MapFile{Data: []byte(content)}
		}
	}
	return source.Tree{FS: tree, Dir: dir}
}

// Write puts the files in a new working directory.
func (f Files) Write(t testing.TB) {
	t.Chdir(t.TempDir())
	for path, content := range f {
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
		require.NoError(t, os.WriteFile(path, []byte(content), 0o644))
	}
}

// FirstLines gives each problem without its detail.
func FirstLines(problems []model.Problem) []string {
	var lines []string
	for _, p := range problems {
		lines = append(lines, p.String())
	}
	return lines
}

// OnDisk opens a directory as the command does.
func OnDisk(t testing.TB, dir string) source.Tree {
	root, err := os.OpenRoot(dir)
	require.NoError(t, err)
	t.Cleanup(func() { root.Close() })
	return source.Tree{FS: root.FS(), Dir: dir}
}

// Full uses every part of the format. Tests of selection rely on its line numbers.
const Full = `@kafka
Feature: F
  Docs: a.md#reset-policy
  Scenarios here run fast. Rules: they are below.
  Given enough time, it reads everything.

  Background:
    Given a Kafka topic

  Rule: Outline
    > librdkafka waits
    # a comment
    > 5 seconds.

    Scenario Outline: <client> waits
      # equivalent: it is the
      # default
      When a <client> consumer starts with:
        # equivalent: only faster
        | wait | <wait> |
        | type | array<int> |
      Then it reads nothing

      Examples:
        | client | wait |
        | kcat   | 1    |
        | Java   | 2    |

      @slow @real-kafka
      Examples:
        | client | wait |
        | Flink  | 3    |

  @known-wrong
  Rule: Block
    Block: "read.c"
    > It then waits.
    Reason: It does
    Reason: not.

    @slow
    Scenario: It runs
      When the block runs
        | <broker> | {bootstrap} |
      And this script runs
        """c
        #include <vector>
        """
      Then it reads 1-2

  @exempt
  Rule: Section
    Docs: ./a.md#offsets
    Reason: Untestable.

  @todo
  Rule: Later
    Docs: a.md
    > Read this first.
`
