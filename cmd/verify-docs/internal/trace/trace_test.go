package trace_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"verifydocs/cmd/verify-docs/internal/trace"
	"verifydocs/internal/page"
	"verifydocs/internal/source"
	"verifydocs/internal/testkit/sample"
	"verifydocs/internal/testkit/seed"
)

func TestMain(m *testing.M) { seed.Main(m) }

// places gives where the files under the working directory have each unit of a built page.
func places(name, html string) (found []string) {
	sources := trace.Around(source.Tree{Dir: "site"}, source.Tree{Dir: "features"})
	p := page.ParseOrBlank(name, []byte(html))
	for unit := range p.Units {
		m, _ := sources.Tracer(name, p).Unit(unit, 0)
		found = append(found, fmt.Sprint(m.Name, ":", m.Line))
	}
	return found
}

func TestTextIsFoundInItsSource(t *testing.T) {
	const source = "Offsets\r\n=======\r\n\r\nIt is so.\r\n\r\nSee `the other\r\npage <https://example.com/a/b/c/d>`_ for |version| and more.\r\n" +
		"\r\nLater\r\n-----\r\n\r\nIt is so.\r\n\r\n.. include:: part.rst\r\n\r\n偏移量是字节。\r\n"
	sample.Files{
		"docs/v1/offsets.rst": source, "docs/v2/offsets.rst": "\n" + source, "site/v2/offsets.md": source,
		"docs/part.rst": "\nA shared sentence stands alone.\n", "docs/offsets.txt": "Nobody wrote these words here.",
	}.Write(t)
	assert.Equal(t, []string{
		"docs/v2/offsets.rst:5", "docs/v2/offsets.rst:7", "docs/v2/offsets.rst:13", "docs/part.rst:2",
		"docs/v2/offsets.rst:17", ":0",
	}, places("v2/offsets/index.html", "<h1>Offsets</h1>It is so. See the other page for 4.1 and more."+
		"<h2>Later</h2>It is so. A shared sentence stands alone.<p>偏移量是字节。<p>Nobody wrote these words here."))
}

func TestEachSentenceIsFoundThroughAnyMarkup(t *testing.T) {
	markup := rapid.SampledFrom([]string{"%s", "%s", "*%s*", "`%s`", ":ref:`%s`", "xref:a.adoc[%s]", "\n%s"})
	word := rapid.SampledFrom(strings.Fields("the group reads no records from offset"))
	sample.Files{}.Write(t)
	rapid.Check(t, func(r *rapid.T) {
		var text, html string
		var want []string
		for i := range rapid.IntRange(1, 8).Draw(r, "sentences") {
			want = append(want, fmt.Sprint("a.adoc:", 1+strings.Count(text, "\n")))
			text, html = text+fmt.Sprint("Step", i), html+fmt.Sprint("<p>Step", i)
			for _, w := range rapid.SliceOfN(word, 2, 12).Draw(r, "words") {
				text, html = text+" "+fmt.Sprintf(markup.Draw(r, "markup"), w), html+" "+w
			}
			text += ".\n\n"
		}
		require.NoError(r, os.WriteFile("a.adoc", []byte(text), 0o644))
		require.Equal(r, want, places("a.html", html))
	})
}

func TestEachOfManyVersionsIsTracedToItsOwnSource(t *testing.T) {
	const sentence = "A group resumes from its commit."
	sample.GrowsLinearly(t, 12, func(versions int) func() {
		files := sample.Files{}
		for v := range versions {
			files[fmt.Sprintf("docs/v%d/offsets.rst", v)] = sentence
		}
		files.Write(t)
		p := page.ParseOrBlank("a.html", []byte(sentence))
		return func() {
			sources := trace.Around(source.Tree{Dir: "site"}, source.Tree{Dir: "features"})
			for v := range versions {
				m, _ := sources.Tracer(fmt.Sprintf("v%d/offsets/index.html", v), p).Unit(0, 0)
				assert.Equal(t, fmt.Sprintf("docs/v%d/offsets.rst", v), m.Name)
			}
		}
	})
}
