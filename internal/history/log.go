package history

import (
	"context"
	"slices"
	"sync"
)

// Log is a history that is being written. It is safe for concurrent use.
type Log struct {
	mu     sync.Mutex
	events History
	grown  chan struct{} // closed at the next event
}

// Record appends events.
func (l *Log) Record(events ...Event) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.events = append(l.events, events...)
	if l.grown != nil {
		close(l.grown)
		l.grown = nil
	}
}

// History is all that has happened so far.
func (l *Log) History() History {
	h, _ := l.snapshot()
	return h
}

func (l *Log) snapshot() (History, <-chan struct{}) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.grown == nil {
		l.grown = make(chan struct{})
	}
	return slices.Clip(l.events), l.grown
}

// Await returns the history once holds is true of it, or once ctx has ended.
// holds runs outside the lock, so a slow judge sees many new events at a time and holds none up.
func (l *Log) Await(ctx context.Context, holds func(History) bool) (History, error) {
	for {
		h, grown := l.snapshot()
		if holds(h) {
			return h, nil
		}
		select {
		case <-grown:
		case <-ctx.Done():
			return h, context.Cause(ctx)
		}
	}
}
