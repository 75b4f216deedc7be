package page_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/internal/page"
)

func parseAs(t *testing.T, name, source string) *page.Page {
	t.Helper()
	p, err := page.Parse(name, []byte(source))
	require.NoError(t, err)
	return p
}

func units(p *page.Page) string {
	var texts []string
	for _, u := range p.Units {
		texts = append(texts, u.Text)
	}
	return strings.Join(texts, "¦")
}

// standsAs requires that some markup is the same text in a sentence and in a cell, and is quoted as that text.
func standsAs(t *testing.T, name, markup, want string) {
	t.Helper()
	p := parseAs(t, name, "It does "+markup+" read.\n\n<table><tr><td>a "+markup+" b</td></tr></table>")
	sentence := page.Literal("It does " + want + " read.")
	assert.Equal(t, sentence+"¦"+page.Literal("| a "+want+" b |"), units(p), "%s in %s", markup, name)
	assert.Equal(t, []string{sentence}, p.Quote(0, 1), "%s in %s", markup, name)
	assert.Equal(t, sentence, p.Text(sentence), "%s in %s", markup, name)
}

func TestFiguresOfHTMLAreAlikeInEveryFormat(t *testing.T) {
	for markup, want := range map[string]string{
		`<img src="yes.svg" width=16 alt='Yes. No'>`:        `![Yes. No](yes.svg)`,
		`<img src="a (1).svg"/>`:                            `![](a%20%281%29.svg)`,
		`<i class="fa fa-check" aria-hidden="true"></i>`:    `<i class="fa fa-check" />`,
		`<i class="fa fa-xmark"> </i>`:                      `<i class="fa fa-xmark" />`,
		`<span class="icon-no" data-v-1a2b></span>`:         `<span class="icon-no" />`,
		`<input type="checkbox" disabled checked>`:          `[x]`,
		`<input disabled type=checkbox>`:                    `[ ]`,
		`<ion-icon name="close"></ion-icon>`:                `<ion-icon name="close" />`,
		`<sl-tag variant="danger">ever</sl-tag>`:            `<sl-tag variant="danger">ever</sl-tag>`,
		`<video src="a.mp4">No video</video>`:               `<video src="a.mp4" />`,
		`<progress value="1" max="2"></progress>`:           `<progress max="2" value="1" />`,
		`<img hidden src="a.svg">`:                          ``,
		`<del><img src="a.svg"></del>`:                      ``,
		`<span class="target" id="a"></span><a name=b></a>`: ``,
		`<i class="term">not</i>`:                           `not`,
	} {
		for _, name := range []string{"a.md", "a.mdx", "a.html"} {
			standsAs(t, name, markup, want)
		}
	}
	for _, name := range []string{"a.md", "a.html"} {
		p := parseAs(t, name, `<div>One.<div class=clear></div></div>`+"\n\n"+`<table><tr><td><div class=tick></div></table>`)
		assert.Equal(t, `| <div class="tick" /> |`, p.Units[1].Text, name)
	}
}

func TestFiguresOfMarkdown(t *testing.T) {
	for markup, want := range map[string]string{
		`![*yes*](yes.svg "A title")`:             `![yes](yes.svg)`,
		`[![yes](yes.svg)](a.md)`:                 `![yes](yes.svg)`,
		`<Badge type='tip'  text="not"/>`:         `<Badge text="not" type="tip" />`,
		`<Badge text="not"></Badge>`:              `<Badge text="not" />`,
		`<No/>`:                                   `<No />`,
		`<badge text="not" />`:                    `<badge text="not" />`,
		`<Icons.Check on={{a: {b: 1}}} {...c} />`: `<Icons.Check on={{a: {b: 1}}} {...c} />`,
		`<Wrong>ever</Wrong>`:                     `<Wrong>ever</Wrong>`,
		`<Tip text="not" />`:                      `<Tip text="not" />`,
		`<img src={require('a.svg')} />`:          `![]({require%28'a.svg'%29})`,
		`<svg><path d="M1"/></svg>`:               `<svg><path d="M1" /></svg>`,
		`{{< badge  "not" >}}`:                    `{{< badge "not" >}}`,
		`{{< figure src="no.svg" >}}`:             `{{< figure src="no.svg" >}}`,
		`{% include no.html %}`:                   `{% include no.html %}`,
		`<Tip text="not">ever</Tip>`:              `<Tip text="not">ever`,
		`<Highlight color="red">not</Highlight>`:  `not`,
		`<Link to="/a">not</Link>`:                `not`,
		`{% if a %}not{% endif %}`:                `not`,
		`List<String>`:                            `List`,
		`~~<Badge text="not" />~~<!-- <No /> -->`: ``,
	} {
		standsAs(t, "a.md", markup, want)
		standsAs(t, "a.mdx", markup, want)
	}
	assert.Equal(t, "[x] Done.¦[ ] Not yet.", units(parseAs(t, "a.md", "- [X] Done.\n- [ ] Not yet.")))
	assert.Equal(t, `| <Or a="b\|c" /> |`, units(parseAs(t, "a.md", "|h|\n|-|\n|<Or a=\"b\\|c\"/>|")))
}

func TestWhatIsTooLongToQuoteStandsAsADigest(t *testing.T) {
	read := func(markup string) string {
		p := parseAs(t, "a.html", "It does "+markup+" read.")
		assert.Less(t, len(units(p)), 80)
		assert.Equal(t, []string{units(p)}, p.Quote(0, 1))
		return units(p)
	}
	data := `<img src="data:image/png;base64,` + strings.Repeat("A", 500)
	assert.NotEqual(t, read(data+`B">`), read(data+`C">`))
	check := read(`<svg><title id="t1">Yes</title><path d="M1"/></svg>`)
	assert.Equal(t, check, read("\n<svg>\n<title id=t2>Yes</title> <path d='M1'></path></svg>"))
	assert.NotEqual(t, check, read(`<svg><title>Yes</title><path d="M2"/></svg>`))
	assert.NotEqual(t, check, read(`<svg><title>No</title><path d="M1"/></svg>`))
	assert.Equal(t, "It does not read.", read(`<a href="/">not<svg class="iconExternalLink_a"></svg></a>`))
}

func TestAFigureBelongsToEachSentenceThatItMayBeAbout(t *testing.T) {
	for source, want := range map[string]string{
		"One. Two. <No />":                 "One.¦Two. <No />",
		"<No /> One. Two.":                 "<No /> One.¦Two.",
		"One.<No /> Two.":                  "One.<No />¦Two.",
		"One. <No /> Two. Three.":          "One. <No /> Two.¦Three.",
		"<Yes>One.</Yes> <No>Two.</No>":    "<Yes>One.</Yes>¦<No>Two.</No>",
		"One.\n\n![a b](c.png)\n\nTwo.":    "One.¦Two.",
		"<p>One.</p><p><img src=a></p> B.": "One.¦B.",
	} {
		assert.Equal(t, want, units(parseAs(t, "a.mdx", source)), source)
	}
}

func TestAHeadingsFiguresAreNotInItsTitleOrID(t *testing.T) {
	for name, source := range map[string]string{
		"a.md":   `## ![logo](a.svg)Java<Badge text="new" />`,
		"a.html": `<h2><img alt=logo src=a.svg>Java<i class=new></i></h2>`,
	} {
		p := parseAs(t, name, source)
		assert.Equal(t, [2]string{"java", "Java"}, [2]string{p.Sections[1].ID, p.Sections[1].Title}, name)
		assert.Equal(t, []string{"a.svg"}, p.ImageSources(), name)
	}
}

func TestAFigureIsNotConfusedWithItsMarkupInACodeSpan(t *testing.T) {
	p := parse("Write `![a](b)` to get ![a](b) there.")
	assert.Equal(t, []page.Range{{Start: 21, End: 28}}, p.Excerpt(0).Figures)
	assert.Equal(t, "Write ![a](b) to get         there.", p.Words(0))
}
