package driver

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"strconv"
	"strings"
	"time"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"
)

// Franz is franz-go, and hamba/avro for decoding.
func Franz() Driver {
	modules := map[string]string{"franz-go": "github.com/twmb/franz-go", "hamba/avro": "github.com/hamba/avro/v2"}
	return &local{start: startFranz, version: func(name string) string { return ModuleVersion(modules[name]) }}
}

// franzSettings translates the settings that scenarios can give to franz-go, which has options in their place.
var franzSettings = map[string]map[string][]kgo.Opt{
	"auto.offset.reset": {
		"earliest": {kgo.ConsumeResetOffset(kgo.NewOffset().AtStart())},
		"latest":   {kgo.ConsumeResetOffset(kgo.NewOffset().AtEnd())},
	},
	"ConsumeResetOffset": {
		"NoResetOffset()":           {kgo.ConsumeResetOffset(kgo.NoResetOffset())},
		"NoResetOffset().AtStart()": {kgo.ConsumeResetOffset(kgo.NoResetOffset().AtStart())},
		"NewOffset().AtCommitted()": {kgo.ConsumeResetOffset(kgo.NewOffset().AtCommitted())},
	},
	"enable.auto.commit": {"true": nil, "false": {kgo.DisableAutoCommit()}},
	"isolation.level": {
		"read_committed":   {kgo.FetchIsolationLevel(kgo.ReadCommitted())},
		"read_uncommitted": {kgo.FetchIsolationLevel(kgo.ReadUncommitted())},
	},
}

type franz struct {
	client  *kgo.Client
	emit    func(Event)
	fetches fetchWatch
	leave   chan struct{}
	left    chan struct{}
}

func startFranz(r Request, emit func(Event)) (running, error) {
	f := &franz{emit: emit, leave: make(chan struct{}), left: make(chan struct{})}
	opts := []kgo.Opt{kgo.DisableFetchSessions()}
	for name, value := range r.Settings {
		values, known := franzSettings[name]
		if !known {
			return nil, fmt.Errorf("unknown setting %s", name)
		}
		if _, known = values[value]; !known {
			return nil, fmt.Errorf("unknown value %q for %s", value, name)
		}
		opts = append(opts, values[value]...)
	}
	if r.Assign != nil {
		offset, err := franzOffset(r.Assign.Offset)
		if err != nil {
			return nil, err
		}
		opts = append(opts, kgo.ConsumePartitions(map[string]map[int32]kgo.Offset{r.Topic: {r.Assign.Partition: offset}}))
	} else {
		opts = append(opts, kgo.ConsumerGroup(r.Group), kgo.ConsumeTopics(r.Topic),
			kgo.OnPartitionsAssigned(func(_ context.Context, _ *kgo.Client, added map[string][]int32) {
				emit(Event{Kind: Assigned, Partitions: added[r.Topic]})
			}))
	}
	var err error
	if f.client, err = r.Endpoint.client(f.fetches.wrap, opts...); err != nil {
		return nil, err
	}
	go f.run()
	return f, nil
}

func franzOffset(text string) (kgo.Offset, error) {
	switch text {
	case "BEGINNING":
		return kgo.NewOffset().AtStart(), nil
	case "END":
		return kgo.NewOffset().AtEnd(), nil
	}
	tail, isTail := strings.CutPrefix(strings.TrimSuffix(text, ")"), "TAIL(")
	n, err := strconv.ParseInt(tail, 10, 64)
	if err != nil {
		return kgo.Offset{}, fmt.Errorf("franz-go cannot assign a partition at %s", text)
	}
	if isTail {
		return kgo.NewOffset().AtEnd().Relative(-n), nil
	}
	return kgo.NewOffset().At(n), nil
}

func (f *franz) run() {
	defer close(f.left)
	reported := map[int32]int64{}
	for {
		select {
		case <-f.leave:
			f.poll()
			return
		default:
		}
		f.poll()
		// The client fetches past records only once they are polled, and those are reported by now.
		positions := f.fetches.offsets()
		for partition, offset := range positions {
			if last, ok := reported[partition]; !ok || last != offset {
				f.emit(Event{Kind: Position, Partition: partition, Offset: offset})
			}
		}
		maps.Copy(reported, positions)
	}
}

func (f *franz) poll() {
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Millisecond)
	defer cancel()
	fetches := f.client.PollFetches(ctx)
	fetches.EachError(func(_ string, _ int32, err error) {
		// franz-go also tells of a coordinator that is still loading. Like the other clients, it rejoins by itself.
		_, ofGroup := errors.AsType[*kgo.ErrGroupSession](err)
		if rejoins := ofGroup && kerr.IsRetriable(err); !rejoins && !errors.Is(err, context.DeadlineExceeded) {
			f.emit(Event{Kind: Error, Error: err.Error()})
		}
	})
	fetches.EachRecord(func(r *kgo.Record) {
		f.emit(Event{Kind: Record, Partition: r.Partition, Offset: r.Offset, Key: r.Key, Value: r.Value})
	})
}

func (f *franz) commit(ctx context.Context) error { return f.client.CommitUncommittedOffsets(ctx) }

func (f *franz) stop(ctx context.Context) error {
	close(f.leave)
	<-f.left
	err := f.client.LeaveGroupContext(ctx)
	if ctx.Err() != nil {
		go f.client.Close()
		return err
	}
	f.client.Close()
	return nil
}
