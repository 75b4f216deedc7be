package browser

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestWriter(t *testing.T) {
	onEachScreen(t, map[string]func(tab){
		"what could not run is listed with its remedy": listsWhatCouldNotRun,
		"a missing shard is listed with its remedy":    listsAMissingShard,
		"drift shows both wordings":                    showsDrift,
		"what nothing proves is marked and listed":     showsUnproven,
		"a known-wrong claim needs attention":          listsKnownWrong,
		"the failing scenario is the open one":         opensTheFailure,
	})
}

func listsWhatCouldNotRun(b tab) {
	b.open(whole + resultsPage)
	assert.Regexp(b, `Could not run Reason: it needs a real Kafka.* Remedy: verify-docs --kafka local .*On Apache Kafka`,
		b.text(".attention"))
	b.follow(".attention .not-run li a")
	b.await(proof)
	assert.Regexp(b, `A real broker .*Reason it needs a real Kafka.* Remedy verify-docs --kafka local`, b.text(proof))
}

func listsAMissingShard(b tab) {
	b.open(sharded + front)
	assert.Contains(b, b.text("main"), "These results are incomplete: shard 2/2 is missing")
	b.follow("main > .problem a")
	assert.Regexp(b, `shard 2/2 is missing Remedy: Run verify-docs with --shard 2/2.* `+
		`Reason: shard 2/2 is missing Remedy: Run verify-docs with --shard 2/2.* \d scenarios .*\.feature:\d`, b.text(".attention"))
}

func showsDrift(b tab) {
	b.open(whole + reading)
	oldLink := evaluate[string](b, "document.querySelector(%q).hash", markOf("No policy"))

	b.open(drifted + resultsPage)
	assert.Equal(b, []string{"stops", "waits"}, b.texts(".attention .drifted :is(del, ins)"))
	assert.Regexp(b, `Was On OFFSET_OUT_OF_RANGE, .* stops\. Now On OFFSET_OUT_OF_RANGE, .* waits\..* verify-docs accept`,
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

func opensTheFailure(b tab) {
	b.open(whole + reading)
	b.openProof("Half true")
	assert.Len(b, b.texts(proof+" .scenario"), 2)
	open := b.texts(proof + " .scenario[open] > summary")
	require.Len(b, open, 1)
	assert.Regexp(b, `(?s)failed.*latest`, open[0])
	assert.Regexp(b, `earliest ✓ passed 10-20 .* latest ✕ failed nothing`, b.text(proof+" .values"))
}
