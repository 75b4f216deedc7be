package edit

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/internal/model"
	"verifydocs/internal/testkit/sample"
)

func TestAcceptFollowsMoves(t *testing.T) {
	const (
		waits, stops = "kcat waits for more records.", "A crash loses the last commit."
		table        = "\n\n| A |\n|---|\n| 1-2 |\n"
		waitsRule    = "Rule: W\n  > " + waits + "\nScenario: \"kcat waits\"\n* a kcat consumer starts\n* it waits\n"
		stopsRule    = "Rule: S\n  > " + stops + "\n" + scenario
		tableRule    = "Rule: T\nTable: 1\nScenario Outline: S\n* it reads <A>\nExamples:\n| A |\n| 1-2 |\n"
		both         = waitsRule + stopsRule
	)
	const javaWaits = `> Java waits for more records.|Scenario: "Java waits"|* a Java consumer starts`
	type pages = map[string]string
	for name, test := range map[string]struct {
		pages pages
		rules string
		paths []string
		want  string // the new lines
	}{
		"renamed page": {pages: pages{"new/b.md": "# One\n" + waits + " " + stops}, rules: both, want: "Docs: new/b.md#one"},
		"renamed page and heading, and reworded": {
			pages: pages{"b.md": "# Uno\n" + stops + " Java waits for more records."}, rules: both,
			want: "Docs: b.md#uno|" + javaWaits,
		},
		"renamed page, known by its heading": {
			pages: pages{"b.md": "# One" + table}, rules: tableRule, paths: []string{"features/a.feature"},
			want: "Docs: b.md#one",
		},
		"renamed page, known by another link": {
			pages: pages{"b.md": "# One" + table + "# Two\n" + stops, "c.md": "# One" + table},
			rules: tableRule + strings.Replace(stopsRule, "\n", "\nDocs: a.md#two\n", 1), want: "Docs: b.md#one|Docs: b.md#two",
		},
		"renamed page and heading, known by a link of the same name": {
			pages: pages{"b.md": "# Uno\n" + stops + table},
			rules: tableRule + strings.Replace(stopsRule, "\n", "\nDocs: a.md#one\n", 1), want: "Docs: b.md#uno|Docs: b.md#uno",
		},
		"renamed heading, known by a link of the same name": {
			pages: pages{"a.md": "# Once" + table + "# Start\n" + stops + table},
			rules: tableRule + strings.Replace(stopsRule, "\n", "\nDocs: a.md#one\n", 1),
			want:  "Docs: a.md#start|Docs: a.md#start",
		},
		"built page at another address": {
			pages: pages{"a.md": "# One\n" + stops, "new/index.html": `<h1 id="two">Two</h1><p>` + waits},
			rules: stopsRule + strings.Replace(waitsRule, "\n", "\nDocs: old/#two\n", 1), want: "Docs: new/index.html#two",
		},
		"two pages have the heading": {pages: pages{"b.md": "# One" + table, "c.md": "# One" + table}, rules: tableRule},
		"two pages have the text":    {pages: pages{"b.md": "# One\n" + stops, "c.md": "# One\n" + stops}, rules: stopsRule},
		"deleted page":               {pages: pages{"b.md": "# One\nOffsets are bytes."}, rules: both},
		"section on another page": {
			pages: pages{"a.md": "# Two\nOther.", "b.md": "# Uno\n" + waits + " " + stops + table}, rules: both + tableRule,
			want: "Docs: b.md#uno",
		},
		"a new heading above a section's text": {
			pages: pages{"a.md": "# One\nNew.\n## Two\n" + waits + " " + stops + table}, rules: both + tableRule,
			want: "Docs: a.md#two",
		},
		"a section's text on another page": {
			pages: pages{"a.md": "# One\nSee b.", "b.md": "# Two\n" + stops + table}, rules: stopsRule + tableRule,
			want: "Docs: b.md#two",
		},
		"section cut in two": {
			pages: pages{"a.md": "# Waits\n" + waits + "\n# Crashes\n" + stops}, rules: both,
			want: "Docs: a.md#waits|Docs: a.md#crashes",
		},
		"sentence in another section": {
			pages: pages{"a.md": "# One\n" + stops + "\n# Two\n" + waits}, rules: both, want: "Docs: a.md#two",
		},
		"sentence on another page": {
			pages: pages{"a.md": "# One\n" + stops, "b.md": "# Two\n" + waits}, rules: both, want: "Docs: b.md#two",
		},
		"all sentences, under the same heading": {
			pages: pages{"a.md": "# One\nSee b.", "b.md": "# Two\n" + waits + " " + stops}, rules: both, want: "Docs: b.md#two",
		},
		"its neighbour stays": {
			pages: pages{"a.md": "# One\nJava waits for more records.", "b.md": "# Two\n" + waits},
			rules: waitsRule + "Rule: J\n> Java waits for more records.\n" + scenario, want: "Docs: b.md#two",
		},
		"reworded here, and as it was elsewhere": {
			pages: pages{"a.md": "# One\nJava waits for more records.", "b.md": "# Two\n" + waits}, rules: waitsRule,
			want: javaWaits,
		},
		"deleted, and still in an older version": {
			pages: pages{"a.md": "# One\n" + stops, "v1.md": "# One\n" + stops + " " + waits}, rules: both,
		},
		"another claim has it there": {
			pages: pages{"a.md": "# One\nGone.\n# Two\n" + stops},
			rules: stopsRule + strings.Replace(stopsRule, "\n", "\nDocs: a.md#two\n", 1),
		},
		"its block stays behind": {
			pages: pages{"a.md": "# One\n```\n1\n```\n# Two\n" + stops + "\n```\n2\n```"},
			rules: "Rule: S\n> " + stops + "\nScenario: S\n* it prints block 1\n",
		},
		"moved and reworded": {
			pages: pages{"a.md": "# One\nGone.\n# Two\nA crash loses the latest commit."}, rules: stopsRule,
		},
		"moved, reworded and named": {
			pages: pages{"a.md": "# One\nGone.\n# Two\nA crash loses the latest commit."}, rules: stopsRule,
			paths: []string{"features/a.feature:3"}, want: "Docs: a.md#two|> A crash loses the latest commit.",
		},
	} {
		t.Run(name, func(t *testing.T) {
			files := sample.Files{"features/a.feature": "Feature: F\nDocs: a.md#one\n" + test.rules}
			for name, text := range test.pages {
				files["docs/"+name] = text
			}
			files.Write(t)
			guide := loadDisk(t)
			require.True(t, model.Faulty(guide.Problems))
			edits, err := accept(guide, test.paths, false)
			require.NoError(t, err)
			var lines []string
			for _, edit := range edits {
				lines = append(lines, strings.TrimSpace(strings.Join(edit.New, " ")))
			}
			require.Equal(t, test.want, strings.Join(lines, "|"), guide.Problems)
			if test.want != "" {
				assert.Empty(t, loadDisk(t).Problems)
			}
		})
	}
}

func TestAcceptReplacesALabelAsItWasTyped(t *testing.T) {
	const rest = "Rule: S\n> A crash loses the last commit.\n" + scenario
	for _, label := range []string{"Docs: ", "Docs：", "Do\u200bcs: "} {
		sample.Files{
			"docs/a.md":          "# New\nA crash loses the last commit.",
			"features/a.feature": "Feature: F\n  " + label + "a.md#old\n" + rest,
		}.Write(t)
		_, err := accept(loadDisk(t), nil, false)
		require.NoError(t, err)
		written, err := os.ReadFile("features/a.feature")
		require.NoError(t, err)
		assert.Equal(t, "Feature: F\n  Docs: a.md#new\n"+rest, string(written), label)
	}
}

func TestAMovedQuoteMayAlsoBeLeftAlone(t *testing.T) {
	g := loadFiles(sample.Files{
		"docs/a.md":          "# A\nOnce 31-47 are published, it reads 31-47.",
		"docs/b.md":          "# B\n" + reads,
		"docs/c.md":          "# C\nOther.",
		"features/a.feature": change{rule: readsRule}.feature(reads),
	})
	require.Equal(t, model.QuoteMoved, g.Anchors[0].Drift.Kind)
	assert.Contains(t, details(advised(g)), "left alone: more than one thing changed")
}
