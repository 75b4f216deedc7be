// Package blame has the errors that say who is at fault when a scenario gets no verdict.
// A client's own errors are not among them: those are observations, and go into the history.
package blame

import (
	"errors"
	"fmt"
	"strings"

	"verifydocs/internal/shell"
)

// Unavailable says why something could not run, and which command would let it.
// The machine or one of our drivers is to blame, and neither the page nor the feature.
type Unavailable struct {
	Reason, Remedy string
	// Command is the command that the Remedy is or ends with, if there is one.
	Command shell.Command
	// Packages are the system packages that Remedy installs, if it does.
	Packages []string
}

func (u *Unavailable) Error() string { return u.Reason }

// Cannot makes an Unavailable that has no remedy.
func Cannot(format string, args ...any) error {
	return &Unavailable{Reason: fmt.Sprintf(format, args...)}
}

// Needs makes an Unavailable whose remedy is a command.
func Needs(reason string, command shell.Command) *Unavailable {
	return &Unavailable{Reason: reason, Remedy: command.String(), Command: command}
}

// Or gives the user another remedy to choose, before the command.
func (u *Unavailable) Or(remedy string) *Unavailable {
	u.Remedy = remedy + ", or run: " + u.Remedy
	return u
}

// AsUnavailable blames the machine for an error, which must not be nil.
func AsUnavailable(err error) *Unavailable {
	if u, ok := errors.AsType[*Unavailable](err); ok {
		return u
	}
	return &Unavailable{Reason: err.Error()}
}

// OutOfRange says that a scenario is not about the releases that this run has. Nobody is to blame.
type OutOfRange struct{ Unavailable }

// Unwrap lets callers that do not care about the difference treat it as an Unavailable.
func (o *OutOfRange) Unwrap() error { return &o.Unavailable }

// Misuse is a request that makes no sense, such as one for a partition that is not there. The caller is to blame.
type Misuse struct{ Reason string }

func (m *Misuse) Error() string { return m.Reason }

// Misused makes a Misuse.
func Misused(format string, args ...any) error { return &Misuse{fmt.Sprintf(format, args...)} }

// Left says what a scenario could not remove from a broker that outlasts the run.
type Left struct {
	// Kind is topic or group.
	Kind  string
	Names []string
	Cause error
}

func (l *Left) Error() string {
	return fmt.Sprintf("left on the broker: the %s %s: %v", l.Kind, strings.Join(l.Names, ", the "+l.Kind+" "), l.Cause)
}

// ErrTimeout is the cause when a step's deadline passes before what it waits for has happened.
var ErrTimeout = errors.New("timed out")
