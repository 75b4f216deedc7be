package example

import (
	"fmt"
	"strings"

	"verifydocs/internal/history"
	"verifydocs/testenv/internal/proc"
)

// evidence is what is known of one life of a program. While it runs, its status is 0.
type evidence struct {
	status        int
	state, stderr string
	lines         []string
	notes         notes
	// signalled says that our Ctrl-C or kill came before its end, and died that it reported a crash before that.
	ended, signalled, died bool
}

// uncaught is the error of the first exception that Python has printed and passed over, or nil.
func (x Example) uncaught(n notes) *history.Error {
	for _, note := range n.of(uncaught) {
		return x.crash("the example had an uncaught exception:\n"+strings.TrimSpace(note.text), "", note.text)
	}
	return nil
}

// failure is the error with which a program has ended, or nil. ours says that our own signal may have caused it.
func (x Example) failure(e evidence) (failure *history.Error, ours bool) {
	e.died = e.died || e.notes.of(fatal) != nil
	if e.died && e.status <= 0 {
		e.state = "an uncaught exception"
	}
	if passedOver := x.language().report.passedOver; passedOver != nil && (e.status == 0 || e.signalled) {
		if failure := passedOver(x, e); failure != nil {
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
	text := fmt.Sprintf("the example ended (%s)%s", e.state, proc.Tail("the example", x.digest(e.stderr)))
	failure = x.crash(text, e.state, e.stderr)
	// No signal causes a mistake in the program's text. Python's tracebacks also show mistakes that it was
	// handling when the Ctrl-C came, so there only the note counts.
	mistaken := failure.Kind == history.Broken && x.language().report.begins != nil
	return failure, e.signalled && !e.died && !mistaken
}
