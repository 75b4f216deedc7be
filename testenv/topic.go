package testenv

import (
	"context"

	"verifydocs/internal/history"
	"verifydocs/testenv/internal/topic"
)

type (
	// Record is a record of a topic.
	Record = history.Record
	// DekafOptions configure a topic on the Dekaf model.
	DekafOptions = topic.DekafOptions
	// JournalEvent is something that happens to a Dekaf topic's journals.
	JournalEvent = topic.JournalEvent
	// Publishing says how records are published.
	Publishing = topic.Publishing
	// Outcome is what becomes of a transaction.
	Outcome = topic.Outcome
	// Fetched is the reply to one Fetch request.
	Fetched = topic.Fetched
	// RegistryReply is an answer of the schema registry.
	RegistryReply = topic.RegistryReply
)

// ByKey, as a partition, lets Dekaf choose a journal by each record's key.
const ByKey = topic.ByKey

// The events of a journal.
const (
	Flush                 = topic.Flush
	HandOff               = topic.HandOff
	HandOffAtNextFetch    = topic.HandOffAtNextFetch
	Recover               = topic.Recover
	Split                 = topic.Split
	Reset                 = topic.Reset
	HandOffWithOldReplica = topic.HandOffWithOldReplica
)

// What a Dekaf topic can answer in place of an offset or a schema.
var (
	ErrClosed        = topic.ErrClosed
	ErrNoHeader      = topic.ErrNoHeader
	ErrUnknownSchema = topic.ErrUnknownSchema
	ErrMisfit        = topic.ErrMisfit
)

// The outcomes of a transaction.
const (
	Commits   = topic.Commits
	Aborts    = topic.Aborts
	StaysOpen = topic.StaysOpen
	TimesOut  = topic.TimesOut
)

// Topic is a scenario's topic, on Kafka or on Dekaf. Its name is also the one in the history.
type Topic struct {
	Name string
	*topic.Topic
}

func asTopic(t *topic.Topic, err error) (*Topic, error) {
	if t == nil {
		return nil, err
	}
	return &Topic{t.Name, t}, err
}

// KafkaTopic creates a topic on the run's broker.
func (s *Session) KafkaTopic(ctx context.Context, partitions int) (*Topic, error) {
	return s.KafkaTopicWith(ctx, partitions, nil)
}

// KafkaTopicWith is KafkaTopic, with settings such as retention.ms.
func (s *Session) KafkaTopicWith(ctx context.Context, partitions int, settings map[string]string) (*Topic, error) {
	t, err := topic.Kafka(ctx, s.scene, partitions, settings)
	if t != nil {
		s.scene.NotePresets(t.Presets())
	}
	return asTopic(t, err)
}

// KafkaDefault is the value that the broker's release gives one of its settings. The session must have Needs.Kafka.
func (s *Session) KafkaDefault(ctx context.Context, name string) (string, error) {
	return s.scene.Kafka.Default(ctx, name)
}

// ExpireCommits returns once the broker has expired the commits of a group that has no members.
// The session must have Needs.Kafka.
func (s *Session) ExpireCommits(ctx context.Context, group string) error {
	return s.scene.Kafka.ExpireCommits(ctx, group)
}

// DekafTopic creates a topic on the Dekaf model.
func (s *Session) DekafTopic(ctx context.Context, o DekafOptions) (*Topic, error) {
	return asTopic(topic.Dekaf(ctx, s.scene, o))
}

// TopicWithData is a Dekaf topic to read and not to write: DEKAF_TOPIC in a live
// session, and otherwise a topic on the model with two transactions in it.
func (s *Session) TopicWithData(ctx context.Context) (*Topic, error) {
	if !s.live {
		return asTopic(topic.WithData(ctx, s.scene))
	}
	t, model, err := topic.Live(ctx, s.scene)
	switch {
	case model != "":
		s.label = "dekaf-model " + model
	case err == nil:
		s.label = "dekaf-live"
	}
	return asTopic(t, err)
}
