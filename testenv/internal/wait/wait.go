// Package wait waits for a condition that only asking can show.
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

// Poll asks a server that cannot notify us, until check returns nil or is Denied.
// When ctx ends first, the error holds the last answer.
func Poll(ctx context.Context, check func() error) error {
	tick := time.NewTicker(15 * time.Millisecond)
	defer tick.Stop()
	var last error
	for {
		err := check()
		if err == nil || Denied(err) {
			return err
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

// For asks until done says so, or the time is up, which is no error. It asks once more at the end.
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
