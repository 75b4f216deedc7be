package answer_test

import (
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"

	"verifydocs/cmd/verify-docs/internal/answer"
	"verifydocs/cmd/verify-docs/internal/lookup"
	"verifydocs/cmd/verify-docs/internal/run"
	"verifydocs/docs"
	"verifydocs/features"
	"verifydocs/internal/claims"
	"verifydocs/internal/lists"
	"verifydocs/internal/source"
)

var guide = sync.OnceValue(func() *claims.Guide {
	return run.Read(source.Tree{FS: docs.FS}, source.Tree{FS: features.FS})
})

var catalogue = sync.OnceValue(func() *lookup.Catalogue { return answer.Catalogue(guide()) })

func lookUp(pasted string) *answer.Lookup { return new(answer.Lookup(catalogue().Find(pasted))) }

func links(l *answer.Lookup) []string {
	return lists.Map(l.Sections, func(s lookup.Error) string { return s.Link })
}

func TestAnErrorLeadsToItsSectionFirst(t *testing.T) {
	for pasted, section := range map[string]string{
		"org.apache.kafka.common.errors.SerializationException: Unknown magic byte!":   "schema-changes.md#unknown-magic-byte",
		"RestClientException: Schema 1207 not found; error code: 40403":                "schema-changes.md#schema-not-found",
		"Commit cannot be completed since the group has already rebalanced":            "commits-and-crashes.md#a-slow-handler",
		"%4|17|MAXPOLL|c-1| Application maximum poll interval (300000ms) exceeded":     "commits-and-crashes.md#a-slow-handler",
		"Undefined offset with no reset policy for partitions: [orders-3]":             "commits-and-crashes.md#commits-expire",
		"SchemaResolutionError: No default value for field colour in Order":            "schema-changes.md#a-new-field",
		"AvroTypeException: Found int, expecting union":                                "schema-changes.md#a-new-field",
		"ValueError: ordinal must be >= 1":                                             "avro-rebase.md#the-cut-offs",
		"\x1b[31mKafkaJSNotImplemented: Snappy compression not implemented\x1b[0m":     "compression.md#a-codec-that-the-client-lacks",
		"WARN Skipping record for expired window. topic=[orders] partition=[0]":        "kafka-streams.md#late-records",
		"Backoff FixedBackOff{interval=0, maxAttempts=9} exhausted for orders-0@3":     "spring.md#a-message-is-lost-after-the-listener-throws",
		"ConnectException: Tolerance exceeded in error handler":                        "kafka-connect.md#the-connector-is-running-but-nothing-is-written",
		"TimeoutException: Topic orders not present in metadata after 60000 ms.":       "never-arrived.md#a-send-to-a-topic-that-does-not-exist",
		"kafka server: Messages are rejected since there are fewer in-sync replicas":   "replicas.md#only-one-replica-is-in-sync",
		"KafkaJSProtocolError: There is no leader for this topic-partition":            "replicas.md#a-partition-with-no-leader",
		"LogTruncationException: Truncated partitions detected with divergent offsets": "replicas.md#an-unclean-election",
		"session.timeout.ms cannot be set when group.protocol=CONSUMER":                "groups-and-partitions.md#the-new-group-protocol",
		"SerializationException: Error deserializing key/value for partition orders-0": "schema-changes.md#unknown-magic-byte",
		"Error deserializing\n\tat org.springframework.kafka.A.b(A.java:1)":            "spring.md#a-record-that-cannot-be-deserialized",
		"KafkaException: Stopped container":                                            "spring.md#stop-the-container",
		"BatchListenerFailedException":                                                 "spring.md#a-batch-listener-loses-the-rest-of-its-batch",
		"Exception in thread \"main\" org.apache.kafka.common.errors.RecordTooLargeException: 2000000 bytes\r\n" +
			"\tat shop.LostRecords.commitFailedException(LostRecords.java:12) ~[shop.jar:?]\r\n": "never-arrived.md#a-delivery-that-fails-unseen",
	} {
		found := lookUp(pasted)
		if assert.True(t, found.Good, pasted) {
			assert.Equal(t, "guide/"+section, found.Sections[0].Link, pasted)
		}
	}
}

func TestAnErrorWithSeveralCausesLeadsToEach(t *testing.T) {
	found := lookUp("Partition orders-0's offset was changed from 91234567 to 20, some data may have been " +
		"missed.\nSome data may have been lost because they are not available in Kafka any more")
	assert.Subset(t, links(found), []string{
		"guide/dekaf.md#hand-offs", "guide/never-arrived.md#a-topic-made-again",
		"guide/fail-on-data-loss.md#guard-against-a-reset-first", "guide/fail-on-data-loss.md#real-loss-through-retention",
	})
	assert.Contains(
		t,
		links(lookUp("OFFSET_OUT_OF_RANGE")),
		"guide/start-offsets.md#offsets-that-are-out-of-range",
	)
}

func TestACoordinatorThatIsNotAvailableLeadsToBothItsCauses(t *testing.T) {
	for _, pasted := range []string{"COORDINATOR_NOT_AVAILABLE", "The group coordinator is not available"} {
		assert.Subset(t, links(lookUp(pasted)), []string{
			"guide/replicas.md#a-group-with-no-coordinator", "guide/replicas.md#a-single-broker-as-in-docker",
		}, pasted)
	}
}

func TestOtherErrorsMatchNothingWell(t *testing.T) {
	for _, pasted := range []string{
		"java.lang.NullPointerException\n\tat shop.MagicByte.lostRecords(MagicByte.java:3)",
		"FileNotFoundError: orders.csv not found", "ValueError: invalid literal for int()", "EOF", "connection refused",
		"Local: All broker connections are down", "IndexError: list index out of range", "RetriableCommitFailedException",
		"INFO partitions assigned: [orders-0]\nERROR TopicAuthorizationException: Not authorized to access topics",
		"java.util.concurrent.TimeoutException: the database is slow", "OutOfMemoryError: Java heap space",
		"ConsumerConfig values:\n\tauto.offset.reset = latest\n\tgroup.protocol = classic", "cannot handle 2", "注文",
	} {
		found := lookUp(pasted)
		assert.False(t, found.Good, "%s: %v", pasted, found.Sections)
		assert.Contains(t, answer.Answer{Error: found}.Text(), "Nothing in the guide matches this error well")
	}
	assert.Equal(t, []string{"guide/schema-changes.md#a-null-value", "guide/schema-changes.md#writer-and-reader-schemas"},
		links(lookUp("EOFError")))
}

func TestAnErrorThatOnlyAPageHasIsSaidToBeMentioned(t *testing.T) {
	assert.Contains(t, answer.Answer{Error: lookUp("FencedLeaderEpochException")}.Text(),
		"guide/dekaf.md#collection-resets\n  The section mentions \"FENCED_LEADER_EPOCH\"")
}
