package client

import (
	"context"
	"errors"
	"reflect"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"

	"verifydocs/internal/history"
	"verifydocs/testenv/internal/driver"
)

// ops is what a driver in this process does for each operation.
type ops = map[string]driver.Op

// unreported stands for a position that has not been reported yet.
const unreported = -1

// franz is a franz-go consumer, which polls on a goroutine of its own.
type franz struct {
	client *kgo.Client
	topic  string
	emit   func(driver.Event)
	wire   *wire
	// turns run between polls. They alone may change paused and stopped.
	turns                    chan func()
	stepped, paused, stopped bool

	mu sync.Mutex
	// reported has the last position of each partition that it holds.
	reported map[int32]int64
}

func startFranz(r driver.Request, emit func(driver.Event)) (driver.Running, error) {
	f := &franz{
		topic: r.Topic, emit: emit, wire: newWire(), turns: make(chan func()), stepped: r.Stepped,
		reported: map[int32]int64{},
	}
	opts := franzConsumerOptions.of(r)
	if r.Assign == nil {
		opts = append(opts, kgo.ConsumerGroup(r.Group), kgo.ConsumeTopics(r.Topic), kgo.WithLogger(f))
	} else {
		f.reported[r.Assign.Partition] = unreported
		offsets := map[int32]kgo.Offset{r.Assign.Partition: franzOffset(r.Assign.Offset)}
		opts = append(opts, kgo.ConsumePartitions(map[string]map[int32]kgo.Offset{r.Topic: offsets}))
	}
	client, err := r.Endpoint.WatchedClient(f.wire.wrap, opts...)
	if err != nil {
		return driver.Running{}, driver.Blame(history.Rejected, err)
	}
	if r.Endpoint.Dekaf {
		go pingDekaf(client, emit)
	}
	f.client = client
	go f.run()
	return driver.Running{Kill: f.kill, Ops: ops{
		driver.Commit: f.commit, driver.Store: f.store, driver.Stop: f.stop,
		driver.Ping:   func(context.Context, driver.Request) error { return f.turn(func() {}) },
		driver.Resume: func(context.Context, driver.Request) error { return f.turn(func() { f.paused = false }) },
	}}, nil
}

func franzOffset(text string) kgo.Offset {
	tail, isTail := strings.CutPrefix(strings.TrimSuffix(text, ")"), "TAIL(")
	n, _ := strconv.ParseInt(tail, 10, 64)
	switch {
	case text == "BEGINNING":
		return kgo.NewOffset().AtStart()
	case text == "END":
		return kgo.NewOffset().AtEnd()
	case isTail:
		return kgo.NewOffset().AtEnd().Relative(-n)
	}
	return kgo.NewOffset().At(n)
}

func (f *franz) run() {
	for !f.stopped {
		if f.paused {
			(<-f.turns)()
			continue
		}
		select {
		case turn := <-f.turns:
			turn()
		default:
			f.poll()
		}
	}
}

func (f *franz) turn(work func()) error {
	done := make(chan struct{})
	f.turns <- func() { work(); close(done) }
	<-done
	return nil
}

func (f *franz) poll() {
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Millisecond)
	defer cancel()
	fetches := f.client.PollFetches(ctx)
	fetches.EachError(func(_ string, _ int32, err error) {
		// franz-go also tells of a coordinator that is still loading. Like the other clients, it rejoins by itself.
		_, ofGroup := errors.AsType[*kgo.ErrGroupSession](err)
		if rejoins := ofGroup && kerr.IsRetriable(err); !rejoins && !errors.Is(err, context.DeadlineExceeded) {
			f.emit(driver.Event{Kind: driver.Error, Error: err.Error(), Blame: history.Own, ReadsOn: true})
		}
	})
	fetches.EachRecord(func(r *kgo.Record) {
		f.emit(driver.Event{Kind: driver.Record, Partition: r.Partition, Offset: r.Offset, Key: r.Key, Value: r.Value})
	})
	// The client fetches past records only once they are polled, and those are reported by now.
	f.reportPositions()
	if f.stepped && fetches.NumRecords() > 0 {
		f.paused = true
		f.emit(driver.Event{Kind: driver.Paused})
	}
}

func (f *franz) reportPositions() {
	f.mu.Lock()
	defer f.mu.Unlock()
	for p, last := range f.reported {
		if offset, known := f.wire.position(p); known && offset != last {
			f.reported[p] = offset
			f.emit(driver.Event{Kind: driver.Position, Partition: p, Offset: offset})
		}
	}
}

var franzRebalances = map[string]string{
	"entering OnPartitionsAssigned": driver.Assigned,
	"entering OnPartitionsRevoked":  driver.Revoked,
	"entering OnPartitionsLost":     driver.Revoked,
}

func (f *franz) Level() kgo.LogLevel { return kgo.LogLevelDebug }

// Log learns of rebalances. A callback for revocations would replace the commit that franz-go makes there by default.
func (f *franz) Log(_ kgo.LogLevel, message string, keysAndValues ...any) {
	kind := franzRebalances[message]
	if kind == "" {
		return
	}
	// The value's type is a private name for this one.
	var moved map[string][]int32
	reflect.ValueOf(&moved).Elem().Set(reflect.ValueOf(keysAndValues[1]))
	partitions := append([]int32{}, moved[f.topic]...)

	f.mu.Lock()
	defer f.mu.Unlock()
	for _, p := range partitions {
		f.wire.forget(p)
		f.reported[p] = unreported
		if kind == driver.Revoked {
			delete(f.reported, p)
		}
	}
	f.emit(driver.Event{Kind: kind, Partitions: partitions})
}

// before is the record whose commit names the place.
func (f *franz) before(at *driver.Place) *kgo.Record {
	return &kgo.Record{Topic: f.topic, Partition: at.Partition, Offset: at.Offset - 1, LeaderEpoch: -1}
}

func (f *franz) commit(ctx context.Context, r driver.Request) error {
	if r.At != nil {
		return driver.Blame(history.Own, f.client.CommitRecords(ctx, f.before(r.At)))
	}
	return driver.Blame(history.Own, f.client.CommitUncommittedOffsets(ctx))
}

func (f *franz) store(_ context.Context, r driver.Request) error {
	f.client.MarkCommitRecords(f.before(r.At))
	return nil
}

func (f *franz) stop(ctx context.Context, _ driver.Request) error {
	_ = f.turn(func() {
		if !f.paused {
			f.poll()
		}
		f.stopped = true
	})
	err := f.client.LeaveGroupContext(ctx)
	if ctx.Err() != nil {
		go f.client.Close()
		return err
	}
	f.client.Close()
	return nil
}

func (f *franz) kill() {
	f.wire.cut()
	_ = f.turn(func() { f.stopped = true })
	go f.client.Close()
}

func produceFranz(r driver.Request, emit func(driver.Event)) (driver.Running, error) {
	w := newWire()
	opts := append(franzProducerOptions.of(r), kgo.DefaultProduceTopic(r.Topic))
	client, err := r.Endpoint.WatchedClient(w.wrap, opts...)
	if err != nil {
		return driver.Running{}, driver.Blame(history.Rejected, err)
	}
	var unsettled sync.WaitGroup
	report := func(record *kgo.Record, err error) { emit(driver.Reported(record.Key, err)); unsettled.Done() }
	return driver.Running{Kill: func() { w.cut(); go client.Close() }, Ops: ops{
		driver.Send: func(_ context.Context, r driver.Request) error {
			unsettled.Add(len(r.Keys))
			for _, key := range r.Keys {
				record := &kgo.Record{Partition: r.At.Partition, Key: []byte(key), Value: []byte(key)}
				client.Produce(context.Background(), record, report)
			}
			return nil
		},
		driver.Flush: func(ctx context.Context, _ driver.Request) error {
			return driver.Blame(history.Own, client.Flush(ctx))
		},
		driver.Stop: func(context.Context, driver.Request) error {
			client.Close()
			unsettled.Wait()
			return nil
		},
	}}, nil
}
