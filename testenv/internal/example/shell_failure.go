package example

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"verifydocs/internal/history"
	"verifydocs/testenv/internal/proc"
)

// Shown is how much a console block shows of what one of its commands does.
type Shown int

const (
	// ShowsNothing is a command with no lines under it.
	ShowsNothing Shown = iota
	// ShowsPart is one whose output is partly left out, and may hide an error.
	ShowsPart
	// ShowsOutcome is one with all of its output, or with its error, or whose status the next command looks at.
	ShowsOutcome
)

var (
	// shellComplaint is a shell's own report of a command that it could not run. It captures the script and line.
	shellComplaint = regexp.MustCompile(`^(\S+): (?:line )?(\d+): .*` +
		`(?:: (?:command )?not found$|: No such file or directory$|: Permission denied$|syntax error|: unbound variable$|` +
		`: bad substitution$)`)
)

// byCommand parts the output of a session at its prompts. What came before the first is at index 0.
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

// passedOverByShell is the first failure that a shell has gone on from, though nothing handled it and the page does not
// show it. It is nil if there is none.
func passedOverByShell(x Example, e evidence) *history.Error {
	output := [][]string{strings.Split(e.stderr, "\n")}
	if x.Word() == Console {
		output = byCommand(e.lines)
	}
	for command, lines := range output {
		if i := slices.IndexFunc(lines, x.isUnhandledComplaint); i >= 0 && x.shows(command) != ShowsOutcome {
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

// isUnhandledComplaint passes over a complaint about a line that has a fallback after "||".
func (x Example) isUnhandledComplaint(line string) bool {
	found := shellComplaint.FindStringSubmatch(line)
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
	return jvmReport.begins.MatchString(line) && !strings.HasPrefix(line, `Exception in thread "main"`)
}
