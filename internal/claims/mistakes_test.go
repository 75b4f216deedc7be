package claims

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Each mistake gives exactly one problem.
func TestMistakes(t *testing.T) {
	steps := func(lines ...string) string {
		return header + rule + "    Scenario: S\n" + strings.Join(lines, "\n") + "\n"
	}
	outline := func(lines ...string) string {
		return strings.Replace(steps(lines...), "Scenario:", "Scenario Outline:", 1)
	}
	docs := func(target string) string { return "Feature: F\n  Docs: " + target + "\n" + rule + scenario }
	block := func(name string) string { return header + "  Rule: R\n    Block: " + name + "\n" + scenario }
	const then = "Then it reads nothing"

	for name, test := range map[string]struct{ feature, want, detail string }{
		"one digit":         {quoting("librdkafka waits 6 seconds."), "4: quote not found in a.md#reset-policy", "waits [-6-]{+5+} seconds."},
		"letter case":       {quoting("Librdkafka waits 5 seconds."), "4: quote not found", "[-Librdkafka-]{+librdkafka+}"},
		"unrelated quote":   {quoting("Zebras graze."), "4: quote not found", "nothing in the section is like it"},
		"part of sentence":  {quoting("A group that has committed resumes"), "4: quote is only part of a sentence", "{+ from its commit"},
		"repeated sentence": {quoting("Same."), "4: quote occurs 2 times", "docs/a.md:8:55, docs/a.md:8:61"},
		"skipped sentence":  {quoting("librdkafka waits 5 seconds. It then waits."), "4: quote not found", ""},
		"moved sentence":    {quoting("Offsets are byte positions on Dekaf."), "4: quote has moved", "Docs: a.md#offsets"},
		"moved and changed": {quoting("Offsets are bit positions on Dekaf."), "4: quote not found in a.md#reset-policy; the nearest text is in a.md#offsets", "edit the quote yourself"},
		"empty quote":       {quoting(""), "4: quote is empty", ""},
		"changed cell":      {quoting("| Client | Default |", "| Java | earliest |"), "4: quote not found", "| Java | [-earliest-]{+latest+} |"},
		"changed header":    {quoting("| Client | Policy |", "| Java | latest |"), "4: quote not found", "[-Policy-]{+Default+}"},
		"extra cell":        {quoting("| Client | Default |", "| Java | latest | x |"), "4: quote not found", ""},
		"row alone":         {quoting("| Java | latest |"), "4: a quote from a table is its header row and then one other row", ""},

		"renamed heading": {docs("a.md#where-it-starts"), "2: no heading #where-it-starts in a.md", "nearest heading: a.md#reset-policy (docs/a.md:5)"},
		"missing page":    {docs("old/a.md#reset-policy"), "2: page old/a.md does not exist", "nearest page: a.md"},
		"no extension":    {docs("a#reset-policy"), "2: page a is not a .md or .mdx file", "nearest page: a.md"},
		"page above root": {docs("x/../../b.md"), "2: page ../b.md leaves the docs root", ""},
		"absolute page":   {docs("/b.md"), "2: page /b.md leaves the docs root", ""},
		"empty Docs":      {docs(""), "2: Docs: line names no page", ""},
		"no Docs":         {"Feature: F\n" + rule + scenario, "2: claim has no Docs: line", ""},
		"two Docs":        {header + "  Docs: a.md\n" + rule + scenario, "3: second Docs: line", ""},

		"unknown block":  {block("write.c"), "4: no code block write.c", `Block: 1 is c code block "read.c" (docs/a.md:17)`},
		"block position": {block("2"), "4: no code block 2", ""},
		"unnamed block":  {block(""), "4: Block: line names no block", ""},
		"two blocks":     {block("1\n Block: 1"), "5: second Block: line", ""},

		"undefined step":        {steps("Given a Kafak topic", then), "6: undefined step: a Kafak topic", "nearest step: a Kafka topic"},
		"ambiguous step":        {steps("Then it reads twice"), "6: ambiguous step", `matches ^it \w+ twice$`},
		"missing table":         {steps("When a kcat consumer starts with:", then), "6: step needs a table", ""},
		"table without a colon": {steps("When a kcat consumer starts", "| a | b |", then), "6: step takes no table", "colon"},
		"missing doc string":    {steps("When this script runs", then), "6: step needs a doc string", ""},
		"unexpected doc string": {steps(then, `"""`, `"""`), "6: step takes no doc string", ""},
		"no assertion":          {steps(then, "Then a Kafka topic"), "5: scenario does not end in an assertion", "line 7"},
		"no steps":              {steps(), "5: scenario has no steps", ""},

		"first step's keyword":     {steps("Gvien a Kafka topic", then), "6: mistyped keyword", "did you mean: Given"},
		"later step's keyword":     {steps("Given a Kafka topic", "then it reads nothing"), "7: syntax error", "did you mean: Then"},
		"first scenario's keyword": {header + rule + "Scenaro: S\nGiven a Kafka topic\n" + then, "5: mistyped keyword", "Scenario:"},
		"later scenario's keyword": {steps(then, "Scenario S", then), "7: syntax error", "Scenario:"},
		"first Rule's keyword":     {header + "Rlue: R\n> Same.\n" + rule + scenario, "3: mistyped keyword", "Rule:"},
		"later Rule's keyword":     {steps(then, "rule: R", "> Same.", "", "> Same.", scenario), "7: syntax error", "Rule:"},
		"Background's keyword":     {header + "Backgrond:\nGiven a Kafka topic\n" + rule + scenario, "3: mistyped keyword", "Background:"},
		"Feature's keyword":        {"Feture: F\n" + rule + scenario, "1: syntax error", "Feature:"},
		"Reason's keyword":         {header + "@exempt\nRule: R\nreason: x\n", "5: mistyped keyword", "Reason:"},
		"prose in a Rule":          {header + rule + "# fine\n\nThe point is this.\n" + scenario, "7: unexpected text", "Feature's description"},
		"prose in a scenario":      {steps("Some words.", then), "6: unexpected text", ""},
		"ragged table":             {steps("When the block runs", "| a |", "| a | b |", then), "8: syntax error: inconsistent cell count", ""},
		"unclosed doc string":      {steps("When this script runs", `"""`, then), "8: syntax error: a doc string is never closed", ""},
		"unknown language":         {"# language: xx\n" + header + rule + scenario, "1: syntax error: language not supported", ""},
		"long line":                {steps("# "+strings.Repeat("x", 70000), then), "6: line is 70002 bytes long", ""},
		"empty file":               {"", "1: file has no Feature", ""},
		"no Rule":                  {header, "1: feature has no claim", ""},

		"outside a claim":     {header + scenario, "3: scenario is outside a claim", ""},
		"Rule without quote":  {header + "Rule: R\n" + scenario, "3: Rule is not a claim", ""},
		"no scenario":         {header + rule, "3: claim has no scenario", "@todo"},
		"todo":                {header + "@todo\n" + rule, "4: warning: @todo claim has no scenario yet", ""},
		"todo with scenario":  {header + "@todo\n" + rule + scenario, "4: @todo claim has a scenario", ""},
		"exempt with no why":  {header + "@exempt\n" + rule, "4: @exempt claim has no Reason: line", ""},
		"wrong with no why":   {header + "@known-wrong\n" + rule + scenario, "4: @known-wrong claim has no Reason: line", ""},
		"mistyped tag":        {header + "@exmept\n" + rule, "3: unknown tag @exmept", "@exempt"},
		"two status tags":     {header + "@exempt @todo\n" + rule + "Reason: x\n", "3: a Rule cannot be both @exempt and @todo", ""},
		"tag on the scenario": {header + rule + "@known-wrong\n" + scenario, "5: @known-wrong belongs on a Rule", ""},

		"no Examples":       {outline("Then it reads <n>"), "5: outline has no Examples", ""},
		"empty Examples":    {outline("Then it reads <n>", "Examples:", "| n |"), "7: Examples has no rows", ""},
		"ragged Examples":   {outline("Then it reads <n>", "Examples:", "| m | n |", "| 1 |"), "9: syntax error: inconsistent cell count", ""},
		"repeated column":   {outline("Then it reads <n>", "Examples:", "| n | n |", "| 1-2 | 3-4 |"), `8: Examples has two columns named "n"`, ""},
		"unbound in a step": {outline("Then it reads <m>", "Examples:", "| n |", "| 1-2 |", "| 3-4 |"), "6: unbound placeholder <m>", "are: n"},
		"unbound in a cell": {steps("When the block runs", "| a | <policy> |", then), "7: unbound placeholder <policy>", ""},
		"unbound in code":   {outline("When this script runs", `"""`, "use(<polcy>)", `"""`, then, "Examples:", "| policy |", "| x |"), "8: unbound placeholder <polcy>", ""},
		"undefined in rows": {outline("Then it reads <n>", "Examples:", "| n |", "| 1-2 |", "| many |"), "6: undefined step: it reads many", ""},

		"equivalent with no why": {steps("# equivalent:", then), "6: # equivalent: comment gives no reason", ""},
		"equivalent adrift":      {steps("# equivalent: x", "", then), "6: # equivalent: comment is not directly above", ""},
	} {
		t.Run(name, func(t *testing.T) {
			problems := load(page, test.feature).Problems
			require.Len(t, problems, 1, "%q", firstLines(problems))
			assert.Contains(t, problems[0].String(), "features/a.feature:"+test.want)
			assert.Contains(t, problems[0].Detail, test.detail)
		})
	}
}

func TestDriftIsPlacedInBothFiles(t *testing.T) {
	problems := load(strings.Replace(page, "waits 5 seconds", "usually waits 5 seconds, or more", 1), header+rule+scenario).Problems
	require.Len(t, problems, 1)
	assert.Equal(t, []any{"docs/a.md", 8}, []any{problems[0].PagePath, problems[0].PageLine})
	assert.Equal(t, `quote: librdkafka waits 5 seconds. (features/a.feature:4)
page:  librdkafka usually waits 5 seconds, or more. (docs/a.md:8:27)
diff:  librdkafka {+usually +}waits 5 seconds{+, or more+}.
if the scenarios prove the new wording too, run: verify-docs accept features/a.feature:3`, problems[0].Detail)

	problems = load(strings.Replace(page, "## Reset policy", "## Starting", 1), header+rule+scenario).Problems
	require.Len(t, problems, 1)
	assert.Equal(t, []any{"docs/a.md", 5}, []any{problems[0].PagePath, problems[0].PageLine})
}

func TestAllFaultsInOneRun(t *testing.T) {
	guide := files{
		"docs/a.md":             page,
		"docs/unlinked.md":      "[gone](#gone)",
		"features/b.feature":    quoting("librdkafka waits 6 seconds.") + "Anf it reads nothing\nAnd it sings\n",
		"features/a/z.feature":  "",
		"features/c.feature.md": "",
	}.load()
	assert.Equal(t, []string{
		"features/a/z.feature:1: file has no Feature",
		"features/b.feature:4: quote not found in a.md#reset-policy",
		`features/b.feature:7: syntax error: unexpected "Anf it reads nothing"`,
		"features/b.feature:8: undefined step: it sings",
		"features/c.feature.md: warning: file is not read, because its name does not end in .feature",
	}, firstLines(guide.Problems))
}

func TestBlocksThatCannotRun(t *testing.T) {
	const page = "```sh title=\"a\"\n```\n```sh title=\"a\"\nls\n```\n"
	for name, want := range map[string]string{"a": "2 code blocks in a.md have the title a", "1": "code block 1 is empty"} {
		problems := load(page, "Feature: F\nDocs: a.md\nRule: R\nBlock: "+name+"\n"+scenario).Problems
		require.Len(t, problems, 1)
		assert.Contains(t, problems[0].Reason, want)
	}
}

func TestLinksToHeadings(t *testing.T) {
	guide := files{
		"features/a.feature": "Feature: F\nDocs: guide/a.md\n@exempt\nRule: R\nReason: x\n",
		"docs/guide/a.md": strings.Join([]string{
			"# Café", "[ok](#caf%C3%A9) [ok](b.md#here) [ok](/guide/b.md#here) [ok](guide/b.md#here) [ok](./b#here) [ok](#top)",
			"[unknown](https://example.com/b.md#x) [unknown](/docs/b#x) [unknown](../../README.md#x) [unknown](route#x)",
			"[a](#cafe)", "[b](./b.md#her)", "[c](b#gone)", "[d](gone.md#x)", "[e](../c.mdx#imported)", "[f](b.md#HERE)",
		}, "\n"),
		"docs/guide/b.md": "## Here\n[unlinked, so unchecked](#gone)",
		"docs/c.mdx":      "import Part from './_part.mdx';\n",
	}.load()
	assert.Equal(t, []string{
		"docs/guide/a.md:4: link to #cafe: no heading #cafe in guide/a.md",
		"docs/guide/a.md:5: link to ./b.md#her: no heading #her in guide/b.md",
		"docs/guide/a.md:6: link to b#gone: no heading #gone in guide/b.md",
		"docs/guide/a.md:7: link to gone.md#x: the page does not exist",
		"docs/guide/a.md:8: warning: link to ../c.mdx#imported: no heading #imported in c.mdx",
		"docs/guide/a.md:9: warning: link to b.md#HERE: no heading #HERE in guide/b.md",
	}, firstLines(guide.Problems))
	assert.Equal(t, "nearest heading: guide/b.md#here (docs/guide/b.md:1)", guide.Problems[1].Detail)
	assert.Len(t, guide.Pages, 1)
}

func TestFilesThatAreRefused(t *testing.T) {
	linking := func(name string) string { return "Feature: F\nDocs: " + name + "\n@exempt\nRule: R\nReason: x\n" }
	files{
		"outside.md": page, "docs/a.md": page, "docs/big.md": "", "docs/unlinked.md": "", "docs/dir.md/x": "",
		"features/1.feature": linking("out.md"), "features/2.feature": linking("big.md"),
		"features/3.feature": linking("dir.md"), "features/4.feature": linking("in.md"), "features/5.feature": "",
	}.write(t)
	for _, name := range []string{"docs/big.md", "docs/unlinked.md", "features/5.feature"} {
		require.NoError(t, os.Truncate(name, MaxFileSize+1))
	}
	require.NoError(t, os.Symlink("../outside.md", "docs/out.md"))
	require.NoError(t, os.Symlink("a.md", "docs/in.md"))
	require.NoError(t, os.Symlink("../docs", "features/more"))
	assert.Equal(t, []string{
		"features/1.feature:2: page out.md is behind a symbolic link that is absolute or leaves docs",
		"features/2.feature:2: page big.md is over the limit of 10 MB, at 10000001 bytes",
		"features/3.feature:2: page dir.md is not a regular file",
		"features/5.feature:1: feature is over the limit of 10 MB, at 10000001 bytes",
		"features/more: warning: not followed: its target is behind a symbolic link that is absolute or leaves features",
	}, firstLines(loadDisk(t).Problems))
}
