package command

import (
	"context"
	"sync"

	"verifydocs/internal/secret"
)

// ExitInterrupted is the exit code after Ctrl-C or SIGTERM.
const ExitInterrupted = 130

// interrupt keeps Ctrl-C from ending the process halfway through a write. A command holds the lock while it changes
// files. UntilInterrupted takes it before it abandons a command, and never releases it.
type interrupt struct {
	sync.Mutex
	// cleansUp is set once the command has processes to stop, and so must not be abandoned.
	cleansUp bool
}

// requireCleanUp must be called before a command starts anything that it has to stop again.
func (i *interrupt) requireCleanUp() {
	i.Lock()
	defer i.Unlock()
	i.cleansUp = true
}

// UntilInterrupted runs a command. When ctx ends, a command that has started brokers or clients gets
// the time to stop them. Any other is abandoned as soon as it is changing no file, and can change
// none afterwards, so the caller must then exit.
//
// The values of pass-env are hidden in all that the command prints, and in its error.
func (c *Call) UntilInterrupted(ctx context.Context, command func() (int, error)) (int, error) {
	c.hideSecrets()
	var (
		code int
		err  error
		done = make(chan struct{})
	)
	go func() {
		code, err = command()
		close(done) // not deferred: after a panic, the caller would exit with 0 before the panic could end the process
	}()
	select {
	case <-done:
	case <-ctx.Done():
	}
	c.interrupt.Lock()
	if ctx.Err() != nil && !c.interrupt.cleansUp {
		return ExitInterrupted, nil
	}
	c.interrupt.Unlock()
	<-done
	return code, secret.Error(err)
}
