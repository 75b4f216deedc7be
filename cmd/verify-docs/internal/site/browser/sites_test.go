package browser

import (
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"verifydocs/internal/testkit"
)

// sitesDir has a directory for each site that a test has opened so far.
var sitesDir string

func TestMain(m *testing.M) {
	var err error
	if sitesDir, err = os.MkdirTemp("", "verify-docs-sites-"); err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(sitesDir)
	m.Run()
}

// builders has the function that writes each site, by its name.
var builders = map[string]func(workDir){}

// newSite gives the start of the addresses of a site, which is built when a test first opens it. The function must
// write it to "site" in its directory.
func newSite(name string, build func(workDir)) string {
	builders[name] = build
	return name + "/site/"
}

// A workDir is the directory in which a site is built.
type workDir struct {
	*testing.T
	dir string
}

// dirOf builds the site that an address starts with, unless that is done, and gives its directory.
func dirOf(t *testing.T, address string) workDir {
	name, _, _ := strings.Cut(address, "/")
	w := workDir{t, filepath.Join(sitesDir, name)}
	if os.Mkdir(w.dir, 0o777) == nil {
		builders[name](w)
	}
	require.DirExists(t, w.path("site"), "an earlier test could not build this site")
	return w
}

func (w workDir) path(name string) string { return filepath.Join(w.dir, name) }

// results is the JSON file of another site.
func (w workDir) results(site string) string { return dirOf(w.T, site).path("results.json") }

// copyProject copies a project of testdata.
func (w workDir) copyProject(name string) {
	require.NoError(w, os.CopyFS(w.dir, os.DirFS(filepath.Join("testdata", name))))
}

// replace edits a file.
func (w workDir) replace(file, old, replacement string) {
	text, err := os.ReadFile(w.path(file))
	require.NoError(w, err)
	require.Contains(w, string(text), old)
	require.NoError(w, os.WriteFile(w.path(file), []byte(strings.Replace(string(text), old, replacement, 1)), 0o666))
}

// run gives a program's exit code and output. Any verdict will do, but not a wrong call.
func (w workDir) run(program string, args ...string) (code int, output string) {
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env = w.dir, append(os.Environ(), "GITHUB_ACTIONS=false")
	out, _ := cmd.CombinedOutput()
	require.Contains(w, []int{0, 1, 3}, cmd.ProcessState.ExitCode(), "%s %v: %s", program, args, out)
	return cmd.ProcessState.ExitCode(), string(out)
}

func (w workDir) verifyDocs(args ...string) (code int, output string) {
	return w.run(testkit.Binary(w), args...)
}

// verify runs the project's scenarios on the embedded broker, and writes their results and the site.
func (w workDir) verify() {
	w.verifyDocs("--kafka", "embedded", "--json", "results.json", "--site", "site")
}

// report writes the site from some results.
func (w workDir) report(files ...string) {
	w.verifyDocs(append([]string{"report", "--site", "site"}, files...)...)
}

var (
	// whole is the project as it is.
	whole = newSite("whole", func(w workDir) {
		w.copyProject("project")
		w.run("git", "init", "-q")
		w.run("git", "add", "docs", "features")
		w.run("git", "-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "--no-gpg-sign", "-qm", "Base")
		w.verify()
	})
	// sharded is one of two shards.
	sharded = newSite("sharded", func(w workDir) {
		w.copyProject("project")
		w.verifyDocs("--kafka", "embedded", "--json", "results.json", "--shard", "1/2")
		w.report("results.json")
	})
	// drifted is the project after a sentence was reworded.
	drifted = newSite("drifted", func(w workDir) {
		w.copyProject("project")
		w.replace("docs/reading.md", "with no policy stops", "with no policy waits")
		w.verify()
	})
	// released is from the example of format 1.
	released = newSite("released", func(w workDir) {
		w.report(filepath.Join(testkit.Root, "cmd/verify-docs/internal/report/testdata/v1.json"))
	})
	// hostile has markup in all of its text.
	hostile = newSite("hostile", func(w workDir) {
		writeHostile(w.T, w.results(whole), w.path("results.json"))
		w.report("results.json")
	})
	// built is the project whose pages are HTML.
	built = newSite("built", func(w workDir) {
		w.copyProject("built")
		w.verify()
	})
	// merged is that one, on two sets of versions.
	merged = newSite("merged", func(w workDir) {
		writeOlder(w.T, w.results(built), w.path("older.json"))
		w.report(w.results(built), "older.json")
	})
	// long has 40 pages.
	long = newSite("long", func(w workDir) {
		writeLong(w.T, w.path("results.json"))
		w.report("results.json")
	})
	// guide is all of our own guide, with a real run of guideSections. VERIFY_DOCS_TEST_RESULTS may name the JSON
	// results of a whole run instead.
	guide = newSite("guide", func(w workDir) {
		results := os.Getenv("VERIFY_DOCS_TEST_RESULTS")
		if results == "" {
			results = "results.json"
			code, output := w.verifyDocs(append([]string{"--kafka", "local", "--json", results}, guideSections...)...)
			if code == 3 {
				testkit.Lacks(w, output)
			}
			require.Zero(w, code, output)
		}
		w.report(results)
	})
)

// guideSections are those whose proofs and pictures some test looks at.
var guideSections = []string{
	"guide/fail-on-data-loss.md#wait-the-hand-off-out", "guide/fail-on-data-loss.md#what-true-and-false-deliver",
	"guide/fail-on-data-loss.md#when-false-loses-records", "guide/commits-and-crashes.md#auto-commit-and-a-crash",
	"guide/byte-offsets.md#a-range-of-offsets-is-no-record-count", "guide/commits-and-crashes.md#delivered-handled-committed",
}
