package command

import (
	"context"
	"sync"
)

// ExitInterrupted is the exit code after Ctrl-C or SIGTERM.
const ExitInterrupted = 130

// interrupt is locked while a command changes files, and from then on by an interrupt.
type interrupt struct {
	sync.Mutex
	cleansUp bool
}

// awaitCleanUp is called before a command starts anything that it must stop again.
func (i *interrupt) awaitCleanUp() {
	i.Lock()
	defer i.Unlock()
	i.cleansUp = true
}

// UntilInterrupted runs a command. When ctx ends, a command that has started brokers or clients gets
// the time to stop them. Any other is abandoned as soon as it is changing no file, and can change
// none afterwards, so the caller must then exit.
func (c *Call) UntilInterrupted(ctx context.Context, command func() (int, error)) (int, error) {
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
	return code, err
}
