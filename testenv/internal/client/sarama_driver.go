package client

import (
	"cmp"
	"context"
	"errors"
	"net"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/IBM/sarama"
	"github.com/xdg-go/scram"

	"verifydocs/internal/history"
	"verifydocs/testenv/internal/driver"
)

// saramaDialer makes TLS connections itself, so that the wire sees what they carry.
type saramaDialer struct {
	at   driver.Endpoint
	wire *wire
}

func (d saramaDialer) Dial(network, address string) (net.Conn, error) {
	conn, err := d.at.Dial(context.Background(), network, address)
	if err != nil {
		return nil, err
	}
	return d.wire.wrap(conn), nil
}

// saramaSCRAM is what Sarama leaves to its users.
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
	config.Net.Proxy.Enable, config.Net.Proxy.Dialer = true, saramaDialer{r.Endpoint, w}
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
	driver.Request
	emit   func(driver.Event)
	wire   *wire
	life   context.Context
	resume chan struct{}
	// handling is held from a record to the resume after it, so that each resume answers the right pause.
	handling sync.Mutex
	// errors passes on what Sarama puts in its channel of errors, once there is one.
	errors atomic.Pointer[relay]

	mu      sync.Mutex
	session sarama.ConsumerGroupSession
}

func startSarama(r driver.Request, emit func(driver.Event)) (driver.Running, error) {
	s := &saramaConsumer{Request: r, emit: emit, wire: newWire(), resume: make(chan struct{}, 1)}
	client, err := connectSarama(r, s.wire)
	if err != nil {
		return driver.Running{}, err
	}
	consume := s.inGroup
	if r.Assign != nil {
		consume = s.alone
	}
	life, end := context.WithCancel(context.Background())
	s.life = life
	left := make(chan struct{})
	go func() {
		defer close(left)
		defer client.Close()
		if err := consume(client); err != nil && life.Err() == nil {
			emit(driver.Event{Kind: driver.Error, Error: err.Error(), Blame: history.Own})
		}
	}()
	return driver.Running{Kill: func() { s.wire.cut(); end() }, Ops: ops{
		driver.Commit: s.commit, driver.Store: s.store,
		driver.Ping: func(context.Context, driver.Request) error {
			if errs := s.errors.Load(); errs != nil {
				errs.flush()
			}
			return nil
		},
		driver.Resume: func(context.Context, driver.Request) error { s.resume <- struct{}{}; return nil },
		driver.Stop: func(ctx context.Context, _ driver.Request) error {
			end()
			select {
			case <-left:
			case <-ctx.Done():
			}
			return ctx.Err()
		},
	}}, nil
}

func (s *saramaConsumer) passOn(err error) {
	s.emit(driver.Event{Kind: driver.Error, Error: err.Error(), Blame: history.Own, ReadsOn: true})
}

func (s *saramaConsumer) inGroup(client sarama.Client) error {
	group, err := sarama.NewConsumerGroupFromClient(s.Group, client)
	if err != nil {
		return err
	}
	defer group.Close()
	s.errors.Store(startRelay(group.Errors(), s.passOn))
	for err == nil && s.life.Err() == nil {
		err = group.Consume(s.life, []string{s.Topic}, s)
	}
	return err
}

func (s *saramaConsumer) alone(client sarama.Client) error {
	offset, _ := strconv.ParseInt(s.Assign.Offset, 10, 64)
	offset = cmp.Or(map[string]int64{"BEGINNING": sarama.OffsetOldest, "END": sarama.OffsetNewest}[s.Assign.Offset], offset)
	consumer, err := sarama.NewConsumerFromClient(client)
	if err != nil {
		return err
	}
	partition, err := consumer.ConsumePartition(s.Topic, s.Assign.Partition, offset)
	if err != nil {
		return err
	}
	defer partition.AsyncClose()
	s.errors.Store(startRelay(partition.Errors(), func(err *sarama.ConsumerError) { s.passOn(err) }))
	s.read(s.life, s.Assign.Partition, partition.Messages(), func(*sarama.ConsumerMessage) {})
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
			if s.deliver(m) {
				mark(m)
			}
		case <-tick.C:
			// Sarama fetches past records once they are in the channel, so it must be empty after the look.
			if offset, known := s.wire.position(partition); known && offset != reported && len(messages) == 0 {
				reported = offset
				s.emit(driver.Event{Kind: driver.Position, Partition: partition, Offset: offset})
			}
		}
	}
}

// deliver reports whether the loop got to the end of the record.
func (s *saramaConsumer) deliver(m *sarama.ConsumerMessage) bool {
	s.handling.Lock()
	defer s.handling.Unlock()
	if s.life.Err() != nil {
		return false
	}
	s.emit(driver.Event{Kind: driver.Record, Partition: m.Partition, Offset: m.Offset, Key: m.Key, Value: m.Value})
	if !s.Stepped {
		return true
	}
	s.emit(driver.Event{Kind: driver.Paused})
	select {
	case <-s.resume:
		return true
	case <-s.life.Done():
		return false
	}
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
	w := newWire()
	client, err := connectSarama(r, w)
	if err != nil {
		return driver.Running{}, err
	}
	producer, err := sarama.NewAsyncProducerFromClient(client)
	if err != nil {
		return driver.Running{}, errors.Join(driver.Blame(history.Own, err), client.Close())
	}
	var unsettled sync.WaitGroup
	report := func(m *sarama.ProducerMessage, err error) {
		emit(driver.Reported(m.Key.(sarama.ByteEncoder), err))
		unsettled.Done()
	}
	successes := startRelay(producer.Successes(), func(m *sarama.ProducerMessage) { report(m, nil) })
	failures := startRelay(producer.Errors(), func(failed *sarama.ProducerError) { report(failed.Msg, failed.Err) })
	// Sarama has no flush. A program waits for its reports.
	settle := func(ctx context.Context, _ driver.Request) error {
		settled := make(chan struct{})
		go func() { unsettled.Wait(); close(settled) }()
		select {
		case <-settled:
		case <-ctx.Done():
		}
		return ctx.Err()
	}
	stop := func(ctx context.Context, r driver.Request) error {
		producer.AsyncClose()
		return errors.Join(settle(ctx, r), client.Close())
	}
	kill := func() {
		w.cut()
		go func() { _ = stop(context.Background(), r) }()
	}
	return driver.Running{Kill: kill, Ops: ops{
		driver.Flush: settle, driver.Stop: stop,
		driver.Ping: func(context.Context, driver.Request) error { successes.flush(); failures.flush(); return nil },
		driver.Send: func(_ context.Context, send driver.Request) error {
			unsettled.Add(len(send.Keys))
			for _, key := range send.Keys {
				text := sarama.ByteEncoder(key)
				producer.Input() <- &sarama.ProducerMessage{Topic: r.Topic, Partition: send.At.Partition, Key: text, Value: text}
			}
			return nil
		},
	}}, nil
}
