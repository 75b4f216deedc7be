package browser

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestProofs(t *testing.T) {
	onEachScreen(t, map[string]func(tab){
		"a mark stays on its sentence's line":          marksDoNotWrap,
		"a proof leaves its text in view and in place": leavesItsText,
		"a double click selects, and one click opens":  doubleClickSelects,
		"Back leaves the page":                         backLeaves,
		"focus stays in a proof, and then returns":     focusStays,
		"a claim's link can be copied and followed":    copiesLink,
		"a link to a claim that is gone says so":       explainsAGoneClaim,
	})
	t.Run("a proof leaves its text in view and in place/tablet", func(t *testing.T) {
		leavesItsText(newTab(startChromium(t), t, tablet))
	})
}

func marksDoNotWrap(b tab) {
	b.open(whole + reading)
	assert.Empty(b, evaluate[[]string](b, `(() => {
		const article = document.querySelector("article"), astray = [];
		for (let width = article.offsetWidth; width > 220; width--) {
			article.style.width = width + "px";
			for (const mark of article.querySelectorAll(".claimed + .mark")) {
				const line = [...mark.previousSibling.getClientRects()].at(-1), boxes = mark.getClientRects();
				if (boxes.length > 1 || boxes[0].left < line.right - 1) astray.push(mark.title + " at " + width);
			}
		}
		return astray;
	})()`))
}

// leavesItsText opens each mark with its text at the top, the middle and the bottom of the window.
func leavesItsText(b tab) {
	for _, page := range []string{front, reading} {
		b.open(whole + page)
		assert.Empty(b, evaluate[[]string](b, `(() => {
			const faults = [], places = () => JSON.stringify(
				[...document.querySelectorAll("h1, .claimed, tr[id], .sidebar")].map(e => e.getBoundingClientRect()));
			for (const mark of document.querySelectorAll(".mark[id]")) for (const block of ["start", "center", "end"]) {
				const text = document.querySelector('[data-claims~="' + mark.hash.slice(1) + '"]');
				text.scrollIntoView({ block });
				const before = places(), fault = what => faults.push([mark.title, block, what].join(": "));
				mark.click();
				const panel = document.querySelector(".panel.open").getBoundingClientRect(), box = text.getBoundingClientRect();
				if (box.right > panel.left && box.bottom > panel.top && box.top < panel.bottom) fault("covered");
				if (panel.height < innerHeight / 3 || panel.width < 350 || panel.right > innerWidth) fault("no room");
				if (places() !== before) fault("shifted on opening");
				document.querySelector(".panel.open .close").click();
				if (places() !== before) fault("shifted on closing");
			}
			return faults;
		})()`), page)
	}
}

func doubleClickSelects(b tab) {
	b.open(whole + reading)
	at := evaluate[[]float64](b, `(box => [box.left + 12, box.top + 10])(document.querySelector(".claimed").getClientRects()[0])`)
	click := func(count int) { b.do(chromedp.MouseClickXY(at[0], at[1], chromedp.ClickCount(count))) }
	// Timers fire in order, so this one outlasts any that a click has set.
	settle := func() { evaluate[bool](b, "new Promise(done => setTimeout(done, 400, true))") }

	click(1)
	click(2)
	settle()
	assert.Empty(b, b.texts(".panel"))
	assert.Equal(b, "With", evaluate[string](b, "getSelection().toString().trim()"))

	evaluate[bool](b, "getSelection().empty(), true")
	click(1)
	b.await(proof)
	click(2)
	settle()
	assert.Empty(b, b.texts(".panel"), "after a slow double click")
}

func backLeaves(b tab) {
	b.open(whole + front)
	b.follow(`.contents a`)
	b.openProof("Everything is read")
	b.click(proof + " .close")
	b.openProof("Half true")
	b.do(chromedp.KeyEvent(kb.Escape))
	b.openProof("The last")
	b.back()
	assert.Equal(b, "Lost orders", b.text("h1"))
}

func focusStays(b tab) {
	b.open(whole + reading)
	mark := markOf("Half true")
	b.do(chromedp.Focus(chromedp.CSS(mark)), chromedp.KeyEvent(kb.Enter))
	b.await(proof)
	for _, modifier := range []chromedp.Modifier{chromedp.ModifierNone, chromedp.ModifierShift} {
		visited := map[string]bool{}
		for range 7 {
			b.do(chromedp.KeyEvent(kb.Tab, chromedp.KeyModifiers(modifier)))
			require.True(b, evaluate[bool](b, `!!document.activeElement.closest(%q)`, proof))
			visited[b.text(":focus")] = true
		}
		assert.Len(b, visited, len(b.texts(proof+" :is(a, button, summary)")))
	}
	b.do(chromedp.KeyEvent(kb.Escape))
	assert.Empty(b, b.texts(".panel"))
	assert.True(b, evaluate[bool](b, `document.activeElement.matches(%q)`, mark))
}

func copiesLink(b tab) {
	b.open(whole + reading)
	b.openProof("The last")
	link := b.copied(proof + " .copy-link")
	b.open(whole + front)
	b.do(chromedp.Navigate(link))
	b.await(proof)
	assert.Equal(b, "The last", b.text(proof+" h2"))
	assert.True(b, evaluate[bool](b, `(text => (box => document.elementFromPoint(box.left + 5, box.top + 5) === text)(
		text.getClientRects()[0]))(document.querySelector(".claimed.open"))`), "its sentence is in view")
}

func explainsAGoneClaim(b tab) {
	b.open(whole + front)
	b.open(whole + reading + "#claim-0badc0de")
	assert.Contains(b, b.text(".toast"), "no longer on this page")
	b.click(".toast button")
	assert.Empty(b, b.text(".toast"))
}
