package example

import (
	"crypto/rand"
	"os"
	"regexp"
	"strings"

	"github.com/creack/pty"

	"verifydocs/testenv/internal/proc"
)

// terminal is an example's standard output. On a terminal, C and Python write each line at once. On a pipe, a
// program that polls for ever would keep its lines in a buffer, and curl would show its progress.
type terminal struct{ ours, theirs *os.File }

// plainOutput asks programs that see the terminal for no colours and no pager.
var plainOutput = []string{"TERM=dumb", "NO_COLOR=1", "PAGER=cat", "GIT_PAGER=cat"}

// styling is the escape sequences of programs that add them all the same: colours, cursor moves, links and titles.
var styling = regexp.MustCompile(`\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\a\x1b]*(?:\a|\x1b\\)|\(B)`)

func openTerminal() (t terminal, err error) {
	t.ours, t.theirs, err = pty.Open()
	return t, err
}

func (t terminal) close() { _, _ = t.ours.Close(), t.theirs.Close() }

// read passes on the lines of each write, until the process is done. It reports whether they were within
// outputLimit, at which it kills the process.
func (t terminal) read(process *proc.Process, printed func(lines []string)) (whole bool) {
	defer t.close()
	// A process that could not be killed may hold the terminal open, so the end of the output is marked.
	end := rand.Text()
	go func() {
		<-process.Done()
		_, _ = t.theirs.WriteString(end + "\n")
	}()
	var lines []string
	ended := false
	splitter := proc.Lines{Each: func(raw []byte) {
		line, _, isLast := strings.Cut(string(raw), end)
		if line = styling.ReplaceAllString(line, ""); !ended && (line != "" || !isLast) {
			lines = append(lines, line)
		}
		ended = ended || isLast
	}}
	buffer := make([]byte, 32<<10)
	for total := 0; !ended; lines = nil {
		n, err := t.ours.Read(buffer)
		if total += n; total > outputLimit+len(end+"\r\n") {
			process.Kill()
			return false
		}
		_, _ = splitter.Write(buffer[:n])
		if lines != nil {
			printed(lines)
		}
		ended = ended || err != nil
	}
	<-process.Done()
	return true
}
