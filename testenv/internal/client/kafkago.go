package client

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/segmentio/kafka-go"
	"github.com/segmentio/kafka-go/sasl/plain"
	"github.com/segmentio/kafka-go/sasl/scram"

	"verifydocs/internal/blame"
	"verifydocs/testenv/internal/driver"
)

// kafkaGo runs in this process, at the pin in go.mod. The setting API chooses between its two ways to read.
var kafkaGo = inProcess("github.com/segmentio/kafka-go", driver.Library{Start: startKafkaGo}, Client{
	Word: "kafka-go", Name: "kafka-go", Consumer: true, Assigns: true, groupless: true,
	code: []string{"segmentio/kafka-go", "kafka.NewReader", "kafka.DialLeader"},
	consumer: role{checks: checks{vetKafkaGo, lacksOffsets("STORED", "TAIL")}, presets: presets{
		// This wait is longer than for other clients, because a Reader makes it the socket's deadline too.
		{name: "MaxWait", value: "1s", kafka: "fetch.max.wait.ms", only: usesReader},
		{name: "ReadBackoffMin", value: "20ms", kafka: "retry.backoff.ms", only: usesReader},
		{name: "MaxWait", value: driver.FetchWait.String(), kafka: "fetch.max.wait.ms", only: usesConn},
		{name: "MinBytes", value: "1", fixed: true, only: usesConn},
		{name: "MaxBytes", value: "1048576", fixed: true, only: usesConn},
	}},
	vetCommit: func(Use) error { return blame.Cannot("our kafka-go driver makes no commits") },
})

func usesConn(u Use) bool   { return u.Settings["API"] == "Conn" }
func usesReader(u Use) bool { return !usesConn(u) }

func vetKafkaGo(u Use) error {
	for _, name := range slices.Sorted(maps.Keys(u.Settings)) {
		switch value := u.Settings[name]; {
		case name == "API" && value != "Reader" && value != "Conn":
			return blame.Misused("unknown value %q for API: use Reader or Conn", value)
		case name == "API" || name == password:
		case strings.Contains(name, "."):
			return blame.Misused("unknown setting %s: kafka-go has Go fields in place of Kafka's settings", name)
		default:
			return blame.Cannot("our kafka-go driver does not translate %s: it has only API", name)
		}
	}
	if u.Offset == "" || u.Group != "" {
		return blame.Cannot("our kafka-go driver joins no group: assign it a partition")
	}
	return nil
}

// kafkaGoConsumer reads one partition, and buffers no events. It commits nothing and joins no group,
// so a broker cannot tell its close from a crash.
type kafkaGoConsumer struct {
	goConsumer
	dialer    kafka.Dialer
	brokers   []string
	partition int32
}

func startKafkaGo(r driver.Request, emit func(driver.Event)) (_ driver.Running, err error) {
	at := r.Endpoint
	k := &kafkaGoConsumer{
		goConsumer: newGoConsumer(r, emit), brokers: strings.Split(at.Bootstrap, ","), partition: r.Assign.Partition,
	}
	hashes := map[string]scram.Algorithm{"SCRAM-SHA-256": scram.SHA256, "SCRAM-SHA-512": scram.SHA512}
	if at.Mechanism == "PLAIN" {
		k.dialer.SASLMechanism = plain.Mechanism{Username: at.Username, Password: at.Password}
	} else if at.Mechanism != "" {
		k.dialer.SASLMechanism, err = scram.Mechanism(hashes[at.Mechanism], at.Username, at.Password)
	}
	if err == nil && at.TLS {
		k.dialer.TLS, err = at.TLSConfig()
	}
	switch {
	case err != nil:
		return driver.Running{}, err
	case r.Settings["API"] == "Conn":
		return k.run(func() { k.reportFatal(k.conn()) }, driver.Ops{})
	}
	return k.run(func() { k.reportFatal(k.reader()) }, driver.Ops{})
}

// reader reads with a Reader. A preset that the scenario has unset is zero, which kafka-go takes for its default.
func (k *kafkaGoConsumer) reader() error {
	placed := false
	reader := kafka.NewReader(kafka.ReaderConfig{
		Brokers: k.brokers, Topic: k.Topic, Partition: int(k.partition), Dialer: &k.dialer,
		MaxWait: duration(k.Connection["MaxWait"]), ReadBackoffMin: duration(k.Connection["ReadBackoffMin"]),
		// Only a Reader's log says which offset FirstOffset or LastOffset has resolved to.
		Logger: kafka.LoggerFunc(func(format string, args ...any) {
			if strings.HasSuffix(format, "is seeking to offset %d") && !placed {
				offset, _ := strconv.ParseInt(fmt.Sprint(args[len(args)-1]), 10, 64)
				placed = true
				k.position(k.partition, offset)
			}
		}),
	})
	defer reader.Close()
	if err := reader.SetOffset(k.assignedOffset(kafka.FirstOffset, kafka.LastOffset)); err != nil {
		return err
	}
	for {
		m, err := reader.FetchMessage(k.ctx)
		if err != nil {
			return err
		}
		k.deliver(k.partition, m.Offset, m.Key, m.Value)
		k.position(k.partition, m.Offset+1)
	}
}

// conn reads with a Conn, which seeks to a number without a lookup.
func (k *kafkaGoConsumer) conn() error {
	conn, err := k.dialer.DialLeader(k.ctx, "tcp", k.brokers[0], k.Topic, int(k.partition))
	if err != nil {
		return err
	}
	defer conn.Close()
	defer context.AfterFunc(k.ctx, func() { conn.Close() })()
	switch offset := k.assignedOffset(kafka.FirstOffset, kafka.LastOffset); offset {
	case kafka.FirstOffset:
		_, err = conn.Seek(0, kafka.SeekStart)
	case kafka.LastOffset:
		_, err = conn.Seek(0, kafka.SeekEnd)
	default:
		_, err = conn.Seek(offset, kafka.SeekAbsolute|kafka.SeekDontCheck)
	}
	config := kafka.ReadBatchConfig{MaxWait: duration(k.Connection["MaxWait"])}
	config.MinBytes, _ = strconv.Atoi(k.Connection["MinBytes"])
	config.MaxBytes, _ = strconv.Atoi(k.Connection["MaxBytes"])
	for err == nil {
		offset, _ := conn.Offset()
		k.position(k.partition, offset)
		err = k.batch(conn.ReadBatchWith(config))
	}
	return err
}

func (k *kafkaGoConsumer) batch(batch *kafka.Batch) error {
	for {
		m, err := batch.ReadMessage()
		if errors.Is(err, io.EOF) || errors.Is(err, kafka.RequestTimedOut) {
			_ = batch.Close()
			return nil
		} else if err != nil {
			return err
		}
		k.deliver(k.partition, m.Offset, m.Key, m.Value)
	}
}
