package page_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"verifydocs/internal/page"
)

func parseHTML(source string) *page.Page {
	p, err := page.Parse("page.html", []byte(source))
	if err != nil {
		panic(err)
	}
	return p
}

// htmlOutline lists a page's headings and units.
func htmlOutline(p *page.Page) (lines []string) {
	for _, s := range p.Sections {
		if s.Level > 0 {
			lines = append(lines, strings.Repeat("#", s.Level)+" "+s.Title)
		}
		for _, u := range p.Units[s.First:s.End] {
			lines = append(lines, map[page.Kind]string{
				page.Row: u.Header + " / ", page.Code: u.Language + " " + u.Title + ": ",
			}[u.Kind]+u.Text)
		}
	}
	return lines
}

// sourceAt gives the text at a place within one line.
func sourceAt(p *page.Page, at page.Place) string {
	return string([]rune(strings.Split(p.Source, "\n")[at.Line-1])[at.Column-1 : at.EndColumn])
}

func TestUnitsOfHTML(t *testing.T) {
	for name, test := range map[string]struct{ source, want string }{
		"empty":          {"", ""},
		"end tags":       {"<p>One<p>Two<ul><li>a<li>b</ul>", "One¦Two¦a¦b"},
		"entities":       {"a&nbsp;&lt;b&gt; &amp;amp; &nope; x&#8203;y<wbr>z &", "a <b> &amp; &nope; xyz &"},
		"code":           {"Set <code>a. B</code>. Go<br>on.", "Set a. B.¦Go on."},
		"main":           {"<div>Menu</div><main><nav>Up</nav>Text<footer>End</footer></main>", "Text"},
		"article":        {"<main>Menu<article><h1>T</h1>Text</article></main>", "# T¦Text"},
		"card":           {"<main><h1>T</h1>Text<article><h2>C</h2></article></main>", "# T¦Text¦## C"},
		"two mains":      {"<main>One</main><main>Two</main><main hidden>No</main>", "One¦Two"},
		"headers":        {"<header>Menu</header><header><h1>T</h1></header>Text", "# T¦Text"},
		"permalink":      {`<h2>T <a href="#t">¶</a></h2><h2><a href="#u">U</a></h2>`, "## T¦## U"},
		"concealed":      {"It <s>never</s> <b hidden>ever</b> reads.<div class=d-none><h2>No</h2><pre>x</pre></div>", "It reads."},
		"scripts":        {"<script>a('<p>b')</script><style>p{}</style><svg><title/></svg><noscript>c</noscript><p>d", "d"},
		"hidden tab":     {"<ul><li role=tab>A<li role=tab>B</ul><p role=tabpanel>a<p role=tabpanel hidden>b", "a¦b"},
		"details":        {"<details><summary>Title</summary>Body</details>", "Body"},
		"definitions":    {"<dl><dt>acks<dd>It is all.</dl>", "acks¦It is all."},
		"no header":      {"<table><tr><td>a<td>b|c</table>", `| | | / | a | b\|c |`},
		"hidden row":     {"<table><tr><th>h<tr hidden><td>a<tr class=strike><td>b<tr><td>c</table>", "| h | / | c |"},
		"blocks in cell": {"<table><tr><td><h5>a</h5><p>b<ul><li>c</ul></table>", "| | / | a b c |"},
		"code in cell":   {"<table><tr><td>a<pre>x</pre><tr><td>b</table>", "| | / | a |¦| | / | b |¦ : x\n"},
		"layout table":   {"<table><tr><td><h1>T</h1>One. Two.</table>", "# T¦One.¦Two."},
		"stray text":     {"<table>a<tr><td>b</table>", "a¦| | / | b |"},
		"spans": {
			"<table><tr><th colspan=3>x<tr><th>a<th>b<th>c<tr><th rowspan=2>1<td>2<td rowspan=3>3<tr><td>4<tr><td>5" +
				"<tr><td colspan=2>6</table>",
			"| a | b | c | / | 1 | 2 | 3 |¦| a | b | c | / | 1 | 4 | 3 |¦| a | b | c | / | 5 | | 3 |¦| a | b | c | / | 6 | 6 | |",
		},
		"blank lines": {"<pre>\n \n  a\n\n<b>b</b> \n\n</pre><pre> </pre>", " :   a\n\nb\n"},
		"line elements": {
			`<pre class=language-js><span class=token-line>a<br></span><span class=token-line><i>` + "\n" +
				`</i><br></span><div>b</div><div>c</div></pre>`,
			"js : a\n\nb\nc\n",
		},
		"gutter": {
			`<pre><code data-lang=go><table><tr><td class=gutter><pre>1</pre><td><pre>x</pre></table></code></pre>`,
			"go : x\n",
		},
		"struck code": {"<pre>a<del>b</del></pre><del><pre>c</pre></del>", " : a\n"},
	} {
		t.Run(name, func(t *testing.T) {
			assert.Equal(t, test.want, strings.Join(htmlOutline(parseHTML(test.source)), "¦"))
		})
	}
}

func TestPlaces(t *testing.T) {
	p := parseHTML("<h1>T</h1>\r\n<p>Café &amp; <b>tea</b>.\r\nNext.</p>\n<table>\n<tr>\n<td>a\n</table>\n <pre>\nx\ny</pre>")
	var got []string
	for _, u := range p.Units {
		got = append(got, fmt.Sprintf("%d:%d-%d", u.Line, u.Column, u.EndLine))
	}
	assert.Equal(t, []string{"2:4-2", "3:1-3", "5:1-6", "8:2-10"}, got)
	assert.Equal(t, "&amp; <b>tea", sourceAt(p, p.Excerpt(0).Locate(page.Range{Start: len("Café "), End: len("Café & tea")})))
	assert.Equal(t, page.Place{Line: 6, Column: 5, EndLine: 6, EndColumn: 5}, p.Cells(2)[0].Place)
	assert.Equal(t, 9, p.Units[3].CodeLine)
}

func TestAnchorsOfHTMLNameSections(t *testing.T) {
	p := parseHTML(`<nav id=menu></nav><h1>The title</h1><p id=inner>a</p><a name=above></a><h2 id=own>B</h2>b` +
		`<section id=outer><span id=label></span><h2>C</h2>c</section><h2><a id=within></a>D</h2>`)
	for id, want := range map[string]int{"the-title": 1, "inner": 1, "above": 2, "own": 2, "outer": 3, "label": 3, "within": 4} {
		section, found := p.Section(id)
		assert.True(t, found, id)
		assert.Equal(t, want, section, id)
	}
	_, found := p.Section("menu")
	assert.False(t, found)
	assert.True(t, p.HasAnchor("menu"))
}

func TestTabsAreDrawnUnderTheirLabels(t *testing.T) {
	p := parseHTML("<b role=tab>A</b><b role=tab>B</b><div role=tabpanel><b role=tab>C</b><p role=tabpanel>c</div><p role=tabpanel>b")
	assert.Equal(t, "A\nC\nc\nB\nb\n", regexp.MustCompile("<.*?>").ReplaceAllString(p.HTML(page.Hooks{}), ""))
}

func TestLimitsOfHTML(t *testing.T) {
	for source, want := range map[string]string{
		"a\n\n" + strings.Repeat("<div>", 600) + "\n\nb":              "line 3: elements are nested more than 512 deep",
		"<table>\n<tr>" + strings.Repeat("<td colspan=1000>a", 2_000): "line 2: tables hold more than 1000000 cells",
	} {
		_, err := page.Parse("a.html", []byte(source))
		assert.ErrorContains(t, err, want)
	}
}

// anyHTML strings together pieces of markup, mostly ill-formed.
var anyHTML = rapid.Custom(func(t *rapid.T) string {
	pieces := rapid.SampledFrom(strings.Split("\n¦ ¦word¦Word. ¦é¦*¦`¦|¦(1 2)¦&amp;¦&#10;¦&¦<¦>¦<!--¦-->¦<p>¦</p>¦<b>¦</b>¦"+
		"<code>¦</code>¦<pre>¦</pre>¦<br>¦<h2>¦</h2>¦<ul>¦<li>¦<table>¦<tr>¦<th>¦<td>¦<td rowspan=2>¦</table>¦<del>¦"+
		"<div hidden>¦</div>¦<details>¦<summary>¦<svg>¦</svg>¦<math>¦<![CDATA[(9 99)]]>¦<script>¦</script>¦<style>¦<xmp>¦"+
		"<i class=a></i>¦<input type=checkbox>¦<my-tip a=b>¦</my-tip>¦<video src=a>¦"+
		`<a href="javascript:x()">¦<a href='a"b' onclick=x()>¦</a>¦<img src=x onerror=x() alt='<i>'>¦<h3 id='"><x'>`, "¦"))
	return strings.Join(rapid.SliceOfN(pieces, 5, 40).Draw(t, "pieces"), "")
})

func TestAnyPageHasPlacesAndQuotes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := parseHTML(anyHTML.Draw(t, "source"))
		for i, u := range p.Units {
			require.LessOrEqual(t, u.Line, u.EndLine)
			for _, at := range regexp.MustCompile("ord").FindAllStringIndex(u.Text, -1) {
				require.Equal(t, "ord", sourceAt(p, p.Excerpt(i).Locate(page.Range{Start: at[0], End: at[1]})))
			}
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

func TestNoneOfAPagesMarkupIsDrawn(t *testing.T) {
	ours := regexp.MustCompile(`</?(?:p|h\d|a|em|strong|del|code|pre|ul|ol|li|blockquote|div|span|table|thead|tbody|tr|th|td)` +
		`(?: (?:id|class|href|role|start)="[^"<>]*")*>`)
	rapid.Check(t, func(t *rapid.T) {
		html := parseHTML(anyHTML.Draw(t, "source")).HTML(page.Hooks{})
		require.NotContains(t, ours.ReplaceAllString(html, ""), "<")
		require.NotContains(t, html, `href="javascript`)
	})
}
