package broker

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"
	"github.com/twmb/franz-go/pkg/kversion"

	"verifydocs/testenv/internal/host"
	"verifydocs/testenv/internal/wait"
)

// Chore is something that a broker does now and then. It is the name of the setting that says how often.
type Chore string

// The chores that scenarios wait for.
const (
	RetentionCheck   Chore = "log.retention.check.interval.ms"
	Cleaner          Chore = "log.cleaner.backoff.ms"
	commitCheck      Chore = "offsets.retention.check.interval.ms"
	transactionCheck Chore = "transaction.abort.timed.out.transaction.cleanup.interval.ms"
)

// choreSettings make the brokers that we start do their chores often. What a chore removes is left as Kafka has it.
var choreSettings = map[Chore]string{
	RetentionCheck: "300", Cleaner: "300", commitCheck: "2000", transactionCheck: "500",
	"log.initial.task.delay.ms": "0",
}

// longestInterval is the most that a step can afford to wait for each round of a chore.
const longestInterval = 15 * time.Second

// config describes one of the broker's settings.
func (b *Broker) config(ctx context.Context, name string) (kadm.Config, error) {
	brokers, err := b.Admin().ListBrokers(ctx)
	var described kadm.ResourceConfigs
	if err == nil {
		described, err = b.Admin().DescribeBrokerConfigs(ctx, brokers.NodeIDs()...)
	}
	for _, broker := range described {
		for _, config := range broker.Configs {
			if config.Key == name {
				return config, nil
			}
		}
		err = errors.Join(err, broker.Err)
	}
	if err != nil {
		return kadm.Config{}, host.Cannot("the broker does not describe its settings: %v", err)
	}
	if b.Name == ApacheKafka {
		return kadm.Config{}, host.Misused("Kafka %s has no setting %s", b.Version, name)
	}
	return kadm.Config{}, host.Cannot("this broker has no setting %s", name)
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

// RequireOften returns a *host.Unavailable unless the broker does a chore often enough to wait for.
func (b *Broker) RequireOften(ctx context.Context, chore Chore) error {
	config, err := b.config(ctx, string(chore))
	if err != nil {
		return err
	}
	if ms, err := strconv.ParseInt(config.MaybeValue(), 10, 64); err != nil || ms > longestInterval.Milliseconds() {
		return &host.Unavailable{
			Reason: fmt.Sprintf("this broker's %s is %s, which is too long to wait", chore, config.MaybeValue()),
			Remedy: "verify-docs --kafka local",
		}
	}
	return nil
}

// ExpireCommits returns once the broker has expired the commits of a group whose members have left.
//
// offsets.retention.minutes is for the whole broker, and at least a minute. But up to version 4, a commit can
// name a retention time of its own. So this repeats the group's commits with one of a millisecond, and the broker
// drops them at the check that drops all others.
func (b *Broker) ExpireCommits(ctx context.Context, group string) error {
	if err := b.RequireOften(ctx, commitCheck); err != nil {
		return err
	}
	commits, err := b.commits(ctx, group)
	if err != nil {
		return host.Cannot("the broker does not list the group's commits: %v", err)
	}
	if len(commits) == 0 {
		return nil
	}
	versions := kversion.Stable()
	versions.SetMaxKeyVersion(kmsg.OffsetCommit.Int16(), 4)
	client, err := b.Endpoint.Client(kgo.MaxVersions(versions))
	if err != nil {
		return err
	}
	defer client.Close()
	// The broker refuses this until the last member has left.
	if err := wait.Poll(ctx, func() error { return commitBriefly(ctx, client, group, commits) }); err != nil {
		return host.Cannot("the group's commits cannot expire while it has members: %v", err)
	}
	err = wait.Poll(ctx, func() error {
		left, err := b.commits(ctx, group)
		if err == nil && len(left) > 0 {
			err = fmt.Errorf("%d are left", len(left))
		}
		return err
	})
	if err != nil {
		return host.Cannot("the broker did not expire the group's commits: %v", err)
	}
	return nil
}

func (b *Broker) commits(ctx context.Context, group string) ([]kadm.OffsetResponse, error) {
	commits, err := b.Admin().FetchOffsets(ctx, group)
	if errors.Is(err, kerr.GroupIDNotFound) {
		return nil, nil
	}
	return commits.Sorted(), errors.Join(err, commits.Error())
}

func commitBriefly(ctx context.Context, client *kgo.Client, group string, commits []kadm.OffsetResponse) error {
	request := kmsg.NewPtrOffsetCommitRequest()
	request.Group, request.RetentionTimeMillis = group, 1
	for _, commit := range commits {
		p := kmsg.NewOffsetCommitRequestTopicPartition()
		p.Partition, p.Offset = commit.Partition, commit.At
		request.Topics = append(request.Topics,
			kmsg.OffsetCommitRequestTopic{Topic: commit.Topic, Partitions: []kmsg.OffsetCommitRequestTopicPartition{p}})
	}
	reply, err := request.RequestWith(ctx, client)
	if err != nil {
		return err
	}
	for _, topic := range reply.Topics {
		for _, p := range topic.Partitions {
			err = errors.Join(err, kerr.ErrorForCode(p.ErrorCode))
		}
	}
	return err
}
