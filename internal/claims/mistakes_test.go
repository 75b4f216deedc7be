package claims

import (
	"os"
	"strings"
	"testing"

	"verifydocs/internal/model"
	"verifydocs/internal/source"
	"verifydocs/internal/testkit/sample"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Each mistake gives exactly one problem.
func TestMistakes(t *testing.T) {
	docs := func(target string) string { return "Feature: F\n  Docs: " + target + "\n" + rule + scenario }
	block := func(name string) string { return header + "  Rule: R\n    Block: " + name + "\n" + scenario }

	for name, test := range map[string]struct{ feature, want, detail string }{
		"one digit":         {sample.Quoting("librdkafka waits 6 seconds."), "4: quote not found in a.md#reset-policy", "waits [-6-]{+5+} seconds."},
		"letter case":       {sample.Quoting("Librdkafka waits 5 seconds."), "4: quote not found", "[-Librdkafka-]{+librdkafka+}"},
		"unrelated quote":   {sample.Quoting("Zebras graze."), "4: quote not found", "nothing in the section is like it"},
		"part of sentence":  {sample.Quoting("A group that has committed resumes"), "4: quote is only part of a sentence", "{+ from its commit"},
		"repeated sentence": {sample.Quoting("Same."), "4: quote occurs 2 times", "docs/a.md:8:55, docs/a.md:8:61"},
		"skipped sentence":  {sample.Quoting("librdkafka waits 5 seconds. It then waits."), "4: quote not found", ""},
		"moved sentence":    {sample.Quoting("Offsets are byte positions on Dekaf."), "4: quote has moved", "it is at docs/a.md:23:1"},
		"moved and changed": {sample.Quoting("Offsets are bit positions on Dekaf."), "4: quote not found in a.md#reset-policy; the nearest text is in a.md#offsets", "(docs/a.md:23:1)"},
		"empty quote":       {sample.Quoting(""), "4: quote is empty", ""},
		"changed cell":      {sample.Quoting("| Client | Default |", "| Java | earliest |"), "4: quote not found", "| Java | [-earliest-]{+latest+} |"},
		"changed header":    {sample.Quoting("| Client | Policy |", "| Java | latest |"), "4: quote not found", "[-Policy-]{+Default+}"},
		"extra cell":        {sample.Quoting("| Client | Default |", "| Java | latest | x |"), "4: quote not found", ""},
		"row alone":         {sample.Quoting("| Java | latest |"), "4: a quote from a table is its header row and then one other row", ""},

		"renamed heading": {docs("a.md#where-it-starts"), "2: no heading #where-it-starts in a.md", "nearest heading: a.md#reset-policy (docs/a.md:5)"},
		"missing page":    {docs("old/a.md#reset-policy"), "2: page old/a.md does not exist", "are now in a.md#reset-policy"},
		"no extension":    {docs("a#reset-policy"), "2: page a is not a .md, .mdx or .html file", "nearest page: a.md"},
		"page above root": {docs("x/../../b.md"), "2: page ../b.md leaves the docs root", ""},
		"absolute page":   {docs("/b.md"), "2: page /b.md leaves the docs root", ""},
		"empty Docs":      {docs(""), "2: Docs: line names no page", ""},
		"no Docs":         {"Feature: F\n" + rule + scenario, "2: claim has no Docs: line", ""},
		"two Docs":        {header + "  Docs: a.md\n" + rule + scenario, "3: second Docs: line", ""},

		"unknown block":  {block("write.c"), "4: no code block write.c", `Block: 1 is c code block "read.c" (docs/a.md:17)`},
		"block position": {block("2"), "4: no code block 2", ""},
		"unnamed block":  {block(""), "4: Block: line names no block", ""},
		"two blocks":     {block("1\n Block: 1"), "5: second Block: line", ""},

		"todo": {header + "@todo\n" + rule, "4: warning: @todo claim has no scenario yet", ""},
	} {
		t.Run(name, func(t *testing.T) {
			problems := load(samplePage, test.feature).Problems
			require.Len(t, problems, 1, "%q", sample.FirstLines(problems))
			assert.Contains(t, problems[0].String(), "features/a.feature:"+test.want)
			assert.Contains(t, problems[0].Details(), test.detail)
		})
	}
}

func TestDriftIsPlacedInBothFiles(t *testing.T) {
	problems := load(strings.Replace(samplePage, "waits 5 seconds", "usually waits 5 seconds, or more", 1), header+rule+scenario).Problems
	require.Len(t, problems, 1)
	assert.Equal(t, []any{"docs/a.md", 8}, []any{problems[0].PagePath, problems[0].PageLine})
	assert.Equal(t, `quote: librdkafka waits 5 seconds. (features/a.feature:4)
page:  librdkafka usually waits 5 seconds, or more. (docs/a.md:8:27)
diff:  librdkafka {+usually +}waits 5 seconds{+, or more+}.`, problems[0].Details())
	assert.Equal(t, model.QuoteDrifted, problems[0].Kind)
	assert.NotContains(t, problems[0].Detail, "accept")

	problems = load(strings.Replace(samplePage, "## Reset policy", "## Starting", 1), header+rule+scenario).Problems
	require.Len(t, problems, 1)
	assert.Equal(t, []any{"docs/a.md", 5}, []any{problems[0].PagePath, problems[0].PageLine})
}

func TestAllFaultsInOneRun(t *testing.T) {
	guide := loadFiles(sample.Files{
		"docs/a.md":             samplePage,
		"docs/unlinked.md":      "[gone](#gone)",
		"features/b.feature":    sample.Quoting("librdkafka waits 6 seconds.") + "Anf it reads nothing\nAnd it sings\n",
		"features/a/z.feature":  "",
		"features/c.feature.md": "",
	})
	assert.Equal(t, []string{
		"features/a/z.feature:1: file has no Feature",
		"features/b.feature:4: quote not found in a.md#reset-policy",
		`features/b.feature:7: syntax error: unexpected "Anf it reads nothing"`,
		"features/b.feature:8: undefined step: it sings",
		"features/c.feature.md: file is not read, because its name does not end in .feature",
	}, sample.FirstLines(guide.Problems))
}

func TestBlocksThatCannotRun(t *testing.T) {
	const samplePage = "```sh title=\"a\"\n```\n```sh title=\"a\"\nls\n```\n"
	for name, want := range map[string]string{"a": "2 code blocks in a.md have the title a", "1": "code block 1 is empty"} {
		problems := load(samplePage, "Feature: F\nDocs: a.md\nRule: R\nBlock: "+name+"\n"+scenario).Problems
		require.Len(t, problems, 1)
		assert.Contains(t, problems[0].Reason, want)
	}
}

func TestLinksToHeadings(t *testing.T) {
	guide := loadFiles(sample.Files{
		"features/a.feature": "Feature: F\nDocs: guide/a.md\n@exempt\nRule: R\nReason: x\n",
		"docs/guide/a.md": strings.Join([]string{
			"# Café", "[ok](#caf%C3%A9) [ok](b.md#here) [ok](/guide/b.md#here) [ok](guide/b.md#here) [ok](./b#here) [ok](#top)",
			"[unknown](https://example.com/b.md#x) [unknown](/docs/b#x) [unknown](../../README.md#x) [unknown](route#x)",
			"[a](#cafe)", "[b](./b.md#her)", "[c](b#gone)", "[d](gone.md#x)", "[e](../c.mdx#imported)", "[f](b.md#HERE)",
		}, "\n"),
		"docs/guide/b.md": "## Here\n[unlinked, so unchecked](#gone)",
		"docs/c.mdx":      "import Part from './_part.mdx';\n",
	})
	assert.Equal(t, []string{
		"docs/guide/a.md:4: link to #cafe: no heading #cafe in guide/a.md",
		"docs/guide/a.md:5: link to ./b.md#her: no heading #her in guide/b.md",
		"docs/guide/a.md:6: link to b#gone: no heading #gone in guide/b.md",
		"docs/guide/a.md:7: link to gone.md#x: the page does not exist",
		"docs/guide/a.md:8: warning: link to ../c.mdx#imported: no heading #imported in c.mdx",
		"docs/guide/a.md:9: warning: link to b.md#HERE: no heading #HERE in guide/b.md",
	}, sample.FirstLines(guide.Problems))
	assert.Equal(t, "nearest heading: guide/b.md#here (docs/guide/b.md:1)", guide.Problems[1].Detail)
	assert.Len(t, guide.Pages, 1)
}

func TestFilesThatAreRefused(t *testing.T) {
	linking := func(name string) string { return "Feature: F\nDocs: " + name + "\n@exempt\nRule: R\nReason: x\n" }
	sample.Files{
		"outside.md": samplePage, "docs/a.md": samplePage, "docs/big.md": "", "docs/unlinked.md": "", "docs/dir.md/x": "",
		"features/1.feature": linking("out.md"), "features/2.feature": linking("big.md"),
		"features/3.feature": linking("dir.md"), "features/4.feature": linking("in.md"), "features/5.feature": "",
	}.Write(t)
	for _, name := range []string{"docs/big.md", "docs/unlinked.md", "features/5.feature"} {
		require.NoError(t, os.Truncate(name, source.MaxFileSize+1))
	}
	require.NoError(t, os.Symlink("../outside.md", "docs/out.md"))
	require.NoError(t, os.Symlink("a.md", "docs/in.md"))
	require.NoError(t, os.Symlink("../docs", "features/more"))
	assert.Equal(t, []string{
		"features/1.feature:2: page out.md is behind a symbolic link that is absolute or leaves docs",
		"features/2.feature:2: page big.md is over the limit of 10 MB, at 10000001 bytes",
		"features/3.feature:2: page dir.md is not a regular file",
		"features/5.feature:1: feature is over the limit of 10 MB, at 10000001 bytes",
		"features/more: not followed: its target is behind a symbolic link that is absolute or leaves features",
	}, sample.FirstLines(loadDisk(t).Problems))
}
