package browser

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestResults(t *testing.T) {
	onEachScreen(t, map[string]func(tab){
		"the verdict leads to what is modelled, and on what": listsModelled,
		"the verdict leads to what is exempt, and why":       listsExempt,
		"each count leads to that many claims":               countsLead,
		"the guide's long lists stay out of the way":         listsStayFolded,
	})
}

// jump clicks a link within the page, and waits until its target is in view.
func (b tab) jump(selector string) {
	b.Helper()
	b.click(selector)
	b.await(evaluate[string](b, `document.querySelector(%q).hash`, selector) + ":target")
	assert.True(b, evaluate[bool](b, `(e => e.checkVisibility() && (top => top > -1 && top < innerHeight)(
		e.getBoundingClientRect().top))(document.querySelector(":target"))`), selector)
}

func listsModelled(b tab) {
	b.open(evidence + resultsPage)
	b.jump(`.headline a[href="#modelled"]`)
	assert.Regexp(b, `Evidence Contrast first \S+ On the embedded broker .* Dekaf \S+ On the Dekaf model `+
		`The registry \S+ On the embedded broker and the stand-in registry$`, b.text("#modelled"))
	b.follow("#modelled li a")
	b.await(proof)
	assert.Equal(b, "Contrast first", b.text(proof+" h2"))

	b.open(whole + resultsPage)
	assert.Contains(b, b.text(".headline"), "modelled claims rest on the Dekaf model and the embedded broker.")
	assert.NotContains(b, evaluate[string](b, `document.querySelector(".overview").innerHTML`), "registry")
}

func listsExempt(b tab) {
	b.open(evidence + resultsPage)
	b.jump(`.headline a[href="#exempt"]`)
	assert.Regexp(b, `Evidence Custom docs/evidence.md:\d+ Most teams keep the default. Reason: No scenario can ask them.$`,
		b.text("#exempt"))
	b.follow("#exempt li a")
	b.await(proof)
	assert.Contains(b, b.text(proof), "Reason: No scenario can ask them.")
}

func countsLead(b tab) {
	for _, site := range []string{evidence, whole, drifted, sharded, released, merged, guide} {
		b.open(site + resultsPage)
		assert.Empty(b, evaluate[[]string](b, `[...document.querySelectorAll(".overview a[href^='#']")]
			.filter(a => !document.getElementById(a.hash.slice(1))).map(a => a.hash)`), "links to nowhere in "+site)
		counts := b.texts(".figures .counts .word")
		require.NotEmpty(b, counts)
		for _, count := range counts {
			number, status, _ := strings.Cut(count, " ")
			assert.NotEmpty(b, b.texts(fmt.Sprintf(`.figures .counts a[href="#%s"]`, status)))
			listed := evaluate[string](b, `String(document.querySelectorAll("#%[1]s li, .attention .problem:has(.badge.%[1]s)").length)`, status)
			if status != "not-run" || site == guide { // one that is tagged as known-wrong is under that heading too
				assert.Equal(b, number, listed, site+count)
			}
		}
	}
	b.open(evidence + resultsPage)
	b.jump(`.figures a[href="#todo"]`)
	assert.Contains(b, b.text("#todo"), "A later release may differ.")
}

func listsStayFolded(b tab) {
	b.open(guide + resultsPage)
	assert.Empty(b, b.texts(".claims li"))
	assert.Regexp(b, `Needs attention .*Claims by status`, b.text(".overview"))
	b.jump(`.pages tr:has(a[href$="fail-on-data-loss.html"]) a:has(.modelled)`)
	assert.Contains(b, b.text(":target"), "failOnDataLoss")
	assert.Regexp(b, `Retries outlast a low latest offset \S+ On the Dekaf model`, b.text(":target + ul"))
	b.jump(`.figures .counts a[href="#exempt"]`)
	assert.Greater(b, len(b.texts("#exempt h3")), 10)
	assert.Len(b, b.texts("#exempt .why"), len(b.texts("#exempt li")), "each has its reason")
}
