package markdown

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"verifydocs/internal/testkit/seed"
)

func TestMain(m *testing.M) { seed.Main(m) }

// anyPage strings together pieces of syntax, mostly ill-formed.
var anyPage = rapid.Custom(func(t *rapid.T) string {
	pieces := rapid.SampledFrom([]string{
		"\n", "\n", "\n\n", " ", " ", "    ", "\t", "\r", "word", "Word", "é", "文", "。", ". ", "?", "e.g. ", "1. ", "- ", "> ", "# ",
		"*", "**", "_", "~~", "`", "``", "```", "\\", "|", "\n|a|b|\n|-|-|\n", "---", "[", "]", "](x)", "![", "[^1]", "[x] ", "[!NOTE]",
		"<", ">", "<A>", "</A>", "<p>", "<br/>", "<A b={", "<!--", "-->", "{", "}", "{/*", "*/}", "{#id}", "\"", "'",
		":::", ":::note", "&lt;", "&", "&#0;", "&nbsp;", "import {", "<http://a.b>", "[r]: x\n", "[r]", "\x00", "\xff",
	})
	return strings.Join(rapid.SliceOfN(pieces, 5, 40).Draw(t, "pieces"), "")
})

var anyName = rapid.SampledFrom([]string{"a.md", "a.mdx"})

func TestUnitsAreInOrderWithinTheirSections(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		source := anyPage.Draw(t, "source")
		page := Parse(anyName.Draw(t, "name"), []byte(source))
		line := 1
		for i, u := range page.Units {
			section := page.Sections[u.Section]
			require.True(t, section.First <= i && i < section.End)
			require.IsNonDecreasing(t, []int{max(line, section.Line), u.Line, u.EndLine, section.EndLine, strings.Count(source, "\n") + 1})
			line = u.EndLine
		}
	})
}

func TestQuotesRenderBackToTheirUnits(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		page := Parse(anyName.Draw(t, "name"), []byte(anyPage.Draw(t, "source")))
		for i, u := range page.Units {
			switch u.Kind {
			case Sentence:
				require.Equal(t, u.Text, page.Text(page.Quote(i, i+1)[0]))
			case Row:
				lines := page.Quote(i, i+1)
				require.Equal(t, []string{u.Header, u.Text}, []string{page.RowText(lines[0]), page.RowText(lines[1])})
			}
		}
	})
}

func TestHTMLHoldsOnlyOurOwnBalancedTags(t *testing.T) {
	tag := regexp.MustCompile(`<(/?)(p|h\d|a|em|strong|del|code|pre|ul|ol|li|blockquote|div|span|table|thead|tbody|tr|th|td|hr)` +
		`(?: (?:id|class|href|role|start)="[^"<>]*")*>`)
	rapid.Check(t, func(t *rapid.T) {
		html := Parse(anyName.Draw(t, "name"), []byte(anyPage.Draw(t, "source"))).HTML(Hooks{})
		require.NotContains(t, tag.ReplaceAllString(html, ""), "<")
		var open []string
		for _, match := range tag.FindAllStringSubmatch(html, -1) {
			if match[1] == "/" {
				require.Equal(t, open[len(open)-1], match[2])
				open = open[:len(open)-1]
			} else if match[2] != "hr" {
				open = append(open, match[2])
			}
		}
		require.Empty(t, open)
	})
}

func TestWrappingChangesNoSentence(t *testing.T) {
	word := rapid.SampledFrom([]string{"kcat", "Reads.", "`a. b`", "**so.**", "e.g.", "4.0", "[a b](c)", "etc.", "文。", "字", "why?"})
	rapid.Check(t, func(t *rapid.T) {
		line := strings.Join(rapid.SliceOfN(word, 1, 20).Draw(t, "words"), " ")
		wrapped := regexp.MustCompile(" ").ReplaceAllStringFunc(line, func(string) string {
			return rapid.SampledFrom([]string{" ", "\n", "\r\n  ", "  "}).Draw(t, "space")
		})
		want, got := parse(line).Units, parse(wrapped).Units
		require.Len(t, got, len(want))
		for i := range want {
			require.Equal(t, want[i].Text, got[i].Text)
		}
	})
}
