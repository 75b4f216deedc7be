package command

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"

	"golang.org/x/term"

	"verifydocs/cmd/verify-docs/internal/report"
	"verifydocs/internal/model"
	"verifydocs/internal/secret"
)

// progress shows a run as it goes: a line for each scenario in a log, and one line that changes at a terminal.
type progress struct {
	mu    sync.Mutex
	out   io.Writer
	width int // 0 unless out is a terminal
	// pending is true while the cursor is on a line that the next one replaces.
	pending bool
}

func newProgress(out io.Writer) *progress {
	p := &progress{out: out}
	if file, ok := out.(interface{ Fd() uintptr }); ok && os.Getenv("TERM") != "dumb" {
		p.width, _, _ = term.GetSize(int(file.Fd()))
	}
	return p
}

func (p *progress) note(text string) {
	for line := range strings.Lines(text) {
		p.print("- "+strings.TrimSuffix(line, "\n"), false)
	}
}

func (p *progress) finished(done, total int, s *model.Scenario) {
	line := fmt.Sprintf("[%*d/%d] %-7s %5.1fs  %s:%d  %s",
		len(fmt.Sprint(total)), done, total, s.Status, s.Seconds, s.File, s.Line, s.Name)
	p.print(line, s.Status != model.Failed)
}

// counted shows only how far a run is, for runs in which failing is the aim.
func (p *progress) counted(done, total int, _ *model.Scenario) {
	if p.width > 0 || done%25 == 0 || done == total {
		p.print(fmt.Sprintf("[%d/%d]", done, total), true)
	}
}

// print shows a line. At a terminal, the next line replaces a transient one.
func (p *progress) print(line string, transient bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.erase()
	if p.pending = transient && p.width > 0; p.pending {
		fmt.Fprintf(p.out, "%.*s", p.width-1, report.Plain(secret.Hide(line)))
	} else {
		fmt.Fprintln(p.out, report.Plain(line))
	}
}

func (p *progress) clear() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.erase()
}

func (p *progress) erase() {
	if p.pending {
		fmt.Fprint(p.out, "\r\x1b[K")
		p.pending = false
	}
}
