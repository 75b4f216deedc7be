package example

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestHooksChangeNothingThatAScriptPrints(t *testing.T) {
	if _, err := exec.LookPath("bash"); err != nil {
		t.Skip(err)
	}
	commands := []string{
		"echo é", "echo '|' \"a & b\"", "echo $LINENO", "2>/dev/null A=1 printenv A", "echo node \\\n a", "echo `echo a | cat`",
		"echo `echo \\`echo a | cat\\``", "echo $?", "{ echo a; echo b; }", "cat <(echo a | cat)", "((1))",
		"for i in $(echo a b); do echo $i; done", "case a in a) echo a | cat;; esac", "echo \"$(echo $((1 | 2)))\"",
	}
	shapes := []string{
		"%s", "%s | cat", "%s |\n cat | cat", "! %s | cat", "%s 2>&1 | cat && echo $?", "%s & wait", "%s | cat & wait",
		"f() { %s | cat; }; f", "false || %s | cat", "cat <<E | cat\n$(echo a | cat)\nE\n%s", "%s | cat # a | b &",
	}
	run := func(script string) string {
		file := filepath.Join(t.TempDir(), "example.sh")
		require.NoError(t, os.WriteFile(file, []byte(script), 0o600))
		cmd := exec.Command("bash", "-e", "-o", "pipefail", file)
		cmd.Env = append(cmd.Environ(), "BASH_ENV=./prelude.bash", "VERIFY_DOCS_NOTES=/dev/stdout")
		out, err := cmd.CombinedOutput()
		require.NoError(t, err, "%s\n%s", script, out)
		return string(out)
	}
	for _, shape := range shapes {
		script := ""
		for _, command := range commands {
			script += strings.Replace(shape, "%s", command, 1) + "\necho $LINENO\n"
		}
		hooked := withHooks(script)
		assert.NotEqual(t, script, hooked, "no hook was put in")
		assert.Equal(t, run(script), run(hooked), shape)
	}
}
