package client

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kversion"

	"verifydocs/internal/blame"
	"verifydocs/internal/history"
	"verifydocs/testenv/internal/driver"
)

// franzGo runs in this process, at the pin in go.mod.
var franzGo = inProcess("github.com/twmb/franz-go", driver.Library{
	Start: startFranz, Produce: produceFranz, Defaults: franzDefaults,
}, Client{
	Word: "franz-go", Name: "franz-go", Consumer: true, Assigns: true, Producer: true,
	code:       []string{"kgo.", "twmb/franz-go"},
	membership: member, hasHandler: true, storesOffsets: true,
	dialect: dialect{options: true, fromCode: franzFromCode, fromKafka: synonyms{
		"isolation.level": {name: "FetchIsolationLevel",
			values: map[string]string{"read_committed": "ReadCommitted()", "read_uncommitted": "ReadUncommitted()"}},
		"enable.auto.offset.store": {name: "AutoCommitMarks", values: map[string]string{"true": "false", "false": "true"}},
	}.translate},
	consumer: role{checks: checks{franzConsumerOptions.vet, lacksOffsets("STORED"), vetFranz}, presets: presets{
		fetchWait("FetchMaxWait", "ms"), backoff("RetryBackoffFn", "ms"),
		heartbeat("HeartbeatInterval", "ms"), crashSession("SessionTimeout", "ms"),
		{name: "MetadataMinAge", value: "10ms"},
		{name: "DisableClientMetrics", kafka: "enable.metrics.push"},
		// Our driver reads positions from Fetch requests. In a fetch session, those name only the changed partitions.
		{name: "DisableFetchSessions", fixed: true},
	}},
	producer: role{checks: checks{franzProducerOptions.vet}, presets: presets{
		{name: "RecordPartitioner", value: "ManualPartitioner()", fixed: true},
		// Kafka's own producer gives up idempotence by itself for fewer acks. franz-go refuses to start.
		{name: "DisableIdempotentWrite", kafka: "enable.idempotence", only: func(u Use) bool {
			return u.has("acks", "0") || u.has("acks", "1")
		}},
	}},
	dekafPresets: presets{{name: "MaxVersions", value: "kversion.V4_3_0()"}},
	vetCommit: func(u Use) error {
		if u.Offset != "" {
			return blame.Misused("franz-go has no group to commit to when it is assigned a partition")
		}
		return nil
	},
})

// franzCall is an option with its argument, if it takes one.
var franzCall = regexp.MustCompile(`^([A-Z]\w*)\((.*)\)$`)

// franzFromCode drops the package's name, and splits a whole call into a name and a value.
func franzFromCode(name, value string) (string, string) {
	name, value = strings.ReplaceAll(name, "kgo.", ""), strings.ReplaceAll(value, "kgo.", "")
	if call := franzCall.FindStringSubmatch(name); call != nil && (value == "" || call[2] == "") {
		return call[1], cmp.Or(call[2], value, "true")
	}
	return name, value
}

// franzOptions translates settings for franz-go, which has options in their place.
type franzOptions struct {
	// chosen has the settings that take one of a few values, with the options for each value.
	chosen map[string]map[string][]kgo.Opt
	// timed has the settings that take milliseconds.
	timed map[string]func(time.Duration) kgo.Opt
}

func timed[O kgo.Opt](option func(time.Duration) O) func(time.Duration) kgo.Opt {
	return func(d time.Duration) kgo.Opt { return option(d) }
}

var franzProducerOptions = franzOptions{
	timed: map[string]func(time.Duration) kgo.Opt{"linger.ms": timed(kgo.ProducerLinger)},
	chosen: map[string]map[string][]kgo.Opt{
		"acks": {
			"all": nil,
			"-1":  nil,
			"1":   {kgo.RequiredAcks(kgo.LeaderAck())},
			"0":   {kgo.RequiredAcks(kgo.NoAck())},
		},
		"enable.idempotence": {"true": nil, "false": {kgo.DisableIdempotentWrite()}},
	},
}

var franzConsumerOptions = franzOptions{
	timed: map[string]func(time.Duration) kgo.Opt{
		"auto.commit.interval.ms": timed(kgo.AutoCommitInterval),
		"heartbeat.interval.ms":   timed(kgo.HeartbeatInterval),
		"metadata.max.age.ms":     kgo.MetadataMaxAge,
		"session.timeout.ms":      timed(kgo.SessionTimeout),
	},
	chosen: map[string]map[string][]kgo.Opt{
		"auto.offset.reset": {
			"earliest": {kgo.ConsumeResetOffset(kgo.NewOffset().AtStart())},
			"latest":   {kgo.ConsumeResetOffset(kgo.NewOffset().AtEnd())},
		},
		"ConsumeResetOffset": {
			"NewOffset().AtStart()":     {kgo.ConsumeResetOffset(kgo.NewOffset().AtStart())},
			"NewOffset().AtEnd()":       {kgo.ConsumeResetOffset(kgo.NewOffset().AtEnd())},
			"NewOffset().AtCommitted()": {kgo.ConsumeResetOffset(kgo.NewOffset().AtCommitted())},
			"NoResetOffset()":           {kgo.ConsumeResetOffset(kgo.NoResetOffset())},
			"NoResetOffset().AtStart()": {kgo.ConsumeResetOffset(kgo.NoResetOffset().AtStart())},
		},
		"MaxVersions": {
			"kversion.V4_3_0()": {kgo.MaxVersions(kversion.V4_3_0())},
			"kversion.V4_4_0()": {kgo.MaxVersions(kversion.V4_4_0())},
			"kversion.Stable()": {kgo.MaxVersions(kversion.Stable())},
		},
		"enable.auto.commit": {"true": nil, "false": {kgo.DisableAutoCommit()}},
		"DisableAutoCommit":  {"false": nil, "true": {kgo.DisableAutoCommit()}},
		"FetchIsolationLevel": {
			"ReadCommitted()":   {kgo.FetchIsolationLevel(kgo.ReadCommitted())},
			"ReadUncommitted()": {kgo.FetchIsolationLevel(kgo.ReadUncommitted())},
		},
		"group.protocol": {"classic": nil, "consumer": {kgo.ServerSideBalancer()}},
		"partition.assignment.strategy": {
			"range":              {kgo.Balancers(kgo.RangeBalancer())},
			"roundrobin":         {kgo.Balancers(kgo.RoundRobinBalancer())},
			"cooperative-sticky": {kgo.Balancers(kgo.CooperativeStickyBalancer())},
		},
		"AutoCommitMarks": {"false": nil, "true": {kgo.AutoCommitMarks()}},
	},
}

// franzPresetOptions has the option for each preset that is not in the tables above. Each is given the preset's value
// as a duration, which some ignore.
var franzPresetOptions = map[string]func(time.Duration) kgo.Opt{
	"FetchMaxWait":      timed(kgo.FetchMaxWait),
	"HeartbeatInterval": timed(kgo.HeartbeatInterval),
	"SessionTimeout":    timed(kgo.SessionTimeout),
	"MetadataMinAge":    kgo.MetadataMinAge,
	"RetryBackoffFn": func(d time.Duration) kgo.Opt {
		return kgo.RetryBackoffFn(func(int) time.Duration { return d })
	},
	"DisableClientMetrics":   func(time.Duration) kgo.Opt { return kgo.DisableClientMetrics() },
	"DisableFetchSessions":   func(time.Duration) kgo.Opt { return kgo.DisableFetchSessions() },
	"DisableIdempotentWrite": func(time.Duration) kgo.Opt { return kgo.DisableIdempotentWrite() },
	"RecordPartitioner":      func(time.Duration) kgo.Opt { return kgo.RecordPartitioner(kgo.ManualPartitioner()) },
}

// of gives the options for a request that has passed vet.
func (o franzOptions) of(r driver.Request) (opts []kgo.Opt) {
	for _, settings := range []map[string]string{r.Connection, r.Settings} {
		for name, value := range settings {
			opts = append(opts, o.chosen[name][value]...)
			if option := o.timed[name]; option != nil {
				n, _ := strconv.Atoi(value)
				opts = append(opts, option(time.Duration(n)*time.Millisecond))
			}
			if option := franzPresetOptions[name]; option != nil {
				d, _ := time.ParseDuration(value)
				opts = append(opts, option(d))
			}
		}
	}
	return opts
}

// franzMayHave matches a name for which franz-go may have an option: any Go name, or one like Kafka's settings.
var franzMayHave = regexp.MustCompile(`^[A-Z]\w+$|^(allow|auto\.commit|check|client|connections|fetch|group|heartbeat|` +
	`batch|buffer|compression|delivery|max|metadata|reconnect|request|retry|sasl|security|session|ssl)\.`)

// franzRelease matches a call that names a release of Kafka. These differ by one digit, so none is taken for a typo.
var franzRelease = regexp.MustCompile(`^kversion\.V\d+(_\d+){2}\(\)$`)

// vet tells a typo, which is the feature's fault, from a real setting that we do not translate.
func (o franzOptions) vet(u Use) error {
	names := slices.AppendSeq(slices.Collect(maps.Keys(o.timed)), maps.Keys(o.chosen))
	slices.Sort(names)
	for _, name := range slices.Sorted(maps.Keys(u.Settings)) {
		value, values := u.Settings[name], slices.Sorted(maps.Keys(o.chosen[name]))
		switch {
		case name == password || slices.Contains(values, value):
		case o.timed[name] != nil:
			if _, err := strconv.ParseUint(value, 10, 31); err != nil {
				return blame.Misused("%s takes milliseconds, and not %q", name, value)
			}
		case values == nil && (typoOf(name, names) != "" || !franzMayHave.MatchString(name)):
			return blame.Misused("unknown setting %s: franz-go takes %s", name, strings.Join(names, ", "))
		case values == nil:
			return blame.Cannot("our franz-go driver does not translate %s: it has %s", name, strings.Join(names, ", "))
		case typoOf(value, values) != "" && !franzRelease.MatchString(value):
			return blame.Misused("unknown value %q for %s: use %s", value, name, strings.Join(values, ", "))
		default:
			return blame.Cannot("our franz-go driver does not translate %s=%s: it has %s",
				name, value, strings.Join(values, ", "))
		}
	}
	return nil
}

func vetFranz(u Use) error {
	ofGroup := u.Settings["enable.auto.commit"] + u.Settings["DisableAutoCommit"] +
		u.Settings["group.protocol"] + u.Settings["partition.assignment.strategy"]
	switch {
	case u.Offset != "" && ofGroup != "":
		return blame.Misused("franz-go is in no group when it is assigned a partition, so it takes no group's settings")
	case u.Settings["auto.offset.reset"] != "" && u.Settings["ConsumeResetOffset"] != "":
		return blame.Misused("auto.offset.reset and ConsumeResetOffset are one option of franz-go: give only one")
	case u.Settings["enable.auto.commit"] != "" && u.Settings["DisableAutoCommit"] != "":
		return blame.Misused("enable.auto.commit and DisableAutoCommit are one option of franz-go: give only one")
	}
	return nil
}

// franz is a franz-go consumer.
type franz struct {
	goConsumer
	client *kgo.Client
	// polling is locked for each poll. A ping takes the read lock, which it gets before the next poll can begin.
	polling sync.RWMutex

	mu sync.Mutex
	// reported has the last position that was reported for each assigned partition.
	reported map[int32]int64
}

func startFranz(r driver.Request, emit func(driver.Event)) (_ driver.Running, err error) {
	f := &franz{goConsumer: newGoConsumer(r, emit), reported: map[int32]int64{}}
	opts := franzConsumerOptions.of(r)
	if r.Assign == nil {
		opts = append(opts, kgo.ConsumerGroup(r.Group), kgo.ConsumeTopics(r.Topic), kgo.WithLogger(f))
	} else {
		f.reported[r.Assign.Partition] = unreported
		offsets := map[int32]kgo.Offset{r.Assign.Partition: franzOffset(r.Assign.Offset)}
		opts = append(opts, kgo.ConsumePartitions(map[string]map[int32]kgo.Offset{r.Topic: offsets}))
	}
	if f.client, err = r.Endpoint.BareClient(f.wire.dial, opts...); err != nil {
		return driver.Running{}, driver.Blame(history.Rejected, err)
	}
	if r.Endpoint.Dekaf {
		go f.pingDekaf()
	}
	return f.run(f.loop, driver.Ops{driver.Commit: f.commit, driver.Store: f.store, driver.Ping: f.ping})
}

// pingDekaf reports an error if Dekaf closes the client's connections. Polls do not show that.
func (f *franz) pingDekaf() {
	err := f.client.Ping(context.Background())
	if _, turnedAway := errors.AsType[*kgo.ErrFirstReadEOF](err); turnedAway {
		f.emit(driver.Event{Kind: driver.Error, Error: "Ping: " + err.Error(), Blame: history.Own})
	}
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

// loop polls until the consumer is stopped, and then once more, unless it was paused.
func (f *franz) loop() {
	defer f.client.Close()
	for f.ctx.Err() == nil {
		if paused := f.poll(); paused && !f.awaitResume() {
			return
		}
	}
	f.poll()
}

func (f *franz) ping(context.Context, driver.Request) error {
	f.polling.RLock()
	defer f.polling.RUnlock()
	return nil
}

func (f *franz) poll() (paused bool) {
	f.polling.Lock()
	defer f.polling.Unlock()
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Millisecond)
	defer cancel()
	fetches := f.client.PollFetches(ctx)
	fetches.EachError(func(_ string, _ int32, err error) {
		// franz-go also returns retriable group errors, such as a coordinator that is still loading. It then rejoins by
		// itself, as the other clients do in silence, so those are not reported.
		_, ofGroup := errors.AsType[*kgo.ErrGroupSession](err)
		if rejoins := ofGroup && kerr.IsRetriable(err); !rejoins && !errors.Is(err, context.DeadlineExceeded) {
			f.reportNonFatal(err)
		}
	})
	fetches.EachRecord(func(r *kgo.Record) { f.deliver(r.Partition, r.Offset, r.Key, r.Value) })

	// The client fetches past records only once they are polled, and those are reported by now.
	f.mu.Lock()
	defer f.mu.Unlock()
	for p, last := range f.reported {
		if offset, known := f.wire.position(p); known && offset != last {
			f.reported[p] = offset
			f.position(p, offset)
		}
	}
	return fetches.NumRecords() > 0 && f.pause()
}

var franzRebalances = map[string]driver.Kind{
	"entering OnPartitionsAssigned": driver.Assigned,
	"entering OnPartitionsRevoked":  driver.Revoked,
	"entering OnPartitionsLost":     driver.Revoked,
}

func (f *franz) Level() kgo.LogLevel { return kgo.LogLevelDebug }

// Log reports the rebalances that franz-go logs. An OnPartitionsRevoked callback cannot do that job, because setting
// one turns off the commit that franz-go makes on a revocation.
func (f *franz) Log(_ kgo.LogLevel, message string, keysAndValues ...any) {
	kind := franzRebalances[message]
	if kind == "" {
		return
	}
	// The value has an unexported type whose underlying type is this map, so a type assertion would fail.
	var moved map[string][]int32
	reflect.ValueOf(&moved).Elem().Set(reflect.ValueOf(keysAndValues[1]))
	partitions := append([]int32{}, moved[f.Topic]...)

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

// recordBefore makes a record that, when committed or marked, commits this offset. franz-go adds one to a record's.
func (f *franz) recordBefore(at *driver.Place) *kgo.Record {
	return &kgo.Record{Topic: f.Topic, Partition: at.Partition, Offset: at.Offset - 1, LeaderEpoch: -1}
}

func (f *franz) commit(ctx context.Context, r driver.Request) error {
	if r.At != nil {
		return driver.Blame(history.Own, f.client.CommitRecords(ctx, f.recordBefore(r.At)))
	}
	return driver.Blame(history.Own, f.client.CommitUncommittedOffsets(ctx))
}

func (f *franz) store(_ context.Context, r driver.Request) error {
	f.client.MarkCommitRecords(f.recordBefore(r.At))
	return nil
}

func produceFranz(r driver.Request, emit func(driver.Event)) (driver.Running, error) {
	w, p := newWire(r.Endpoint), &goProducer{emit: emit}
	client, err := r.Endpoint.BareClient(w.dial, franzProducerOptions.of(r)...)
	if err != nil {
		return driver.Running{}, driver.Blame(history.Rejected, err)
	}
	return driver.Running{Kill: func() { w.cut(); go client.Close() }, Ops: driver.Ops{
		driver.Send: p.send(func(partition int32, key []byte) {
			record := &kgo.Record{Topic: r.Topic, Partition: partition, Key: key, Value: key}
			client.Produce(context.Background(), record, func(_ *kgo.Record, err error) { p.report(key, err) })
		}),
		driver.Flush: func(ctx context.Context, _ driver.Request) error {
			return driver.Blame(history.Own, client.Flush(ctx))
		},
		driver.Stop: func(ctx context.Context, _ driver.Request) error { client.Close(); return await(ctx, &p.pending) },
	}}, nil
}
