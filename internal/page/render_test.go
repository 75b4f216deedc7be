package page_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"verifydocs/internal/page"
)

func TestHTMLHooks(t *testing.T) {
	p := parse("# Title\n\n**One. [Two](a.md)** `x`.\n\n- A\n  - B\n\n:::note\n```sh\nls\n```\n:::\n\n|h|\n|-:|\n|c|\n")
	got := p.HTML(page.Hooks{
		Sentence:  func(i int, html string) string { return fmt.Sprintf("(%d %s)", i, html) },
		Row:       func(i int, cells string) string { return fmt.Sprintf("(%d %s)", i, cells) },
		Code:      func(i int, u page.Unit) string { return fmt.Sprintf("(%d %s)", i, u.Language) },
		Link:      func(target string) string { return target + ".html" },
		After:     func(indexes []int) string { return fmt.Sprintln(indexes) },
		OmitTitle: true,
	})
	assert.Equal(t, `<span id="title"></span>
<p>(0 <strong>One.</strong>)<strong> </strong>(1 <a href="a.md.html"><strong>Two</strong></a> <code>x</code>.)</p>
[0 1]
<ul>
<li>
(2 A)
<ul>
<li>
(3 B)
</li>
</ul>
</li>
</ul>
[2 3]
<div class="admonition admonition-note" role="note"><p class="admonition-title">Note</p>
(4 sh)[4]
</div>
<div class="table"><table>
<thead><tr><th class="align-right">h</th></tr></thead>
<tbody>
(5 <td class="align-right">c</td>)
</tbody>
</table></div>
[5]
`, got)
}

func TestHTMLKeepsTextAsText(t *testing.T) {
	for source, want := range map[string]string{
		`a <b onclick="x()">b</b> &lt;i&gt;`:      "<p>a b &lt;i&gt;</p>\n",
		"<script>\nx()\n</script>":                "",
		"[a](javascript:x()) [b](JaVaScRiPt:x())": "<p>a b</p>\n",
		"[a](java&#9;script:x) [b](&#32;data:x)":  "<p>a b</p>\n",
		"<javascript:x()>":                        "<p>javascript:x()</p>\n",
		`[a](<b"c>)`:                              "<p><a href=\"b&#34;c\">a</a></p>\n",
		"![A <chart](https://example.com/a.png)":  "<p> <span class=\"image\">[image: A &lt;chart]</span></p>\n",
		`## T {#a"b}`:                             "<h2 id=\"a&#34;b\">T</h2>\n",
		"``` title=\"<t>\"\n<x>\n```":             "<p class=\"code-title\">&lt;t&gt;</p>\n<pre><code>&lt;x&gt;\n</code></pre>\n",
	} {
		assert.Equal(t, want, parse(source).HTML(page.Hooks{}), source)
	}
}
