package example

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"verifydocs/internal/history"
	"verifydocs/testenv/internal/proc"
)

// crashFormat is how a language reports a crash on standard error. Any part may be missing.
type crashFormat struct {
	// begins matches the start of the report's first line. What was logged before that is no part of the error.
	begins *regexp.Regexp
	// quotesSource says that a line of source and a line of carets follow the first line.
	// lingers says that the process can keep running after the crash.
	quotesSource, lingers bool
	// frame matches a line of a stack trace, and notice a line of a log. margin matches the prefix that indents a nested
	// report, as in Python's exception groups.
	frame, notice, margin *regexp.Regexp
	// mistake captures the name of an error that shows a mistake in the code itself, such as NameError.
	mistake *regexp.Regexp
	// hidden finds a failure that the exit status does not show.
	hidden func(Example, outcome) *history.Error
}

var (
	// pythonFrame begins the part of a traceback that shows places and source lines. Any script may start Python.
	pythonFrame = regexp.MustCompile(
		`^[ +|]*(?:(?:Exception Group )?Traceback \(most recent call last\):|File ".*", line \d)`)
	// echoedSource matches a line in which a compiler, bash's syntax error or `set -x` repeats the source.
	echoedSource = regexp.MustCompile("^\\s*\\d*\\s\\||^\\S+\\.sh: line \\d+: `|^\\++ ")
	// didYouMean matches a suggestion of the interpreter or compiler, which names something that the code never used.
	didYouMean = regexp.MustCompile(`(?i)[.;?] Did you mean.*`)
)

// rejection is the error of an example that did not compile.
func (x Example) rejection(output string) *history.Error {
	return &history.Error{Kind: history.Rejected, Text: output, Words: x.words(output), Input: []string{x.Code}}
}

// crash is the error of a program that ended in this state, such as "exit status 1", with this standard error.
func (x Example) crash(text, state, stderr string) *history.Error {
	e := &history.Error{Kind: history.Own, Text: text, Words: state + "\n" + x.words(stderr)}
	if mistake := x.language().crashes.mistake; matches(mistake, e.Words) {
		e.Kind, e.Mistake = history.Broken, cmp.Or(mistake.FindStringSubmatch(e.Words)[1:]...)
	}
	return e
}

// fromCrash returns the lines of standard error from the start of the crash report, or all of them if it has none.
func (r crashFormat) fromCrash(stderr string) []string {
	lines := strings.Split(stderr, "\n")
	begins := func(line string) bool { return matches(r.begins, line) || pythonFrame.MatchString(line) }
	return lines[max(0, slices.IndexFunc(lines, begins)):]
}

// withoutLibraryFrames shortens standard error for a message. The frames of libraries would crowd out the example's.
func (x Example) withoutLibraryFrames(stderr string) string {
	r := x.language().crashes
	if r.frame == nil {
		return stderr
	}
	return strings.Join(slices.DeleteFunc(r.fromCrash(stderr), func(line string) bool {
		return line == "" || r.frame.MatchString(line) && !strings.Contains(line, x.File()+":")
	}), "\n")
}

// words is the part of standard error that `it fails with` may match. It leaves out logs, stack frames and echoed
// source, so that a step cannot pass on a text that merely occurs in the code.
func (x Example) words(stderr string) string {
	source := map[string]bool{}
	for line := range strings.Lines(x.Code) {
		source[strings.TrimSpace(line)] = true
	}
	r := x.language().crashes
	lines := r.fromCrash(stderr)
	switch {
	case !matches(r.begins, lines[0]):
	case r.quotesSource:
		lines = lines[min(3, len(lines)):]
	default:
		lines[0] = r.begins.ReplaceAllString(lines[0], "")
	}

	var kept []string
	inFrames := false
	for _, line := range lines {
		if r.margin != nil {
			line = r.margin.ReplaceAllString(line, "")
		}
		indented := strings.HasPrefix(line, " ") || strings.HasPrefix(line, "\t")
		inFrames = pythonFrame.MatchString(line) || inFrames && indented
		repeats := echoedSource.MatchString(line) || indented && source[strings.TrimSpace(line)]
		if !inFrames && !repeats && !matches(r.frame, line) && !matches(r.notice, line) {
			kept = append(kept, didYouMean.ReplaceAllString(line, ""))
		}
	}
	return strings.Join(kept, "\n")
}

// outcome is what is known of one execution of a program. While it runs, its status is 0.
type outcome struct {
	status        int
	state, stderr string
	lines         []string
	notes         notes
	// signalled says that it was still running at our Ctrl-C or kill. died says that it had reported a crash by then.
	ended, signalled, died bool
}

// uncaught is the first uncaught exception that did not end Python, such as one in a thread. It is nil if none.
func (x Example) uncaught(n notes) *history.Error {
	for _, note := range n.of(uncaught) {
		return x.crash("the example had an uncaught exception:\n"+strings.TrimSpace(note.text), "", note.text)
	}
	return nil
}

// failure is the error with which a program has ended, or nil. ours says that our own signal may have caused it.
func (x Example) failure(e outcome) (failure *history.Error, ours bool) {
	e.died = e.died || e.notes.of(fatal) != nil
	if e.died && e.status <= 0 {
		e.state = "an uncaught exception"
	}
	if hidden := x.language().crashes.hidden; hidden != nil && (e.status == 0 || e.signalled) {
		if failure := hidden(x, e); failure != nil {
			return failure, false
		}
	}
	if e.status == 0 && !e.died {
		return nil, false
	}
	if x.language() == console {
		output := byCommand(e.lines)
		e.stderr += strings.Join(output[len(output)-1], "\n")
	}
	text := fmt.Sprintf("the example ended (%s)%s", e.state, proc.Tail("the example", x.withoutLibraryFrames(e.stderr)))
	failure = x.crash(text, e.state, e.stderr)
	// Our signal cannot have caused a mistake in the code. That holds only where we can find the start of the crash
	// report: Python's tracebacks also show the exceptions that it was handling at the Ctrl-C, so it needs a fatal note.
	mistaken := failure.Kind == history.Broken && x.language().crashes.begins != nil
	return failure, e.signalled && !e.died && !mistaken
}

// notes is a directory for our hooks in Python and bash, and for the file in which they note the failures that an
// exit status would not show. A note is KIND, COMMAND, STATUS and TEXT, with tabs between them and a NUL after.
type notes string

type note struct {
	text string
	// command counts the commands of a console block from 1.
	command, status int
}

type noteKind string

const (
	uncaught  noteKind = "uncaught"  // an exception that Python would only print; the text is its traceback
	fatal     noteKind = "fatal"     // an exception that ends Python, and that no Ctrl-C can have caused
	interrupt noteKind = "interrupt" // our own note that a Ctrl-C follows
	unchecked noteKind = "unchecked" // a background job or a substitution whose failure the shell would ignore
	failed    noteKind = "failed"    // a command of a console block
)

func (n notes) file() string { return filepath.Join(string(n), "notes") }

func (n notes) interrupt() {
	if file, err := os.OpenFile(n.file(), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600); err == nil {
		_, _ = file.WriteString(string(interrupt) + "\t\t\t\x00")
		_ = file.Close()
	}
}

// of lists the notes of one kind. It leaves out those after our Ctrl-C, which may have caused them, unless fatal.
func (n notes) of(kind noteKind) (found []note) {
	interrupted := false
	data, _ := os.ReadFile(n.file())
	for record := range strings.SplitAfterSeq(string(data), "\x00") {
		record, isWhole := strings.CutSuffix(record, "\x00")
		fields := strings.SplitN(record, "\t", 4)
		interrupted = interrupted || noteKind(fields[0]) == interrupt
		if isWhole && len(fields) == 4 && noteKind(fields[0]) == kind && (!interrupted || kind == fatal) {
			command, _ := strconv.Atoi(fields[1])
			status, _ := strconv.Atoi(fields[2])
			found = append(found, note{command: command, status: status, text: fields[3]})
		}
	}
	return found
}
