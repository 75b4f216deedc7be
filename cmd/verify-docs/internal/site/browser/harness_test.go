// These tests build sites with the command, from the projects in testdata, and use them from disk in Chromium.
package browser

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/internal/testkit"
)

// The files of the project's site.
const front, reading, resultsPage, searchPage = "index.html", "pages/reading.html", "results.html", "search.html"

type screen struct {
	name          string
	width, height int64
}

var phone, tablet, desktop = screen{"phone", 375, 700}, screen{"tablet", 1100, 700}, screen{"desktop", 1280, 800}

// onEachScreen runs each test in Chromium, on a phone and on a desktop.
func onEachScreen(t *testing.T, tests map[string]func(tab)) {
	chromium := startChromium(t)
	for name, test := range tests {
		for _, s := range []screen{phone, desktop} {
			t.Run(name+"/"+s.name, func(t *testing.T) { test(newTab(chromium, t, s)) })
		}
	}
}

// startChromium starts a headless browser that stops with the test.
func startChromium(t *testing.T) context.Context {
	t.Helper()
	path, err := exec.LookPath("chromium")
	testkit.Need(t, err)
	// Chromium's sandbox works neither for root nor on Ubuntu's runners, which forbid user namespaces.
	noSandbox := os.Geteuid() == 0 || os.Getenv("CI") == "true"
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", noSandbox), chromedp.WSURLReadTimeout(2*time.Minute))
	ctx, cancel := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	require.NoError(t, chromedp.Do(ctx))
	return ctx
}

// A tab is one test's view of the sites. Tests take turns in one real tab, since a new one is dear.
// The test fails if a script throws, or if a page makes a request.
type tab struct {
	*testing.T
	screen
	ctx      context.Context
	deadline *time.Timer
}

func newTab(chromium context.Context, t *testing.T, s screen) tab {
	ctx, cancel := context.WithCancel(chromium)
	t.Cleanup(cancel)
	b := tab{t, s, ctx, time.AfterFunc(patience, cancel)}
	b.do(chromedp.EmulateViewport(s.width, s.height))
	must(b)(chromedp.Call(ctx, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true}))

	var mu sync.Mutex
	var faults []string
	require.NoError(t, chromedp.Listen(ctx, func(event any) {
		mu.Lock()
		defer mu.Unlock()
		switch e := event.(type) {
		case *runtime.EventExceptionThrown:
			faults = append(faults, e.ExceptionDetails.Exception.Description)
		case *network.EventRequestWillBeSent:
			if e.Type != network.ResourceTypeDocument && !strings.HasPrefix(e.Request.URL, "data:") {
				faults = append(faults, "a request for "+e.Request.URL)
			}
		}
	}))
	t.Cleanup(func() {
		mu.Lock()
		defer mu.Unlock()
		assert.Empty(t, faults)
	})
	return b
}

func must(b tab) func(any, error) {
	return func(_ any, err error) {
		b.Helper()
		require.NoError(b, err)
	}
}

func (b tab) do(actions ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	require.NoError(b, chromedp.Do(b.ctx, actions...))
}

// address builds the page's site if need be, which the test's deadline does not count.
func (b tab) address(page string) string {
	b.deadline.Stop()
	defer b.deadline.Reset(patience)
	dirOf(b.T, page)
	return (&url.URL{Scheme: "file", Path: sitesDir + "/"}).String() + page
}

func (b tab) open(page string) {
	b.Helper()
	b.do(chromedp.Navigate(b.address(page)))
}

// evaluate gives the value of a JavaScript expression, into which it formats the arguments.
func evaluate[T any](b tab, format string, args ...any) T {
	b.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](fmt.Sprintf(format, args...), chromedp.EvalAwaitPromise))
	require.NoError(b, err)
	return value
}

// text is what a reader sees of the first match of a selector, with its white space collapsed.
func (b tab) text(selector string) string {
	b.Helper()
	return strings.Join(strings.Fields(evaluate[string](b, `document.querySelector(%q).innerText`, selector)), " ")
}

// texts gives the text of each match that is shown.
func (b tab) texts(selector string) []string {
	b.Helper()
	return evaluate[[]string](b,
		`[...document.querySelectorAll(%q)].filter(e => e.checkVisibility()).map(e => e.innerText.trim())`, selector)
}

func (b tab) click(selector string) {
	b.Helper()
	b.do(chromedp.Click(chromedp.CSS(selector)))
}

// follow clicks a link to another page.
func (b tab) follow(selector string) {
	b.Helper()
	must(b)(chromedp.RunResponse(b.ctx, chromedp.Click(chromedp.CSS(selector))))
}

func (b tab) await(selector string) {
	b.Helper()
	b.do(chromedp.WaitVisible(chromedp.CSS(selector)))
}

// markOf selects the mark of a Rule.
func markOf(rule string) string { return fmt.Sprintf(`.mark[title$=": %s"]`, rule) }

// proof selects the proof that is open.
const proof = ".panel.open"

func (b tab) openProof(rule string) {
	b.Helper()
	b.click(markOf(rule))
	b.await(proof)
}

const patience, poll = 45 * time.Second, 20 * time.Millisecond
