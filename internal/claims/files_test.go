package claims

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/internal/model"
	"verifydocs/internal/testkit/sample"
)

const oneClaim = header + rule + scenario

func TestAFeatureRunsOrIsAnError(t *testing.T) {
	const runs, refused, ignored = "runs", "refused", "ignored"
	for name, test := range map[string]struct{ content, want string }{
		"b.FEATURE":      {oneClaim, runs},
		"b.Feature":      {oneClaim, runs},
		"b.feature.txt":  {"", refused},
		"b.featrue":      {"", refused},
		"b.feature ":     {oneClaim, refused},
		"b.gherkin":      {"\uFEFF# language: en\r\n@slow\r\n" + oneClaim, refused},
		"b":              {oneClaim, refused},
		"b.feature.bak":  {oneClaim, refused},
		"a.feature.orig": {oneClaim, ignored},
		"a.feature~":     {oneClaim, ignored},
		"README.md":      {"Write this:\n" + oneClaim, ignored},
	} {
		guide := loadFiles(sample.Files{"docs/a.md": samplePage, "features/a.feature": oneClaim, "features/" + name: test.content})
		got := ignored
		if model.Faulty(guide.Problems) {
			got = refused
		} else if len(guide.Anchors) == 2 {
			got = runs
		}
		assert.Equal(t, test.want, got, name)
	}
}

func TestLinkedDirectories(t *testing.T) {
	sample.Files{
		"docs/a.md": samplePage, "features/real/a.feature": oneClaim, "features/.hidden/b.feature": oneClaim,
		"apart/c.feature": oneClaim, "NOTES": "",
	}.Write(t)
	for link, target := range map[string]string{
		"alias": "real", "loop": ".", "shown": ".hidden", "out": "../apart", "gone": "nowhere", "notes": "../NOTES",
	} {
		require.NoError(t, os.Symlink(target, "features/"+link))
	}
	guide := loadDisk(t)
	assert.Len(t, guide.Anchors, 1)
	var errors []string
	for _, p := range guide.Problems {
		if !p.Warning {
			errors = append(errors, p.Path)
		}
	}
	assert.Equal(t, []string{"features/gone", "features/out", "features/shown"}, errors)
}

func TestAccentsInNames(t *testing.T) {
	const composed, apart = "caf\u00e9", "cafe\u0301"
	for _, names := range [][2]string{{composed, apart}, {apart, composed}} {
		stored, typed := names[0], names[1]
		guide := loadFiles(sample.Files{
			"docs/" + stored + "/" + stored + ".md": "## " + stored + "\nlibrdkafka waits 5 seconds.",
			"features/" + stored + ".feature":       fmt.Sprintf("Feature: F\nDocs: %s/%[1]s.md#%[1]s\n", typed) + rule + scenario,
		})
		require.Empty(t, guide.Problems)
		assert.Equal(t, guide.Pages[0].Name, guide.Anchors[0].Page)
		_, err := guide.Select([]string{typed + ".feature", typed + "/" + typed + ".md"})
		assert.NoError(t, err)
	}
}

func TestPastedSpacesAndInvisibleCharacters(t *testing.T) {
	feature := header + "  @real-kafka @slow\n  Rule: R\n    " + strings.ReplaceAll(policyQuote, "\n", "\n    ") +
		"\n" + strings.Replace(policySteps, "Scenario:", "Scenario Outline:", 1) +
		"\n  Examples:\n | x |\n | 1 |\n"
	clean := load("## Reset policy\n"+policy, feature)
	want := played(t, clean)
	for name, change := range map[string]*strings.Replacer{
		"non-breaking": strings.NewReplacer(" ", "\u00a0"),
		"narrow":       strings.NewReplacer(" ", "\u202f"),
		"tabs":         strings.NewReplacer(" ", "\t"),
		"doubled":      strings.NewReplacer("it starts ", "it  starts  "),
		"zero-width":   strings.NewReplacer("\n", "\n\u200b", "Rule", "Ru\u00adle", "| reset", "| \u200breset", "it s", "it \u200es"),
		"wide colon":   strings.NewReplacer("Rule:", "Rule：", "Docs:", "Docs："),
	} {
		guide := load("## Reset policy\n"+policy, change.Replace(feature))
		assert.Equal(t, want, played(t, guide), name)
		assert.Equal(t, clean.Bindings()[0].Tags, guide.Bindings()[0].Tags, name)
	}
	kept := claiming("It is.", "> It is.", "Scenario: S", "Then\u00a0it fails with \"a\u00a0b  c\"")
	assert.Equal(t, []string{"S; it fails with \"a\u00a0b  c\""}, played(t, kept))
}

func TestLookAlikesAreNamed(t *testing.T) {
	for change, want := range map[[2]string]string{
		{"reads nothing", "reads 1–2"}:            "U+2013, the dash",
		{"reads nothing", "fails with “x”"}:       "U+201C, the typographic quote",
		{"Then", "Th\u0435n"}:                     "U+0435, the Cyrillic",
		{"Rule", "Rul\u0435"}:                     "U+0435",
		{"  Rule", "@real\u2011kafka\nRule"}:      "U+2011",
		{"a.md", "a\u200b.md"}:                    "U+200B, an invisible character",
		{"reset-policy", "reset\u2011policy"}:     "U+2011",
		{"reads nothing", "reads \uff11-\uff12 "}: "U+FF11, the full-width",
	} {
		problems := load(samplePage, strings.Replace(oneClaim, change[0], change[1], 1)).Problems
		require.NotEmpty(t, problems, change)
		assert.Contains(t, problems[0].Detail, want)
	}
}

// drifted gives a section of sentences or rows, and a feature whose quote of each has drifted.
func drifted(count int, rows bool) (section, feature string) {
	var text, rules strings.Builder
	text.WriteString("## Reset policy\n")
	shape, quoted := "The reader r%d of group g%d waits for %s before it starts.\n", "> "
	if rows {
		text.WriteString("|a|b|c|\n|-|-|-|\n")
		shape, quoted = "| r%d | g%d | waits for %s |\n", "> |a|b|c|\n> "
	}
	for i := range count {
		fmt.Fprintf(&text, shape, i, i, "data")
		fmt.Fprintf(&rules, "Rule: R\n"+quoted+shape+scenario, i, i, "ever")
	}
	return text.String(), header + rules.String()
}

// Allocations stand for time, since they do not depend on the machine.
func TestDriftCostsTheSameForEachQuote(t *testing.T) {
	for _, rows := range []bool{false, true} {
		cost := func(count int) float64 {
			section, feature := drifted(count, rows)
			return testing.AllocsPerRun(1, func() {
				problems := load(section, feature).Problems
				require.Len(t, problems, count)
				last := problems[count-1]
				require.Equal(t, strings.Count(section, "\n"), last.PageLine)
				require.Contains(t, last.Detail, "[-ever-]{+data+}")
			})
		}
		assert.Less(t, cost(400), 4.5*cost(100))
	}
}

func TestPartOfASentenceInALargeSection(t *testing.T) {
	section, _ := drifted(200, false)
	problems := load(section, sample.Quoting("before it starts. The reader r150 of group")).Problems
	require.Len(t, problems, 1)
	assert.Contains(t, problems[0].Reason, "only part of a sentence")
	assert.Equal(t, 151, problems[0].PageLine)
}

func BenchmarkDrift(b *testing.B) {
	for _, count := range []int{1000, 8000} {
		section, feature := drifted(count, false)
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			for b.Loop() {
				load(section, feature)
			}
		})
	}
}
