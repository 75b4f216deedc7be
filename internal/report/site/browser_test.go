package site

import (
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/internal/results"
)

// startChromium starts a headless browser that stops with the test.
func startChromium(t *testing.T) context.Context {
	t.Helper()
	path, err := exec.LookPath("chromium")
	if err != nil && os.Getenv("CI") != "true" {
		t.Skip("chromium is not on PATH, so the site is not tested in a browser")
	}
	require.NoError(t, err)
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.WSURLReadTimeout(2*time.Minute))
	ctx, cancel := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	require.NoError(t, chromedp.Do(ctx))
	return ctx
}

// A tab shows one rendered site from disk.
type tab struct {
	t    *testing.T
	ctx  context.Context
	base string
}

func newTab(browser context.Context, t *testing.T, run *results.Run) tab {
	t.Helper()
	dir := t.TempDir()
	for name, page := range render(t, run) {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o777))
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(page), 0o666))
	}
	ctx, cancel := chromedp.NewContext(browser)
	t.Cleanup(cancel)
	ctx, cancel = context.WithTimeout(ctx, time.Minute)
	t.Cleanup(cancel)
	return tab{t, ctx, (&url.URL{Scheme: "file", Path: dir + "/"}).String()}
}

func (b tab) do(actions ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	require.NoError(b.t, chromedp.Do(b.ctx, actions...))
}

func (b tab) open(page string) {
	b.t.Helper()
	b.do(chromedp.Navigate(b.base + page))
}

func evaluate[T any](b tab, expression string) T {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](expression))
	require.NoError(b.t, err)
	return value
}

// shown is the text that a reader can see.
func (b tab) shown() string { return evaluate[string](b, "document.body.innerText") }

func TestInChromium(t *testing.T) {
	browser := startChromium(t)
	for name, test := range map[string]func(context.Context, *testing.T){
		"a claim opens by keyboard and closes on Escape": opensByKeyboard,
		"a claim opens without JavaScript":               opensWithoutScript,
		"links lead to claims and between pages":         linksLead,
		"pages fit a phone":                              fitsAPhone,
		"hostile text stays text":                        hostileTextStaysText,
	} {
		t.Run(name, func(t *testing.T) { test(browser, t) })
	}
}

func opensByKeyboard(browser context.Context, t *testing.T) {
	run := sample(t)
	b, id := newTab(browser, t, run), claimID(*ruled(run, "A commit outranks the policy"))
	b.open(resetPage)
	assert.NotContains(t, b.shown(), "it reads 21-30")

	b.do(chromedp.Focus(chromedp.CSS("#at-"+id)), chromedp.KeyEvent(kb.Enter), chromedp.WaitVisible(chromedp.CSS(".claimed.open")))
	assert.Regexp(t, `(?s)apache-kafka 4\.4\.0.*librdkafka 2\.14\.1.*Then it reads 21-30\s+Observed 21-30`, b.shown())
	assert.Equal(t, id, evaluate[string](b, "document.activeElement.id"))

	b.do(chromedp.KeyEvent(kb.Escape), chromedp.WaitNotVisible(chromedp.CSS("#"+id)))
	assert.Equal(t, "at-"+id, evaluate[string](b, "document.activeElement.id"))
}

func opensWithoutScript(browser context.Context, t *testing.T) {
	run := sample(t)
	b, id := newTab(browser, t, run), claimID(*ruled(run, "Flink refuses a new group"))
	_, err := chromedp.Call(b.ctx, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
	require.NoError(t, err)
	b.open(resetPage)
	b.do(chromedp.Click(chromedp.CSS("#at-"+id)), chromedp.WaitVisible(chromedp.CSS("#"+id)))
	assert.Regexp(t, `(?s)Java is not installed.*make deps`, b.shown())
	b.do(chromedp.Click(chromedp.CSS("#"+id+" .close")), chromedp.WaitNotVisible(chromedp.CSS("#"+id)))
}

func linksLead(browser context.Context, t *testing.T) {
	b := newTab(browser, t, sample(t))
	follow := func(link string) {
		_, err := chromedp.RunResponse(b.ctx, chromedp.Click(chromedp.CSS(link)))
		require.NoError(t, err)
	}
	b.open(Index)
	follow(".attention a")
	assert.Contains(t, b.shown(), "NameError: name 'handle' is not defined")
	b.open(offsetsPage)
	follow(`article > p a[href$="#committing"]`)
	assert.Equal(t, "Committing", evaluate[string](b, `document.querySelector(":target").innerText`))
	follow(`article > p > a[href$="#offsets-are-bytes"]`)
	assert.Equal(t, "Offsets are bytes", evaluate[string](b, `document.querySelector(":target").innerText`))
}

func fitsAPhone(browser context.Context, t *testing.T) {
	b := newTab(browser, t, sample(t))
	b.do(chromedp.EmulateViewport(375, 700))
	for _, page := range []string{Index, resetPage, offsetsPage} {
		b.open(page)
		assert.LessOrEqual(t, evaluate[int](b, "document.documentElement.scrollWidth"), 375, page)
	}
}

const payload = `"'></title></pre></svg></script><img src=x onerror=document.title=1><script>document.title=1</script>`

// hostileRun adds the payload to all free text of the sample, and to each part of its pages.
func hostileRun(t *testing.T) *results.Run {
	data, err := json.Marshal(sample(t))
	require.NoError(t, err)
	quoted, err := json.Marshal(payload)
	require.NoError(t, err)
	free := regexp.MustCompile(`"(title|quote|rule|reason|remedy|detail|name|file|broker|keyword|text|doc_string|expected|observed|message|step|rerun)":"(\\.|[^"\\])*|"clients":\["[^"]*|"table":\[\["[^"]*`)
	data = free.ReplaceAllFunc(data, func(field []byte) []byte { return fmt.Appendf(nil, "%s %s", field, quoted[1:len(quoted)-1]) })
	var run results.Run
	require.NoError(t, json.Unmarshal(data, &run))
	for i := range run.Pages {
		run.Pages[i].Source += strings.ReplaceAll("\n## `X`\n\nX\n\n`X` [a](javascript:document.title=1) ![b](picture.png)\n\n```html title=\"<img>\"\nX\n```\n\n```\nX\n```\n", "X", payload)
	}
	return &run
}

func hostileTextStaysText(browser context.Context, t *testing.T) {
	b := newTab(browser, t, hostileRun(t))
	var mu sync.Mutex
	var requested, opened []string
	require.NoError(t, chromedp.Listen(b.ctx, func(event any) {
		if sent, ok := event.(*network.EventRequestWillBeSent); ok {
			mu.Lock()
			defer mu.Unlock()
			requested = append(requested, strings.TrimPrefix(sent.Request.URL, b.base))
		}
	}))
	for _, page := range []string{Index, resetPage, offsetsPage} {
		b.open(page)
		opened = append(opened, page)
		assert.Contains(t, b.shown(), payload, page)
		// The page's policy would stop injected markup from running, so look for the markup itself.
		assert.Equal(t, []string{"SCRIPT"}, evaluate[[]string](b,
			`[...document.querySelectorAll('script, img, [onerror], [href^="javascript"]')].map(e => e.tagName)`), page)
	}
	b.do(chromedp.Click(chromedp.CSS(".mark")), chromedp.WaitVisible(chromedp.CSS(".panel:target")))
	assert.Contains(t, evaluate[string](b, `document.querySelector(".panel:target .scenario").innerText`), payload)
	mu.Lock()
	defer mu.Unlock()
	assert.Equal(t, opened, requested)
}
