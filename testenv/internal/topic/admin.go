package topic

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kerr"

	"verifydocs/testenv/internal/client"
	"verifydocs/testenv/internal/host"
	"verifydocs/testenv/internal/wait"
)

var (
	errNotKafka = host.Misused("this happens to Kafka topics only")
	errLive     = host.Misused("a live topic can only be fetched from")
)

// create asks the broker for the topic, with its settings.
func (t *Topic) create(ctx context.Context, partitions int) error {
	configs, settings := map[string]*string{}, t.compactionSettings()
	maps.Copy(settings, t.settings)
	for name, value := range settings {
		if value != client.Default {
			configs[name] = &value
		}
	}
	reply, err := t.Scene.Kafka.Admin().CreateTopic(ctx, int32(partitions), -1, configs, t.Name)
	t.log.denied = wait.Denied(err)
	switch {
	case errors.Is(err, kerr.InvalidConfig):
		return host.Misused("the broker refuses the topic's settings: %s", cmp.Or(reply.ErrMessage, err.Error()))
	case err != nil:
		return host.Cannot("the broker created no topic: %v", err)
	}
	return nil
}

// Grow adds partitions until the topic has this many, and returns once the broker serves them.
func (t *Topic) Grow(ctx context.Context, partitions int) error {
	if t.log == nil {
		return errNotKafka
	}
	if err := t.Measure(ctx); err != nil {
		return err
	}
	if t.log.partitions >= partitions {
		return host.Misused("the topic cannot grow to %d partitions: it has %d", partitions, t.log.partitions)
	}
	replies, err := t.Scene.Kafka.Admin().UpdatePartitions(ctx, partitions, t.Name)
	if err := errors.Join(err, replies.Error()); err != nil {
		return host.Cannot("the broker added no partition: %v", err)
	}
	return t.await(ctx, func() error {
		if t.log.partitions < partitions {
			return fmt.Errorf("the topic has %d partitions", t.log.partitions)
		}
		return nil
	})
}

// Remake deletes the topic, and makes an empty one with the same name, settings and number of partitions.
func (t *Topic) Remake(ctx context.Context) error {
	if t.log == nil {
		return errNotKafka
	}
	// What the old topic held must stand in the history before its end.
	if err := t.Measure(ctx); err != nil {
		return err
	}
	old := t.log
	if _, err := t.Scene.Kafka.Admin().DeleteTopic(ctx, t.Name); err != nil {
		return host.Cannot("the broker did not delete the topic: %v", err)
	}
	if err := wait.Poll(ctx, func() error { return t.create(ctx, old.partitions) }); err != nil {
		return host.AsUnavailable(err)
	}
	return t.await(ctx, func() error {
		if t.log == old {
			return errors.New("the broker still describes the deleted topic")
		}
		return nil
	})
}

// Setting asks the broker for the value that one of the topic's settings has, given or not.
func (t *Topic) Setting(ctx context.Context, name string) (string, error) {
	if t.log == nil {
		return "", errNotKafka
	}
	// A program's change reaches the broker after the controller has answered, and before any later topic does.
	if t.Scene.Programs {
		if _, err := t.Sibling(ctx); err != nil {
			return "", err
		}
	}
	return t.setting(ctx, name)
}

func (t *Topic) setting(ctx context.Context, name string) (string, error) {
	described, err := t.Scene.Kafka.Admin().DescribeTopicConfigs(ctx, t.Name)
	if err == nil {
		var topic kadm.ResourceConfig
		topic, err = described.On(t.Name, nil)
		for _, config := range topic.Configs {
			if config.Key == name {
				return config.MaybeValue(), nil
			}
		}
		err = cmp.Or(err, topic.Err)
	}
	if err != nil {
		return "", host.Cannot("the broker does not describe the topic: %v", err)
	}
	return "", host.Misused("a topic has no setting %s", name)
}

// set changes one of the topic's settings, and returns once the broker has heard of that.
func (t *Topic) set(ctx context.Context, name, value string) error {
	change := []kadm.AlterConfig{{Op: kadm.SetConfig, Name: name, Value: &value}}
	replies, err := t.Scene.Kafka.Admin().AlterTopicConfigs(ctx, change, t.Name)
	for _, reply := range replies {
		err = errors.Join(err, reply.Err)
	}
	if err != nil {
		return host.Cannot("the broker did not change %s: %v", name, err)
	}
	return t.await(ctx, func() error {
		now, err := t.setting(ctx, name)
		if err == nil && now != value {
			err = fmt.Errorf("%s is still %s", name, now)
		}
		return err
	})
}

// truncate removes the records of a partition before an offset.
func (t *Topic) truncate(ctx context.Context, partition int32, before int64) error {
	var offsets kadm.Offsets
	offsets.AddOffset(t.Name, partition, before, -1)
	replies, err := t.Scene.Kafka.Admin().DeleteRecords(ctx, offsets)
	if err := errors.Join(err, replies.Error()); err != nil {
		return host.Cannot("the broker did not remove the records: %v", err)
	}
	return nil
}
