// These tests build sites with the command, from the projects in testdata, and use them from disk in Chromium.
package browser

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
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

func TestInChromium(t *testing.T) {
	chromium, all := startChromium(t), buildSites(t)
	for _, group := range []map[string]func(tab){readerTests, writerTests, proofTests, builtTests, safetyTests, longTests} {
		for name, test := range group {
			for _, s := range []screen{phone, desktop} {
				t.Run(name+"/"+s.name, func(t *testing.T) { test(newTab(chromium, t, all, s)) })
			}
		}
	}
	t.Run("a proof leaves its text in view and in place/tablet", func(t *testing.T) {
		leavesItsText(newTab(chromium, t, all, tablet))
	})
}

// startChromium starts a headless browser that stops with the test.
func startChromium(t *testing.T) context.Context {
	t.Helper()
	path, err := exec.LookPath("chromium")
	testkit.Need(t, err)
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

// sites is a directory with a site for each kind of run.
type sites string

// The sites, each the name of its directory.
const (
	whole    = "whole/"    // the project as it is
	sharded  = "sharded/"  // one of two shards
	drifted  = "drifted/"  // after a sentence was reworded
	released = "released/" // from the example of format 1
	hostile  = "hostile/"  // with markup in all of its text
	built    = "built/"    // the project whose pages are HTML
	merged   = "merged/"   // that one, on two sets of versions
	long     = "long/"     // of 40 pages
)

// copyProject copies a project of testdata, and gives a function that runs a program there.
func copyProject(t *testing.T, name, dir string) func(program string, args ...string) {
	require.NoError(t, os.CopyFS(dir, os.DirFS(filepath.Join("testdata", name))))
	return func(program string, args ...string) {
		cmd := exec.Command(program, args...)
		cmd.Dir, cmd.Env = dir, append(os.Environ(), "GITHUB_ACTIONS=false")
		out, _ := cmd.CombinedOutput()
		assert.Contains(t, []int{0, 1, 3}, cmd.ProcessState.ExitCode(), "%s %v: %s", program, args, out)
	}
}

func buildSites(t *testing.T) sites {
	dir, other, binary := t.TempDir(), t.TempDir(), testkit.Binary(t)
	run, runOther := copyProject(t, "project", dir), copyProject(t, "built", other)
	// A crash waits for a session to time out.
	var slow sync.WaitGroup
	defer slow.Wait()
	slow.Go(func() {
		runOther(binary, "--kafka", "embedded", "--json", "pinned.json", "--site", filepath.Join(dir, built))
	})

	run("git", "init", "-q")
	run("git", "add", "docs", "features")
	run("git", "-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "--no-gpg-sign", "-qm", "Base")
	run(binary, "--kafka", "embedded", "--json", "whole.json", "--site", whole)
	run(binary, "--kafka", "embedded", "--json", "shard.json", "--shard", "1/2")
	run(binary, "report", "shard.json", "--site", sharded)
	run(binary, "report", filepath.Join(testkit.Root, "cmd/verify-docs/internal/report/testdata/v1.json"), "--site", released)
	writeHostile(t, filepath.Join(dir, "whole.json"), filepath.Join(dir, "hostile.json"))
	run(binary, "report", "hostile.json", "--site", hostile)
	writeLong(t, filepath.Join(dir, "long.json"))
	run(binary, "report", "long.json", "--site", long)

	page := filepath.Join(dir, "docs/reading.md")
	text, err := os.ReadFile(page)
	require.NoError(t, err)
	reworded := strings.Replace(string(text), "with no policy stops", "with no policy waits", 1)
	require.NoError(t, os.WriteFile(page, []byte(reworded), 0o666))
	run(binary, "--kafka", "embedded", "--site", drifted)

	slow.Wait()
	writeOlder(t, filepath.Join(other, "pinned.json"), filepath.Join(other, "older.json"))
	runOther(binary, "report", "pinned.json", "older.json", "--site", filepath.Join(dir, merged))
	return sites(dir)
}

// A tab is one test's view of the sites. Tests take turns in one real tab, since a new one is dear.
// The test fails if a script throws, or if a page makes a request.
type tab struct {
	*testing.T
	screen
	sites sites
	ctx   context.Context
}

func newTab(chromium context.Context, t *testing.T, all sites, s screen) tab {
	ctx, cancel := context.WithTimeout(chromium, patience)
	t.Cleanup(cancel)
	b := tab{t, s, all, ctx}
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

func (b tab) address(page string) string {
	return (&url.URL{Scheme: "file", Path: string(b.sites) + "/"}).String() + page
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

const patience, poll = 90 * time.Second, 20 * time.Millisecond
