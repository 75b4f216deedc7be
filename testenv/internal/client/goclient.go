package client

import (
	"cmp"
	"context"
	"errors"
	"net"
	"strconv"
	"sync"

	"github.com/twmb/franz-go/pkg/kbin"
	"github.com/twmb/franz-go/pkg/kmsg"

	"verifydocs/internal/history"
	"verifydocs/testenv/internal/driver"
)

// goConsumer is the common part of the Go libraries' consumers. It runs the poll loop, and reports events.
type goConsumer struct {
	driver.Request
	emit func(driver.Event)
	wire *wire
	// ctx ends when the consumer is stopped or killed.
	ctx    context.Context
	cancel context.CancelFunc
	resume chan struct{}
}

func newGoConsumer(r driver.Request, emit func(driver.Event)) goConsumer {
	ctx, cancel := context.WithCancel(context.Background())
	return goConsumer{
		Request: r, emit: emit, wire: newWire(r.Endpoint), ctx: ctx, cancel: cancel, resume: make(chan struct{}, 1),
	}
}

// run starts the loop, and adds Resume and Stop to the ops. The loop reads until ctx ends or the client fails, and
// then closes the client.
func (c goConsumer) run(loop func(), ops driver.Ops) (driver.Running, error) {
	var running sync.WaitGroup
	running.Go(loop)
	ops[driver.Stop] = func(ctx context.Context, _ driver.Request) error { c.cancel(); return await(ctx, &running) }
	ops[driver.Resume] = func(context.Context, driver.Request) error {
		select {
		case c.resume <- struct{}{}:
			return nil
		default:
			return errors.New("it has not paused since its last resume")
		}
	}
	return driver.Running{Ops: ops, Kill: func() { c.wire.cut(); c.cancel() }}, nil
}

// pause must be called after records are delivered. If it returns true, the caller must call awaitResume.
func (c goConsumer) pause() bool {
	if c.Stepped {
		c.emit(driver.Event{Kind: driver.Paused})
	}
	return c.Stepped
}

// awaitResume waits for a Resume, and returns false if the consumer is stopped first. A Resume that came before the
// Stop always counts: it decides whether the client marks the record or polls again, and so what its close commits.
func (c goConsumer) awaitResume() bool {
	select {
	case <-c.resume:
		return true
	case <-c.ctx.Done():
		return len(c.resume) > 0
	}
}

// reportFatal reports the error, if any, that ended the poll loop. One that our own stop caused is dropped.
func (c goConsumer) reportFatal(err error) {
	if err != nil && c.ctx.Err() == nil {
		c.emit(driver.Event{Kind: driver.Error, Error: err.Error(), Blame: history.Own})
	}
}

func (c goConsumer) deliver(partition int32, offset int64, key, value []byte) {
	c.emit(driver.Event{Kind: driver.Record, Partition: partition, Offset: offset, Key: key, Value: value})
}

func (c goConsumer) position(partition int32, offset int64) {
	c.emit(driver.Event{Kind: driver.Position, Partition: partition, Offset: offset})
}

// reportNonFatal reports an error after which the client goes on reading.
func (c goConsumer) reportNonFatal(err error) {
	c.emit(driver.Event{Kind: driver.Error, Error: err.Error(), Blame: history.Own, ReadsOn: true})
}

// assignedOffset is where an assigned consumer starts. beginning and end are the client's constants for those words.
func (c goConsumer) assignedOffset(beginning, end int64) int64 {
	offset, _ := strconv.ParseInt(c.Assign.Offset, 10, 64)
	return cmp.Or(map[string]int64{"BEGINNING": beginning, "END": end}[c.Assign.Offset], offset)
}

// unreported stands for a position that has not been reported yet.
const unreported = -1

// goProducer passes on a Go library's delivery reports, and counts the records that have none yet.
type goProducer struct {
	emit    func(driver.Event)
	pending sync.WaitGroup
}

// send is the operation that hands each key to produce.
func (p *goProducer) send(produce func(partition int32, key []byte)) func(context.Context, driver.Request) error {
	return func(_ context.Context, r driver.Request) error {
		p.pending.Add(len(r.Keys))
		for _, key := range r.Keys {
			produce(r.At.Partition, []byte(key))
		}
		return nil
	}
}

func (p *goProducer) report(key []byte, err error) {
	defer p.pending.Done()
	e := driver.Event{Kind: driver.Report, Key: key}
	if err != nil {
		e.Error = err.Error()
	}
	p.emit(e)
}

// await waits for the group, or for the end of ctx.
func await(ctx context.Context, group *sync.WaitGroup) error {
	done, cancel := context.WithCancel(ctx)
	go func() { group.Wait(); cancel() }()
	<-done.Done()
	return ctx.Err()
}

// wire dials a Go client's connections and watches what the client writes to them, without changing it.
//
// It learns positions from outgoing Fetch requests, because these clients have no call for them, and their callbacks
// fire before `latest` has become an offset. It can also close every connection, which to a broker is a crash.
type wire struct {
	endpoint driver.Endpoint

	mu      sync.Mutex
	fetched map[int32]int64
	conns   []net.Conn
	isCut   bool
}

func newWire(at driver.Endpoint) *wire { return &wire{endpoint: at, fetched: map[int32]int64{}} }

// dial does any TLS itself, so that the wire sees what the connection carries.
func (w *wire) dial(ctx context.Context, network, address string) (net.Conn, error) {
	conn, err := w.endpoint.Dial(ctx, network, address)
	if err != nil {
		return nil, err
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.conns = append(w.conns, conn)
	if w.isCut {
		_ = conn.Close()
	}
	return watchedConn{conn, w}, nil
}

// Dial makes the wire a proxy.Dialer, which is how Sarama takes a dialer.
func (w *wire) Dial(network, address string) (net.Conn, error) {
	return w.dial(context.Background(), network, address)
}

// cut closes every connection, and each that is made from now on.
func (w *wire) cut() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.isCut = true
	for _, conn := range w.conns {
		_ = conn.Close()
	}
}

// position is the offset of the last fetch from the partition, unless it was forgotten since.
func (w *wire) position(partition int32) (offset int64, known bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	offset, known = w.fetched[partition]
	return offset, known
}

func (w *wire) forget(partition int32) {
	w.mu.Lock()
	defer w.mu.Unlock()
	delete(w.fetched, partition)
}

// see notes the offsets in a Fetch request. These clients pass one whole frame to each Write.
func (w *wire) see(frame []byte) {
	header := kbin.Reader{Src: frame}
	header.Int32() // size
	if header.Int16() != kmsg.Fetch.Int16() {
		return
	}
	request := kmsg.FetchRequest{Version: header.Int16()}
	header.Int32()          // correlation id
	header.NullableString() // client id
	if request.IsFlexible() {
		kmsg.SkipTags(&header)
	}
	if request.ReadFrom(header.Src) != nil {
		return
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, topic := range request.Topics {
		for _, p := range topic.Partitions {
			w.fetched[p.Partition] = p.FetchOffset
		}
	}
}

type watchedConn struct {
	net.Conn
	wire *wire
}

func (c watchedConn) Write(frame []byte) (int, error) {
	c.wire.see(frame)
	return c.Conn.Write(frame)
}

// relay calls a function for each item that a client puts in a channel. Unlike a plain loop it can be flushed, so
// that the reply to a ping follows every item that was waiting.
type relay struct {
	flushes chan chan struct{}
	closed  chan struct{}
}

func startRelay[T any](from <-chan T, pass func(T)) *relay {
	r := &relay{flushes: make(chan chan struct{}), closed: make(chan struct{})}
	go func() {
		defer close(r.closed)
		for {
			select {
			case item, open := <-from:
				if !open {
					return
				}
				pass(item)
			case flushed := <-r.flushes:
				for range len(from) {
					// The client may be emptying the channel too, as it closes.
					if item, open := <-from; open {
						pass(item)
					}
				}
				close(flushed)
			}
		}
	}()
	return r
}

// flush returns once every item that was in the channel has been passed on.
func (r *relay) flush() {
	flushed := make(chan struct{})
	select {
	case r.flushes <- flushed:
		<-flushed
	case <-r.closed:
	}
}
