package client

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/IBM/sarama"

	"verifydocs/testenv/internal/driver"
	"verifydocs/testenv/internal/host"
)

// saramaClient runs in this process, at the pin in go.mod. Its settings are the fields of its Config, by their paths.
var saramaClient = Client{
	Word: "Sarama", Name: "sarama", Consumer: true, Assigns: true, Producer: true,
	code:       []string{"sarama.", "/sarama"},
	membership: member, steps: true, stores: true, vet: vetSarama, vetProducer: vetSarama,
	vetCommit: func(u Use) error {
		if u.Offset != "" {
			return host.Cannot("our Sarama driver commits only in a group")
		}
		return nil
	},
	consumerPresets: presets{
		fetchWait("Consumer.MaxWaitTime", "ms"), backoff("Consumer.Retry.Backoff", "ms"),
		heartbeat("Consumer.Group.Heartbeat.Interval", "ms"), crashSession("Consumer.Group.Session.Timeout", "ms"),
		// The other topics of the broker belong to other scenarios, which may be making or removing them.
		{name: "Metadata.Full", value: "false"},
		// A handler that marks or commits each record does so in place of the driver.
		{name: saramaMarks, value: "false", only: func(u Use) bool { return u.afterEach() != "" }},
		{name: "Consumer.Return.Errors", value: "true", fixed: true},
	},
	producerPresets: presets{
		{name: "Producer.Return.Successes", value: "true", fixed: true},
		{name: "Producer.Partitioner", value: "NewManualPartitioner", fixed: true},
	},
	dialect: dialect{
		written: func(name, value string) (string, string) { return name, strings.TrimPrefix(value, "sarama.") },
		own: synonyms{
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
	start: inProcess("Sarama", func() *driver.Local {
		release := driver.ModuleVersion("github.com/IBM/sarama")
		return &driver.Local{Release: release, Start: startSarama, Produce: produceSarama}
	}),
}

// saramaMarks is no field. With false, the driver leaves out the call of that name, without which Sarama commits nothing.
const saramaMarks = "MarkMessage"

var saramaConstants = map[string]any{
	"OffsetOldest": sarama.OffsetOldest, "OffsetNewest": sarama.OffsetNewest,
	"ReadCommitted": sarama.ReadCommitted, "ReadUncommitted": sarama.ReadUncommitted,
	"NoResponse": sarama.NoResponse, "WaitForLocal": sarama.WaitForLocal, "WaitForAll": sarama.WaitForAll,
}

func vetSarama(u Use) error {
	if u.Offset == "STORED" || strings.HasPrefix(u.Offset, "TAIL") {
		return host.Misused("Sarama has no %s", u.Offset)
	}
	ours := reserved(u, "Producer.Return.Errors", "Net.Proxy.Enable")
	return cmp.Or(ours, configureSarama(sarama.NewConfig(), u.Settings))
}

func configureSarama(config *sarama.Config, settings map[string]string) error {
	for _, path := range slices.Sorted(maps.Keys(settings)) {
		field := reflect.ValueOf(new(bool)).Elem()
		if path != saramaMarks && path != password {
			field = reflect.ValueOf(config).Elem()
			for name := range strings.SplitSeq(path, ".") {
				if field.Kind() != reflect.Struct || !field.FieldByName(name).CanSet() {
					return host.Misused("unknown setting %s: Sarama takes the fields of its Config, such as "+
						"Consumer.Offsets.Initial", path)
				}
				field = field.FieldByName(name)
			}
		}
		if err := setSaramaField(field, path, settings[path]); err != nil && path != password {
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
			return host.Cannot("our Sarama driver has no partitioner but NewManualPartitioner")
		}
	default:
		if !field.CanInt() && field.Kind() != reflect.Bool {
			return host.Cannot("our Sarama driver cannot give %s a value of type %s", path, field.Type())
		}
		if constant := reflect.ValueOf(saramaConstants[text]); constant.IsValid() && constant.Type() == field.Type() {
			text = fmt.Sprint(constant.Int())
		}
		err = json.Unmarshal([]byte(text), to)
	}
	if err != nil {
		return host.Misused("%s is of type %s, and cannot be %q", path, field.Type(), text)
	}
	return nil
}
