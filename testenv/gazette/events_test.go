package gazette

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	pb "go.gazette.dev/core/broker/protocol"
)

// The lengths at which a spool is full. The first is the least that Gazette takes, and every append is longer.
const (
	alwaysFull = 1 << 10
	neverFull  = 1 << 29
)

// do takes a step on real brokers. Uploads are held until its end, so a broker that joins lists storage before the
// spool is there, which is the order that brokers take by themselves.
func (c *cluster) do(s step) error {
	if len(c.route) == 0 && s.event != appends && s.event != expires {
		return nil // a suspended journal has no broker for it to happen to
	}
	if err := c.stage(s); err != nil {
		return err
	}
	if err := c.settle(); err != nil {
		return err
	}
	for _, p := range c.running {
		if err := p.call("Persist", 0); err != nil {
			return err
		}
		if !slices.Contains(c.members, p) {
			c.end(p)
		}
	}
	return nil
}

func (c *cluster) stage(s step) error {
	switch s.event {
	case appends:
		return c.append(s.number)
	case flushes:
		return c.flush()
	case pulses: // as Gazette's own pulse is once the route is stable, with auto-suspend on
		return c.write(pb.AppendRequest{Suspend: pb.AppendRequest_SUSPEND_IF_FLUSHED}, 0)
	case handsOff, handsOffUnlisted:
		return c.handOff(c.route[s.number], s.event == handsOff)
	case kills:
		return c.kill(c.route[s.number])
	case lists:
		return c.list(c.route[s.number])
	case recovers:
		return c.list(c.route...)
	default:
		return c.expire(int64(s.number))
	}
}

func (c *cluster) append(size int) error {
	if spec := c.spec(); len(c.route) == 0 {
		// A broker makes this same change for an append, and its client then retries until the journal has brokers.
		spec.Suspend.Level = pb.JournalSpec_Suspend_NONE
		if err := c.setSpec(spec); err != nil {
			return err
		}
	}
	return c.write(pb.AppendRequest{}, size)
}

// flush makes the spool count as full for the length of one empty write.
func (c *cluster) flush() error {
	usual, small := c.spec(), c.spec()
	small.Fragment.Length = alwaysFull
	return cmp.Or(c.setSpec(small), c.write(pb.AppendRequest{}, 0), c.setSpec(usual))
}

func (c *cluster) handOff(old *process, lists bool) error {
	if err := cmp.Or(old.call("Leave", 0), c.replace(old)); err != nil || !lists {
		return err
	}
	return c.list(c.members[len(c.members)-1])
}

func (c *cluster) kill(old *process) error {
	c.end(old)
	if err := cmp.Or(c.expireLease(old), c.replace(old)); err != nil {
		return err
	}
	if err := c.list(c.members[len(c.members)-1]); err != nil || c.replication > 1 {
		return err
	}
	// With its only replica lost, a journal takes no write until an operator names the offset to go on from.
	head, _, err := realReplica{c.ctx, c.route[0]}.head()
	if spec := c.spec(); err == nil && head > spec.Suspend.GetOffset() {
		err = c.write(pb.AppendRequest{Offset: head}, 0)
	}
	return err
}

// expire deletes files, as the lifecycle rule of a bucket would.
func (c *cluster) expire(before int64) error {
	paths, err := filepath.Glob(filepath.Join(c.dir, journalName, "*"))
	for _, path := range paths {
		f, errName := pb.ParseFragmentFromRelativePath(journalName, filepath.Base(path))
		if err = cmp.Or(err, errName); f.End <= before {
			err = cmp.Or(err, os.Remove(path))
		}
	}
	return err
}

// write appends that many bytes through the primary, and notes where they end.
func (c *cluster) write(req pb.AppendRequest, size int) error {
	primary := c.route[0]
	if !primary.listed { // it would wait for that
		if err := c.list(primary); err != nil {
			return err
		}
	}
	stream, err := primary.Append(c.ctx)
	if err != nil {
		return err
	}
	// An error in sending comes back in place of the reply. An empty message commits.
	req.Journal = journalName
	_ = stream.Send(&req)
	if size > 0 {
		_ = stream.Send(&pb.AppendRequest{Content: make([]byte, size)})
	}
	_ = stream.Send(&pb.AppendRequest{})
	reply, err := stream.CloseAndRecv()
	switch {
	case err != nil:
		return err
	case reply.Status == pb.Status_OK:
		c.ends = append(c.ends, reply.Commit.End)
	case reply.Status != pb.Status_SUSPENDED || size > 0:
		return fmt.Errorf("%s refuses a write with %s", primary.name, reply.Status)
	}
	return nil
}
