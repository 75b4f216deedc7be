package scene

import (
	"context"
	"errors"
	"slices"
	"time"

	"verifydocs/testenv/internal/host"
)

// haste is how long stopping may take after a Ctrl-C, and then removing.
const haste = 5 * time.Second

// Later adds something for Close to stop.
func (s *Scene) Later(stop func(context.Context) error) { s.stops = append(s.stops, stop) }

// Remove adds something for Close to remove from a broker, once everything has stopped.
func (s *Scene) Remove(remove func(context.Context) error) { s.removals = append(s.removals, remove) }

// Close stops the scene's consumers and programs, and removes its topics and groups, the newest first.
// Each gets the whole of the limit, so that one which hangs takes no time from the others.
// If ctx ends, it does all the same, in haste.
func (s *Scene) Close(ctx context.Context, limit time.Duration) error {
	stops, removals := s.stops, s.removals
	s.stops, s.removals = nil, nil
	return errors.Join(runAll(ctx, stops, limit), runAll(ctx, removals, limit))
}

func runAll(ctx context.Context, tasks []func(context.Context) error, limit time.Duration) error {
	all, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(haste, cancel) })()
	var errs []error
	for _, task := range slices.Backward(tasks) {
		one, cancel := context.WithTimeoutCause(all, limit, host.ErrTimeout)
		errs = append(errs, task(one))
		cancel()
	}
	return errors.Join(errs...)
}

func (s *Scene) removeGroups(ctx context.Context) error {
	if !s.OnExternalBroker() || len(s.groups) == 0 {
		return nil
	}
	return s.Kafka.RemoveGroups(ctx, s.groups)
}
