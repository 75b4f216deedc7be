package testenv

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"verifydocs/internal/blame"
	"verifydocs/internal/history"
	"verifydocs/testenv/internal/client"
	"verifydocs/testenv/internal/driver"
	"verifydocs/testenv/internal/wait"
)

// ConsumerSpec says how to start a consumer, or a producer.
type ConsumerSpec = client.Use

// Consumer is a real client that reads a topic, across any restarts.
type Consumer struct {
	// Who is its name in the history.
	Who string

	spec    ConsumerSpec
	topic   *Topic
	session *Session
	// dir holds its checkpoints.
	dir string
	// instance and handler are those of its last start.
	instance *instance
	handler  *handler
}

// StartConsumer returns once the session is at rest, so a record that is published from then on cannot fall between
// the consumer's assignment and its lookup of `latest`. Messages call it by its label, which may be empty.
func (t *Topic) StartConsumer(ctx context.Context, label string, spec ConsumerSpec) (*Consumer, error) {
	s := t.session
	spec = spec.On(t.endpoint)
	if _, err := s.driverOf(spec.Client); err != nil {
		return nil, err
	}
	if err := t.CheckPartition(ctx, spec.Partition); err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp(s.dir, "consumer")
	if err != nil {
		return nil, err
	}
	c := &Consumer{Who: s.newName("consumer "), spec: spec, topic: t, session: s, dir: dir}
	s.Record(history.Event{Who: c.Who, What: history.Labelled(label)})
	if spec.NeedsGroup() {
		c.spec.Group = s.Group(s.newName("unnamed"))
	}
	if err = c.start(ctx); c.instance == nil {
		return nil, err
	}
	return c, err
}

// Restart starts a consumer that has ended, with the same group and checkpoint. The given settings override its earlier
// ones, and its handler does not stall again.
func (c *Consumer) Restart(ctx context.Context, settings map[string]string) error {
	c.spec = c.spec.Restarted(settings)
	c.spec.Crashes--
	return c.start(ctx)
}

// Version is the version that the client reports.
func (c *Consumer) Version() string { return c.spec.Software(c.instance.driver).Version }

func (c *Consumer) start(ctx context.Context) error {
	if err := c.spec.Vet(); err != nil {
		return err
	}
	request, err := c.spec.Request(c.topic.endpoint)
	if err != nil {
		return err
	}
	runsSerial := func(in *instance) bool { return in.client.Serial() && !in.ended.Load() }
	if c.spec.Client.Serial() && slices.ContainsFunc(c.session.instances, runsSerial) {
		return blame.Cannot("a JVM runs one %s at a time: stop the other first", c.spec.Client.Word)
	}
	if err := c.topic.NoteStart(ctx, c.Who, c.spec.InGroup(), c.spec.NotesCommits); err != nil {
		return err
	}
	in, err := c.topic.newInstance(ctx, c.Who, c.spec, c.spec.Crashes > 0)
	if err != nil {
		return err
	}
	work, _ := c.spec.Handler()
	c.instance, c.handler, request.Checkpoint = in, startHandler(in, work), c.dir
	in.record(c.spec.Started())
	if err := in.start(ctx, request, c.handler.observe); err != nil {
		return err
	}
	return c.session.rest(ctx)
}

// Stop polls once more and closes the consumer normally. It then waits until the other members of its group have taken
// over its partitions, unless it is a static member, whose partitions the group keeps for it.
//
// willRestart says that a later step restarts the consumer. The history then does not expect the other members to take
// a static member's partitions.
func (c *Consumer) Stop(ctx context.Context, willRestart bool) error {
	h := c.session.History()
	c.handler.stop()
	err := c.instance.stop(ctx, history.Stopped{Returns: willRestart})
	if err != nil || !h.Running(c.Who) || c.spec.Static() {
		return err
	}
	// When it held nothing, no partition changes hands, and only the broker can tell that the rebalance is over.
	if len(h.Holds(c.Who)) == 0 && h.CanRebalance(c.Who) && !c.spec.Kip848() {
		if err := c.topic.awaitStable(ctx, c.spec.InGroup()); err != nil {
			return err
		}
	}
	return c.session.rest(ctx)
}

// Crash ends the consumer with no close and no last commit. willRestart is as for Stop.
func (c *Consumer) Crash(ctx context.Context, willRestart bool) error {
	c.handler.stop()
	return c.instance.stop(ctx, history.Stopped{Crashed: true, Returns: willRestart})
}

// mayCommit returns an error if the consumer has ended. Otherwise it returns unsupported, which is nil if the client
// can make that kind of commit.
func (c *Consumer) mayCommit(unsupported error) error {
	if c.instance.ended.Load() {
		return blame.Misused("only a running consumer can commit")
	}
	return unsupported
}

// Commit commits what the consumer has read, and returns once the broker holds that, or the client has failed. If the
// consumer is set up to commit nothing, Commit waits for CommitSlack, so that an unexpected commit would be seen.
func (c *Consumer) Commit(ctx context.Context) error {
	if err := c.mayCommit(c.spec.VetCommit()); err != nil {
		return err
	}
	read := c.session.History().LastRead(c.Who)
	if done, err := c.instance.ask(ctx, driver.Request{Op: driver.Commit}); !done {
		return err
	}
	if c.spec.CommitsNothing() {
		return c.allowCommit(ctx, CommitSlack, read)
	}
	return wait.Poll(ctx, func() error { return errors.Join(c.commitLag(ctx, read)) })
}

// CommitAt commits this offset in partition 0.
func (c *Consumer) CommitAt(ctx context.Context, offset int64) error {
	if err := c.mayCommit(c.spec.VetCommitAt()); err != nil {
		return err
	}
	return c.instance.commit(ctx, driver.Place{Offset: offset})
}

// GroupSize asks the broker how many members the consumer's group has.
func (c *Consumer) GroupSize(ctx context.Context) (int, error) {
	return members(ctx, c.topic.coordinator(), c.spec.InGroup(), c.spec.Kip848())
}

// CommitSlack is how late an automatic commit may be on a busy machine.
const CommitSlack = 3 * time.Second

// AwaitAutoCommit returns once the broker holds a commit of all that was
// delivered, or the time for the next automatic commit is well past.
func (c *Consumer) AwaitAutoCommit(ctx context.Context) error {
	if err := c.mayCommit(c.spec.VetCommit()); err != nil {
		return err
	}
	return c.allowCommit(ctx, c.spec.AutoCommitEvery()+CommitSlack, c.session.History().LastRead(c.Who))
}

// allowCommit waits up to howLong for a commit of what was read. It is no error if none comes.
func (c *Consumer) allowCommit(ctx context.Context, howLong time.Duration, read map[int32]int64) error {
	return wait.For(ctx, howLong, func() (bool, error) {
		lag, err := c.commitLag(ctx, read)
		return lag == nil, err
	})
}

// commitLag records the group's commits, and says which of them does not cover the last offset that was read.
func (c *Consumer) commitLag(ctx context.Context, read map[int32]int64) (lag, err error) {
	for partition, offset := range read {
		commit, err := c.topic.Committed(ctx, c.spec.InGroup(), partition)
		if err != nil {
			return nil, err
		}
		if commit >= 0 && commit != c.session.History().LastCommit(c.Who, partition) {
			c.instance.record(history.Committed{Partition: partition, Offset: commit})
		}
		if commit < 0 {
			lag = fmt.Errorf("partition %d has no commit, and it has read offset %d", partition, offset)
		} else if commit <= offset {
			lag = fmt.Errorf("the commit for partition %d is %d, and it has read offset %d", partition, commit, offset)
		}
	}
	return lag, nil
}
