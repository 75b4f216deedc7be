package page_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"verifydocs/internal/page"
)

func textsOf(p *page.Page) (texts []string) {
	for _, u := range p.Units {
		texts = append(texts, u.Text)
	}
	return texts
}

// wrappers put their markup around a %.
var (
	concealing = []string{
		"<del>%</del>", "<S>%</S>", `<strike class="x">%</strike>`, "<Del>%</Del>", "<!--%-->", "{/*%*/}",
		"{% comment %}%{% endcomment %}", "<span hidden>%</span>", `<div HIDDEN="hidden">%</div>`,
		"<Box hidden={true}>%</Box>", `<span style="color: red; DISPLAY : none">%</span>`,
		"<i style='visibility:hidden'>%</i>", `<b style="opacity: 0">%</b>`, `<b style="font-size:0px;">%</b>`,
		`<span style={{color: 'red', display: 'none'}}>%</span>`, `<u style="text-decoration:line-through">%</u>`,
		`<span style={{textDecoration: "line-through"}}>%</span>`, `<span className="a sr-only">%</span>`,
		"<template>%</template>", "<noscript>%</noscript>", "<SCRIPT>%</SCRIPT>", "<dialog>%</dialog>",
		"<span hidden><span></span>%</span>", "<span style={{width: `${a}px`, display: 'none'}}>%</span>",
		"<span className={`${a} hidden`}>%</span>", `<span style="display&#58;none">%</span>`,
	}
	showing = []string{
		"<ins>%</ins>", `<span title="a hidden b" aria-hidden="true" data-hidden>%</span>`,
		"<Box hidden={false}>%</Box>", `<b style="opacity: 0.5; overflow: hidden; background-color: transparent">%</b>`,
		`<span class="hidden md:inline">%</span>`, "<Template>%</Template>", "<dialog open>%</dialog>",
		"<input hidden>%", "<Box hidden/>%", "<del></del>%",
	}
)

func wrap(wrapper, content string) string {
	at := strings.Index(strings.NewReplacer("{%", "  ", "%}", "  ").Replace(wrapper), "%")
	return wrapper[:at] + content + wrapper[at+1:]
}

func TestConcealedWordsAreNoPartOfASentence(t *testing.T) {
	for _, wrapper := range append(concealing, "~~%~~", "~%~", "**~~%~~**") {
		got := textsOf(parse("It does " + wrap(wrapper, "not") + " read.\n\nEnd."))
		assert.Equal(t, "It does read. End.", strings.Join(got, " "), wrapper)
	}
	for _, wrapper := range showing {
		assert.Equal(t, []string{"It does not read."}, textsOf(parse("It does "+wrap(wrapper, "not")+" read.")), wrapper)
	}
}

func TestConcealedBlocksAreNoUnits(t *testing.T) {
	const blocks = "\n\nOne. Two.\n\n- Item\n\n|a|\n|-|\n|b|\n\n```\nls\n```\n\n"
	for _, wrapper := range concealing {
		p := parse("Start.\n\n" + wrap(wrapper, blocks) + "\n\n|c|\n|-|\n|d|")
		assert.Equal(t, []string{"Start.", "| d |"}, textsOf(p), wrapper)
		assert.Equal(t, 1, p.Units[len(p.Units)-1].Table, wrapper)
	}
	for _, wrapper := range showing {
		assert.Len(t, parse("Start.\n\n"+wrap(wrapper, blocks)).Units, 6, wrapper)
	}
}

func TestStruckWordsAreStillDrawnAndStillMakeAnID(t *testing.T) {
	p := parse("## ~~Not~~ so\n\nIt does ~~not~~ <b hidden>ever</b> read. ~~Gone.~~")
	assert.Equal(t, "not-so", p.Sections[1].ID)
	assert.Contains(t, p.HTML(page.Hooks{}), "<p>It does <del>not</del>  read. <del>Gone.</del> </p>")
}

func TestACodeTagIsACodeSpan(t *testing.T) {
	p := parse("Set <code>a=&lt;1</code> here.")
	assert.Equal(t, []string{"a=<1"}, parts(p.Units[0].Text, p.Excerpt(0).Code))
}

func TestATagBeforeATemplatesCodeHidesItInACell(t *testing.T) {
	const table = "<table><tr><td>\n\nShown.\n\n<div%s>{%% highlight c %%}x{%% endhighlight %%}</div>\n\n</td></tr></table>"
	assert.Equal(t, []string{"| Shown. |", "x\n"}, textsOf(parse(fmt.Sprintf(table, ""))))
	assert.Equal(t, []string{"| Shown. |"}, textsOf(parse(fmt.Sprintf(table, " hidden"))))
}

func TestAConcealedCaptionIsNoSentence(t *testing.T) {
	const table = "<table><caption%s>It reads.</caption><tr><td>a</td></tr></table>"
	assert.Equal(t, []string{"It reads.", "| a |"}, textsOf(parse(fmt.Sprintf(table, ""))))
	for _, attribute := range []string{" hidden", ` class="sr-only"`, ` class="strike"`} {
		assert.Equal(t, []string{"| a |"}, textsOf(parse(fmt.Sprintf(table, attribute))), attribute)
	}
}
