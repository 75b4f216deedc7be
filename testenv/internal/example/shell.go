package example

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"verifydocs/internal/history"
	"verifydocs/testenv/internal/client"
	"verifydocs/testenv/internal/proc"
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
		word: word, fences: fences, lexer: "bash", file: fixedName("example.sh"), programs: []tools.Program{tools.Bash},
		calls: map[string]*regexp.Regexp{
			client.Kcat.Word:       regexp.MustCompile(`\bkcat\b`),
			client.Librdkafka.Word: callsLibrdkafka, client.Spark4.Word: callsPySpark,
		},
		fetch: (*launch).fetchShell,
		command: func(l *launch, ctx context.Context) (*exec.Cmd, error) {
			l.setenv("BASH_ENV=" + filepath.Join(string(l.notes), "prelude.bash"))
			if word == Console {
				l.setenv("VERIFY_DOCS_CONSOLE=1")
			}
			err := errors.Join(save(string(l.notes), "prelude.bash", prelude), save(l.home, l.File(), withHooks(l.Code)))
			err = cmp.Or(err, l.activateVenv(ctx), l.linkNodeModules())
			return tools.Bash.Command(slices.Concat(flags, []string{l.File()})...), err
		},
		crashes: crashFormat{hidden: hiddenByShell, mistake: regexp.MustCompile(pythonMistake.String() +
			`|^\S+\.sh: line \d+: .*?(command not found|syntax error|unbound variable|unexpected EOF|bad substitution)`)},
	}
}

func (l *launch) fetchShell(ctx context.Context) error {
	if l.calls(client.Kcat.Word) {
		releases, err := client.KcatFor(ctx, l.Host, l.Code)
		if err != nil {
			return err
		}
		l.clients, l.libraries = append(l.clients, releases[0]), releases[1:]
	}
	if slices.ContainsFunc(l.Npm, tools.IsPath) { // The product may have a command.
		if err := l.fetchNodeModules(ctx); err != nil {
			return err
		}
	}
	if err := l.fetchGoCommands(ctx); err != nil {
		return err
	}
	return l.fetchPython(ctx)
}

// Shown is how much a console block shows of what one of its commands does.
type Shown int

const (
	// ShowsNothing is a command with no lines under it.
	ShowsNothing Shown = iota
	// ShowsPart is one whose output is partly left out, and may hide an error.
	ShowsPart
	// ShowsOutcome is one whose whole output or whose error is shown, or whose status the next command reads.
	ShowsOutcome
)

// shellError is a shell's own report of a command that it could not run. It captures the script and line.
var shellError = regexp.MustCompile(`^(\S+): (?:line )?(\d+): .*` +
	`(?:: (?:command )?not found$|: No such file or directory$|: Permission denied$|syntax error|: unbound variable$|` +
	`: bad substitution$)`)

// byCommand splits the output of a session at its prompts. What came before the first is at index 0.
func byCommand(lines []string) [][]string {
	parts := [][]string{nil}
	for _, line := range lines {
		if line == Prompt {
			parts = append(parts, nil)
		} else if strings.TrimSpace(line) != "" {
			parts[len(parts)-1] = append(parts[len(parts)-1], line)
		}
	}
	return parts
}

// shows is what the block shows of a command, counted from 1.
func (x Example) shows(command int) Shown {
	if command < 1 || command > len(x.Commands) {
		return ShowsNothing
	}
	return x.Commands[command-1]
}

// hiddenByShell finds the first failure that the shell ignored, that the script did not handle, and that the page does
// not show. It returns nil if there is none.
func hiddenByShell(x Example, e outcome) *history.Error {
	output := [][]string{strings.Split(e.stderr, "\n")}
	if x.Word() == Console {
		output = byCommand(e.lines)
	}
	for command, lines := range output {
		if i := slices.IndexFunc(lines, x.isUnhandledError); i >= 0 && x.shows(command) != ShowsOutcome {
			return x.crash("a command of the example could not run:\n"+lines[i], "", lines[i])
		}
		// Spark hands the exception of a query's thread to the program, which may have handled it.
		mayCount := !e.signalled && !x.UsesSpark() && x.shows(command) != ShowsOutcome
		if i := slices.IndexFunc(lines, isDeadThread); i >= 0 && mayCount {
			return x.crash("the example had an uncaught exception:\n"+lines[i], "", strings.Join(lines[i:], "\n"))
		}
	}
	noted := func(n note, what string, lines []string) *history.Error {
		state, log := fmt.Sprint("exit status ", n.status), strings.Join(lines, "\n")
		text := fmt.Sprintf("%s: line %s: %s (%s)%s", x.File(), n.text, what, state, proc.Tail("the example", log))
		return x.crash(text, state, log)
	}
	for _, n := range e.notes.of(failed) {
		lines := output[min(n.command, len(output)-1)]
		// A command may fail in silence, as grep does, unless its status says that it never ran.
		unshown := len(lines) > 0 || n.status == 126 || n.status == 127
		if shown := x.shows(n.command); shown == ShowsPart || shown == ShowsNothing && unshown {
			return noted(n, "the block does not show that this command fails", lines)
		}
	}
	for _, n := range e.notes.of(unchecked) {
		return noted(n, "a background job or a substitution failed", slices.Concat(output...))
	}
	return nil
}

// isUnhandledError matches a shellError, unless that is about a line with a fallback after "||".
func (x Example) isUnhandledError(line string) bool {
	found := shellError.FindStringSubmatch(line)
	if found == nil || !strings.HasSuffix(found[1], "sh") {
		return false
	}
	code := strings.Split(x.Code, "\n")
	number, _ := strconv.Atoi(found[2])
	if found[1] != x.File() || number < 1 || number > len(code) {
		return true
	}
	command := code[number-1]
	for next := number; strings.HasSuffix(command, `\`) && next < len(code); next++ {
		command += code[next]
	}
	return !strings.Contains(command, "||")
}

// isDeadThread matches a JVM's report of a thread whose death leaves its exit status at 0.
func isDeadThread(line string) bool {
	return jvmCrashes.begins.MatchString(line) && !strings.HasPrefix(line, `Exception in thread "main"`)
}
