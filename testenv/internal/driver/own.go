package driver

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"time"

	"verifydocs/internal/history"
	"verifydocs/internal/suggest"
	"verifydocs/testenv/internal/proc"
)

// Own is the driver of a repository's own client. It is someone else's code, so it is held to the protocol, and is
// killed, with all that it has started, at the first thing that it does wrong.
type Own struct {
	*child
	lines proc.Lines
	// unfinished is the length of the line that it is writing.
	unfinished int
}

// SpawnOwn starts a driver and waits up to the limit until it is ready. The driver is nil only if no process started.
func SpawnOwn(ctx context.Context, name string, cmd *exec.Cmd, limit time.Duration) (*Own, error) {
	d := &Own{child: newChild(nil)}
	d.lines.Each, cmd.Stdout = d.read, d
	supervise := func(name string, cmd *exec.Cmd) (*proc.Process, error) { return proc.Supervise(name, cmd, 0) }
	if err := d.start(name, cmd, supervise); err != nil {
		return nil, err
	}
	late := time.AfterFunc(limit, func() {
		d.condemn(fmt.Errorf(`did not say "ready" within %s, or did not flush that line`, limit))
	})
	defer late.Stop()
	defer context.AfterFunc(ctx, func() { d.ending.Store(true) })()
	return d, d.awaitReady(ctx)
}

// Hello is its Ready event.
func (d *Own) Hello() Event { return d.hello }

// Fault says what it has done wrong, or is empty. To end unasked is a fault too.
func (d *Own) Fault() string {
	if d.fault.Load() != nil {
		<-d.process.Done() // its log is whole only then
	} else if !d.process.Exited() || d.ending.Load() {
		return ""
	}
	return d.cause()
}

// Call returns no reply that shows a fault of the driver.
func (d *Own) Call(ctx context.Context, r Request, emit func(Event)) (Event, error) {
	reply, err := d.child.Call(ctx, r, emit)
	if err != nil || reply.Error == "" {
		return reply, err
	}
	fault := vetError(reply)
	if fault == nil && r.Op == Defaults && reply.Blame != history.Gap {
		fault = fmt.Errorf("could not report its defaults: %s", reply.Error)
	}
	if fault == nil {
		return reply, nil
	}
	d.condemn(fault)
	return Event{}, errors.New(d.Fault() + d.Tail())
}

// longestLine leaves room for a record several times as large as Kafka takes by default.
const longestLine = 16 << 20

// Write takes its standard output.
func (d *Own) Write(output []byte) (int, error) {
	if d.fault.Load() != nil {
		return len(output), nil
	}
	if d.unfinished += len(output); bytes.ContainsRune(output, '\n') {
		d.unfinished = len(output) - bytes.LastIndexByte(output, '\n') - 1
	} else if d.unfinished > longestLine {
		d.condemn(fmt.Errorf("wrote a line of over %d MiB", longestLine>>20))
	}
	return d.lines.Write(output)
}

func (d *Own) read(line []byte) {
	if line = bytes.TrimSpace(line); len(line) == 0 || d.fault.Load() != nil {
		return
	}
	var e Event
	switch err := json.Unmarshal(line, &e); {
	case !json.Valid(line) || line[0] != '{':
		d.condemn(fmt.Errorf("wrote a line that is no JSON object to standard output (%s)", shown(line)))
	case err != nil:
		if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			err = fmt.Errorf("%q cannot be a %s", wrong.Field, wrong.Value)
		}
		d.condemn(fmt.Errorf("wrote an event that cannot be read: %w (%s)", err, shown(line)))
	default:
		if fault := d.vet(e); fault != nil {
			d.condemn(fault)
		} else {
			d.receive(e)
		}
	}
}

// shown gives a line for a message. It is neither cut nor escaped, since a secret in it could then not be redacted.
func shown(line []byte) string {
	if len(line) > 400 {
		return fmt.Sprintf("it has %d bytes", len(line))
	}
	return strings.ToValidUTF8(string(line), "?")
}

// vet finds what would otherwise show only as a time-out, or be blamed on the machine.
func (d *Own) vet(e Event) error {
	_, started := d.listeners.Load(e.Consumer)
	switch {
	case e.Kind == Ready:
		return vetReady(e)
	case e.Kind == Reply && (e.ID < 1 || e.ID > d.lastID.Load()):
		return fmt.Errorf("replied with the id %d, which no request had", e.ID)
	case e.Kind == Reply:
		return nil
	case !slices.Contains([]Kind{Record, Position, Assigned, Revoked, Paused, Error, Report}, e.Kind):
		return fmt.Errorf(`wrote the unknown event "%s"`, e.Kind)
	case !started:
		return fmt.Errorf(`wrote the event %q for the consumer "%s", which no request had started`, e.Kind, e.Consumer)
	case e.Offset < 0 || slices.Min(append([]int32{e.Partition}, e.Partitions...)) < 0:
		return fmt.Errorf("wrote the event %q with a negative partition or offset", e.Kind)
	case e.Kind == Error:
		return vetError(e)
	}
	return nil
}

var oneWord = regexp.MustCompile(`^[[:graph:]]{1,80}$`)

func vetReady(e Event) error {
	switch {
	case e.Protocol == 0:
		return fmt.Errorf(`gave no "protocol" in "ready", and this verify-docs speaks protocol %d`, Protocol)
	case e.Protocol != Protocol:
		return fmt.Errorf("speaks protocol %d, and this verify-docs speaks protocol %d", e.Protocol, Protocol)
	case !oneWord.MatchString(e.Version):
		return errors.New(`must give its client's "version" in "ready", as one word such as "1.4.0"`)
	case len(e.Can) == 0:
		return fmt.Errorf(`lists nothing under "can" in "ready": use some of %s`, strings.Join(abilities, ", "))
	}
	for _, word := range e.Can {
		if !slices.Contains(abilities, word) {
			nearest := suggest.Nearest(word, abilities, 0)
			return fmt.Errorf(`lists the unknown ability "%s" in "ready"; %s`, word, suggest.DidYouMean(nearest))
		}
	}
	return nil
}

func vetError(e Event) error {
	switch e.Blame {
	case history.Own, history.Refused, history.Gap:
		return nil
	case history.Harness:
		return fmt.Errorf("failed: %s", e.Error)
	}
	return fmt.Errorf(`gave an error whose "kind" is not own, refused, gap or harness: %s`, e.Error)
}
