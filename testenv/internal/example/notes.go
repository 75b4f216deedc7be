package example

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// notes is a directory for our hooks in Python and bash, and for the file in which they note the failures that an
// exit status would not show. A note is KIND, COMMAND, STATUS and TEXT, with tabs between them and a NUL after.
type notes string

// The kinds of note.
const (
	// uncaught is an exception that Python would only print. Its text is the traceback.
	uncaught = "uncaught"
	// fatal is an exception that ends Python, and that no Ctrl-C can have caused.
	fatal = "fatal"
	// interrupt is our own note that a Ctrl-C follows.
	interrupt = "interrupt"
	// unchecked is a background job or a substitution whose failure the shell would pass over.
	unchecked = "unchecked"
	// failed is a command of a console block.
	failed = "failed"
)

type note struct {
	text string
	// command counts the commands of a console block from 1.
	command, status int
}

func newNotes(parent string) (notes, error) {
	dir, err := os.MkdirTemp(parent, "notes")
	return notes(dir), err
}

func (n notes) file() string { return filepath.Join(string(n), "notes") }

func (n notes) interrupt() {
	if file, err := os.OpenFile(n.file(), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600); err == nil {
		_, _ = file.WriteString(interrupt + "\t\t\t\x00")
		_ = file.Close()
	}
}

// of lists the notes of one kind. Those that our Ctrl-C may have caused are left out.
func (n notes) of(kind string) (found []note) {
	interrupted := false
	data, _ := os.ReadFile(n.file())
	for record := range strings.SplitAfterSeq(string(data), "\x00") {
		record, isWhole := strings.CutSuffix(record, "\x00")
		fields := strings.SplitN(record, "\t", 4)
		interrupted = interrupted || fields[0] == interrupt
		if isWhole && len(fields) == 4 && fields[0] == kind && (!interrupted || kind == fatal) {
			command, _ := strconv.Atoi(fields[1])
			status, _ := strconv.Atoi(fields[2])
			found = append(found, note{command: command, status: status, text: fields[3]})
		}
	}
	return found
}
