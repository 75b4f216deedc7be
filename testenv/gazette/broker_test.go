package gazette

import (
	"context"
	"errors"
	"io"
	"net/rpc"
	"net/url"
	"os"
	"regexp"
	"runtime/pprof"
	"strings"
	"syscall"
	"time"

	etcd "go.etcd.io/etcd/client/v3"
	"go.gazette.dev/core/allocator"
	"go.gazette.dev/core/auth"
	"go.gazette.dev/core/broker"
	"go.gazette.dev/core/broker/fragment"
	pb "go.gazette.dev/core/broker/protocol"
	"go.gazette.dev/core/broker/stores"
	"go.gazette.dev/core/broker/stores/fs"
	"go.gazette.dev/core/server"
	"go.gazette.dev/core/task"

	"verifydocs/testenv/internal/wait"
)

// This file runs in a broker's process. Each broker needs its own, since Gazette keeps its persister in a global.

const (
	zone        = "local"
	keyPrefix   = "/gazette"
	journalName = "orders"
)

// serveBroker takes calls for a Broker on its standard input, and returns when that closes.
func serveBroker() error {
	b := &Broker{leave: make(chan os.Signal, 1), listings: make(chan struct{}), uploads: make(chan struct{})}
	if err := rpc.Register(b); err != nil {
		return err
	}
	rpc.ServeConn(pipes{os.Stdin, os.Stdout})
	return nil
}

type pipes struct {
	io.Reader
	io.WriteCloser
}

// A Broker is a real Gazette broker whose storage is held: it neither lists nor uploads until a call lets it.
type Broker struct {
	keys              *allocator.State
	leave             chan os.Signal
	listings, uploads chan struct{}
}

// Joining says which cluster a broker joins, and under which name.
type Joining struct{ Name, Etcd, Storage string }

// Join starts the broker on loopback, and gives its address.
func (b *Broker) Join(j Joining, address *string) error {
	client, err := etcd.NewFromURL(j.Etcd)
	if err != nil {
		return err
	}
	fs.FileSystemStoreRoot = j.Storage
	stores.RegisterProviders(map[string]stores.Constructor{"file": func(u *url.URL) (stores.Store, error) {
		store, err := fs.New(u)
		return heldStore{store, b}, err
	}})
	pb.RegisterGRPCDispatcher(zone)

	keys := broker.NewKeySpace(keyPrefix)
	keys.WatchApplyDelay = time.Millisecond
	b.keys = allocator.NewObservedState(keys, allocator.MemberKey(keys, zone, j.Name), broker.JournalIsConsistent)
	// The persister's own loop is not started. It serves followers, which check minutes later that the primary's upload
	// is there, and no script lasts that long.
	broker.SetSharedPersister(fragment.NewPersister(keys))

	listener, tasks := server.MustLoopback(), task.NewGroup(context.Background())
	service := broker.NewService(b.keys, pb.NewJournalClient(listener.GRPCLoopback), client)
	pb.RegisterJournalServer(listener.GRPCServer, pb.NewVerifiedJournalServer(service, auth.NewNoopAuth()))
	self := pb.ProcessSpec{Id: pb.ProcessSpec_ID{Zone: zone, Suffix: j.Name}, Endpoint: listener.Endpoint()}
	err = allocator.StartSession(allocator.SessionArgs{
		Etcd: client, Tasks: tasks, State: b.keys, LeaseTTL: scriptTime, SignalCh: b.leave,
		Spec: &pb.BrokerSpec{ProcessSpec: self, JournalLimit: 1},
	})
	if err != nil {
		return err
	}
	listener.QueueTasks(tasks)
	service.QueueTasks(tasks, listener, nil)
	tasks.GoRun()
	*address = listener.Endpoint().URL().Host
	return nil
}

// Leave asks the broker to give its journal up, as a deployment does. The process stays, to finish its uploads.
func (b *Broker) Leave(_ int64, _ *bool) error {
	b.leave <- syscall.SIGTERM
	return nil
}

// Rest returns once the broker has seen a revision of etcd, and has done all that it can without its storage.
func (b *Broker) Rest(revision int64, _ *bool) error {
	b.keys.KS.Mu.RLock()
	err := b.keys.KS.WaitForRevision(context.Background(), revision)
	b.keys.KS.Mu.RUnlock()
	if err != nil {
		return err
	}
	return wait.Poll(context.Background(), func() error {
		for _, stack := range goroutines() {
			if background.MatchString(stack) && !parked.MatchString(stack) {
				return errors.New("the broker is busy")
			}
		}
		return nil
	})
}

// List lets one listing of storage through, and returns once the broker has taken it in.
func (b *Broker) List(revision int64, _ *bool) error {
	b.listings <- struct{}{}
	return b.Rest(revision, nil)
}

// Persist lets every upload through, and returns once they are in storage.
func (b *Broker) Persist(_ int64, _ *bool) error {
	return wait.Poll(context.Background(), func() error {
		if !uploading.MatchString(strings.Join(goroutines(), "")) {
			return nil
		}
		select {
		case b.uploads <- struct{}{}:
		default:
		}
		return errors.New("the broker is uploading")
	})
}

// Gazette gives no notice that its background work is done, so the stacks of its goroutines must show that.
var (
	uploading  = regexp.MustCompile(`\(\*Persister\)\.SpoolComplete`)
	background = regexp.MustCompile(`core/broker\.(NewService|pulseDaemon|fragmentRefreshDaemon)|` + uploading.String())
	// parked matches a goroutine that waits for its timer, for the first listing, or for the held storage.
	parked = regexp.MustCompile(`^goroutine \d+ \[select.*\n.*` +
		`\.(pulseDaemon|fragmentRefreshDaemon|onValidatePreconditions|hold)\(`)
)

func goroutines() []string {
	var stacks strings.Builder
	_ = pprof.Lookup("goroutine").WriteTo(&stacks, 2)
	return strings.Split(stacks.String(), "\n\n")
}

// A heldStore makes each listing and upload of the journal wait for its turn.
type heldStore struct {
	stores.Store
	broker *Broker
}

func (s heldStore) List(ctx context.Context, prefix string, found func(string, time.Time) error) error {
	if err := hold(ctx, prefix, s.broker.listings); err != nil {
		return err
	}
	return s.Store.List(ctx, prefix, found)
}

func (s heldStore) Put(ctx context.Context, path string, content io.ReaderAt, length int64, encoding string) error {
	if err := hold(ctx, path, s.broker.uploads); err != nil {
		return err
	}
	return s.Store.Put(ctx, path, content, length, encoding)
}

func hold(ctx context.Context, path string, turns <-chan struct{}) error {
	if !strings.HasPrefix(path, journalName) {
		return nil // Gazette is checking the store's health
	}
	select {
	case <-turns:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
