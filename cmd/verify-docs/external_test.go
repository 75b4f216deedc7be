package main

import (
	"crypto/tls"
	"encoding/pem"
	"net/http"
	"net/http/httptest"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/sasl/scram"

	"verifydocs/testenv"
)

const teamPassword = `pa"ss \word`

// teamBroker stands for a team's own broker, with SCRAM, TLS, a topic and a group.
// unchanged requires that it has just those again.
func teamBroker(t *testing.T, r *repo) (address string, unchanged func()) {
	certified := httptest.NewTLSServer(nil)
	t.Cleanup(certified.Close)
	cluster, err := kfake.NewCluster(kfake.NumBrokers(3), kfake.SeedTopics(1, "theirs"), kfake.EnableSASL(),
		kfake.Superuser("SCRAM-SHA-256", "team", teamPassword), kfake.TLS(&tls.Config{Certificates: certified.TLS.Certificates}))
	require.NoError(t, err)
	t.Cleanup(cluster.Close)
	address = cluster.ListenAddrs()[0]
	r.write("ca.pem", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certified.Certificate().Raw})))
	r.env = []string{"KAFKA_SECURITY_PROTOCOL=SASL_SSL", "KAFKA_SASL_MECHANISM=SCRAM-SHA-256", "KAFKA_USERNAME=team", "KAFKA_PASSWORD=" + teamPassword, "KAFKA_CA_FILE=ca.pem"}

	trust := &tls.Config{RootCAs: certified.Client().Transport.(*http.Transport).TLSClientConfig.RootCAs}
	client, err := kgo.NewClient(kgo.SeedBrokers(address), kgo.DialTLSConfig(trust), kgo.SASL(scram.Auth{User: "team", Pass: teamPassword}.AsSha256Mechanism()))
	require.NoError(t, err)
	t.Cleanup(client.Close)
	admin := kadm.NewClient(client)
	var commit kadm.Offsets
	commit.AddOffset("theirs", 0, 0, -1)
	require.NoError(t, admin.CommitAllOffsets(t.Context(), "a", commit))
	return address, func() {
		topics, err := admin.ListTopics(t.Context())
		require.NoError(t, err)
		assert.Equal(t, []string{"theirs"}, topics.Names())
		groups, err := admin.ListGroups(t.Context())
		require.NoError(t, err)
		assert.Equal(t, []string{"a"}, groups.Groups())
	}
}

func TestATeamsOwnBroker(t *testing.T) {
	needs(t, "embedded", testenv.Needs{}, "librdkafka", "kcat", "Java")
	r := claimRepo(t, `
Scenario Outline: <client> on <kind>
Given a <kind> topic
And records 1-3 are published
When a <client> consumer in group "a" starts with:
| auto.offset.reset | earliest |
Then it reads 1-3
Examples:
| client     | kind  |
| franz-go   | Kafka |
| librdkafka | Kafka |
| kcat       | Kafka |
| Java       | Kafka |
| franz-go   | Dekaf |
`)
	address, unchanged := teamBroker(t, r)
	out := r.exits(0, "--kafka", address, "--json", "results.json")
	assert.Regexp(t, "^external ", r.ran()[0].Broker)
	assert.NotContains(t, out+r.read("results.json"), "pa\"ss")
	unchanged()

	r.env = append(r.env, "KAFKA_PASSWORD=not-the-password")
	out = r.exits(3, "--kafka", address)
	assert.Contains(t, out, "cannot use the broker at "+address)
	assert.NotContains(t, out, "not-the-password")
}

func TestCtrlCStillTidiesATeamsBroker(t *testing.T) {
	// The last step waits for ever, since a position on Kafka never moves back.
	r := claimRepo(t, readsEverything+"And the consumer commits\nAnd its position falls back to 1\n"+readsEverything)
	address, unchanged := teamBroker(t, r)
	run := r.start("--kafka", address)
	require.EventuallyWithT(t, func(c *assert.CollectT) { assert.Contains(c, run.output(), "[1/2] passed") }, patience, poll)
	require.NoError(t, run.cmd.Process.Signal(os.Interrupt))
	run.exitsWithin(promptly, 130)
	unchanged()
}
