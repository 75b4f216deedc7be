package claims

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"verifydocs/internal/results"
)

func draftOf(page, target string) (string, error) {
	return Draft(files{"docs/a.md": page}.source("docs"), target)
}

func TestDraftOfASection(t *testing.T) {
	got, err := draftOf("# T\nIntro.\n## The *part*\nSet `a.b`\nto \\*x\\*.\n\n|h|\n|-|\n|c|\n|d|\n|d|\n\n```c title='r.c'\nx\n```\n", "./docs/a.md#the-part")
	require.NoError(t, err)
	assert.Equal(t, `Feature: The part
  Docs: a.md#the-part

  @todo
  Rule: Set a.b to *x*
    > Set `+"`a.b`"+` to \*x\*.

  @todo
  Rule: | c |
    > | h |
    > | c |

  # No quote or heading id singles out line 10 of the page: | d |

  # No quote or heading id singles out line 11 of the page: | d |

  @todo
  Rule: c code block "r.c"
    Block: r.c
`, got)
}

func TestDraftOfAPageClaimsEveryUnit(t *testing.T) {
	feature, err := draftOf(page, "a.md")
	require.NoError(t, err)
	guide := load(page, feature)
	require.False(t, results.Faulty(guide.Problems), guide.Problems)
	claimed := map[int]bool{}
	for _, c := range guide.Claims {
		for _, unit := range c.Result.Units {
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
		"\n", "\n\n", " ", " ", "Same. ", "Same. ", "word", "文。", ". ", "\n# ", "\n## Same\n", "{#a}", "\n- ", "1\\. ", "\\", "\\#", "@todo",
		"*", "_", "`", "``", "|", "\n|a|b|\n|-|-|\n", "\n|1|2|", "\n```\n", "\n``` title=\"1\"\n", "\n``` title=\"'a'\"\n", "[", "](x)",
		"<", "&lt;b>", "<b>", ">", "&amp;", `"""`, "Given ", "Docs: ", "\r", "\u2028", "\u0085", "\x00", "\xff", strings.Repeat("long ", 30),
	})
	rapid.Check(t, func(t *rapid.T) {
		page := "Only once.\n\n" + strings.Join(rapid.SliceOfN(pieces, 5, 40).Draw(t, "pieces"), "") + "\n"
		feature, err := draftOf(page, "a.md")
		require.NoError(t, err)
		guide := load(page, feature)
		require.False(t, results.Faulty(guide.Problems), "%s\n%v", feature, guide.Problems)
		require.Len(t, guide.Claims, strings.Count(feature, "\n  @todo\n"))
	})
}
