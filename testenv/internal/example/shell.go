package example

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"

	"verifydocs/testenv/internal/client"
	"verifydocs/testenv/internal/host"
	"verifydocs/testenv/internal/tools"
)

var (
	shell = bash("shell", []string{"sh", "bash", "shellscript"}, "-e", "-o", "pipefail")
	// console is the commands of a session. As at a terminal, standard error is part of the output,
	// and a command that fails does not stop the next.
	console = bash(Console, []string{"shell-session", "sh-session", "shellsession", "terminal"}, "-o", "pipefail")
)

const (
	// Console is the language of a session at a terminal. Its Code has the commands, each after ShowPrompt.
	Console = "console"
	// ShowPrompt prints Prompt on a line of its own, and leaves $? as it was.
	ShowPrompt, Prompt = "{ verify_docs_prompt && :; } 2>/dev/null; ", "$"
)

func bash(word string, fences []string, flags ...string) *language {
	return &language{
		word: word, fences: fences, lexer: "bash", file: named("example.sh"), programs: []tools.Program{tools.Bash},
		calls: map[string]*regexp.Regexp{
			client.Kcat.Word:       regexp.MustCompile(`\bkcat\b`),
			client.Librdkafka.Word: callsLibrdkafka, client.Spark4.Word: callsPySpark,
		},
		fetch: fetchShell,
		command: func(ctx context.Context, l launch) (*exec.Cmd, error) {
			cmd := tools.Bash.Command(flags...)
			hooks := filepath.Join(string(l.notes), "prelude.bash")
			cmd.Args, cmd.Env = append(cmd.Args, l.File()), []string{"BASH_ENV=" + hooks}
			if word == Console {
				cmd.Env = append(cmd.Env, "VERIFY_DOCS_CONSOLE=1")
			}
			err := errors.Join(os.WriteFile(hooks, []byte(prelude), 0o600), l.write(l.File(), withHooks(l.Code)))
			if err != nil {
				return nil, err
			}
			return l.inVenv(ctx, func(tools.Venv) *exec.Cmd { return cmd })
		},
		report: report{passedOver: passedOverByShell, mistake: regexp.MustCompile(pythonMistake.String() +
			`|^\S+\.sh: line \d+: .*?(command not found|syntax error|unbound variable|unexpected EOF|bad substitution)`)},
	}
}

func fetchShell(ctx context.Context, h *host.Host, x Example) (map[string]string, error) {
	if !x.calls(client.Kcat.Word) {
		return fetchPython(ctx, h, x)
	}
	if err := client.VetKcatScript(ctx, h, x.Code); err != nil {
		return nil, err
	}
	kcat, err := client.Start(ctx, h, client.Kcat)
	if err != nil {
		return nil, err
	}
	versions, err := fetchPython(ctx, h, x)
	if err == nil {
		versions[client.Kcat.Word] = kcat.Version(client.Kcat.Name)
	}
	return versions, err
}
