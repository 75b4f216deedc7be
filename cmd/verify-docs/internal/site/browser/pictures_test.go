package browser

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/internal/lists"
	"verifydocs/internal/model"
)

const dataLossPage = "pages/guide/fail-on-data-loss.html"

func TestPictures(t *testing.T) {
	onEachScreen(t, map[string]func(tab){
		"a loss is drawn, and is the title":           drawsALoss,
		"opposite outcomes name what differs":         namesWhatDiffers,
		"See the steps opens the scenario drawn":      opensTheScenarioDrawn,
		"a picture of two scenarios leads to both":    leadsToBothScenarios,
		"a picture explains itself in its section":    pictureStandsAlone,
		"a crash is drawn as it was observed":         drawsACrash,
		"the consumer that the steps judge is drawn":  drawsTheJudgedConsumer,
		"old results claim no outcome":                oldPicturesClaimNothing,
		"every picture is legible, and tells no lies": sweepsPictures,
	})
}

// A drawnPicture is what a reader finds in a picture.
type drawnPicture struct {
	Title, Text string
	// Scenario is the ID of the scenario that it stands in, and is empty in the text. Links has those that it leads to.
	Scenario string
	Links    []string
	// Outcome counts the signs of its last row, by name.
	Outcome map[string]int
	Faults  []string
}

// lookAtPictures opens each picture's proof for as long as it takes to measure it.
const lookAtPictures = `[...document.querySelectorAll(%q)].map(picture => {
	const panel = picture.closest(".panel"), wasOpen = panel?.classList.contains("open");
	panel?.classList.add("open");
	for (let fold = picture.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
	const faults = [], frame = picture.getBoundingClientRect(), lines = [];
	const touch = (a, b) => a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
	const shapes = [...picture.querySelectorAll("rect, path")].map(shape => shape.getBoundingClientRect());
	const texts = document.createTreeWalker(picture, NodeFilter.SHOW_TEXT), range = document.createRange();
	while (texts.nextNode()) {
		const node = texts.currentNode, element = node.parentElement, words = node.data.trim();
		if (!words || !element.checkVisibility()) continue;
		const size = parseFloat(getComputedStyle(element).fontSize) * (element.getScreenCTM?.().a ?? 1);
		if (size < 12) faults.push("too small: " + words);
		range.selectNode(node);
		for (const box of range.getClientRects()) {
			if (box.left < Math.max(frame.left, 0) - 1 || box.right > Math.min(frame.right, innerWidth) + 1) faults.push("cut off: " + words);
			if ([...lines, ...shapes].some(other => touch(box, other))) faults.push("overprinted: " + words);
		}
		lines.push(...range.getClientRects());
	}
	if (lines.length < 5) faults.push("it is not shown");
	const signs = within => [...picture.querySelectorAll(within + " :is(rect, path)")].map(e => e.getAttribute("class"));
	const [drawn, explained] = [".chart", ".key"].map(within => [...new Set(signs(within))].sort().join());
	if (drawn !== explained) faults.push("it draws " + drawn + " and explains " + explained);
	const before = picture.previousElementSibling, after = picture.nextElementSibling;
	if (!panel && after?.matches(".table, ul, ol, .code")) faults.push("it parts a block from " + before.innerText);
	const outcome = {};
	for (const sign of signs(".in-the-end")) outcome[sign.slice(5)] = (outcome[sign.slice(5)] ?? 0) + 1;
	const found = {
		title: picture.querySelector(".title").innerText, text: picture.innerText.replace(/\s+/g, " "), outcome, faults,
		scenario: picture.closest(".scenario")?.id, links: [...picture.querySelectorAll("a")].map(a => a.hash.slice(1)),
	};
	if (!wasOpen) panel?.classList.remove("open");
	return found;
})`

// pictures looks at those that match a selector, which must be legible.
func (b tab) pictures(selector string) []drawnPicture {
	b.Helper()
	all := evaluate[[]drawnPicture](b, lookAtPictures, selector)
	for _, pic := range all {
		assert.Empty(b, pic.Faults, pic.Text)
	}
	return all
}

func pictureTitles(all []drawnPicture) []string {
	return lists.Map(all, func(pic drawnPicture) string { return pic.Title })
}

func drawsALoss(b tab) {
	b.open(guide + dataLossPage)
	b.click("#when-false-loses-records + p .mark")
	b.await(proof)
	all := b.pictures(proof + " .scenario[open] .picture")
	require.NotEmpty(b, all)
	assert.Equal(b, "Records 6–10 are lost", all[0].Title)
	assert.Equal(b, map[string]int{"once": 7, "missed": 5}, all[0].Outcome)
	assert.Regexp(b, `Spark .* failOnDataLoss: false .*Write 6–10.* Hand-off: .*skips 6–10.* The Dekaf model stood in`, all[0].Text)
}

func namesWhatDiffers(b tab) {
	b.open(guide + dataLossPage)
	all := b.pictures("article .picture")
	require.Equal(b, []string{"Nothing is lost or repeated", "Records 6–10 repeat"}, pictureTitles(all))
	assert.Contains(b, all[0].Text, "failOnDataLoss: true (false in that one) fetchOffset.numRetries: 900 (not set in that one)")
	assert.Contains(b, all[1].Text, "failOnDataLoss: false (true in that one) fetchOffset.numRetries: not set (900 in that one)")
	assert.NotContains(b, all[0].Text+all[1].Text, "(false, false)")
	assert.Equal(b, map[string]int{"once": 5, "repeated": 5}, all[1].Outcome)
	assert.Equal(b, []string{"Option", "failOnDataLoss"}, evaluate[[]string](b,
		`[...document.querySelectorAll(".table:has(+ .picture) th:first-child")].map(e => e.textContent)`))
}

func opensTheScenarioDrawn(b tab) {
	b.open(guide + "pages/guide/commits-and-crashes.html")
	all := b.pictures("article .picture")
	require.Equal(b, []string{"Records 3–5 are lost", "Records 1–2 repeat"}, pictureTitles(all))
	for i, step := range []string{"it loses 3-5", "it repeats 1-2"} {
		b.click(fmt.Sprintf(`article .steps-link[href="#%s"]`, all[i].Links[0]))
		b.await(proof)
		require.Len(b, b.texts(proof+" .scenario[open]"), 1)
		assert.Contains(b, b.text(proof+" .scenario[open]"), step)
		assert.Equal(b, all[i].Title, b.text(proof+" .scenario[open] .picture .title"))
		b.click(proof + " .close")
	}
}

func leadsToBothScenarios(b tab) {
	b.open(guide + "pages/guide/byte-offsets.html")
	b.click("article .steps-link:first-of-type")
	b.await(proof)
	assert.Contains(b, b.text(proof+" .scenario[open]"), "a Dekaf topic")
	b.click(proof + " .scenario[open] .steps-link:last-of-type")
	require.Len(b, b.texts(proof+" .scenario[open]"), 1)
	assert.Contains(b, b.text(proof+" .scenario[open]"), "a Kafka topic")
}

func pictureStandsAlone(b tab) {
	b.open(whole + reading)
	all := b.pictures("#hand-offs + p + .picture, #offsets + p + .picture")
	require.Len(b, all, 2)
	assert.Regexp(b, `^Nothing is lost or repeated franz-go in a hand-off, on the Dekaf model .*Flush .*`+
		`Hand-off: the latest offset falls from 1,144 to 572.* Recovery.* records 1–12 are handled once`, all[0].Text)
	assert.Equal(b, "The same 5 records span 5 offsets on the embedded broker, and 401 on the Dekaf model", all[1].Title)
}

func drawsACrash(b tab) {
	b.open(built + crashes)
	all := b.pictures("article .picture")
	require.Equal(b, []string{"Records 3–5 are lost", "Record 2 repeats"}, pictureTitles(all))
	assert.Regexp(b, `with the same client and settings committed at the crash: 1–5 \(1 in that one\) .*`+
		`Delivered: 1–5 Handled: 1–2 Committed: 1–5 .*The embedded broker stood in`, all[0].Text)
	assert.Equal(b, map[string]int{"once": 2, "unhandled": 3}, all[0].Outcome)
	assert.Equal(b, map[string]int{"once": 4, "repeated": 1}, all[1].Outcome)
}

func drawsTheJudgedConsumer(b tab) {
	b.open(evidence + evidencePage)
	all := b.pictures(".panel .picture:has(.in-the-end)")
	require.Len(b, all, 1)
	assert.Regexp(b, `^Records 2–3 repeat franz-go “billing” in a hand-off and a move of its commit, .*`+
		`Hand-off with replicas that disagree.* Commit set from outside Restart of “billing”`, all[0].Text)
}

func oldPicturesClaimNothing(b tab) {
	b.open(released + "pages/guide/index.html")
	all := b.pictures("#hand-offs ~ .picture")
	require.Equal(b, []string{"No outcome was recorded: the consumer moves back", "No outcome was recorded"}, pictureTitles(all))
	assert.Contains(b, all[0].Text, "the latest offset falls from 2,190 to 1,090; the consumer moves back to 1,090")
	for _, pic := range all {
		assert.Empty(b, pic.Outcome)
		assert.NotContains(b, pic.Text, "settings")
	}
}

// sweepsPictures looks at every picture of the guide, on the smallest phone in place of the usual one. Results that
// VERIFY_DOCS_TEST_RESULTS names must have outcomes.
func sweepsPictures(b tab) {
	if b.screen == phone {
		b.do(chromedp.EmulateViewport(320, phone.height))
	}
	b.address(guide)
	dir := dirOf(b.T, guide)
	data, err := os.ReadFile(cmp.Or(os.Getenv("VERIFY_DOCS_TEST_RESULTS"), dir.path("results.json")))
	require.NoError(b, err)
	var run model.Result
	require.NoError(b, json.Unmarshal(data, &run))
	judged := 0
	for page, claims := range run.ClaimsByPage() {
		file := "pages/" + strings.TrimSuffix(page, ".md") + ".html"
		html, err := os.ReadFile(filepath.Join(dir.path("site"), file))
		require.NoError(b, err)
		if !strings.Contains(string(html), `class="picture"`) {
			continue
		}
		scenarios := map[string]*model.Scenario{}
		for _, c := range claims {
			for i, s := range c.Scenarios {
				scenarios[fmt.Sprint(c.ID, "-scenario-", i+1)] = s
			}
		}
		b.deadline.Reset(patience)
		b.open(guide + file)
		all := b.pictures(".picture")
		for _, pic := range all {
			require.NotEmpty(b, pic.Links, pic.Text)
			assert.True(b, pic.Scenario == "" || slices.Contains(pic.Links, pic.Scenario), pic.Text)
			for _, id := range pic.Links {
				same := func(other drawnPicture) bool { return other.Scenario == id && other.Title == pic.Title }
				assert.True(b, slices.ContainsFunc(all, same), "%s lacks the picture that leads to it", id)
				require.Contains(b, scenarios, id)
				judged += b.agreesWithSteps(pic, scenarios[id])
			}
		}
	}
	assert.Greater(b, judged, 20, "too few pictures have an assertion to agree with")
}

var assertedOutcome = regexp.MustCompile(`^(?:it|the consumer|the query) (?:(loses|skips|repeats) (.+)|(fails) with .*|does not (fail))$`)

// agreesWithSteps holds a picture's title against the words of its scenario's assertions, and counts those.
func (b tab) agreesWithSteps(pic drawnPicture, s *model.Scenario) (assertions int) {
	for _, step := range s.Steps {
		m := assertedOutcome.FindStringSubmatch(step.Text)
		if m == nil || len(pic.Links) > 1 {
			continue
		}
		assertions++
		where := fmt.Sprintf("%s:%d: %s", s.File, s.Line, step.Text)
		verb := map[string]string{"loses": "(is|are) lost", "skips": "(is|are) (lost|skipped)", "repeats": `repeats?\b`}[m[1]]
		switch {
		case m[3] != "":
			assert.Contains(b, pic.Title, "an error", where)
		case m[4] != "":
			assert.NotContains(b, pic.Title, "an error", where)
		case m[2] == "nothing":
			assert.NotRegexp(b, `\d `+verb, pic.Title, where)
			assert.Regexp(b, `^(Nothing is lost or repeated|Record)`, pic.Title, where)
		default:
			assert.Regexp(b, `[Rr]ecords? `+strings.ReplaceAll(m[2], "-", "–")+" "+verb, pic.Title, where)
		}
	}
	return assertions
}
