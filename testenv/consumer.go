package testenv

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"

	"verifydocs/testenv/internal/driver"
	"verifydocs/testenv/internal/wait"
)

// ConsumerSpec says how to start a consumer.
type ConsumerSpec struct {
	Client Client
	// Group is a name from Session.Group, or empty.
	Group string
	// Settings go to the client, except sasl.password, which replaces the topic's.
	Settings map[string]string
	// Offset, when set, starts Partition at a number, BEGINNING, END, STORED or TAIL(n):
	// from the rebalance callback with Callback, and otherwise by direct assignment.
	Offset    string
	Partition int32
	Callback  bool
}

// Consumer is a real client that reads a topic, across any restarts.
type Consumer struct {
	spec    ConsumerSpec
	topic   *Topic
	driver  driver.Driver
	name    string // of this life, in the driver
	dir     string
	running bool
	state   wait.State[sightings]
}

// Consume starts a consumer. It returns once every partition has a position, or the client has failed.
func (t *Topic) Consume(ctx context.Context, spec ConsumerSpec) (c *Consumer, err error) {
	s := t.session
	if err := t.checkPartition(spec.Partition); err != nil {
		return nil, err
	}
	if spec.Group == "" && !spec.Client.groupless {
		spec.Group = s.Group(fmt.Sprint("unnamed", len(s.consumers)))
	}
	c = &Consumer{spec: spec, topic: t, driver: s.drivers[spec.Client.Word]}
	if c.dir, err = os.MkdirTemp(s.dir, "consumer"); err != nil {
		return nil, err
	}
	s.consumers = append(s.consumers, c)
	s.later(c.release)
	return c, c.start(ctx)
}

// Restart stops the consumer if it runs, and starts it with the same group and checkpoint.
// The settings are laid over those that it had.
func (c *Consumer) Restart(ctx context.Context, settings map[string]string) error {
	if err := c.Stop(ctx); err != nil {
		return err
	}
	merged := map[string]string{}
	maps.Copy(merged, c.spec.Settings)
	maps.Copy(merged, settings)
	c.spec.Settings = merged
	return c.start(ctx)
}

func (c *Consumer) start(ctx context.Context) error {
	if c.spec.Client.isStream() && slices.ContainsFunc(c.topic.session.consumers, func(o *Consumer) bool { return o.running && o.spec.Client.isStream() }) {
		return errors.New("a JVM runs one DStream at a time: stop the other first")
	}
	c.name = c.topic.session.name()
	c.state.Change(func(s *sightings) { *s = sightings{records: s.records, taken: s.taken} })
	endpoint, settings := c.topic.endpoint, maps.Clone(c.spec.Settings)
	if password, set := settings["sasl.password"]; set {
		endpoint.Password = password
		delete(settings, "sasl.password")
	}
	request := driver.Request{Op: driver.Start, Consumer: c.name, Client: c.spec.Client.Name, Topic: c.topic.Name, Group: c.spec.Group,
		Endpoint: endpoint, Connection: c.spec.Client.connection(endpoint), Settings: settings, Checkpoint: c.dir}
	if c.spec.Offset != "" {
		request.Assign = &driver.Assignment{Partition: c.spec.Partition, Offset: c.spec.Offset, Callback: c.spec.Callback}
	}
	c.running = true
	reply, err := c.driver.Call(ctx, request, func(e driver.Event) {
		c.state.Change(func(s *sightings) { s.see(e, c.topic.number) })
	})
	if err != nil {
		return err
	}
	if reply.Error != "" {
		c.running = false
		c.state.Change(func(s *sightings) { s.failure, s.refused = reply.Error, true })
		return nil
	}
	return c.await(ctx, "a position in every partition", span.holds)
}

// await returns once reached is true of every partition that the consumer should read, or the client has failed.
func (c *Consumer) await(ctx context.Context, goal string, reached func(span, int64) bool) error {
	spans := c.topic.spans()
	shares := slices.ContainsFunc(c.topic.running(), func(o *Consumer) bool { return o != c && c.spec.Group != "" && o.spec.Group == c.spec.Group })
	return c.until(ctx, goal, func(s *sightings) bool {
		if shares && !s.joined {
			return false
		}
		for p, span := range spans {
			partition := int32(p)
			if c.spec.Offset != "" && !c.spec.Callback && partition != c.spec.Partition || shares && !s.assigned[partition] {
				continue
			}
			if position, known := s.positions[partition]; !known || !reached(span, position) {
				return false
			}
		}
		return true
	})
}

// ErrTimeout marks a consumer or example that was still short of its goal at the deadline.
var ErrTimeout = errors.New("timed out")

func (c *Consumer) until(ctx context.Context, goal string, holds func(*sightings) bool) error {
	err := c.state.Until(ctx, func(s *sightings) bool { return s.broken() || holds(s) || !c.running })
	c.state.Read(func(s *sightings) {
		if s.death != "" {
			err = errors.New(s.death)
		} else if err != nil {
			err = fmt.Errorf("waiting for %s, with positions %v: %w%s", goal, s.positions, err, c.driver.Tail())
		}
	})
	return err
}

// AwaitEnd returns once the consumer has passed the last record of each partition, or the client has failed.
func (c *Consumer) AwaitEnd(ctx context.Context) error {
	if !c.running && c.Seen().Failure == "" {
		return errors.New("the consumer has stopped")
	}
	return c.await(ctx, "the end of every partition", func(s span, position int64) bool { return s.holds(position) && position >= s.end })
}

// AwaitFailure returns once the client has failed, or has shown that it will not:
// it has reached the end or, if it was there when a hand-off began, has followed the latest offset back.
func (c *Consumer) AwaitFailure(ctx context.Context) error {
	if latest, onModel := c.topic.Advertised(); onModel && latest < c.topic.spans()[0].head {
		if c.Seen().Position >= c.topic.spans()[0].end {
			return c.until(ctx, "an error", func(s *sightings) bool { return s.fell })
		}
	}
	return c.AwaitEnd(ctx)
}

// AwaitFall returns once the position in partition 0 has moved backward, or the client has failed.
func (c *Consumer) AwaitFall(ctx context.Context) error {
	return c.until(ctx, "the position to move backward", func(s *sightings) bool { return s.fell })
}

func (c *Consumer) call(ctx context.Context, op string) (driver.Event, error) {
	reply, err := c.driver.Call(ctx, driver.Request{Op: op, Consumer: c.name, Client: c.spec.Client.Name}, nil)
	if err == nil && reply.Error != "" {
		err = fmt.Errorf("%s: %s", op, reply.Error)
	}
	return reply, err
}

// Holds asks the client which partitions it is reading.
func (c *Consumer) Holds(ctx context.Context) ([]int32, error) {
	if c.spec.Client.Name != "librdkafka" && c.spec.Client.Name != "java" || !c.running {
		return nil, errors.New("only a running librdkafka or Java consumer can list its partitions")
	}
	reply, err := c.call(ctx, driver.Holds)
	return reply.Partitions, err
}

// Commit commits what the consumer has read, and returns once the broker holds that.
func (c *Consumer) Commit(ctx context.Context) error {
	if err := c.AwaitEnd(ctx); err != nil {
		return err
	}
	seen := c.Seen()
	if !c.running || c.spec.Group == "" {
		return errors.New("only a running consumer in a group can commit")
	}
	if _, err := c.call(ctx, driver.Commit); err != nil {
		return err
	}
	read := map[int32]int64{}
	for _, r := range seen.Records {
		read[r.Partition] = r.Offset
	}
	return wait.Poll(ctx, func() error {
		for partition, offset := range read {
			if commit, err := c.topic.Committed(ctx, c.spec.Group, partition); err != nil || commit <= offset {
				return cmp.Or(err, fmt.Errorf("the commit for partition %d is %d, and the last record read is at %d", partition, commit, offset))
			}
		}
		return nil
	})
}

// Stop polls once more and closes the consumer normally.
func (c *Consumer) Stop(ctx context.Context) error {
	if !c.running {
		return nil
	}
	c.running = false
	_, err := c.call(ctx, driver.Stop)
	return err
}

// release stops the consumer at the end of its scenario. A driver that does not answer
// is killed, so that the next scenario gets a new one.
func (c *Consumer) release(ctx context.Context) error {
	if !c.driver.Alive() {
		return nil
	}
	// A consumer whose broker is dead cannot leave its group, and would hold up the close.
	ctx, unbind := c.topic.session.Bind(ctx)
	defer unbind()
	failed := c.Seen().Failure != ""
	err := c.Stop(ctx)
	if err != nil && ctx.Err() != nil {
		c.driver.Close(ended())
		return err
	}
	if failed {
		return nil
	}
	return err
}

// check proves with a round trip that the driver still serves the consumer. One that hangs is killed.
func (c *Consumer) check(ctx context.Context) (err error) {
	if c.running {
		if _, err = c.call(ctx, driver.Holds); err != nil && errors.Is(context.Cause(ctx), ErrTimeout) {
			c.driver.Close(ended())
		}
		if err != nil {
			return err
		}
	}
	c.state.Read(func(s *sightings) {
		if s.death != "" {
			err = errors.New(s.death)
		}
	})
	return err
}
