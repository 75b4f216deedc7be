package broker

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kmsg"

	"verifydocs/internal/blame"
	"verifydocs/internal/model"
)

const offsetsReplicas = "offsets.topic.replication.factor"

// settings are those of every Apache Kafka that we start, so that a container and a local broker behave alike.
func settings() map[string]string {
	return map[string]string{
		"auto.create.topics.enable":        "false",
		"group.initial.rebalance.delay.ms": "0",
		// librdkafka also takes this interval as the deadline of each heartbeat, so a shorter one fails on a busy machine.
		"group.consumer.heartbeat.interval.ms":     "1000",
		"group.consumer.min.heartbeat.interval.ms": "100",
		"offsets.topic.num.partitions":             "1",
		offsetsReplicas:                            "1",
		"transaction.state.log.num.partitions":     "1",
		"transaction.state.log.replication.factor": "1",
		"transaction.state.log.min.isr":            "1",
		"log.cleaner.dedupe.buffer.size":           "2097152",
		"log.index.size.max.bytes":                 "65536",
		"broker.heartbeat.interval.ms":             "200",
		"controller.quorum.election.timeout.ms":    "100",
		"controller.quorum.append.linger.ms":       "0",
		"num.network.threads":                      "1",
		"group.coordinator.threads":                "1",
		"metrics.jmx.exclude":                      ".*",
		"num.io.threads":                           "3",

		// Periodic tasks run often. What each removes is left as Kafka has it.
		RetentionCheck:              "300",
		Cleaner:                     "300",
		commitCheck:                 "2000",
		"log.initial.task.delay.ms": "0",
		"transaction.abort.timed.out.transaction.cleanup.interval.ms": "500",
	}
}

// Presets are the settings that we gave the broker. Only an Apache Kafka that the run started has any.
func (b *Broker) Presets() model.Presets {
	return model.Presets{Software: b.Name, Role: model.AsBroker, Settings: b.presets}
}

// The settings that say how often a broker does the periodic tasks that scenarios wait for.
const (
	RetentionCheck = "log.retention.check.interval.ms"
	Cleaner        = "log.cleaner.backoff.ms"
	commitCheck    = "offsets.retention.check.interval.ms"
)

// LongestInterval is the most that a step can afford to wait for each round of a periodic task.
const LongestInterval = 15 * time.Second

// config describes one of the broker's settings.
func (b *Broker) config(ctx context.Context, name string) (kadm.Config, error) {
	brokers, err := b.Admin().ListBrokers(ctx)
	var described kadm.ResourceConfigs
	if err == nil {
		described, err = b.Admin().DescribeBrokerConfigs(ctx, brokers.NodeIDs()...)
	}
	config, refusal := FindConfig(described, name)
	switch err = errors.Join(err, refusal); {
	case config.Key != "":
		return config, nil
	case err != nil:
		return config, blame.Cannot("the broker does not describe its settings: %v", err)
	case b.Name == model.ApacheKafka:
		return config, blame.Misused("Kafka %s has no setting %s", b.Version, name)
	}
	return config, blame.Cannot("this broker has no setting %s", name)
}

// FindConfig finds a setting in a broker's reply. If it is missing, the result is empty, with any errors in the reply.
func FindConfig(described kadm.ResourceConfigs, name string) (_ kadm.Config, err error) {
	for _, resource := range described {
		if i := slices.IndexFunc(resource.Configs, func(c kadm.Config) bool { return c.Key == name }); i >= 0 {
			return resource.Configs[i], nil
		}
		err = errors.Join(err, resource.Err)
	}
	return kadm.Config{}, err
}

// Default is the value that this release of Kafka gives a setting, whatever this broker was told. It may be "none".
func (b *Broker) Default(ctx context.Context, name string) (string, error) {
	config, err := b.config(ctx, name)
	for _, synonym := range config.Synonyms {
		if synonym.Key == name && synonym.Source == kmsg.ConfigSourceDefaultConfig && synonym.Value != nil {
			return *synonym.Value, nil
		}
	}
	return "none", err
}

// RequireOften returns a *blame.Unavailable unless the interval in a setting is short enough to wait for.
func (b *Broker) RequireOften(ctx context.Context, setting string) error {
	config, err := b.config(ctx, setting)
	if err != nil {
		return err
	}
	if ms, err := strconv.ParseInt(config.MaybeValue(), 10, 64); err != nil || ms > LongestInterval.Milliseconds() {
		return NeedsLocal(fmt.Sprintf("this broker's %s is %s, which is too long to wait", setting, config.MaybeValue()))
	}
	return nil
}
