package page_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"

	"verifydocs/internal/page"
)

func read(name, source string) *page.Page {
	p, err := page.Parse(name, []byte(source))
	if err != nil {
		panic(err)
	}
	return p
}

func parse(source string) *page.Page { return read("page.md", source) }

// placed lists units as line:column text.
func placed(p *page.Page) []string {
	var list []string
	for _, u := range p.Units {
		list = append(list, fmt.Sprintf("%d:%d %s", u.Line, u.Column, u.Text))
	}
	return list
}

const docusaurusPage = `---
title: "Reading: a guide"
sidebar_position: 2.5
---
import Tabs from '@theme/Tabs';
import {
  TabItem,
} from '@theme/TabItem';

export const Mark = ({children}) => {
  const style = {color: 'red'};

  return <b style={style}>It's {children}</b>;
};

# Reading

<!-- Hidden.

Still hidden. -->
{/* Hidden too. */}
Café opens. **Bold** and <Mark color={{a: ">"}}>marked</Mark> text
wraps. {/* no */} Last <!-- no --> one.

<Tabs
  values={[
    {label: 'A > B', value: 'a'},
  ]}>
  <TabItem value="a" label="Python">
    Indented prose.
    ~~~python title="read.py" {1}
    if x:
        read()
    ~~~

    - An item
  </TabItem>
<TabItem value="b">
~~~sh
kcat -C
~~~
</TabItem>
</Tabs>

:::note[Mind *this*]
Inside a note.
:::

| Client | Default |
|---|--:|
| *kcat* | a \| b |
`

func TestDocusaurusPage(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(docusaurusPage)
	require.NoError(t, err)
	for name, source := range map[string]string{
		"plain.md":  docusaurusPage,
		"plain.mdx": docusaurusPage,
		"crlf.md":   "\uFEFF" + strings.ReplaceAll(docusaurusPage, "\n", "\r\n"),
		"utf16.md":  utf16,
	} {
		t.Run(name, func(t *testing.T) {
			p := read(name, source)
			require.Equal(t, []string{
				"22:1 Café opens.",
				"22:13 Bold and marked text wraps.",
				"23:19 Last one.",
				"30:5 Indented prose.",
				"31:5 if x:\n    read()\n",
				"36:7 An item",
				"39:1 kcat -C\n",
				"46:1 Inside a note.",
				`51:1 | kcat | a \| b |`,
			}, placed(p))
			assert.Equal(t, "Reading: a guide", p.Title)
			assert.Equal(t, 2.5, *p.Position)
			assert.Equal(t, 23, p.Units[1].EndLine)
			code := p.Units[4]
			assert.Equal(t, []any{"python", "read.py", 32, 34}, []any{code.Language, code.Title, code.CodeLine, code.EndLine})
			assert.Equal(t, "| Client | Default |", p.Units[8].Header)
			assert.Equal(t, []page.Section{
				{Line: 1, EndLine: 15},
				{ID: "reading", Title: "Reading", Level: 1, Line: 16, EndLine: 51, End: 9, Tables: 1},
			}, p.Sections)
		})
	}
}

func TestUnits(t *testing.T) {
	for name, test := range map[string]struct {
		source string
		want   []string
	}{
		"empty":                   {"", nil},
		"entities and escapes":    {`A &lt;b&gt; \*c\* &amp;amp; &#35; &nope; d&nbsp;e`, []string{"1:1 A <b> *c* &amp; # &nope; d e"}},
		"code keeps both":         {"`a\\*b &lt;`", []string{`1:1 a\*b &lt;`}},
		"comparison":              {"If a <b, or c > 5, stop.", []string{"1:1 If a <b, or c > 5, stop."}},
		"indented code":           {"Text.\n\n    <b>\n    code\n", []string{"1:1 Text.", "3:5 <b>\ncode\n"}},
		"code after tags close":   {"<div>\n\n    One.\n\n</div>\n\n    code\n", []string{"3:5 One.", "7:5 code\n"}},
		"code left of its fence":  {"<A>\n    ```\nx\n\n    ```\n</A>\nEnd.", []string{"2:5 x\n\n", "7:1 End."}},
		"markup inside code":      {"```\n<!-- a\n:::\n```\nEnd. -->", []string{"1:1 <!-- a\n:::\n", "5:1 End.", "5:6 -->"}},
		"text after a comment":    {"<!-- a\n\nb --> Shown.", []string{"3:7 Shown."}},
		"unclosed comment":        {"A <!-- b\n\n<!-- c\n\nHidden.", []string{"1:1 A <!-- b"}},
		"prose about importing":   {"import the data from Kafka.\n\nexport it.", []string{"1:1 import the data from Kafka.", "3:1 export it."}},
		"summary":                 {"<details><summary>More</summary>Body.\n</details>", []string{"1:19 More", "1:33 Body."}},
		"wrapped tag":             {"Press\n<kbd>\nC</kbd> now.", []string{"1:1 Press C now."}},
		"style":                   {"<style>\np {}\n\n</style>\nText.", []string{"5:1 Text."}},
		"alert":                   {"> [!NOTE]\n> Take care.", []string{"2:3 Take care."}},
		"nested list":             {"1. One. Two\n   - [x] three", []string{"1:4 One.", "1:9 Two", "2:6 [x] three"}},
		"rule under a table":      {"Text.\n|a|\n|-|\n|b|\n---", []string{"1:1 Text.", "4:1 | b |"}},
		"image alone":             {"![A chart](a.png)", nil},
		"rule, not front matter":  {"---\nText.", []string{"2:1 Text."}},
		"late front matter":       {"\n \n---\nweight: 3\n---\nText.", []string{"6:1 Text."}},
		"late TOML front matter":  {"\n+++\n# Menu\nweight = 3\n+++\nText.", []string{"6:1 Text."}},
		"late rules around text":  {"\n---\nNote: one.\n\n---\nTwo.", []string{"3:1 Note: one.", "6:1 Two."}},
		"unwrapped mdx":           {"```mdx-code-block\n<Tabs>\n```", nil},
		"fence after a tab":       {"- a\n\n\t```\n\tx\n\t```", []string{"1:3 a", "3:2 x\n"}},
		"line break in a cell":    {"a|b\n-|-\n`x\\|y`|c<br/>d", []string{`3:1 | x\|y | c d |`}},
		"wrapped Japanese":        {"これは\n文です。次です。", []string{"1:1 これは文です。", "2:5 次です。"}},
		"admonition with a title": {":::tip Old style\nBody.\n:::", []string{"2:1 Body."}},
	} {
		t.Run(name, func(t *testing.T) { assert.Equal(t, test.want, placed(parse(test.source))) })
	}
}

func TestIndentationIsNeverCodeInMDX(t *testing.T) {
	assert.Equal(t, []string{"1:5 Text."}, placed(read("a.mdx", "    Text.\n\n{props.list}\n")))
}

func TestSentences(t *testing.T) {
	for _, want := range []string{
		"It stops.¦librdkafka goes on.¦`kcat` does too.",
		"Set `a. B` first.¦Then `x.` Follows.",
		"Use 2.14.1 or v4.0.¦3.5 is old.",
		"Some, e.g. Java, i.e. one vs. Two, wait approx. 5 ms.¦kcat does not.",
		"Keys, values, etc. are kept, etc.¦Headers are not.",
		"It reads (keys, etc.).¦kcat stops.",
		"See Fig. 3 and No. 4.¦The answer is no.¦It is group A.¦kcat joins.",
		`Ask "why?" first.¦Why?¦librdkafka says "done."¦(It is.)¦Go!`,
		"Wait... then read.¦Wait…¦Then read.",
		"**It is bold.**¦[So is. ](x)¦this.",
		"It is so.[^1]¦It stays.",
		"See example.com/a.b?c=d.¦Éclair follows.",
		"读取记录。¦「好。」他说！¦完了？",
	} {
		source := strings.ReplaceAll(want, "¦", " ")
		p := parse(source)
		var got, wanted []string
		for _, u := range p.Units {
			got = append(got, u.Text)
		}
		for part := range strings.SplitSeq(want, "¦") {
			wanted = append(wanted, p.Text(part))
		}
		assert.Equal(t, wanted, got)
	}
}

func TestHeadingIDs(t *testing.T) {
	p := parse(strings.Join([]string{
		"# Café & `max_poll.ms`", "## [Linked](http://x.y/z) *text*", "## Same", "## Same", "## Same 1",
		"## Named {#my_own_id}", "## Other {/* #mdx-id */}", "## Third <!-- #html-id -->", "## `{#code}`",
		"## 偏移量 指南", "## 🚀 What's new?", "", "Setext", "---", "", `<a name="old"></a>`,
	}, "\n"))
	var got []string
	for _, s := range p.Sections[1:] {
		got = append(got, fmt.Sprintf("%d %s", s.Line, s.ID))
	}
	assert.Equal(t, []string{
		"1 café--max_pollms", "2 linked-text", "3 same", "4 same-1", "5 same-1-1", "6 my_own_id",
		"7 mdx-id", "8 html-id", "9 code", "10 偏移量-指南", "11 -whats-new", "13 setext",
	}, got)
	assert.Equal(t, "Named", p.Sections[6].Title)
	assert.Equal(t, "Café & max_poll.ms", p.Title)
	assert.True(t, p.HasAnchor("old"))
	assert.False(t, p.HasAnchor("named"))
}

func TestSectionWithoutID(t *testing.T) {
	for source, want := range map[string]int{"": 0, "# T\nText.": 1, "Text.\n# T": 0, "## Sub\nText.": 0} {
		got, ok := parse(source).Section("")
		assert.True(t, ok)
		assert.Equal(t, want, got, source)
	}
}

func TestLinks(t *testing.T) {
	p := parse("See\n[a](#x) and [b][ref], not `[c](#y)`.\n\n|h|\n|-|\n|[d](z\\_.md)|\n\n[ref]: other.md#y\n")
	assert.Equal(t, []page.Link{
		{Target: "#x", Line: 2}, {Target: "other.md#y", Line: 2}, {Target: "z_.md", Line: 6},
	}, p.Links)
	assert.Equal(t, "and b", p.Text("and [b][ref]"))
}

func TestAccentsThatAreStoredApartMakeNoDifference(t *testing.T) {
	const source = "## Café\n\nThe café reads `é` 한글. Next."
	p := parse(norm.NFD.String(source))
	assert.Equal(t, textsOf(parse(source)), textsOf(p))
	assert.Equal(t, "é", p.Text("e\u0301"))
	assert.True(t, p.HasAnchor("café") && p.HasAnchor("cafe\u0301"))
	assert.Equal(t, place(3, 5, 3, 9), p.Excerpt(0).Locate(find(p.Units[0].Text, "café")))
}
