package example

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

// Each standard error is what the real interpreter or compiler printed for that code.
func TestOnlyAProgramsOwnWordsCanBeExpected(t *testing.T) {
	const traceback = "Traceback (most recent call last):\n  File \"/tmp/example.py\", line 1, in <module>\n"
	for name, c := range map[string]struct {
		language, code, stderr string
		says                   string
		saysNot                []string
	}{
		"an exception": {"python", `int("x")  # out of range`,
			traceback + "    int(\"x\")  # out of range\nValueError: invalid literal\n",
			"ValueError: invalid", []string{"out of range", "Traceback", "example.py", "the log"}},
		"a misspelt name": {"python", `raise ValueErorr("out of range")`,
			traceback + "    raise ValueErorr(\"out of range\")\n          ^^^^^^^^^^\n" +
				"NameError: name 'ValueErorr' is not defined. Did you mean: 'ValueError'?\n",
			"NameError", []string{"out of range", "ValueError", "not defined"}},
		"a syntax error": {"python", `print("lost"`,
			"  File \"/tmp/example.py\", line 1\n    print(\"lost\"\n         ^\nSyntaxError: '(' was never closed\n",
			"SyntaxError", []string{"lost", "closed"}},
		"a log line before the crash": {"python", "f()",
			"%4|1.0|OFFSET| offset out of range\n" + traceback + "    f()\nKeyError: 1\n",
			"KeyError", []string{"out of range"}},
		"an exception group": {"python", `raise ExceptionGroup("g", [f("lost")])`,
			"  + Exception Group Traceback (most recent call last):\n  |   File \"/tmp/example.py\", line 1, in <module>\n" +
				"  |     raise ExceptionGroup(\"g\", [f(\"lost\")])\n  | ExceptionGroup: g (1 sub-exception)\n" +
				"  +-+---------------- 1 ----------------\n    | KeyError: 1\n",
			"KeyError", []string{"lost"}},
		"a message and an exit": {"sh", "echo gone >&2; exit 3", "gone\n", "gone", []string{"echo"}},
		"a misspelt command": {"sh", "kact -t missing", "example.sh: line 1: kact: command not found\n",
			"command not found", []string{"not found", "exit status"}},
		"a Java exception": {"java", `throw new IllegalStateException("gone");`,
			"[main] WARN org.apache.kafka.clients.NetworkClient - lost\n" +
				"Exception in thread \"main\" java.lang.IllegalStateException: gone\n\tat Demo.seekToEnd(Demo.java:3)\n" +
				"Caused by: java.io.IOException: cause\n\t... 1 more\n",
			"IOException: cause", []string{"lost", "seekToEnd", "Exception in thread"}},
		"a Java log and an exit": {"java", "System.exit(1);", "[main] WARN a.B - lost\ngone\n", "gone", []string{"lost"}},
		"a missing module": {"js", `require("lost")`,
			"node:internal/modules/cjs/loader:1210\n  throw err;\n  ^\n\nError: Cannot find module 'lost'\n",
			"Cannot find module", []string{"lost", "throw"}},
		"a trace": {"sh", "set -x; false lost", "+ false lost\n", "exit status 1", []string{"lost"}},
	} {
		failure := Example{Language: c.language, Code: c.code}.crash("the log ends:\n"+c.stderr, "exit status 1", c.stderr)
		assert.True(t, failure.Says(c.says), "%s: %+v", name, failure)
		for _, text := range c.saysNot {
			assert.False(t, failure.Says(text), "%s says %q", name, text)
		}
	}
}

func TestACompilersEchoIsNoError(t *testing.T) {
	x := Example{Language: "c", Code: "int main(void) { puts(out_of_range) }"}
	failure := x.rejection("example.c:1:23: error: 'out_of_range' undeclared\n    1 | " + x.Code + "\n      |  ^~~\n")
	assert.True(t, failure.Says("undeclared"))
	assert.False(t, failure.Says("out_of_range"))
	assert.False(t, failure.Says("puts"))
}
