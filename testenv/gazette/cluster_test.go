package gazette

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	etcd "go.etcd.io/etcd/client/v3"
	"go.gazette.dev/core/allocator"
	"go.gazette.dev/core/broker"
	pb "go.gazette.dev/core/broker/protocol"
	"go.gazette.dev/core/keyspace"

	"verifydocs/testenv/internal/wait"
)

// A cluster is real brokers with one journal, and as many brokers as that has replicas. It has its own etcd, because a
// broker waits for each revision that it hears of, and would never see those of another cluster.
type cluster struct {
	ctx         context.Context
	replication int
	dir         string // it has etcd's files, and is the journal's storage
	etcd        *etcdServer

	running []*process
	members []*process // those of them that are not leaving, in the order in which they joined
	// route has the members that hold the journal, in Gazette's order, with the primary first.
	route []*process
	// keys are the cluster's keys in etcd, as of the last call of settle.
	keys *keyspace.KeySpace
	// ends are the offsets at which writes have ended.
	ends []int64
	// logs has what each broker logged, once it has ended.
	logs []string
}

// open starts the brokers, and creates the journal. The caller must close the cluster, even after an error.
func (c *cluster) open() (err error) {
	c.keys = broker.NewKeySpace(keyPrefix)
	if c.dir, err = os.MkdirTemp("", "gazette-"); err != nil {
		return err
	}
	if c.etcd, err = startEtcd(c.ctx, filepath.Join(c.dir, "etcd")); err != nil {
		return err
	}
	for range c.replication {
		if err := c.addBroker(); err != nil {
			return err
		}
	}
	return c.setSpec(pb.JournalSpec{
		Name:        journalName,
		Replication: int32(c.replication),
		Fragment: pb.JournalSpec_Fragment{
			Length:           neverFull,
			CompressionCodec: pb.CompressionCodec_NONE,
			Stores:           []pb.FragmentStore{"file:///"},
			RefreshInterval:  time.Second, // the least that Gazette takes
		},
	})
}

func (c *cluster) close() {
	for len(c.running) > 0 {
		c.end(c.running[0])
	}
	if c.etcd != nil {
		c.etcd.stop()
	}
	os.RemoveAll(c.dir)
}

// end kills a broker's process.
func (c *cluster) end(p *process) {
	p.kill()
	c.running, c.logs = without(c.running, p), append(c.logs, p.name+":\n"+p.log.String())
}

func without(all []*process, gone *process) []*process {
	return slices.DeleteFunc(slices.Clone(all), func(p *process) bool { return p == gone })
}

func (c *cluster) addBroker() error {
	name := fmt.Sprintf("broker-%02d", len(c.running)+len(c.logs))
	p, err := startProcess(c.ctx, Joining{name, c.etcd.Endpoints()[0], c.dir})
	if err == nil {
		c.running, c.members = append(c.running, p), append(c.members, p)
	}
	return err
}

// replace starts a broker in the place of one that is going.
func (c *cluster) replace(old *process) error {
	c.members = without(c.members, old)
	if err := c.addBroker(); err != nil {
		return err
	}
	return c.settle()
}

// expireLease does at once what etcd does for a dead broker after its time to live.
func (c *cluster) expireLease(p *process) error {
	at, _ := c.keys.Search(allocator.MemberKey(c.keys, zone, p.name))
	_, err := c.etcd.Revoke(c.ctx, etcd.LeaseID(c.keys.KeyValues[at].Raw.Lease))
	return err
}

func (c *cluster) spec() pb.JournalSpec {
	item, _ := allocator.LookupItem(c.keys, journalName)
	return *item.ItemValue.(*pb.JournalSpec)
}

// setSpec changes the journal. If that gives it brokers, they list storage.
func (c *cluster) setSpec(spec pb.JournalSpec) error {
	if _, err := c.etcd.Put(c.ctx, allocator.ItemKey(c.keys, journalName), spec.MarshalString()); err != nil {
		return err
	}
	hadBrokers := len(c.route) > 0
	if err := c.settle(); err != nil || hadBrokers {
		return err
	}
	return c.list(c.route...)
}

// settle waits until Gazette has given the journal to the members, and they have nothing left to do.
func (c *cluster) settle() error {
	if err := wait.Poll(c.ctx, c.readRoute); err != nil {
		return err
	}
	for _, p := range c.members {
		p.listed = p.listed && slices.Contains(c.route, p)
		if err := p.call("Rest", c.keys.Header.Revision); err != nil {
			return err
		}
	}
	return nil
}

// readRoute reads the keys, and fails if the route is still changing.
func (c *cluster) readRoute() error {
	c.keys = broker.NewKeySpace(keyPrefix)
	if err := c.keys.Load(c.ctx, c.etcd.Client, 0); err != nil {
		return err
	}
	spec := c.spec()
	assignments := c.keys.Prefixed(allocator.ItemAssignmentsPrefix(c.keys, journalName))
	route := make([]*process, spec.DesiredReplication())
	for _, kv := range assignments {
		a := kv.Decoded.(allocator.Assignment)
		member := slices.IndexFunc(c.members, func(p *process) bool { return p.name == a.MemberSuffix })
		if member < 0 || a.Slot >= len(route) {
			return fmt.Errorf("%s still has slot %d", a.MemberSuffix, a.Slot)
		}
		route[a.Slot] = c.members[member]
	}
	if slices.Contains(route, nil) || !broker.JournalIsConsistent(allocator.Item{}, keyspace.KeyValue{}, assignments) {
		return errors.New("the route lacks a replica, or its replicas are not yet in step")
	}
	c.route = route
	return nil
}

func (c *cluster) list(replicas ...*process) (err error) {
	for _, p := range replicas {
		p.listed, err = true, cmp.Or(err, p.call("List", c.keys.Header.Revision))
	}
	return err
}
