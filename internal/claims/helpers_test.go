package claims

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"verifydocs/internal/results"

	"verifydocs/internal/testkit/seed"
)

func TestMain(m *testing.M) { seed.Main(m) }

var vocabulary = []Phrase{
	{Pattern: regexp.MustCompile(`^a Kafka topic$`), Examples: []string{"a Kafka topic"}},
	{Pattern: regexp.MustCompile(`^a (\S+) consumer starts(?: with:)?$`), Examples: []string{"a kcat consumer starts"}, Argument: TableAfterColon},
	{Pattern: regexp.MustCompile(`^the block runs$`), Argument: Table},
	{Pattern: regexp.MustCompile(`^this script runs$`), Argument: DocString},
	{Pattern: regexp.MustCompile(`^it reads (\d+-\d+|nothing|twice)$`), Examples: []string{"it reads 10-20"}, Asserts: true},
	{Pattern: regexp.MustCompile(`^it \w+ twice$`), Asserts: true},
}

const page = `# Guide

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

const (
	header   = "Feature: F\n  Docs: a.md#reset-policy\n"
	scenario = "    Scenario: S\n      Then it reads nothing\n"
	// rule ends on line 4, after the header.
	rule = "  Rule: R\n    > librdkafka waits 5 seconds.\n"
)

// quoting gives a feature whose quote starts on line 4.
func quoting(lines ...string) string {
	return header + "  Rule: R\n    > " + strings.Join(lines, "\n    > ") + "\n" + scenario
}

// files maps paths under docs/ and features/ to their content.
type files map[string]string

func (f files) source(dir string) Source {
	tree := fstest.MapFS{}
	for path, content := range f {
		if name, ok := strings.CutPrefix(path, dir+"/"); ok {
			tree[name] = &fstest.MapFile{Data: []byte(content)}
		}
	}
	return Source{FS: tree, Dir: dir}
}

func (f files) load() *Guide { return Load(f.source("docs"), f.source("features"), vocabulary) }

func load(page, feature string) *Guide {
	return files{"docs/a.md": page, "features/a.feature": feature}.load()
}

// write puts the files in a new working directory.
func (f files) write(t testing.TB) {
	t.Chdir(t.TempDir())
	for path, content := range f {
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
		require.NoError(t, os.WriteFile(path, []byte(content), 0o644))
	}
}

// loadDisk loads the working directory as the command does.
func loadDisk(t testing.TB) *Guide {
	source := func(dir string) Source {
		root, err := os.OpenRoot(dir)
		require.NoError(t, err)
		t.Cleanup(func() { root.Close() })
		return Source{FS: root.FS(), Dir: dir}
	}
	return Load(source("docs"), source("features"), vocabulary)
}

func firstLines(problems []results.Problem) []string {
	var lines []string
	for _, p := range problems {
		lines = append(lines, p.String())
	}
	return lines
}
