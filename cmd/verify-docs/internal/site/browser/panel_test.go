package browser

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// evidence has a proof of every shape.
var evidence = newSite("evidence", func(w workDir) {
	w.copyProject("evidence")
	w.verify()
})

const evidencePage, sparkPage = "pages/evidence.html", "pages/guide/fail-on-data-loss.html"

// Parts of the open proof.
const (
	titles    = proof + " .scenario > summary"
	openTitle = proof + " .scenario[open] > summary"
	contrasts = proof + " .contrasts .scenario > summary"
)

func TestPanel(t *testing.T) {
	onEachScreen(t, map[string]func(tab){
		"a proof leads with the steps that prove its words": leadsWithItsSteps,
		"contrasts follow, under their own heading":         contrastsFollow,
		"the Spark cure shows its error as a contrast":      sparkCureLeads,
		"a failure leads, and names the words that failed":  failureLeads,
		"only an assertion observes":                        onlyAssertionsObserve,
		"an own step reads as it is written":                ownStepsReadAsWritten,
		"long texts fold, and open by keyboard alone":       foldsLongTexts,
		"a link to a scenario opens it without JavaScript":  opensAScenarioWithoutScript,
		"a modelled claim names its own model":              namesItsModel,
		"every proof has its steps on its first screen":     stepsAreOnTheFirstScreen,
	})
}

// showProof opens a proof, whatever another one covers.
func (b tab) showProof(rule string) {
	b.Helper()
	evaluate[bool](b, `(mark => (mark.scrollIntoView(), mark.click(), true))(document.querySelector(%q))`, markOf(rule))
	b.await(proof)
}

func leadsWithItsSteps(b tab) {
	commit, err := exec.Command("git", "-C", dirOf(b.T, whole).dir, "rev-parse", "HEAD").Output()
	require.NoError(b, err)
	b.open(whole + reading)
	b.openProof("Everything is read")
	assert.Regexp(b, `embedded broker\. "With ConsumeResetOffset at NewOffset\(\).AtStart\(\), a new group reads everything" `+
		`Passed · franz-go .* Given a Kafka topic .* Then it reads 10-20 Observed 10-20 .* `+
		`For contrast .* From the end, it does not A contrast · As expected · franz-go .* `+
		`Ran \d+ \w+ 20\d\d, \d\d:\d\d UTC, on commit `+string(commit[:10])+` Versions Embedded broker kfake .* franz-go \d`,
		b.text(proof))
	assert.Equal(b, []string{"ConsumeResetOffset", "NewOffset().AtStart()", "reads"}, b.texts(proof+" .steps mark"))
}

func contrastsFollow(b tab) {
	b.open(evidence + evidencePage)
	for _, test := range []struct{ rule, lead, contrast string }{
		{"Contrast first", `"With earliest`, "From the end, it does not A contrast ·"},
		{"Rows: earliest", "Under earliest", "With no records, the policy does not matter A contrast ·"},
		{"A cure", `"Set auto.offset.reset=earliest`, `OFFSET_OUT_OF_RANGE" A contrast, without the page's setting ·`},
		{"Rows: latest", "Under latest", ""},
		{"Untitled", "A group gets none", ""},
		{"Many clients", `"franz-go read`, ""},
	} {
		b.showProof(test.rule)
		require.Equal(b, b.texts(titles)[:1], b.texts(openTitle), test.rule)
		assert.Contains(b, b.text(openTitle), test.lead)
		assert.NotContains(b, b.text(openTitle), "contrast")
		if test.contrast == "" {
			assert.NotContains(b, b.text(proof), "ontrast", test.rule)
		} else {
			assert.Contains(b, b.text(contrasts), test.contrast)
		}
	}
}

func sparkCureLeads(b tab) {
	const message = "Some data may have been lost"
	b.open(guide + sparkPage)
	b.showProof("With the recommended options, a query loses and repeats nothing")
	assert.Regexp(b, `With these options it loses and repeats nothing.* Passed .* it loses nothing Observed nothing`,
		b.text(proof+" .scenario[open]"))
	assert.NotContains(b, b.text(proof), message)

	b.showProof("A poll takes the ACK together with the records before it")
	assert.Regexp(b, `kafka.max.poll.records 1000000 Then it reads 6-1005 Observed 6-1005`, b.text(proof+" .scenario"))
	assert.NotContains(b, b.text(proof+" .scenario"), message)
	require.Len(b, b.texts(contrasts), 2, "one for each release of Spark")
	assert.Contains(b, b.text(contrasts), message+`" (Spark 4) A contrast, without the page's setting`)
	b.click(contrasts)
	const observed = proof + " .contrasts li:last-child > .observed"
	assert.Equal(b, []string{message}, b.texts(observed+" strong"))
	assert.Less(b, len(b.text(observed)), 200)
	assert.NotContains(b, b.text(proof), "✓")
	b.click(observed + " summary")
	assert.Greater(b, len(b.text(observed)), 500)
}

func failureLeads(b tab) {
	b.open(whole + reading)
	b.openProof("Half true")
	assert.Len(b, b.texts(titles), 2)
	require.Equal(b, b.texts(titles)[:1], b.texts(openTitle))
	assert.Regexp(b, `failed.*latest`, b.text(openTitle))

	b.open(evidence + evidencePage)
	b.showProof("A wrong number")
	assert.Contains(b, b.text(proof+" .verdict"), `he page says "reads" and "7", but franz-go read 1-3`)
	assert.Equal(b, []string{"reads", "7"}, b.texts(proof+" .steps .blamed"))
	if b.screen == desktop {
		assert.Equal(b, []string{"reads", "7"}, b.texts(proof+" blockquote .blamed"))
	}
	assert.Regexp(b, `failed Then it reads 7 .* Expected 7 Observed 1-3 Rerun `, b.text(proof+` [data-status="failed"]`))

	b.showProof("A wrong further case")
	assert.Contains(b, b.text(proof+" .verdict"), "In another case: Then it reads 1: observed nothing")
	assert.Regexp(b, `(?s)^✕.*nobody sent\s+Another case .*\|"A record is delivered"\s+Passed`, strings.Join(b.texts(openTitle), "|"))
	assert.Regexp(b, `^With no record, none is A contrast ·`, b.text(contrasts))
}

func onlyAssertionsObserve(b tab) {
	b.open(evidence + evidencePage)
	b.showProof("Dekaf")
	assert.Regexp(b, `When a fetch starts at the earliest offset With partition 0, from offset 0 `+
		`Then the reply has: error none Observed error: none$`, b.text(proof+" .steps"))
}

func ownStepsReadAsWritten(b tab) {
	b.open(evidence + evidencePage)
	b.showProof("Untitled")
	assert.Equal(b, "Given a Kafka topic When a consumer of ours comes along Then it reads nothing Observed nothing",
		b.text(proof+" .steps"))
	b.click(proof + " .own > summary")
	assert.Contains(b, b.text(proof+" .steps"), "comes along When a franz-go consumer starts with: auto.offset.reset earliest")
}

func foldsLongTexts(b tab) {
	const panel = ".panel:target "
	defer b.withoutScript()()
	b.open(evidence + evidencePage)
	b.click(markOf("Long texts"))
	assert.Regexp(b, `^"A script that .{30,60} … .{10,40} both ends" Passed`, b.text(panel+".scenario > summary"))
	for _, test := range []struct{ fold, shown, hidden string }{
		{"blockquote", "A script that has looked", "far from both ends"},
		{".doc", "the disk is full", "all checked"},
		{".observed", "check 20: the disk is full", "check 1: fine"},
		{".aside", "The whole title", "the order in which a record meets them"},
	} {
		assert.Contains(b, b.text(panel+test.fold), test.shown)
		assert.NotContains(b, b.text(panel+test.fold), test.hidden)
		b.do(chromedp.SendKeys(chromedp.CSS(panel+test.fold+" summary"), kb.Enter))
		assert.Contains(b, b.text(panel+test.fold), test.hidden)
		assert.Equal(b, 1, strings.Count(b.text(panel+test.fold), test.shown), "the excerpt gives way to the whole")
	}
}

func opensAScenarioWithoutScript(b tab) {
	defer b.withoutScript()()
	b.open(evidence + evidencePage)
	id := evaluate[string](b, `document.querySelector(".contrasts .scenario").id`)
	b.open(evidence + resultsPage)
	b.open(evidence + evidencePage + "#" + id)
	assert.Contains(b, b.texts(":target li"), "Then it reads nothing\nObserved nothing")
}

func namesItsModel(b tab) {
	b.open(evidence + evidencePage)
	for rule, models := range map[string]string{
		"Untitled": "the embedded broker", "Dekaf": "the Dekaf model",
		"The registry": "the embedded broker and the stand-in registry",
	} {
		b.showProof(rule)
		assert.Equal(b, "Not verified: it passed on "+models+".", b.text(proof+" .verdict"))
		assert.Contains(b, b.text(proof+" > .facts"), "at least one used "+models+". ")
		assert.Equal(b, "modelled: on "+models+": "+rule, evaluate[string](b, `document.querySelector(%q).title`, markOf(rule)))
	}
	b.open(guide + sparkPage)
	b.showProof("Retries outlast a low latest offset")
	assert.Contains(b, b.text(proof+" .verdict"), "the Dekaf model")
	assert.NotRegexp(b, "(?i)registry|embedded", b.text(proof))
}

// stepsAreOnTheFirstScreen gives a phone's sheet the least room that it ever gets, 35% of the window. It opens all the
// proofs of a page at once, so that the page is laid out once.
func stepsAreOnTheFirstScreen(b tab) {
	type sweep struct {
		Proofs int
		Faults []string
	}
	for site, least := range map[string]int{guide: 700, evidence: 10} {
		b.open(site + resultsPage)
		proofs := 0
		for _, page := range evaluate[[]string](b, `[...document.querySelectorAll(".pages th a")].map(a => a.getAttribute("href"))`) {
			b.open(site + page)
			found := evaluate[sweep](b, `(() => {
				const panels = [...document.querySelectorAll(".panel:has(.scenario)")], faults = [];
				for (const panel of panels) {
					panel.classList.add("open");
					panel.style.setProperty("--room", "35vh");
				}
				for (const panel of panels) {
					const first = panel.querySelector(".scenario"), step = first.querySelector(".steps b");
					const over = step.getBoundingClientRect().bottom - panel.getBoundingClientRect().bottom;
					if (!step.checkVisibility() || over > 0) faults.push(panel.id + " by " + over);
				}
				return { Proofs: panels.length, Faults: faults };
			})()`)
			assert.Empty(b, found.Faults, page)
			proofs += found.Proofs
		}
		assert.GreaterOrEqual(b, proofs, least)
	}
}
