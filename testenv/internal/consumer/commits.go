package consumer

import (
	"context"
	"errors"
	"fmt"
	"time"

	"verifydocs/internal/history"
	"verifydocs/testenv/internal/driver"
	"verifydocs/testenv/internal/host"
	"verifydocs/testenv/internal/wait"
)

// mayCommit returns what vet found, unless the consumer has ended.
func (c *Consumer) mayCommit(vet error) error {
	if c.link.ended.Load() {
		return host.Misused("only a running consumer can commit")
	}
	return vet
}

// Commit commits what the consumer has read, and returns once the broker holds that, or the client has failed.
// One that was told to commit nothing gets the time in which a commit would have come.
func (c *Consumer) Commit(ctx context.Context) error {
	if err := c.mayCommit(c.use.VetCommit()); err != nil {
		return err
	}
	read := c.scene.History().LastRead(c.Who)
	if done, err := c.link.ask(ctx, driver.Request{Op: driver.Commit}); !done {
		return err
	}
	if c.use.CommitsNothing() {
		return c.allowCommit(ctx, autoCommitSlack, read)
	}
	return wait.Poll(ctx, func() error {
		lags, err := c.lags(ctx, read)
		return errors.Join(lags, err)
	})
}

// CommitAt commits this offset in partition 0.
func (c *Consumer) CommitAt(ctx context.Context, offset int64) error {
	if err := c.mayCommit(c.use.VetCommitAt()); err != nil {
		return err
	}
	return c.link.commit(ctx, driver.Place{Offset: offset})
}

func (l *link) commit(ctx context.Context, at driver.Place) error {
	done, err := l.ask(ctx, driver.Request{Op: driver.Commit, At: &at})
	if done {
		l.record(history.Committed(at))
	}
	return err
}

// autoCommitSlack is how late an automatic commit may be on a busy machine.
const autoCommitSlack = 3 * time.Second

// AwaitAutoCommit returns once the broker holds a commit of all that was
// delivered, or the time for the next automatic commit is well past.
func (c *Consumer) AwaitAutoCommit(ctx context.Context) error {
	if err := c.mayCommit(c.use.VetCommit()); err != nil {
		return err
	}
	return c.allowCommit(ctx, c.use.AutoCommitEvery()+autoCommitSlack, c.scene.History().LastRead(c.Who))
}

// allowCommit waits for a commit of what was read, which need not come.
func (c *Consumer) allowCommit(ctx context.Context, howLong time.Duration, read map[int32]int64) error {
	return wait.For(ctx, howLong, func() (bool, error) {
		lags, err := c.lags(ctx, read)
		return lags == nil, err
	})
}

// lags records the group's commits, and says which of them does not cover the last offset that was read.
func (c *Consumer) lags(ctx context.Context, read map[int32]int64) (lags, err error) {
	for partition, offset := range read {
		commit, err := c.topic.Committed(ctx, c.use.InGroup(), partition)
		if err != nil {
			return nil, err
		}
		if commit >= 0 && commit != c.scene.History().LastCommit(c.Who, partition) {
			c.link.record(history.Committed{Partition: partition, Offset: commit})
		}
		if commit < 0 {
			lags = fmt.Errorf("partition %d has no commit, and it has read offset %d", partition, offset)
		} else if commit <= offset {
			lags = fmt.Errorf("the commit for partition %d is %d, and it has read offset %d", partition, commit, offset)
		}
	}
	return lags, nil
}
