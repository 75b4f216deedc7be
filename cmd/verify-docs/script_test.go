// The tests of the command are scripts, testdata/TOPIC/NAME.txtar, in the language of
// github.com/rogpeppe/go-internal/testscript. Each runs in a directory of its own, with its archive's files:
//
//	# A reworded sentence is drift.
//	replace docs/page.md everything 'almost everything'
//	exits 1 verify-docs check --json results.json
//	cmp stdout drift.out
//	json results.json '.problems[].line' 4
//
//	-- docs/page.md --
//	…
//
// Run some with `go test ./cmd/verify-docs -run Scripts/TOPIC/NAME`. The flag -update rewrites the archive's
// files that cmp finds to differ, and -testwork keeps the directory. VERIFY_DOCS_TEST_BINARY names a binary to
// test in place of this checkout's, such as an older one on which a new script must fail.
//
// A script has your variables and caches, except GITHUB_*, KAFKA_* and DEKAF_*. $ROOT is the checkout, $BIN is
// the directory of verify-docs, and git has an author. Beside testscript's own commands, it has these:
//
//	exits [-raw] [-promptly] CODE PROGRAM [ARG...]
//		Runs the program, and requires that exit code. Unless -raw is given, what differs between runs is
//		normalised in stdout and stderr: see normalise. Progress, on stderr, is in order only with --jobs 1.
//		The program has five minutes, or 20 seconds with -promptly.
//	json FILE FILTER [WANT]
//		Requires that the values of a jq filter, joined by spaces, are WANT. Strings have no quotes. Without
//		WANT it prints them, one to a line. The filter `ran` gives each scenario that was selected.
//	needs WHAT...
//		Skips the script, or fails it under CI=true, unless the machine has each of these: kafka (what
//		--kafka local runs), a client as steps name it, a language of examples, history (a clone that
//		reaches back to the release) or exec:PROGRAM.
//	replace FILE OLD NEW
//		Replaces each OLD, of which there must be one at least. In both, \n is a line break.
//	project NAME [DIR]
//		Copies testdata/projects/NAME, such as one-claim, to the script's directory or to DIR.
//	scenario FILE
//		Makes the project one-claim with the steps in FILE, which then begin on line 7 of features/f.feature.
//	guide
//		Copies the checkout's guide to docs and features.
//
// The commands that act on a run while it lasts are in process_test.go and fault_test.go, and those that start
// a server in servers_test.go. follow, in tutorial_test.go, runs the commands on a page, and action, in
// action_test.go, the GitHub action. paste, in paste_test.go, runs a command that was printed.
// The scripts in testdata/container run only under `make test-container`.
package main

import (
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/shirou/gopsutil/v4/process"
	"github.com/stretchr/testify/require"
	"github.com/twmb/franz-go/pkg/kadm"

	"verifydocs/internal/testkit"
)

var update = flag.Bool("update", false, "rewrite the golden files in the scripts, and the references")

// verb is a script's command that cannot be negated, and takes at least so many arguments.
type verb struct {
	run   func(ts *testscript.TestScript, args []string)
	least int
	usage string
}

var commands = map[string]verb{
	"action":      {cmdAction, 1, "[-only NAME] CODE [INPUT=VALUE...]"},
	"cut-index":   {cmdCutIndex, 0, ""},
	"disguise":    {cmdDisguise, 0, ""},
	"ends":        {cmdEnds, 1, "[-raw] [-promptly] CODE"},
	"exits":       {cmdExits, 2, "[-raw] [-promptly] CODE PROGRAM [ARG...]"},
	"fake-docker": {cmdFakeDocker, 0, ""},
	"follow":      {cmdFollow, 1, "PAGE"},
	"gate":        {cmdGate, 1, "FILE"},
	"guide":       {cmdGuide, 0, ""},
	"held":        {cmdHeld, 0, ""},
	"json":        {cmdJSON, 2, "FILE FILTER [WANT]"},
	"live":        {cmdLive, 0, "[FLAG...]"},
	"needs":       {cmdNeeds, 1, "WHAT..."},
	"paste":       {cmdPaste, 3, "FILE CODE LEAD"},
	"prints":      {cmdPrints, 1, "REGEXP"},
	"project":     {cmdProject, 1, "NAME [DIR]"},
	"release":     {cmdRelease, 0, ""},
	"replace":     {cmdReplace, 3, "FILE OLD NEW"},
	"scenario":    {cmdScenario, 1, "FILE"},
	"signal":      {cmdSignal, 1, "INT|KILL|STOP|0 [TEXT]"},
	"start":       {cmdStart, 1, "PROGRAM [ARG...]"},
	"team-broker": {cmdTeamBroker, 0, ""},
	"team-has":    {cmdTeamHas, 2, "TOPICS GROUPS"},
	"tidy":        {cmdTidy, 0, ""},
}

func TestScripts(t *testing.T) {
	t.Parallel()
	topics := map[string][]string{}
	require.NoError(t, filepath.WalkDir("testdata", func(path string, _ os.DirEntry, err error) error {
		if filepath.Ext(path) == ".txtar" {
			topic := strings.TrimPrefix(filepath.Dir(path), "testdata/")
			topics[topic] = append(topics[topic], path)
		}
		return err
	}))
	delete(topics, "container")
	require.NotEmpty(t, topics)
	for topic, files := range topics {
		t.Run(topic, func(t *testing.T) {
			t.Parallel()
			runScripts(t, files)
		})
	}
}

func runScripts(t *testing.T, files []string) {
	params := testscript.Params{
		Files: files, Setup: setUp, UpdateScripts: *update, RequireUniqueNames: true,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){},
	}
	for name, c := range commands {
		params.Cmds[name] = func(ts *testscript.TestScript, negated bool, args []string) {
			if negated || len(args) < c.least {
				ts.Fatalf("usage: %s %s", name, c.usage)
			}
			c.run(ts, args)
		}
	}
	params.Deadline, _ = t.Deadline()
	testscript.RunT(terse{t}, params)
}

// terse keeps a script's log to the phase that failed, and your variables out of it, even under -v.
type terse struct{ *testing.T }

func (terse) Verbose() bool { return false }

func (t terse) Run(name string, f func(testscript.T)) {
	t.T.Run(name, func(t *testing.T) { f(terse{t}) })
}

// script is the state of one script.
type script struct {
	t *testing.T
	// runs are the programs that have started and not ended, oldest first.
	runs []*job
	// gates are the FIFOs at which scenarios stop, and holding is their writing ends.
	gates   []string
	holding []*os.File
	// family is what the runs had started when they were last held.
	family []*process.Process
	team   *kadm.Client
}

type scriptKey struct{}

func state(ts *testscript.TestScript) *script { return ts.Value(scriptKey{}).(*script) }

var withheld = regexp.MustCompile(`^(GITHUB|KAFKA|DEKAF|GIT)_`)

func setUp(env *testscript.Env) error {
	t := env.T().(terse).T
	env.Values[scriptKey{}] = &script{t: t}
	bin := t.TempDir()
	env.Vars = slices.Concat(slices.DeleteFunc(os.Environ(), withheld.MatchString), env.Vars, []string{
		"HOME=" + os.Getenv("HOME"), "ROOT=" + testkit.Root, "BIN=" + bin, "PATH=" + bin + ":" + os.Getenv("PATH"),
		"GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.invalid",
		"GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.invalid",
	})
	return os.Symlink(testkit.Binary(t), filepath.Join(bin, "verify-docs"))
}
