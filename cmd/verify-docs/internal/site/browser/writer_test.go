package browser

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/internal/testkit"
)

func TestWriter(t *testing.T) {
	onEachScreen(t, map[string]func(tab){
		"what could not run is listed with its remedy": listsWhatCouldNotRun,
		"a missing shard is listed with its remedy":    listsAMissingShard,
		"drift shows both wordings":                    showsDrift,
		"what nothing proves is marked and listed":     showsUnproven,
		"a known-wrong claim needs attention":          listsKnownWrong,
		"the command for a rewording works":            acceptsARewording,
		"the command for a change of meaning works":    acceptsAChangeOfMeaning,
		"a changed title has lines, and no command":    showsWhatToEdit,
		"the command that reruns a failure works":      rerunsAFailure,
	})
}

func listsWhatCouldNotRun(b tab) {
	b.open(whole + resultsPage)
	assert.Regexp(b, `Could not run Reason: it needs a real Kafka.* Remedy: verify-docs .*On Apache Kafka`,
		b.text(".attention"))
	const remedy = "verify-docs --kafka local --json results.json --site site"
	assert.Equal(b, remedy, b.command(".attention .not-run"))
	b.follow(".attention .not-run li a")
	b.await(proof)
	assert.Regexp(b, `A real broker .*Reason it needs a real Kafka.* Remedy`, b.text(proof))
	assert.Equal(b, remedy, b.command(proof))
}

func listsAMissingShard(b tab) {
	b.open(sharded + front)
	assert.Contains(b, b.text("main"), "These results are incomplete: shard 2/2 is missing")
	b.follow("main > .problem a")
	assert.Regexp(b, `Reason: shard 2/2 is missing Remedy: .*--shard 2/2.* \d scenarios .*\.feature:\d`, b.text(".attention"))
	commands := b.texts(".attention > .problem:first-of-type .command")
	require.Len(b, commands, 2)
	project := copyOf(b, sharded)
	project.paste(commands[0])
	_, output := project.paste(commands[1])
	assert.Contains(b, output, "Claims: ")
	assert.NotRegexp(b, "incomplete|not selected", output)
}

func showsDrift(b tab) {
	b.open(whole + reading)
	oldLink := evaluate[string](b, "document.querySelector(%q).hash", markOf("No policy"))

	b.open(drifted + resultsPage)
	assert.Equal(b, []string{"stops", "waits"}, b.texts(".attention .drifted :is(del, ins)"))
	assert.Regexp(b, `Was On OFFSET_OUT_OF_RANGE, .* stops\. Now On OFFSET_OUT_OF_RANGE, .* waits\.`,
		b.text(".attention .drifted"))
	assert.NotRegexp(b, `\[-|not selected`, b.text(".headline")+b.text(".attention"))
	b.follow(".attention .drifted a")
	assert.Equal(b, "On OFFSET_OUT_OF_RANGE, a consumer with no policy waits.", b.text(".drifted:target"))
	assert.Equal(b, []string{"stops", "waits"}, b.texts("article :is(del, ins)"))
	assert.NotEmpty(b, b.texts(markOf("Everything is read")+".modelled"), "the other claims ran")

	b.open(drifted + front)
	b.open(drifted + reading + oldLink)
	b.await(proof)
	assert.Equal(b, []string{"stops", "waits"}, b.texts(proof+" :is(del, ins)"))
}

func showsUnproven(b tab) {
	const sentence = "It has been so for years."
	b.open(whole + reading)
	assert.Equal(b, []string{sentence}, b.texts(".claimed.unproven:has(+ .mark.unproven)"))
	b.follow(".mark.unproven")
	require.Equal(b, []string{sentence}, b.texts(".unproven-text a"))
	b.follow(".unproven-text a")
	assert.Equal(b, sentence, b.text(":target"))
}

func listsKnownWrong(b tab) {
	b.open(whole + resultsPage)
	assert.Regexp(b, `Known to be wrong .*Everything twice .*every record twice.* It reads each once`, b.text(".attention"))
	b.follow(".attention .known-wrong a")
	b.await(proof)
	assert.Contains(b, b.text(proof), "Expected 10, 10 Observed 10")
}

// reworded has three drifts in one feature, whose directory needs quoting: a rewording, a change of meaning, and a
// change of meaning in a quoted title.
var reworded = newSite("reworded", func(w workDir) {
	w.copyProject("reworded")
	require.NoError(w, os.Rename(w.path("features"), w.path("our $features")))
	w.replace("docs/page.md", "that are there", "that are present")
	w.replace("docs/page.md", "do not expire", "never expire")
	w.replace("docs/page.md", "a new group skips", "only a new group skips")
	w.verifyDocs("check", "--features", "our $features", "--site", "site")
})

// command clicks the one command within an element, and gives what the reader would then copy.
func (b tab) command(within string) string {
	b.Helper()
	require.Len(b, b.texts(within+" .command"), 1)
	b.click(within + " .command")
	return evaluate[string](b, "getSelection().toString()")
}

// copyOf copies the directory in which a site was built.
func copyOf(b tab, site string) workDir {
	w := workDir{b.T, b.TempDir()}
	require.NoError(b, os.CopyFS(w.dir, os.DirFS(dirOf(b.T, site).dir)))
	return w
}

// paste gives a command to a shell that has verify-docs on its PATH.
func (w workDir) paste(command string) (code int, output string) {
	return w.run("env", "PATH="+filepath.Dir(testkit.Binary(w))+":"+os.Getenv("PATH"), "sh", "-c", command)
}

// pastes requires that a command succeeds in the reworded project, and gives its feature after that.
func pastes(b tab, command string) string {
	project := copyOf(b, reworded)
	code, output := project.paste(command)
	require.Zero(b, code, "%s: %s", command, output)
	feature, err := os.ReadFile(project.path("our $features/f.feature"))
	require.NoError(b, err)
	return string(feature)
}

// drift selects one of the reworded project's, counted from 1, on the page of results.
func drift(n string) string { return ".attention > .drifted:nth-child(" + n + " of .drifted)" }

func acceptsARewording(b tab) {
	b.open(reworded + resultsPage)
	feature := pastes(b, b.command(drift("1")))
	assert.Contains(b, feature, "that are present")
	assert.Contains(b, feature, "do not expire", "the change of meaning is still to be judged")
}

func acceptsAChangeOfMeaning(b tab) {
	b.open(reworded + resultsPage)
	assert.Regexp(b, `"not" became "never" if the scenarios prove the new wording too, run:`, b.text(drift("2")))
	command := b.command(drift("2"))
	assert.Contains(b, pastes(b, command), "never expire")
	b.follow(drift("2") + " a")
	assert.Contains(b, b.texts("article .command"), command)
}

func showsWhatToEdit(b tab) {
	b.open(reworded + resultsPage)
	assert.Empty(b, b.texts(drift("3")+" .command"))
	assert.NotContains(b, b.text(drift("3")), "verify-docs")
	assert.Regexp(b, `in our \$features/f.feature: replace line 25 with: Scenario: .*only a new group`, b.text(drift("3")))
}

func rerunsAFailure(b tab) {
	b.open(whole + reading)
	b.openProof("Half true")
	code, output := copyOf(b, whole).paste(b.command(proof + " .scenario[open]"))
	assert.Equal(b, 1, code)
	assert.Contains(b, output, "Scenarios: 1 failed")
}
