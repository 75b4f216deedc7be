// Package wait has the ways in which testenv waits for a condition. All end with their context.
package wait

import (
	"context"
	"fmt"
	"sync"
	"time"
)

// Poll asks a server that cannot notify us, until check returns nil.
// When ctx ends first, the error holds the last answer.
func Poll(ctx context.Context, check func() error) error {
	tick := time.NewTicker(15 * time.Millisecond)
	defer tick.Stop()
	var last error
	for {
		err := check()
		if err == nil {
			return nil
		}
		if last == nil || ctx.Err() == nil {
			last = err
		}
		select {
		case <-tick.C:
		case <-ctx.Done():
			return fmt.Errorf("%w: %w", context.Cause(ctx), last)
		}
	}
}

// State guards a value that one side changes and another waits on.
type State[T any] struct {
	mu      sync.Mutex
	value   T
	changed chan struct{}
}

// Change runs f under the lock and wakes the waiters.
func (s *State[T]) Change(f func(*T)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	f(&s.value)
	if s.changed != nil {
		close(s.changed)
		s.changed = nil
	}
}

// Read runs f under the lock.
func (s *State[T]) Read(f func(*T)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	f(&s.value)
}

// Until returns once holds, which runs under the lock, is true.
func (s *State[T]) Until(ctx context.Context, holds func(*T) bool) error {
	for {
		s.mu.Lock()
		ok := holds(&s.value)
		if s.changed == nil {
			s.changed = make(chan struct{})
		}
		changed := s.changed
		s.mu.Unlock()
		if ok {
			return nil
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}
