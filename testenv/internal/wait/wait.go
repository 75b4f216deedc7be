// Package wait polls for conditions of which a server sends no notice.
package wait

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/twmb/franz-go/pkg/kerr"
)

// Denied reports whether a broker refused for want of an ACL, which no wait will change.
func Denied(err error) bool {
	return slices.ContainsFunc([]error{
		kerr.TopicAuthorizationFailed, kerr.GroupAuthorizationFailed,
		kerr.ClusterAuthorizationFailed, kerr.TransactionalIDAuthorizationFailed,
	}, func(denial error) bool { return errors.Is(err, denial) })
}

// Pause is the time between two checks in a wait that began then. It grows from shortest to eight times that, so that a
// long wait costs the server few requests, and ends at most an eighth later for it.
func Pause(began time.Time, shortest time.Duration) time.Duration {
	return min(max(time.Since(began)/8, shortest), 8*shortest)
}

// Poll calls check until it returns nil, or an error that is [Denied]. If ctx ends first, the error wraps the last one
// that check returned.
func Poll(ctx context.Context, check func() error) error {
	began := time.Now()
	var last error
	for {
		err := check()
		if err == nil || Denied(err) {
			return err
		}
		// A check that ctx cut short says less than the one before it.
		if last == nil || ctx.Err() == nil {
			last = err
		}
		select {
		case <-time.After(Pause(began, 10*time.Millisecond)):
		case <-ctx.Done():
			return fmt.Errorf("%w: %w", context.Cause(ctx), last)
		}
	}
}

// For calls done until it returns true or an error, or howLong has passed, which is no error. The last call comes after
// that time.
func For(ctx context.Context, howLong time.Duration, done func() (bool, error)) error {
	up := time.Now().Add(howLong)
	tick := time.NewTicker(100 * time.Millisecond)
	defer tick.Stop()
	for {
		last := !time.Now().Before(up)
		if done, err := done(); done || last || err != nil {
			return err
		}
		select {
		case <-tick.C:
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}
