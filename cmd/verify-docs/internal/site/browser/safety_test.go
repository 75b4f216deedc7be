package browser

import (
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/internal/model"
	"verifydocs/internal/testkit"
)

func TestSafety(t *testing.T) {
	onEachScreen(t, map[string]func(tab){
		"pages read without JavaScript":       readsWithoutScript,
		"pages fit the window":                fits,
		"users' text stays text":              textStaysText,
		"a pasted text enters no address":     pasteStaysOutOfAddresses,
		"axe finds nothing, in light or dark": isAccessible,
	})
}

// withoutScript turns JavaScript off, and gives the function that turns it on again.
func (b tab) withoutScript() (restore func()) {
	disable := func(off bool) {
		params := emulation.SetScriptExecutionDisabledParams{Value: off}
		must(b)(chromedp.Call(b.ctx, emulation.SetScriptExecutionDisabled, params))
	}
	disable(true)
	return func() { disable(false) }
}

func readsWithoutScript(b tab) {
	defer b.withoutScript()()
	b.open(whole + searchPage)
	assert.Regexp(b, `Searching needs JavaScript.* OFFSET_OUT_OF_RANGE Errors`, b.text("main"))
	b.follow(".terms a")
	assert.Empty(b, b.texts("button, .panel"))
	b.click(markOf("Everything is read"))
	assert.Contains(b, b.text(".panel:target"), "Then it reads 10-20 Observed 10-20")
	b.click(".panel:target .close")
	assert.Empty(b, b.texts(".panel"))
}

func fits(b tab) {
	for _, page := range []string{
		whole + front, whole + reading, whole + searchPage, drifted + resultsPage, hostile + reading, hostile + resultsPage,
		released + front, released + "pages/guide/index.html", built + crashes, merged + resultsPage,
	} {
		b.open(page)
		assert.Empty(b, evaluate[[]string](b, `(() => {
			document.querySelectorAll("details").forEach(details => details.open = true);
			document.querySelectorAll(".panel").forEach(panel => panel.classList.add("open"));
			return [document.documentElement, ...document.querySelectorAll(".panel")]
				.filter(e => e.scrollWidth > e.clientWidth).map(e => e.id || e.tagName);
		})()`), page)
	}
}

func pasteStaysOutOfAddresses(b tab) {
	const secret = "hunter2"
	const log = "password=" + secret + " offset out of range"
	staysOut := func(when string) {
		b.Helper()
		visited, err := chromedp.Call(b.ctx, page.GetNavigationHistory, cdp.Empty{})
		require.NoError(b, err)
		assert.NotContains(b, visited.Entries[visited.CurrentIndex].URL, secret, when)
		assert.NotContains(b, visited.Entries[max(0, visited.CurrentIndex-1)].URL, secret, when)
	}
	linksAreClean := func(when string) {
		b.Helper()
		staysOut(when)
		assert.NotContains(b, evaluate[string](b, `[document.referrer, ...document.links].join(" ")`), secret, when)
	}
	submit := func(box string) {
		b.Helper()
		must(b)(chromedp.RunResponse(b.ctx, chromedp.SendKeys(chromedp.CSS(box), log+kb.Enter)))
	}
	submitFromAPage := func() {
		b.Helper()
		b.open(whole + reading)
		submit(b.sidebarBox())
	}

	b.open(whole + front)
	b.do(chromedp.SendKeys(chromedp.CSS("main input"), log+kb.Enter))
	b.await(".found a")
	b.click("article .mark")
	b.await(proof)
	assert.Equal(b, b.address(whole+front+"#"+evaluate[string](b, `document.querySelector(%q).id`, proof)),
		b.copied(proof+" .copy-link"))
	linksAreClean("on the front page")

	submitFromAPage()
	assert.Equal(b, log, evaluate[string](b, `document.querySelector("main input").value`))
	linksAreClean("from another page")
	b.open(whole + searchPage)
	assert.Empty(b, b.texts(".found a"), "a new visit starts with no query")

	b.open(whole + front + "?q=" + url.QueryEscape(log))
	assert.NotEmpty(b, b.texts(".found a"))
	linksAreClean("after a link with a query")

	defer b.withoutScript()()
	submitFromAPage()
	staysOut("without JavaScript")
}

const payload = `"'></title></pre></svg></script><img src=x onerror=document.title=1><script>document.title=1</script>`

// writeHostile adds the payload to all free text of some results, and to each part of their pages.
func writeHostile(t *testing.T, from, to string) {
	data, err := os.ReadFile(from)
	require.NoError(t, err)
	quoted, err := json.Marshal(payload)
	require.NoError(t, err)
	free := regexp.MustCompile(`"(title|quote|rule|reason|remedy|name|file|broker|keyword|text|expected|observed|` +
		`sentence|step|rerun|commit|type)": "(\\.|[^"\\])*|"(clients|table)": [\[\s]+"[^"]*`)
	data = free.ReplaceAllFunc(data, func(field []byte) []byte { return fmt.Appendf(nil, "%s %s", field, quoted[1:len(quoted)-1]) })
	var run model.Result
	require.NoError(t, json.Unmarshal(data, &run))
	for i := range run.Pages {
		run.Pages[i].Source += strings.ReplaceAll("\n## `X`\n\n`X` [a](javascript:document.title=1)\n\n"+
			"| `X` |\n|---|\n| `X` |\n\n```html title=\"<img>\"\nX\n```\n\n```\nX\n```\n", "X", payload)
	}
	c := run.Claims[0]
	run.Problems = []model.Problem{
		{Path: payload, Reason: payload, Detail: payload},
		{Path: c.File, Line: c.RuleLine, PagePath: c.Path, Reason: payload, Quoted: payload, Found: "a " + payload},
	}
	run.Gaps = []model.Gap{{Reason: payload, Lasting: true, Failures: []string{payload}}}
	data, err = json.Marshal(run)
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(to, data, 0o666))
}

func textStaysText(b tab) {
	for _, page := range []string{front, reading, resultsPage, searchPage + "?q=onerror"} {
		b.open(hostile + page)
		assert.Contains(b, b.text("main"), payload, page)
		// The page's policy would stop injected markup from running, so look for the markup itself.
		scripts := []string{"SCRIPT"}
		if page != reading && page != resultsPage {
			scripts = append(scripts, "SCRIPT") // the search
		}
		assert.Equal(b, scripts, evaluate[[]string](b, `[...document.querySelectorAll(
			'script:not([type="application/json"]), img, [onerror], [href^="javascript"]')].map(e => e.tagName)`), page)
	}
	assert.Contains(b, b.text(".found"), payload)
	b.open(hostile + reading)
	b.click(".mark.failed")
	assert.Contains(b, b.text(proof+" .scenario"), payload)
}

// packageFile reads a file of a package that .ci/js pins, which it installs unless it is there already.
func packageFile(t *testing.T, name string) string {
	_, err := exec.LookPath("npm")
	testkit.Need(t, err)
	dir := filepath.Join(testkit.Root, ".ci", "js")
	if out, err := exec.Command(filepath.Join(dir, "install")).CombinedOutput(); err != nil {
		testkit.Lacks(t, fmt.Sprintf("npm could not install the packages of .ci/js: %s", out))
	}
	source, err := os.ReadFile(filepath.Join(dir, "node_modules", name))
	require.NoError(t, err)
	return string(source)
}

// isAccessible applies all of axe's default rules, and then in the dark the ones that depend on colour.
func isAccessible(b tab) {
	axe := packageFile(b.T, "axe-core/axe.min.js")
	for _, page := range []string{
		whole + front + "?q=offset", whole + searchPage + "?q=OffsetOutOfLineException", drifted + resultsPage, drifted + reading,
		built + crashes, merged + resultsPage,
	} {
		b.open(page)
		evaluate[bool](b, `%s; document.querySelectorAll("details").forEach(details => details.open = true); true`, axe)
		check := func(within string) {
			for scheme, only := range map[string]string{"light": "undefined", "dark": `["color-contrast", "link-in-text-block"]`} {
				must(b)(chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
					Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}},
				}))
				assert.Empty(b, evaluate[[]string](b,
					`axe.run(%q, { preload: false, resultTypes: ["violations"], runOnly: %s }).then(({ violations }) =>
						violations.flatMap(v => v.nodes.map(n => v.id + ": " + n.html + " " + n.failureSummary)))`,
					within, only), "%s, %s, %s", page, within, scheme)
			}
		}
		check("html")
		if page == drifted+reading {
			b.openProof("Half true")
			check(proof)
		}
	}
}
