package shell_test

import (
	"encoding/json"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"verifydocs/internal/shell"
)

func TestAShellReadsBackEachWord(t *testing.T) {
	pieces := rapid.SampledFrom([]string{
		"a", "é", " ", "'", `"`, "$HOME", "`", `\`, "#", "##[", "~", "*", "?", "!", "{a,b}", "=", "-", "%s", ";", "&", "|",
		"(", "<", "\t", "\n", "\r", "\x1b", "\xff", "\u202e", "\u00a0",
	})
	var words []string
	for seed := range 1000 {
		words = append(words, strings.Join(rapid.SliceOfN(pieces, 0, 5).Example(seed), ""))
	}
	line := shell.Quote(words...)
	assert.NotRegexp(t, `[\t\r\x1b\x{202e}\x{a0}\x{fffd}]|##\[`, line, "an output would change these")
	for _, name := range []string{"sh", "bash"} {
		out, err := exec.Command(name, "-c", `printf '%s\0' `+line).Output()
		require.NoError(t, err)
		assert.Equal(t, words, strings.Split(strings.TrimSuffix(string(out), "\x00"), "\x00"), name)
	}
}

func TestACommandIsFoundOnlyAtTheEndOfALine(t *testing.T) {
	steps := shell.Command{Verb: "steps"}
	assert.Equal(t, shell.Advice{Before: "verify-docs steps lists them; run: ", Command: steps, After: "\nmore"},
		steps.In("verify-docs steps lists them; run: verify-docs steps\nmore"))
	assert.Equal(t, shell.Advice{Before: "no command"}, steps.In("no command"))
	assert.Equal(t, shell.Advice{Before: "a\nb"}, shell.Command{}.In("a\nb"))
}

func TestACommandIsStoredAsItsLine(t *testing.T) {
	data, err := json.Marshal(shell.Command{Verb: "accept", Flag: "docs", Value: "my docs", Arg: "-f/a.feature"})
	require.NoError(t, err)
	var read shell.Command
	require.NoError(t, json.Unmarshal(data, &read))
	assert.Equal(t, shell.Line("verify-docs accept --docs 'my docs' ./-f/a.feature"), read)
}
