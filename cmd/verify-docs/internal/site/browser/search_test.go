package browser

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/cmd/verify-docs/internal/answer"
	"verifydocs/cmd/verify-docs/internal/lookup"
	"verifydocs/cmd/verify-docs/internal/run"
	"verifydocs/docs"
	"verifydocs/features"
	"verifydocs/internal/lists"
	"verifydocs/internal/source"
	"verifydocs/internal/testkit"
)

func TestSearch(t *testing.T) {
	onEachScreen(t, map[string]func(tab){
		"it finds an error or a setting in other docs": searchFinds,
		"every page leads to it":                       searchesFromAnyPage,
		"it finds what an engineer on call types":      findsSymptoms,
		"it says when words match weakly":              admitsWeakWords,
		"it is not sure of an error that is unknown":   admitsUnknownErrors,
		"it agrees with diagnose":                      agreesWithDiagnose,
		"it takes a long trace from the sidebar":       takesLongTrace,
	})
}

// unrun is our own guide, from a run that selected one scenario, which expects no error.
var unrun = newSite("unrun", func(w workDir) {
	w.verifyDocs("--kafka", "embedded", "--json", "results.json", "--site", "site", "guide/terms.md#lag")
})

// catalogue is the one that diagnose uses.
var catalogue = sync.OnceValue(func() *lookup.Catalogue {
	return answer.Catalogue(run.Read(source.Tree{FS: docs.FS}, source.Tree{FS: features.FS}))
})

// found is what the search shows. Sections are PAGE#SECTION, without the page's folder and extension.
type found struct {
	Status   string
	Weak     bool
	Sections []string
}

var aroundName = regexp.MustCompile(`^.*/|\.(html|md)\b`)

func shortLink(link string) string { return aroundName.ReplaceAllString(link, "") }

// shown is a script that reads the results. A link may lead to a sentence, so the index gives its section.
const shown = `(() => {
	window.sections ??= JSON.parse(document.getElementById("verify-docs-index").textContent).sections;
	const status = document.querySelector(".found > p");
	const sectionOf = (href, [file, id] = href.split("#")) => sections.find(s =>
		s.href === href || s.href.split("#")[0] === file && s.entries.some(entry => entry.id === id)).href;
	return { Status: status.textContent, Weak: status.matches(".weak"),
		Sections: [...document.querySelectorAll(".found > ol a")].map(a => sectionOf(a.getAttribute("href"))) };
})()`

// search puts each query in the open page's box in turn. Line ends become spaces, as they do in a paste.
func (b tab) search(queries ...string) []found {
	b.Helper()
	list, err := json.Marshal(queries)
	require.NoError(b, err)
	all := evaluate[[]found](b, `%s.map(query => {
		const box = document.querySelector("main input");
		box.value = query.replace(/\r?\n/g, " ");
		box.dispatchEvent(new Event("input"));
		return %s;
	})`, list, shown)
	for i := range all {
		all[i].Sections = lists.Map(all[i].Sections, shortLink)
	}
	return all
}

func (f found) first() string { return append(slices.Clone(f.Sections), "")[0] }

func searchFinds(b tab) {
	b.open(whole + front)
	for query, want := range map[string]string{
		"consume_reset_offset": "reading#policies",
		"consumeresetoffset":   "reading#policies",
		"keeps its posi":       "reading#hand-offs",
		"handoff":              "reading#hand-offs",
		"ERROR worker-7 fetch of orders[3] gave: offset out of range (1), exiting":     "reading#errors",
		"is outside the range of offsets maintained by the server for the given topic": "reading#errors", // only observed
		"zebra crossing": "",
	} {
		assert.Equal(b, want, b.search(query)[0].first(), query)
	}
	b.open(whole + front)
	b.do(chromedp.SendKeys(chromedp.CSS("main input"), "no policy stops"+kb.Enter))
	before := b.texts(".found a")
	b.follow(".found a")
	assert.Contains(b, b.text(":target"), "a consumer with no policy stops")
	b.back()
	assert.Equal(b, before, b.texts(".found a"), "Back shows the results again")
}

// sidebarBox selects the search box beside a page's text, and opens the menu that holds it on a phone.
func (b tab) sidebarBox() string {
	if b.screen == phone {
		b.click(".narrow summary")
		return ".narrow input"
	}
	return ".wide input"
}

func searchesFromAnyPage(b tab) {
	b.open(whole + reading)
	must(b)(chromedp.RunResponse(b.ctx, chromedp.SendKeys(chromedp.CSS(b.sidebarBox()), "kcat"+kb.Enter)))
	assert.Equal(b, []string{"Errors"}, b.texts(".found a"))
}

func findsSymptoms(b tab) {
	b.open(unrun + front)
	const missing = "symptoms#some-messages-are-missing-or-lost"
	for query, want := range map[string][]string{
		"missing messages":   {missing},
		"lost messages":      {missing},
		"duplicate messages": {"symptoms#duplicate-messages"},
		"lag stuck at 1":     {"transactions#a-lag-that-never-reaches-0", "symptoms#the-lag-or-the-offsets-look-wrong"},
		"rebalancing":        {"groups-and-partitions#a-rebalance-that-does-not-end", "terms#rebalance"},
		"handoff":            {"dekaf#hand-offs", "terms#hand-off"},
		"hand off":           {"dekaf#hand-offs", "terms#hand-off"},
		"repeated events":    {"symptoms#duplicate-messages"},
		"missing mes":        {missing},
		"duplciate mesages":  {"symptoms#duplicate-messages"},
		"lost records":       {missing}, // also an error of franz-go
		"AUTO_OFFSET_RESET":  {"reset-policies#reset-policies"},

		"a failed message":                {"symptoms#a-failed-message-is-not-retried"},
		"kafka messages missing":          {missing},
		"offset not committing":           {"commits-and-crashes#a-commit-that-does-not-move"},
		"consumer not receiving messages": {"symptoms#no-messages-arrive-and-there-is-no-error"},
		"why does my consumer reread everything after a restart": {
			"reset-policies#a-new-group-id-at-each-start", "spring#the-same-messages-come-again-at-each-start",
		},
	} {
		got := b.search(query)[0]
		assert.Contains(b, want, got.first(), query)
		assert.False(b, got.Weak, query)
	}

	text, err := os.ReadFile("testdata/queries.txt")
	require.NoError(b, err)
	rows := regexp.MustCompile(`(?m)^(.+) \| (.+)$`).FindAllStringSubmatch(string(text), -1)
	require.Greater(b, len(rows), 60)
	var first, topThree int
	for i, got := range b.search(lists.Map(rows, func(row []string) string { return row[1] })...) {
		place := slices.IndexFunc(got.Sections, func(s string) bool { return slices.Contains(strings.Fields(rows[i][2]), s) })
		if place == 0 {
			first++
		} else {
			b.Logf("%q has its answer in place %d: %v", rows[i][1], place+1, got.Sections[:min(3, len(got.Sections))])
		}
		if place >= 0 && place < 3 {
			topThree++
		}
	}
	b.Logf("Of %d queries, %d have their answer first, and %d in the first three", len(rows), first, topThree)
	// These leave room for the guide's words to change.
	assert.GreaterOrEqual(b, 100*first/len(rows), 75)
	assert.GreaterOrEqual(b, 100*topThree/len(rows), 85)
}

func admitsWeakWords(b tab) {
	b.open(unrun + searchPage)
	got := b.search("kerberos keytab login", "zebra", "duplicate messages yesterday", "duplciate messages")
	assert.Equal(b, []bool{true, true, true, false}, lists.Map(got, func(f found) bool { return f.Weak }))
	assert.Regexp(b, `^No section matches well\..* does not have “kerberos”, “keytab”\.$`, got[0].Status)
	assert.Equal(b, found{Status: "Nothing matches. The guide does not have “zebra”.", Weak: true}, got[1])
	assert.Equal(b, "symptoms#duplicate-messages", got[2].first(), "not every word is needed")
	assert.Contains(b, got[3].Status, "Read “duplciate” as “duplicate”.")
}

// uncovered are real errors that the guide does not have. Some are close to one that it has.
var uncovered = []string{
	"TopicAuthorizationException",
	"org.apache.kafka.common.errors.TopicAuthorizationException: Not authorized to access topics: [orders]",
	"TOPIC_AUTHORIZATION_FAILED", "Broker: Group authorization failed", "SaslAuthenticationException",
	"SSLHandshakeException: PKIX path building failed", "RetriableCommitFailedException", "FrameTooLargeException",
	"Broker: Topic authorization failed",
	"IndexError: list index out of range", "DUPLICATE_SEQUENCE_NUMBER", "SQLException: Unable to commit against JDBC",
}

// javaTrace has an error as the cause in its middle. Its frames have the names of other errors.
func javaTrace(cause string, frames int) string {
	frame := "\tat shop.magic.MagicByte.lostRecords(CommitFailedException.java:12) ~[shop.jar:1.0]\n"
	return "Exception in thread \"main\" java.lang.RuntimeException: the job ended\n" + strings.Repeat(frame, frames) +
		"Caused by: " + cause + "\n" + strings.Repeat(frame, frames) + "\t... 12 more\n"
}

func admitsUnknownErrors(b tab) {
	b.open(unrun + searchPage)
	for _, text := range uncovered {
		for _, got := range b.search(text, javaTrace(text, 3)) {
			assert.True(b, got.Weak, text)
			assert.Contains(b, got.Status, "Nothing in the guide matches this error well", text)
		}
	}
	for _, text := range []string{
		"Authentication failed", "Connection refused", "Broken pipe", "Failed to construct kafka consumer", "Record is corrupt",
	} {
		got := b.search(text)[0]
		assert.False(b, catalogue().Find(text).Good, text)
		assert.True(b, got.Weak, text)
		assert.Contains(b, got.Status, "Nothing in the guide matches this error well", text)
	}
	assert.False(b, b.search("invalid timestamp")[0].Weak, "a heading has it")
	b.search(uncovered[0])
	assert.Empty(b, b.texts(".found a"))
	b.click(".found summary")
	b.await(".found details a")
	assert.Contains(b, b.text(".found details .weak"), "does not have “TopicAuthorizationException”")
}

// asDiagnosed is what the site must show for an answer of diagnose.
func asDiagnosed(r lookup.Result) found {
	return found{Weak: !r.Good, Sections: lists.Map(r.Sections, func(e lookup.Error) string { return shortLink(e.Link) })}
}

func agreesWithDiagnose(b tab) {
	wraps := []func(string) string{
		func(e string) string { return javaTrace(e, 2) },
		func(e string) string {
			return "Traceback (most recent call last):\r\n  File \"/app/MagicByte.py\", line 7, in run\r\n    poll()\r\nOops: " + e
		},
		func(e string) string {
			return "\x1b[31mERROR\x1b[0m 注文 " + e + "\n    at async LostRecords.run (/app/magic-byte.js:3:9)"
		},
		func(e string) string {
			return `{"trace": "ShopException: ` + e + `\n\tat org.springframework.A.b(A.java:1)"}`
		},
	}
	texts := lists.Map(catalogue().Errors, func(e lookup.Error) string { return e.Text })
	texts = slices.Compact(slices.Sorted(slices.Values(append(texts, uncovered...))))
	require.Greater(b, len(texts), 150)
	// Two plain words are taken for a symptom, and have the answer of diagnose folded below.
	twoWords := regexp.MustCompile(`^[a-z]+ [a-z]+$`)
	var queries []string
	for i, text := range texts {
		if !twoWords.MatchString(text) {
			queries = append(queries, text)
		}
		queries = append(queries, wraps[i%len(wraps)](text), "WARN "+text[:len(text)*3/4], "failed: Other"+text)
	}

	b.open(unrun + searchPage)
	good := 0
	for i, got := range b.search(queries...) {
		want := asDiagnosed(catalogue().Find(queries[i]))
		got.Status = ""
		assert.Equal(b, want, got, "%q", queries[i])
		if !want.Weak {
			good++
		}
	}
	assert.Greater(b, good, len(queries)/3)
	assert.Less(b, good, len(queries)*9/10)

	b.search("lost records")
	b.click(".found summary")
	b.await(".found details a")
	links := evaluate[[]string](b, `[...document.querySelectorAll(".found details a")].map(a => a.href)`)
	assert.Equal(b, asDiagnosed(catalogue().Find("lost records")).Sections, lists.Map(links, shortLink))
}

func takesLongTrace(b tab) {
	trace := javaTrace("org.apache.kafka.clients.consumer.LogTruncationException: Truncated partitions detected", 124)
	const page = "pages/guide/terms.html"
	onDisk := b.address(unrun + page)

	var mu sync.Mutex
	var requested []string
	files := http.FileServer(http.Dir(dirOf(b.T, unrun).path("site")))
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		requested = append(requested, strings.TrimSuffix(r.RequestURI, "?"))
		mu.Unlock()
		files.ServeHTTP(w, r)
	}))
	server.Config.MaxHeaderBytes = 4 << 10 // Go adds as much again, which makes the usual limit of 8 KB.
	server.Start()
	defer server.Close()

	for _, address := range []string{onDisk, server.URL + "/" + page} {
		b.do(chromedp.Navigate(address))
		box := chromedp.CSS(b.sidebarBox())
		b.do(chromedp.Focus(box))
		must(b)(chromedp.Call(b.ctx, input.InsertText, input.InsertTextParams{Text: trace}))
		must(b)(chromedp.RunResponse(b.ctx, chromedp.SendKeys(box, kb.Enter)))
		b.await(".found a")
		got := evaluate[found](b, "%s", shown)
		assert.False(b, got.Weak, address)
		assert.Equal(b, []string{"replicas#an-unclean-election"}, lists.Map(got.Sections, shortLink), address)
		assert.Empty(b, evaluate[string](b, "location.search + location.hash"))
		assert.True(b, evaluate[bool](b, `document.querySelector(".found a").getBoundingClientRect().bottom < innerHeight &&
			document.documentElement.scrollWidth <= innerWidth`), "the answer is in view")
	}
	mu.Lock()
	defer mu.Unlock()
	assert.Equal(b, []string{"/" + page, "/" + searchPage}, requested)
}

// Earlier releases stored neither the kind of a step nor the error that it expects.
func TestOlderResultsKnowTheSameErrors(t *testing.T) {
	results, err := os.ReadFile(dirOf(t, unrun).path("results.json"))
	require.NoError(t, err)
	typed := regexp.MustCompile(`,\n *"(asserts|sought|seeks_error|kind)": (true|".*")`)
	require.Contains(t, string(results), `"sought": "LogTruncationException",`)
	w := workDir{t, t.TempDir()}
	require.NoError(t, os.WriteFile(w.path("older.json"), typed.ReplaceAll(results, nil), 0o666))
	w.report("older.json")

	page, err := os.ReadFile(w.path("site/" + searchPage))
	require.NoError(t, err)
	_, data, _ := strings.Cut(string(page), `id="verify-docs-index">`)
	var index struct{ Catalogue json.RawMessage }
	require.NoError(t, json.NewDecoder(strings.NewReader(data)).Decode(&index))
	want, err := json.Marshal(catalogue())
	require.NoError(t, err)
	assert.JSONEq(t, string(want), string(index.Catalogue))
}

func TestLibrariesAreThePinnedReleases(t *testing.T) {
	lib := filepath.Join(testkit.Root, "cmd/verify-docs/internal/site/assets/lib")
	published := map[string]string{
		"minisearch/LICENSE.txt": "minisearch/LICENSE.txt", "minisearch/index.js": "minisearch/dist/umd/index.js",
		"stemmer/license": "stemmer/license", "stemmer/index.js": "stemmer/index.js",
	}
	copies, err := filepath.Glob(filepath.Join(lib, "*", "*"))
	require.NoError(t, err)
	require.Len(t, copies, len(published))
	for name, original := range published {
		copied, err := os.ReadFile(filepath.Join(lib, name))
		require.NoError(t, err)
		assert.True(t, string(copied) == packageFile(t, original), "%s is not the package's %s", name, original)
	}
}

func TestOnlyPagesThatSearchCarryTheLibraries(t *testing.T) {
	site := dirOf(t, whole).path("site")
	for page, want := range map[string]bool{front: true, searchPage: true, reading: false, resultsPage: false} {
		text, err := os.ReadFile(filepath.Join(site, page))
		require.NoError(t, err)
		for _, part := range []string{"class MiniSearch", "function stemmer", "Permission is hereby granted"} {
			assert.Equal(t, want, strings.Contains(string(text), part), fmt.Sprint(part, " in ", page))
		}
	}
}
