package client

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/segmentio/kafka-go"
	"github.com/segmentio/kafka-go/sasl/plain"
	"github.com/segmentio/kafka-go/sasl/scram"

	"verifydocs/internal/history"
	"verifydocs/testenv/internal/driver"
	"verifydocs/testenv/internal/host"
)

// kafkaGo runs in this process, at the pin in go.mod. The setting API chooses between its two ways to read.
var kafkaGo = Client{
	Word: "kafka-go", Name: "kafka-go", Consumer: true, Assigns: true, groupless: true,
	code: []string{"segmentio/kafka-go", "kafka.NewReader", "kafka.DialLeader"},
	consumerPresets: presets{
		// This wait is longer than for other clients, because a Reader makes it the socket's deadline too.
		{name: "MaxWait", value: "1s", kafka: "fetch.max.wait.ms", only: usesReader},
		{name: "ReadBackoffMin", value: "20ms", kafka: "retry.backoff.ms", only: usesReader},
		{name: "MaxWait", value: driver.FetchWait.String(), kafka: "fetch.max.wait.ms", only: usesConn},
		{name: "MinBytes", value: "1", fixed: true, only: usesConn},
		{name: "MaxBytes", value: "1048576", fixed: true, only: usesConn},
	},
	vet:       vetKafkaGo,
	vetCommit: func(Use) error { return host.Cannot("our kafka-go driver makes no commits") },
	start: inProcess("kafka-go", func() *driver.Local {
		return &driver.Local{Release: driver.ModuleVersion("github.com/segmentio/kafka-go"), Start: startKafkaGo}
	}),
}

func usesConn(u Use) bool   { return u.Settings["API"] == "Conn" }
func usesReader(u Use) bool { return !usesConn(u) }

// kafkaGoAPIs read until the context ends, or the client gives an error.
var kafkaGoAPIs = map[string]func(*kafkaGoConsumer, context.Context) error{
	"Reader": (*kafkaGoConsumer).reader,
	"Conn":   (*kafkaGoConsumer).conn,
}

var kafkaGoEnds = map[string]int64{"BEGINNING": kafka.FirstOffset, "END": kafka.LastOffset}

func vetKafkaGo(u Use) error {
	for _, name := range slices.Sorted(maps.Keys(u.Settings)) {
		switch value := u.Settings[name]; {
		case name == "API" && kafkaGoAPIs[value] == nil:
			return host.Misused("unknown value %q for API: use Reader or Conn", value)
		case name == "API" || name == "sasl.password":
		case strings.Contains(name, "."):
			return host.Misused("unknown setting %s: kafka-go has Go fields in place of Kafka's settings", name)
		default:
			return host.Cannot("our kafka-go driver does not translate %s: it has only API", name)
		}
	}
	switch {
	case u.Offset == "" || u.Group != "":
		return host.Cannot("our kafka-go driver joins no group: assign it a partition")
	case u.Offset == "STORED" || strings.HasPrefix(u.Offset, "TAIL"):
		return host.Misused("kafka-go has no %s", u.Offset)
	}
	return nil
}

// kafkaGoConsumer reads one partition on a goroutine of its own, and reports each thing as it sees it.
type kafkaGoConsumer struct {
	dialer    kafka.Dialer
	brokers   []string
	topic     string
	partition int32
	offset    int64 // or one of kafkaGoEnds
	presets   map[string]string
	emit      func(driver.Event)
}

// duration and size give the value of a preset, or else zero, which kafka-go takes for its default.
func (k *kafkaGoConsumer) duration(name string) time.Duration {
	d, _ := time.ParseDuration(k.presets[name])
	return d
}

func (k *kafkaGoConsumer) size(name string) int {
	n, _ := strconv.Atoi(k.presets[name])
	return n
}

func startKafkaGo(r driver.Request, emit func(driver.Event)) (_ driver.Running, err error) {
	k := &kafkaGoConsumer{
		brokers: strings.Split(r.Endpoint.Bootstrap, ","), topic: r.Topic, partition: r.Assign.Partition,
		presets: r.Connection, emit: emit,
	}
	k.offset, _ = strconv.ParseInt(r.Assign.Offset, 10, 64)
	k.offset = cmp.Or(kafkaGoEnds[r.Assign.Offset], k.offset)
	switch r.Endpoint.Mechanism {
	case "":
	case "PLAIN":
		k.dialer.SASLMechanism = plain.Mechanism{Username: r.Endpoint.Username, Password: r.Endpoint.Password}
	default:
		hash := map[string]scram.Algorithm{"SCRAM-SHA-256": scram.SHA256, "SCRAM-SHA-512": scram.SHA512}[r.Endpoint.Mechanism]
		if k.dialer.SASLMechanism, err = scram.Mechanism(hash, r.Endpoint.Username, r.Endpoint.Password); err != nil {
			return driver.Running{}, err
		}
	}
	if r.Endpoint.TLS {
		k.dialer.TLS, err = r.Endpoint.TLSConfig()
		if err != nil {
			return driver.Running{}, err
		}
	}
	ctx, cancel := context.WithCancel(context.Background())
	left := make(chan struct{})
	go func() {
		defer close(left)
		if err := kafkaGoAPIs[cmp.Or(r.Settings["API"], "Reader")](k, ctx); ctx.Err() == nil {
			emit(driver.Event{Kind: driver.Error, Error: err.Error(), Blame: history.Own})
		}
	}()
	// It commits nothing and joins no group, so a broker cannot tell its close from a crash.
	end := func() { cancel(); <-left }
	stop := func(context.Context, driver.Request) error { end(); return nil }
	return driver.Running{Kill: end, Ops: ops{driver.Stop: stop}}, nil
}

func (k *kafkaGoConsumer) deliver(m kafka.Message) {
	k.emit(driver.Event{Kind: driver.Record, Partition: k.partition, Offset: m.Offset, Key: m.Key, Value: m.Value})
}

func (k *kafkaGoConsumer) stand(offset int64) {
	k.emit(driver.Event{Kind: driver.Position, Partition: k.partition, Offset: offset})
}

func (k *kafkaGoConsumer) reader(ctx context.Context) error {
	placed := false
	reader := kafka.NewReader(kafka.ReaderConfig{
		Brokers: k.brokers, Topic: k.topic, Partition: int(k.partition), Dialer: &k.dialer,
		MaxWait: k.duration("MaxWait"), ReadBackoffMin: k.duration("ReadBackoffMin"),
		// A Reader tells only its log which offset an end of the partition has come to.
		Logger: kafka.LoggerFunc(func(format string, args ...any) {
			if strings.HasSuffix(format, "is seeking to offset %d") && !placed {
				offset, _ := strconv.ParseInt(fmt.Sprint(args[len(args)-1]), 10, 64)
				placed = true
				k.stand(offset)
			}
		}),
	})
	defer reader.Close()
	if err := reader.SetOffset(k.offset); err != nil {
		return err
	}
	for {
		m, err := reader.FetchMessage(ctx)
		if err != nil {
			return err
		}
		k.deliver(m)
		k.stand(m.Offset + 1)
	}
}

// conn seeks to a number without a lookup.
func (k *kafkaGoConsumer) conn(ctx context.Context) error {
	conn, err := k.dialer.DialLeader(ctx, "tcp", k.brokers[0], k.topic, int(k.partition))
	if err != nil {
		return err
	}
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { conn.Close() })()
	switch k.offset {
	case kafka.FirstOffset:
		_, err = conn.Seek(0, kafka.SeekStart)
	case kafka.LastOffset:
		_, err = conn.Seek(0, kafka.SeekEnd)
	default:
		_, err = conn.Seek(k.offset, kafka.SeekAbsolute|kafka.SeekDontCheck)
	}
	config := kafka.ReadBatchConfig{MinBytes: k.size("MinBytes"), MaxBytes: k.size("MaxBytes"), MaxWait: k.duration("MaxWait")}
	for err == nil {
		offset, _ := conn.Offset()
		k.stand(offset)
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
		k.deliver(m)
	}
}
