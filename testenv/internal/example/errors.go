package example

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"verifydocs/internal/history"
)

// report is how a language tells of a crash. Any part may be missing.
type report struct {
	// begins matches the start of its first line. What was logged before that is no part of the error.
	begins *regexp.Regexp
	// quotes says that two lines of source follow the first, and lingers that the process can outlive the crash.
	quotes, lingers bool
	// frame is a line that only shows a place, and notice a line of a log.
	frame, notice *regexp.Regexp
	// margin stands before each line of a report that is nested.
	margin *regexp.Regexp
	// mistake captures the name of an error that says that the program's own text is wrong.
	mistake *regexp.Regexp
	// passedOver finds a failure that the exit status does not show.
	passedOver func(Example, evidence) *history.Error
}

func matches(pattern *regexp.Regexp, line string) bool {
	return pattern != nil && pattern.MatchString(line)
}

var (
	// pythonFrame begins the part of a traceback that shows places and source lines. Any script may start Python.
	pythonFrame = regexp.MustCompile(
		`^[ +|]*(?:(?:Exception Group )?Traceback \(most recent call last\):|File ".*", line \d)`)
	// echo is a line that repeats the source: a compiler's, bash's after a syntax error, or a trace of `set -x`.
	echo = regexp.MustCompile("^\\s*\\d*\\s\\||^\\S+\\.sh: line \\d+: `|^\\++ ")
	// guess is a name that the interpreter or compiler proposes, and that the program never used.
	guess = regexp.MustCompile(`(?i)[.;?] Did you mean.*`)
)

// rejection is a compiler's complaint as an error.
func (x Example) rejection(complaint string) *history.Error {
	return &history.Error{Kind: history.Rejected, Text: complaint, Words: x.words(complaint), Input: []string{x.Code}}
}

// crash is the error of a program that ended in this state, such as "exit status 1", with this standard error.
func (x Example) crash(text, state, stderr string) *history.Error {
	e := &history.Error{Kind: history.Own, Text: text, Words: state + "\n" + x.words(stderr)}
	if mistake := x.language().report.mistake; matches(mistake, e.Words) {
		e.Kind, e.Mistake = history.Broken, cmp.Or(mistake.FindStringSubmatch(e.Words)[1:]...)
	}
	return e
}

// reported is the lines of standard error from the report of a crash on, or all if there is none.
func (r report) reported(stderr string) []string {
	lines := strings.Split(stderr, "\n")
	begins := func(line string) bool { return matches(r.begins, line) || pythonFrame.MatchString(line) }
	return lines[max(0, slices.IndexFunc(lines, begins)):]
}

// digest is standard error for a reader: without the frames of libraries, which would crowd out the example's own.
func (x Example) digest(stderr string) string {
	r := x.language().report
	if r.frame == nil {
		return stderr
	}
	return strings.Join(slices.DeleteFunc(r.reported(stderr), func(line string) bool {
		return line == "" || r.frame.MatchString(line) && !strings.Contains(line, x.File()+":")
	}), "\n")
}

// words is what standard error says of the failure, without what only repeats the program.
func (x Example) words(stderr string) string {
	source := map[string]bool{}
	for line := range strings.Lines(x.Code) {
		source[strings.TrimSpace(line)] = true
	}
	r := x.language().report
	lines := r.reported(stderr)
	switch {
	case !matches(r.begins, lines[0]):
	case r.quotes:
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
		repeats := echo.MatchString(line) || indented && source[strings.TrimSpace(line)]
		if !inFrames && !repeats && !matches(r.frame, line) && !matches(r.notice, line) {
			kept = append(kept, guess.ReplaceAllString(line, ""))
		}
	}
	return strings.Join(kept, "\n")
}
