package page_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"

	"verifydocs/internal/page"
	"verifydocs/internal/testkit"
)

// build runs a generator on the files of an archive, and reads the page that it writes.
func build(t *testing.T, archive, command, output string) *page.Page {
	words := strings.Fields(command)
	if _, err := exec.LookPath(words[0]); err != nil {
		testkit.Lacks(t, words[0]+" is not installed: make test adds it")
	}
	sources, err := txtar.ParseFile(filepath.Join("testdata", archive+".txtar"))
	require.NoError(t, err)
	files, err := txtar.FS(sources)
	require.NoError(t, err)
	generator := exec.CommandContext(t.Context(), words[0], words[1:]...)
	generator.Dir = t.TempDir()
	require.NoError(t, os.CopyFS(generator.Dir, files))
	log, err := generator.CombinedOutput()
	require.NoError(t, err, "%s", log)
	content, err := os.ReadFile(filepath.Join(generator.Dir, "site", output))
	require.NoError(t, err)
	return parseHTML(string(content))
}

// Each archive has the same page, in its generator's language.
func TestWhatGeneratorsBuild(t *testing.T) {
	const asciidoctor = "asciidoctor -D site docs/offsets.adoc"
	for name, test := range map[string]struct{ archive, command, output, link string }{
		"MkDocs":       {"mkdocs", "mkdocs build", "offsets/index.html", "../other/#commits"},
		"Material":     {"mkdocs", "mkdocs build -t material", "offsets/index.html", "../other/#commits"},
		"Sphinx":       {"sphinx", "sphinx-build docs site", "offsets.html", "other.html#commits"},
		"Asciidoctor":  {"asciidoctor", asciidoctor, "offsets.html", "other.html#commits"},
		"with icons":   {"asciidoctor", asciidoctor + " -a icons=font", "offsets.html", "other.html#commits"},
		"Hugo":         {"hugo", "hugo -d site", "offsets/index.html", "/docs/other/#commits"},
		"and minified": {"hugo", "hugo -d site --minify", "offsets/index.html", "/docs/other/#commits"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := build(t, test.archive, test.command, test.output)
			assert.Equal(t, []string{
				"# Offsets",
				"A new group does start at the end, if auto.offset.reset is latest.",
				"It then waits for 5 seconds.",
				"An included sentence is text too.",
				"## Reset policy",
				"See commits.",
				"Keys & values are bytes.",
				"Records may be lost.",
				"| Client | Default | / | librdkafka | latest |",
				"| Client | Default | / | franz-go | earliest |",
				"## Examples",
				"python read.py: # Not a heading\nif a < b:\n\n    print(\"x & y\")\n",
				"bash : kcat -C\n",
				"The wait is a setting.",
			}, htmlOutline(p))
			for id, want := range map[string]int{"": 1, "offsets": 1, "policy": 2, "examples": 3} {
				section, found := p.Section(id)
				assert.True(t, found, id)
				assert.Equal(t, want, section, id)
			}
			assert.Contains(t, p.Links, page.Link{Target: test.link, Line: p.Units[3].Line})
			assert.Equal(t, []string{"A new group does start at the end, if `auto.offset.reset` is `latest`."}, p.Quote(0, 1))
			five := strings.Index(p.Units[1].Text, "5")
			assert.Equal(t, "5", sourceAt(p, p.Excerpt(1).Locate(page.Range{Start: five, End: five + 1})))
			assert.Contains(t, p.HTML(page.Hooks{}), `class="admonition admonition-warning"`)
		})
	}
}
