package client

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/IBM/sarama"
	"github.com/xdg-go/scram"

	"verifydocs/internal/blame"
	"verifydocs/internal/history"
	"verifydocs/testenv/internal/driver"
)

// saramaClient runs in this process, at the pin in go.mod. Its settings are the fields of its Config, by their paths.
var saramaClient = inProcess("github.com/IBM/sarama", driver.Library{
	Start: startSarama, Produce: produceSarama, Defaults: saramaDefaults,
}, Client{
	Word: "Sarama", Name: "sarama", Consumer: true, Assigns: true, Producer: true,
	code:       []string{"sarama.", "/sarama"},
	membership: member, hasHandler: true, storesOffsets: true,
	vetCommit: func(u Use) error {
		if u.Offset != "" {
			return blame.Cannot("our Sarama driver commits only in a group")
		}
		return nil
	},
	consumer: role{checks: checks{lacksOffsets("STORED", "TAIL"), saramaReserves, vetSarama}, presets: presets{
		fetchWait("Consumer.MaxWaitTime", "ms"), backoff("Consumer.Retry.Backoff", "ms"),
		heartbeat("Consumer.Group.Heartbeat.Interval", "ms"), crashSession("Consumer.Group.Session.Timeout", "ms"),
		// The other topics of the broker belong to other scenarios, which may be making or removing them.
		{name: "Metadata.Full", value: "false"},
		// A handler that marks or commits each record does so in place of the driver.
		{name: saramaMarks, value: "false", only: func(u Use) bool { return u.afterEach() != "" }},
		{name: "Consumer.Return.Errors", value: "true", fixed: true},
	}},
	producer: role{checks: checks{saramaReserves, vetSarama}, presets: presets{
		{name: "Producer.Return.Successes", value: "true", fixed: true},
		{name: "Producer.Partitioner", value: "NewManualPartitioner", fixed: true},
	}},
	dialect: dialect{
		fromCode: func(name, value string) (string, string) { return name, strings.TrimPrefix(value, "sarama.") },
		fromKafka: synonyms{
			"auto.offset.reset": {name: "Consumer.Offsets.Initial",
				values: map[string]string{"earliest": "OffsetOldest", "latest": "OffsetNewest"}},
			"isolation.level": {name: "Consumer.IsolationLevel",
				values: map[string]string{"read_committed": "ReadCommitted", "read_uncommitted": "ReadUncommitted"}},
			"enable.auto.commit":       {name: "Consumer.Offsets.AutoCommit.Enable"},
			"enable.auto.offset.store": {name: saramaMarks},
			"auto.commit.interval.ms":  {name: "Consumer.Offsets.AutoCommit.Interval", unit: "ms"},
			"session.timeout.ms":       {name: "Consumer.Group.Session.Timeout", unit: "ms"},
			"heartbeat.interval.ms":    {name: "Consumer.Group.Heartbeat.Interval", unit: "ms"},
			"metadata.max.age.ms":      {name: "Metadata.RefreshFrequency", unit: "ms"},
			"group.instance.id":        {name: "Consumer.Group.InstanceId"},
			"linger.ms":                {name: "Producer.Flush.Frequency", unit: "ms"},
			"acks":                     {name: "Producer.RequiredAcks", values: map[string]string{"all": "WaitForAll"}},
			"enable.idempotence":       {name: "Producer.Idempotent"},
		}.translate,
	},
})

var saramaReserves = reserves("Producer.Return.Errors", "Net.Proxy.Enable")

// saramaMarks is a setting of our driver's, and not a field of Config. When it is false, the driver does not call
// MarkMessage, without which Sarama commits nothing.
const saramaMarks = "MarkMessage"

var saramaConstants = map[string]any{
	"OffsetOldest": sarama.OffsetOldest, "OffsetNewest": sarama.OffsetNewest,
	"ReadCommitted": sarama.ReadCommitted, "ReadUncommitted": sarama.ReadUncommitted,
	"NoResponse": sarama.NoResponse, "WaitForLocal": sarama.WaitForLocal, "WaitForAll": sarama.WaitForAll,
}

func vetSarama(u Use) error { return configureSarama(sarama.NewConfig(), u.Settings) }

// configureSarama sets each field that a setting names by its path.
func configureSarama(config *sarama.Config, settings map[string]string) error {
	for _, path := range slices.Sorted(maps.Keys(settings)) {
		field := reflect.ValueOf(config).Elem()
		switch path {
		case password:
			continue
		case saramaMarks:
			field = reflect.ValueOf(new(bool)).Elem()
		default:
			for name := range strings.SplitSeq(path, ".") {
				if field.Kind() != reflect.Struct || !field.FieldByName(name).CanSet() {
					return blame.Misused("unknown setting %s: Sarama takes the fields of its Config, such as "+
						"Consumer.Offsets.Initial", path)
				}
				field = field.FieldByName(name)
			}
		}
		if err := setSaramaField(field, path, settings[path]); err != nil {
			return err
		}
	}
	return nil
}

func setSaramaField(field reflect.Value, path, text string) (err error) {
	switch to := field.Addr().Interface().(type) {
	case *string:
		*to = text
	case *time.Duration:
		*to, err = time.ParseDuration(text)
	case *sarama.KafkaVersion:
		*to, err = sarama.ParseKafkaVersion(text)
	case *sarama.PartitionerConstructor:
		if *to = sarama.NewManualPartitioner; text != "NewManualPartitioner" {
			return blame.Cannot("our Sarama driver has no partitioner but NewManualPartitioner")
		}
	default:
		if !field.CanInt() && field.Kind() != reflect.Bool {
			return blame.Cannot("our Sarama driver cannot give %s a value of type %s", path, field.Type())
		}
		if constant := reflect.ValueOf(saramaConstants[text]); constant.IsValid() && constant.Type() == field.Type() {
			text = fmt.Sprint(constant.Int())
		}
		err = json.Unmarshal([]byte(text), to)
	}
	if err != nil {
		return blame.Misused("%s is of type %s, and cannot be %q", path, field.Type(), text)
	}
	return nil
}

// saramaSCRAM is the SCRAM client that Sarama needs its user to supply.
type saramaSCRAM struct {
	*scram.ClientConversation
	hash scram.HashGeneratorFcn
}

func (s *saramaSCRAM) Begin(user, password, authzID string) error {
	client, err := s.hash.NewClient(user, password, authzID)
	if err == nil {
		s.ClientConversation = client.NewConversation()
	}
	return err
}

func connectSarama(r driver.Request, w *wire) (sarama.Client, error) {
	config := sarama.NewConfig()
	config.Net.Proxy.Enable, config.Net.Proxy.Dialer = true, w
	sasl := &config.Net.SASL
	sasl.Enable, sasl.Mechanism = r.Endpoint.Mechanism != "", sarama.SASLMechanism(r.Endpoint.Mechanism)
	sasl.User, sasl.Password = r.Endpoint.Username, r.Endpoint.Password
	hashes := map[string]scram.HashGeneratorFcn{"SCRAM-SHA-256": scram.SHA256, "SCRAM-SHA-512": scram.SHA512}
	sasl.SCRAMClientGeneratorFunc = func() sarama.SCRAMClient { return &saramaSCRAM{hash: hashes[r.Endpoint.Mechanism]} }
	if err := cmp.Or(configureSarama(config, r.Connection), configureSarama(config, r.Settings)); err != nil {
		return nil, err
	}
	client, err := sarama.NewClient(strings.Split(r.Endpoint.Bootstrap, ","), config)
	return client, driver.Blame(history.Own, err)
}

// saramaConsumer reads each partition on a goroutine of its own.
type saramaConsumer struct {
	goConsumer
	// handling is held from the delivery of a record until its Resume, so that only one partition pauses at a time.
	handling sync.Mutex
	// errors reports what Sarama puts in its error channel. It is nil until the consumer has been created.
	errors atomic.Pointer[relay]

	mu      sync.Mutex
	session sarama.ConsumerGroupSession
}

func startSarama(r driver.Request, emit func(driver.Event)) (driver.Running, error) {
	s := &saramaConsumer{goConsumer: newGoConsumer(r, emit)}
	client, err := connectSarama(r, s.wire)
	if err != nil {
		return driver.Running{}, err
	}
	return s.run(func() {
		defer client.Close()
		if r.Assign != nil {
			s.reportFatal(s.readAssigned(client))
		} else {
			s.reportFatal(s.readInGroup(client))
		}
	}, driver.Ops{driver.Commit: s.commit, driver.Store: s.store, driver.Ping: s.ping})
}

func (s *saramaConsumer) ping(context.Context, driver.Request) error {
	if errs := s.errors.Load(); errs != nil {
		errs.flush()
	}
	return nil
}

func (s *saramaConsumer) readInGroup(client sarama.Client) error {
	group, err := sarama.NewConsumerGroupFromClient(s.Group, client)
	if err != nil {
		return err
	}
	defer group.Close()
	s.errors.Store(startRelay(group.Errors(), s.reportNonFatal))
	for err == nil && s.ctx.Err() == nil {
		err = group.Consume(s.ctx, []string{s.Topic}, s)
	}
	return err
}

func (s *saramaConsumer) readAssigned(client sarama.Client) error {
	consumer, err := sarama.NewConsumerFromClient(client)
	if err != nil {
		return err
	}
	offset := s.assignedOffset(sarama.OffsetOldest, sarama.OffsetNewest)
	partition, err := consumer.ConsumePartition(s.Topic, s.Assign.Partition, offset)
	if err != nil {
		return err
	}
	defer partition.AsyncClose()
	s.errors.Store(startRelay(partition.Errors(), func(err *sarama.ConsumerError) { s.reportNonFatal(err) }))
	s.read(s.ctx, s.Assign.Partition, partition.Messages(), func(*sarama.ConsumerMessage) {})
	return nil
}

func (s *saramaConsumer) Setup(session sarama.ConsumerGroupSession) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.session = session
	s.emit(driver.Event{Kind: driver.Assigned, Partitions: session.Claims()[s.Topic]})
	return nil
}

func (s *saramaConsumer) Cleanup(session sarama.ConsumerGroupSession) error {
	s.emit(driver.Event{Kind: driver.Revoked, Partitions: session.Claims()[s.Topic]})
	return nil
}

func (s *saramaConsumer) ConsumeClaim(session sarama.ConsumerGroupSession, claim sarama.ConsumerGroupClaim) error {
	s.wire.forget(claim.Partition())
	s.read(session.Context(), claim.Partition(), claim.Messages(), func(m *sarama.ConsumerMessage) {
		if cmp.Or(s.Settings[saramaMarks], s.Connection[saramaMarks]) != "false" {
			session.MarkMessage(m, "")
		}
	})
	return nil
}

func (s *saramaConsumer) read(
	ctx context.Context, partition int32, messages <-chan *sarama.ConsumerMessage, mark func(*sarama.ConsumerMessage),
) {
	tick := time.NewTicker(10 * time.Millisecond)
	defer tick.Stop()
	for reported := int64(unreported); ctx.Err() == nil; {
		select {
		case m, open := <-messages:
			if !open {
				return
			}
			if s.handle(m) {
				mark(m)
			}
		case <-tick.C:
			// Sarama fetches the next records as soon as the last ones are in the channel. So the position counts
			// only if the channel is empty after the position was read.
			if offset, known := s.wire.position(partition); known && offset != reported && len(messages) == 0 {
				reported = offset
				s.position(partition, offset)
			}
		}
	}
}

// handle delivers a record, and reports whether the application finished handling it.
func (s *saramaConsumer) handle(m *sarama.ConsumerMessage) bool {
	s.handling.Lock()
	defer s.handling.Unlock()
	if s.ctx.Err() != nil {
		return false
	}
	s.deliver(m.Partition, m.Offset, m.Key, m.Value)
	return !s.pause() || s.awaitResume()
}

func (s *saramaConsumer) store(_ context.Context, r driver.Request) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.session == nil {
		return errors.New("it has not joined its group")
	}
	if r.At != nil { // one of these calls moves the offset only forward, and the other only back
		s.session.MarkOffset(s.Topic, r.At.Partition, r.At.Offset, "")
		s.session.ResetOffset(s.Topic, r.At.Partition, r.At.Offset, "")
	}
	return nil
}

func (s *saramaConsumer) commit(ctx context.Context, r driver.Request) error {
	if err := s.store(ctx, r); err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.session.Commit()
	return nil
}

func produceSarama(r driver.Request, emit func(driver.Event)) (driver.Running, error) {
	w := newWire(r.Endpoint)
	client, err := connectSarama(r, w)
	if err != nil {
		return driver.Running{}, err
	}
	producer, err := sarama.NewAsyncProducerFromClient(client)
	if err != nil {
		return driver.Running{}, errors.Join(driver.Blame(history.Own, err), client.Close())
	}
	p := &goProducer{emit: emit}
	report := func(m *sarama.ProducerMessage, err error) { p.report(m.Key.(sarama.ByteEncoder), err) }
	successes := startRelay(producer.Successes(), func(m *sarama.ProducerMessage) { report(m, nil) })
	failures := startRelay(producer.Errors(), func(failed *sarama.ProducerError) { report(failed.Msg, failed.Err) })
	stop := func(ctx context.Context, _ driver.Request) error {
		producer.AsyncClose()
		return errors.Join(await(ctx, &p.pending), client.Close())
	}
	kill := func() {
		w.cut()
		go func() { _ = stop(context.Background(), r) }()
	}
	return driver.Running{Kill: kill, Ops: driver.Ops{
		driver.Stop: stop,
		// Sarama has no flush. A program waits for its reports.
		driver.Flush: func(ctx context.Context, _ driver.Request) error { return await(ctx, &p.pending) },
		driver.Ping: func(ctx context.Context, _ driver.Request) error {
			successes.flush()
			failures.flush()
			return ctx.Err()
		},
		driver.Send: p.send(func(partition int32, key []byte) {
			text := sarama.ByteEncoder(key)
			producer.Input() <- &sarama.ProducerMessage{Topic: r.Topic, Partition: partition, Key: text, Value: text}
		}),
	}}, nil
}
