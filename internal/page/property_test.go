package page_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"verifydocs/internal/page"
)

// anyPage strings together pieces of syntax, mostly ill-formed.
var anyPage = rapid.Custom(func(t *rapid.T) string {
	pieces := rapid.SampledFrom([]string{
		"\n", "\n", "\n\n", " ", " ", "    ", "\t", "\r", "word", "Word", "é", "文", "。",
		". ", "?", "e.g. ", "1. ", "- ", "> ", "# ",
		"*", "**", "_", "~~", "`", "``", "```", "\\", "|", "\n|a|b|\n|-|-|\n", "---",
		"[", "]", "](x)", "![", "[^1]", "[x] ", "[!NOTE]",
		"<", ">", "<A>", "</A>", "<p>", "<br/>", "<A b={", "<!--", "-->", "{", "}", "{/*", "*/}", "{#id}", "\"", "'",
		":::", ":::note", "&lt;", "&", "&#0;", "&nbsp;", "import {", "<http://a.b>", "[r]: x\n", "[r]", "\x01",
		"<del>", "</del>", "<A hidden>", "<code>",
		"<Badge text='a. B' />", "<Tip a={{b: 1}} {...c}>", "</Tip>", "![a](b)", "<img alt=* src='a b'>", "<i class=a></i>",
		"<input type=checkbox>", "\n- [X] ", "{{< yes >}}", "<video src=a>",
		"\n<table>", "<tr>", "<td>", "<th rowspan=2>", "</table>", "\n<table><tr><td>\n\n", "\n<pre>", "</pre>", "\n[^1]: ",
		"\n!!! note\n    ", "\n=== \"a\"\n", "\n/// tip\n", "///", "\n{% highlight c %}", "{% endhighlight %}", "{% raw %}",
		"{{< tab a >}}", "{{ a }}", "]({{< ref a >}})", "{: .a}", "\n```mdx-code-block\n", "\n```\n",
	})
	return strings.Join(rapid.SliceOfN(pieces, 5, 40).Draw(t, "pieces"), "")
})

var anyName = rapid.SampledFrom([]string{"a.md", "a.mdx"})

func TestUnitsAreInOrderWithinTheirSections(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		source := anyPage.Draw(t, "source")
		p := read(anyName.Draw(t, "name"), source)
		line := 1
		for i, u := range p.Units {
			section := p.Sections[u.Section]
			require.True(t, section.First <= i && i < section.End)
			require.IsNonDecreasing(t, []int{max(line, section.Line), u.Line, u.EndLine,
				section.EndLine, strings.Count(p.Source, "\n") + 1})
			if u.Kind == page.Sentence || !strings.Contains(source, "<table") { // code in cells follows the last row
				line = u.EndLine
			}
		}
	})
}

func TestQuotesRenderBackToTheirUnits(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := read(anyName.Draw(t, "name"), anyPage.Draw(t, "source"))
		for i, u := range p.Units {
			switch u.Kind {
			case page.Sentence:
				require.Equal(t, u.Text, p.Text(p.Quote(i, i+1)[0]))
			case page.Row:
				lines := p.Quote(i, i+1)
				require.Equal(t, []string{u.Header, u.Text}, []string{p.RowText(lines[0]), p.RowText(lines[1])})
			}
		}
	})
}

func TestHTMLHoldsOnlyOurOwnBalancedTags(t *testing.T) {
	tag := regexp.MustCompile(`<(/?)(p|h\d|a|em|strong|del|code|pre|` +
		`ul|ol|li|blockquote|div|span|table|thead|tbody|tr|th|td|hr)` +
		`(?: (?:id|class|href|role|start)="[^"<>]*")*>`)
	rapid.Check(t, func(t *rapid.T) {
		html := read(anyName.Draw(t, "name"), anyPage.Draw(t, "source")).HTML(page.Hooks{})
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
	word := rapid.SampledFrom([]string{"kcat", "Reads.", "`a. b`", "**so.**", "e.g.", "4.0",
		"[a b](c)", "etc.", "文。", "字", "why?"})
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
