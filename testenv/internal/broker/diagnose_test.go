package broker_test

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"

	"verifydocs/internal/testkit"
	"verifydocs/testenv/internal/broker"
	"verifydocs/testenv/internal/host"
)

// diagnose runs the command with settings for -F, and requires an exit code. It returns the output on one line.
func diagnose(t *testing.T, exit int, settings string, args ...string) string {
	cmd := exec.CommandContext(
		t.Context(),
		testkit.Binary(t),
		append([]string{"diagnose", "-F", save(t, settings)}, args...)...)
	cmd.Env = []string{}
	out, _ := cmd.CombinedOutput()
	require.Equal(t, exit, cmd.ProcessState.ExitCode(), "%s", out)
	assert.NotContains(t, string(out), password)
	return strings.Join(strings.Fields(string(out)), " ")
}

// diagnoses is a part of TestASecuredBroker.
func (s secured) diagnoses(t *testing.T) {
	const topic, group = "verify-docs-orders", "verify-docs-billing"
	_, err := s.Admin().CreateTopic(t.Context(), 1, 1, nil, topic)
	require.NoError(t, err)
	producer, err := s.Endpoint.Client(kgo.TransactionalID("verify-docs-checkout"), kgo.TransactionTimeout(10*time.Minute))
	require.NoError(t, err)
	defer producer.Close()
	require.NoError(t, producer.BeginTransaction())
	require.NoError(
		t,
		producer.ProduceSync(t.Context(), &kgo.Record{Topic: topic, Key: []byte("10043"), Value: []byte("v")}).FirstErr(),
	)
	var commit kadm.Offsets
	commit.AddOffset(topic, 0, 0, -1)
	require.NoError(t, s.Admin().CommitAllOffsets(t.Context(), group, commit))

	s.allowAs(t, "diagnose.md", "on-call")
	scram := fmt.Sprintf("bootstrap.servers=%s\nsecurity.protocol=SASL_SSL\nsasl.mechanism=SCRAM-SHA-512\n"+
		"sasl.jaas.config=ScramLoginModule required username=\"on-call\" password=\"%s\";\nssl.truststore.location=%s\n",
		s.addresses["SASL_SSL"], password, s.ca)
	certified := scram + fmt.Sprintf("ssl.certificate.location=%s\nssl.key.location=%s\n", s.cert, s.key)
	out := diagnose(t, 1, certified, "-t", topic, "-g", group, "-k", "10043")
	assert.Contains(t, out, "Key 10043 is in partition 0 at offset 0")
	assert.Contains(t, out, `problem open-transaction, in partition 0 "verify-docs-checkout" has had`)
	assert.Equal(t, 1, strings.Count(out, "Not checked"), "only the registry is left: %s", out)
	assert.Contains(t, diagnose(t, 1, certified, "-t", topic, "-g", group+"s", "--watch", "0"), "The nearest names: "+group)

	assert.Contains(
		t,
		diagnose(t, 3, certified, "-t", topic, "-X", "sasl.password=wrong"),
		"it refused the username or password",
	)
	assert.Contains(
		t,
		diagnose(t, 3, certified, "-t", topic, "-X", "sasl.mechanism=PLAIN"),
		"does not offer the SASL mechanism PLAIN",
	)
	assert.Contains(t, diagnose(t, 3, scram, "-t", topic), "client certificate")
	assert.Contains(t, diagnose(t, 3, certified, "-t", topic, "-X", "security.protocol=PLAINTEXT"), "wants TLS")
	assert.Contains(
		t,
		diagnose(t, 3, certified, "-t", topic, "-b", s.addresses["SASL_PLAINTEXT"]),
		"not use TLS on this port",
	)
	assert.Contains(t, diagnose(t, 3, certified, "-t", "theirs"), "is misspelt, or this user may not describe it")

	s.allowAs(t, "diagnose.md", "visitor", "Topic Read", "Topic DescribeConfigs", "Group Describe")
	_, err = s.Admin().CreateACLs(t.Context(), kadm.NewACLs().Topics(topic).ResourcePatternType(kadm.ACLPatternLiteral).
		Allow("User:visitor").Operations(kadm.OpDescribe))
	require.NoError(t, err)
	visitor := "security.protocol=SASL_PLAINTEXT\nsasl.username=visitor\nsasl.password=" + password
	s.await(t, func(ctx context.Context) error {
		out = diagnose(t, 3, visitor, "-b", s.addresses["SASL_PLAINTEXT"], "-t", topic, "-g", group, "-k", "7", "--watch", "0")
		if strings.Contains(out, "may not describe it") {
			return errors.New("the ACL is not in force yet")
		}
		return nil
	})
	for _, denied := range []string{"the group's commits and members", "the topic's settings", "records of partition 0"} {
		assert.Contains(t, out, "Not checked: "+denied+" (denied, with ")
	}
	assert.NotContains(t, out, "key-not-found")
}

// A new broker with Kafka's own defaults makes topics on request, and wants three replicas for its commits.
func TestDiagnoseMakesNoTopicOnANewBroker(t *testing.T) {
	for replicas, want := range map[int]string{
		1: "problem no-such-group", 3: "problem no-coordinator The topic for commits cannot be made: it wants 3 replicas",
	} {
		t.Run(fmt.Sprint(replicas), func(t *testing.T) {
			t.Parallel()
			app, err := box.Build(t.Context(), broker.App)
			testkit.Need(t, err)
			b, err := broker.StartUnused(t.Context(), app, t.TempDir(),
				fmt.Sprintf("auto.create.topics.enable=true\noffsets.topic.replication.factor=%d\n", replicas))
			require.NoError(t, err)
			defer b.Close(host.AtOnce())
			_, err = b.Admin().CreateTopic(t.Context(), 1, 1, nil, "orders")
			require.NoError(t, err)
			require.NoError(t, b.Client.ProduceSync(t.Context(), &kgo.Record{Topic: "orders"}).FirstErr())

			address := "bootstrap.servers=" + b.Endpoint.Bootstrap
			assert.Contains(t, diagnose(t, 2, address, "-t", "order"), "the nearest names: orders")
			assert.Contains(t, diagnose(t, 1, address, "-t", "orders", "-g", "billing"), want)
			topics, err := b.Admin().ListTopicsWithInternal(t.Context())
			require.NoError(t, err)
			assert.Equal(t, []string{"orders"}, topics.Names())
		})
	}
}
