package browser

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestLayout(t *testing.T) {
	onEachScreen(t, map[string]func(tab){
		"an open proof stays usable when the screen turns": turnsWithTheScreen,
		"a link to a claim shows where its text starts":    linksShowTheirText,
		"no table of the guide is cut off":                 tablesFit,
		"a double click on a mark opens its proof":         doubleClickOpens,
	})
}

// guidePages lists the addresses of all pages of our guide.
func (b tab) guidePages() (pages []string) {
	b.address(guide)
	names, err := fs.Glob(os.DirFS(sitesDir), path.Join(guide, "pages/guide/*.html"))
	require.NoError(b, err)
	require.NotEmpty(b, names)
	return names
}

// resize changes the window, and returns once the page has been drawn in it.
func (b tab) resize(width, height int64) {
	b.do(chromedp.EmulateViewport(width, height))
	must(b)(chromedp.Run(b.ctx, chromedp.Poll[bool](fmt.Sprintf("innerWidth === %d && innerHeight === %d", width, height))))
	b.awaitFrames()
}

// awaitFrames returns after the browser has told the page's scripts of any change in size.
func (b tab) awaitFrames() {
	evaluate[bool](b, "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(() => done(true))))")
}

// startIsSeen is a JavaScript function that says whether the start of an element is on the screen, with nothing over it.
const startIsSeen = `(element => {
	const box = element.getClientRects()[0];
	return element.contains(document.elementFromPoint(box.left + 4, box.top + 6));
})`

func turnsWithTheScreen(b tab) {
	for _, block := range []string{"start", "center", "end"} {
		b.open(guide + "pages/guide/commits-and-crashes.html")
		evaluate[bool](b, `(mark => (mark.scrollIntoView({ block: %q }), mark.click(), true))(
			document.querySelector("#commits-expire + p .mark"))`, block)
		for _, size := range [][2]int64{{b.height, b.width}, {b.width, b.height}} {
			b.resize(size[0], size[1])
			for _, seen := range []string{proof + " .close", ".claimed.open"} {
				assert.True(b, evaluate[bool](b, `%s(document.querySelector(%q))`, startIsSeen, seen),
					"%s at %v, opened at the %s", seen, size, block)
			}
		}
		b.resize(b.width, b.height/3)
		assert.True(b, evaluate[bool](b, `%s(document.querySelector(%q))`, startIsSeen, proof+" .close"), "in a low window")
		b.resize(b.width, b.height)
	}
}

// linksShowTheirText follows a link to each claim that has several parts.
func linksShowTheirText(b tab) {
	withCode := 0
	for _, page := range b.guidePages() {
		b.open(page)
		links := evaluate[[]string](b, `[...document.querySelectorAll(".claimed[data-claims]")]
			.flatMap(sentence => sentence.dataset.claims.split(" "))
			.filter(id => document.querySelector('.code[data-claims~="' + id + '"]'))`)
		assert.Empty(b, evaluate[[]string](b, `[...document.querySelectorAll(".panel")].filter(({ id }) => {
			const parts = document.querySelectorAll('[data-claims~="' + id + '"]');
			if (parts.length < 2) return false;
			history.replaceState(null, "", "#" + id);
			dispatchEvent(new HashChangeEvent("hashchange"));
			return !%s(parts[0]);
		}).map(({ id }) => id)`, startIsSeen), page)
		if withCode += len(links); len(links) > 0 {
			b.do(chromedp.Navigate("about:blank"))
			b.open(page + "#" + links[0])
			b.await(proof)
			assert.True(b, evaluate[bool](b, `%s(document.querySelector(".open[data-claims]"))`, startIsSeen), page)
		}
	}
	assert.NotZero(b, withCode, "no sentence has code under it")
}

func tablesFit(b tab) {
	for _, page := range b.guidePages() {
		b.open(page)
		assert.Empty(b, evaluate[[]string](b, `[document.documentElement, ...document.querySelectorAll(".table")]
			.filter(box => box.scrollWidth > box.clientWidth).map(box => box.querySelector("tr")?.innerText)`), page)
	}
}

// doubleClickOpens tries a mark at each height, since a sheet may open under the pointer or scroll the mark away.
func doubleClickOpens(b tab) {
	for mark, page := range map[string]string{".claimed + .mark[id]": reading, ".code .mark": reading, "tr .mark": front} {
		for _, block := range []string{"start", "center", "end"} {
			b.do(chromedp.Navigate("about:blank"))
			b.open(whole + page)
			at := evaluate[[]float64](b, `(mark => {
				mark.scrollIntoView({ block: %q });
				const box = mark.getBoundingClientRect();
				return [box.left + box.width / 2, box.top + box.height / 2];
			})(document.querySelector(%q))`, block, mark)
			b.do(chromedp.MouseClickXY(at[0], at[1]), chromedp.MouseClickXY(at[0], at[1], chromedp.ClickCount(2)))
			assert.Equal(b, evaluate[string](b, "document.querySelector(%q).hash", mark), evaluate[string](b, "location.hash"))
			assert.Len(b, b.texts(proof), 1, "%s at the %s", mark, block)
			assert.Empty(b, evaluate[string](b, "getSelection().toString()"))
		}
	}
}
