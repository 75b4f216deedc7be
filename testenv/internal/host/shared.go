package host

import "context"

// Part is something that a Host starts once and shares.
type Part interface {
	Alive() bool
	Close(context.Context)
}

type slot struct {
	ready chan struct{}
	part  Part
	err   error
}

// fixed is a part that is only a value.
type fixed[T any] struct{ value T }

func (fixed[T]) Alive() bool           { return true }
func (fixed[T]) Close(context.Context) {}

// Shared returns the part of this name, starting it if it never ran or has died.
// A failed start is remembered, so it is paid for once.
func Shared[T Part](ctx context.Context, h *Host, name string, start func(context.Context) (T, error)) (T, error) {
	h.mu.Lock()
	s := h.slots[name]
	if dead := s.dead(); s == nil || dead != nil {
		s = &slot{ready: make(chan struct{})}
		h.slots[name] = s
		go func() {
			defer close(s.ready)
			if dead != nil {
				dead.Close(AtOnce())
			}
			if started, err := start(h.life); err != nil {
				s.err = err
			} else {
				s.part = started
			}
		}()
	}
	h.mu.Unlock()
	var none T
	select {
	case <-s.ready:
	case <-ctx.Done():
		return none, context.Cause(ctx)
	}
	if s.err != nil {
		return none, s.err
	}
	return s.part.(T), nil
}

func (s *slot) dead() Part {
	if s == nil {
		return nil
	}
	select {
	case <-s.ready:
		if s.part != nil && !s.part.Alive() {
			return s.part
		}
	default:
	}
	return nil
}

// Once is Shared for a plain value.
func Once[T any](ctx context.Context, h *Host, name string, get func(context.Context) (T, error)) (T, error) {
	got, err := Shared(ctx, h, name, func(ctx context.Context) (fixed[T], error) {
		value, err := get(ctx)
		return fixed[T]{value}, err
	})
	return got.value, err
}
