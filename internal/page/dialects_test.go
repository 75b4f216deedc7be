package page_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"verifydocs/internal/page"
)

// outline lists a page's sections as #id, its rows after their header, and its code after its language and title.
func outline(p *page.Page) string {
	var parts []string
	for _, s := range p.Sections {
		if s.Level > 0 {
			parts = append(parts, "#"+s.ID+" "+s.Title)
		}
		for _, u := range p.Units[s.First:s.End] {
			parts = append(parts, map[page.Kind]string{
				page.Row: u.Header + " / ", page.Code: "<" + u.Language + u.Title + ">",
			}[u.Kind]+u.Text)
		}
	}
	return strings.Join(parts, "¦")
}

// In both, ' stands for a backtick.
type example struct{ source, want string }

func check(t *testing.T, examples map[string]example) {
	ticks := strings.NewReplacer("'", "`").Replace
	for name, e := range examples {
		t.Run(name, func(t *testing.T) {
			p := parse(ticks(e.source))
			assert.Equal(t, ticks(e.want), outline(p))
			assert.Empty(t, p.Unread)
		})
	}
}

func TestHTMLTables(t *testing.T) {
	check(t, map[string]example{
		"rows": {
			"Options:\n<table>\n<thead><tr><th>Name</th><th>Default</th></tr></thead>\n<tr>\n  <td>a</td>\n" +
				"  <td>One.<p/>\n      # Two &amp; <code>3</code>\n  </td>\n</tr>\n</table>\nAfter.",
			"Options:¦| Name | Default | / | a | One. # Two & 3 |¦After.",
		},
		"end tags left out": {"<table><tr><th>h<tr><td>a<tr><td>b</table> After.", "| h | / | a |¦| h | / | b |¦After."},
		"signs":             {"<table><tr><td>-<td>.*<td>.*<td>1.<td><code>a*b*c</code></table>", "| | | | | | / | - | .* | .* | 1. | a*b*c |"},
		"Markdown":          {"<table><tr><td>'<td>' **b** ~~c~~<td>\n\n- d\n- e\n\n</table>", "| | | / | <td> b | d e |"},
		"spans":             {"<table><tr><th rowSpan={2}>a<td>b<tr><td>c<tr><td colspan=2>d</table>", "| | | / | a | b |¦| | | / | a | c |¦| | | / | d | d |"},
		"concealed":         {"<table><tr hidden><td>a<tr class=strike><td>b<!-- <tr><td>c --><tr><td>d</table>", "| | / | d |"},
		"in a hidden tag":   {"<div hidden><table><tr><td>a<pre>b</pre></table></div>\n\nc", "c"},
		"in a list":         {"- a\n  <table>\n<tr><td>b\n</table>\n- c", "a¦| | / | b |¦c"},
		"in a quote":        {"> <table>\n> <tr><td>a\n> b</td></tr>\n> </table>", "| | / | a b |"},
		"caption":           {"<table><caption>Some text.</caption><tr><td>a</table>", "Some text.¦| | / | a |"},
		"code":              {"<table><tr><td>a\n\n'''sh\nls\n'''\n\n<td>b<pre>x</pre></table>", "| | | / | a | b |¦<sh>ls\n¦<>x\n"},
		"layout":            {"<table><tr><td>\n\n## A\n\nOne. Two.\n\n</td></tr></table>", "#a A¦One.¦Two."},
		"as code":           {"    <table><tr><td>a</table>", "<><table><tr><td>a</table>\n"},
	})
	p := parse("<table>\n<tr><th>h</th></tr>\n<tr>\n  <td>one\n    two</td>\n</tr>\n</table>")
	assert.Equal(t, []string{"3:1 | one two |"}, placed(p))
	assert.Equal(t, place(5, 5, 5, 7), p.Excerpt(0).Locate(find(p.Units[0].Text, "two")))
}

func TestMkDocs(t *testing.T) {
	check(t, map[string]example{
		"admonition":   {"A\n!!! note \"Title\"\n\n    One.\n\n    '''py\n    x\n\n    '''\nEnd.", "A¦One.¦<py>x\n\n¦End."},
		"details":      {"???+ tip inline end\n\tOne.\n\n??? \"Title\"\n    Two.", "One.¦Two."},
		"tabs":         {"=== \"A\"\n\n    ===! \"B\"\n        ''' { .sh title=\"t\" }\n        # x\n        '''\n\n=== \"C\"\n    c", "<sht># x\n¦c"},
		"in a list":    {"- a\n\n    !!! note\n\n        b\n\n    c", "a¦b¦c"},
		"code spans":   {"'#!python a = 1' and '#!/bin/sh -e'", "a = 1 and #!/bin/sh -e"},
		"definitions":  {"'acks'\n:   One.\n\n    Two.\n\n: Three.\n\nA long\nline\n: four", "acks¦One.¦Two.¦Three.¦A long line : four"},
		"abbreviation": {"An ISR.\n\n*[ISR]: In-sync replica\n*[B]: b\n\n[[toc]]", "An ISR."},
		"shouting":     {"!!! Do not reset\n\nEnd.", "!!! Do not reset¦End."},
		"blocks":       {"/// note | Title\n    type: tip\nOne.\n///\nTwo.", "One.¦Two."},
		"ids":          {"## A { #one }\n## B {: #two .c }\n## C {.c}\n[TOC]", "#one A¦#two B¦#c C"},
		"attributes":   {`[a](b){.c target="_blank"} and m{topic="x"} {:ok, 1} {#d} e`, `a and m{topic="x"} {:ok, 1} {#d} e`},
	})
}

func TestJekyll(t *testing.T) {
	check(t, map[string]example{
		"highlight": {"A:\n{% highlight c++ linenos %}\n\n# x\n\n    *y*\n\n{% endhighlight %}\nB", "A:¦<c++># x\n\n    *y*\n¦B"},
		"in a list": {"- a\n  {% highlight sh %}\n  x\n# y\n  {% endhighlight %}\n- b", "a¦<sh>x\n# y\n¦b"},
		"one line":  {"<div>{%- highlight sh -%}ls{%- endhighlight -%}</div>", "<sh>ls\n"},
		"raw":       {"{% raw %}\nUse {{ a }}.\n{% endraw %}\n'''\n{% raw %}\n{{ site.a }}\n{% endraw %}\n'''", "Use {{ a }}.¦<>{{ site.a }}\n"},
		"links":     {"[a]({{ site.url }}/b#c), [d]({% link e.md %}) and [f].\n\n[f]: {{ site.url }}/g", "a, d and f."},
		"kramdown":  {"* Contents\n{:toc}\n\nOne.\n{: .note }\n\n{::comment}\nTwo.\n{:/}", "One."},
		"pre":       {"<pre><code class=\"language-sh\">\n# a &lt;\n\nb</code></pre>", "<sh># a <\n\nb\n"},
	})
}

func TestHugo(t *testing.T) {
	check(t, map[string]example{
		"tabs":       {"A:\n{{< tabs \"x\" >}}\n{{< tab \"Java\" >}}\n'''java\nx\n'''\n{{< /tab >}}\n{{< /tabs >}}", "A:¦<java>x\n"},
		"hints":      {"{{< hint info >}}\nOne\n{{< /hint >}}\n{{% alert %}}Two.{{% /alert %}}", "One¦Two."},
		"links":      {"See [a]({{< ref \"b c\" >}}#d) and '[e]({{ f }})'.", "See a and [e]({{ f }})."},
		"attribute":  {"See <a href=\"{{< ref \"b\" >}}#c\">it</a>.", "See it."},
		"code":       {"{{< tab header=\"A\" lang=\"sh\" >}}\n# x\n{{< /tab >}}\n{{< code lang=go >}}y{{< /code >}}", "<sh># x\n¦<go>y\n"},
		"fenced tab": {"{{< tab lang=\"sh\" >}}\nOne.\n'''sh\nx\n'''\n{{< /tab >}}", "One.¦<sh>x\n"},
		"highlight":  {"{{< highlight go \"linenos=table\" >}}\n# x\n{{< / highlight >}}", "<go># x\n"},
	})
	assert.Equal(t, "One.", outline(parse("{{< tabpane text=true >}}\n{{% tab lang=\"en\" %}}\nOne.\n{{< /tab >}}")))
	html := parse("{{< hint warning >}}\nIn.\n{{< /hint >}}\nOut.").HTML(page.Hooks{})
	assert.Contains(t, html, "Warning</p>\n<p>In.</p>\n</div>\n<p>Out.</p>")
}

func TestDocusaurusAndMyST(t *testing.T) {
	check(t, map[string]example{
		"imports": {"'''mdx-code-block\nimport A from \"a\";\n'''\nOne.\n\n'''sh\nls\n'''", "One.¦<sh>ls\n"},
		"content": {"''''mdx-code-block\n<Tabs>\n    One.\n\n'''sh\nls\n'''\n</Tabs>\n''''\n\n    code", "One.¦<sh>ls\n¦<>code\n"},
		"shown":   {"''''md\n'''mdx-code-block\n'''\n''''", "<md>'''mdx-code-block\n'''\n"},
		"MyST":    {":::{note}\nOne.\n:::\n'''{code-block} python\nx\n'''", "One.¦<python>x\n"},
	})
}

func TestFootnotes(t *testing.T) {
	p := parse("It waits[^a] here.[^2] Not [^b].\n\n[^a]: Briefly\n[^2]: One.\n\n    Two.\n\nEnd.")
	assert.Equal(t, "It waits here.¦Not [^b].¦Briefly¦One.¦Two.¦End.", outline(p))
	assert.Equal(t, "It waits here.", p.Text("It waits[^a] here.[^2]"))
	assert.Equal(t, "One.", p.Text("[^2]: One."))
}

func TestAnchorsNameSections(t *testing.T) {
	p := parse("# A\na\n\n<a name=\"above\"></a>\n## B\nb <a id=\"inner\"></a>\n\n## C <a name=\"within\"></a>\n## D\n{: #below}\nd")
	for id, want := range map[string]int{"above": 2, "inner": 2, "within": 3, "c": 3, "below": 4} {
		section, found := p.Section(id)
		assert.True(t, found, id)
		assert.Equal(t, want, section, id)
	}
}

func TestWhatATemplateSuppliesIsUnread(t *testing.T) {
	for source, want := range map[string]string{
		"Use {{ site.version }} or {{ b }}.":               "1 {{ site.version }}",
		"\n{% include a.md %}":                             "2 {% include a.md %}",
		"{% if a %}\nOne.\n{% else %}\nTwo.\n{% endif %}":  "1 {% if a %}¦3 {% else %}",
		"Wait {{< param n >}} s.":                          "1 {{< param n >}}",
		"{{< tabpane >}}\n{{< /tabpane >}}":                "1 {{< tabpane >}}",
		"`a_{{site.B}}` and `{{ .Values.c }}`":             "1 {{site.B}}",
		"```\n{{ a }} ${{ b }}\n--8<-- \"c.py\"\n```":      `3 --8<-- "c.py"`,
		"```\n{!> a.py !}\n{{ insert('a') }}\n```":         "2 {!> a.py !}¦3 {{ insert('a') }}",
		"--8<-- \"a.md\"\n\n<<< @/a.js\n\n{{#include a}}":  `1 --8<-- "a.md"¦3 <<< @/a.js¦5 {{#include a}}`,
		"::: module.Class\n```{include} a.md\n```":         "1 ::: module.Class¦2 {include} a.md",
		"Since <Version />.\n\n<CodeBlock>a</CodeBlock>":   "1 <Version />¦3 <CodeBlock>",
		"Text <table><tr><td>a</table>\n\n<pre>":           "1 <table>¦3 <pre>",
		"<table>\n{% for a in b %}\n<tr><td>{{a}}</table>": "2 {% for a in b %}¦3 {{a}}",
		"@@snip [a](b)\n\nSee @ref[c](d).\n\n@@@ note":     "1 @@snip [a](b)¦3 @ref[c]¦5 @@@ note",
		"(a)=\n\nSee {ref}`a`.\n\n+---+---+\n\n{# b #}":    "1 (a)=¦3 {ref}`a`¦5 +---+---+¦7 {# b #}",
		"[!INCLUDE [a](b)]\n\n<!--@include: c-->":          "1 [!INCLUDE [a](b)]¦3 <!--@include: c-->",
		":::code source=a:::\n```go file=b\n```":           "1 :::code source=a:::¦2 go file=b",
		"```go reference\na\n```\n```go file=b\nc\n```":    "1 go reference",
		"Ask @bob (or a@b.c) if f(a)= 1.":                  "",
		"{% highlight sh %}\nls":                           "1 {% highlight sh %}",
		"<!-- {{ a }} -->\n<p hidden>{% b %}</p> {c}<br/>": "",
	} {
		assert.Equal(t, want, unread(parse(source)), source)
	}
	assert.Equal(t, "1 {props.a}¦3 {b}", unread(read("a.mdx", "{props.a}\n\nIt is {b}.\n\nOr \\{c} `{d}` {/* e */}.")))
}

func unread(p *page.Page) string {
	var found []string
	for _, construct := range p.Unread {
		found = append(found, fmt.Sprint(construct.Line, " ", construct.Text))
	}
	return strings.Join(found, "¦")
}
