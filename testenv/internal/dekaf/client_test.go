package dekaf

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kversion"
	"github.com/twmb/franz-go/pkg/sasl/plain"
)

func trust(t *testing.T, e Endpoint) *tls.Config {
	roots := x509.NewCertPool()
	require.True(t, roots.AppendCertsFromPEM(e.CA))
	return &tls.Config{RootCAs: roots}
}

// consume reads n records as a member of a group, commits and leaves.
func consume(t *testing.T, e Endpoint, n int) []Placed {
	t.Helper()
	opts := []kgo.Opt{
		kgo.SeedBrokers(e.Bootstrap),
		kgo.SASL(plain.Auth{User: e.Username, Pass: e.Password}.AsMechanism()),
		kgo.MaxVersions(kversion.V4_3_0()),
		kgo.ConsumerGroup("billing"),
		kgo.ConsumeTopics(topicName),
		kgo.FetchMaxWait(shortWait),
	}
	if e.CA != nil {
		opts = append(opts, kgo.DialTLSConfig(trust(t, e)))
	}
	client, err := kgo.NewClient(opts...)
	require.NoError(t, err)
	defer client.Close()

	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	var read []Placed
	for len(read) < n {
		fetches := client.PollFetches(ctx)
		require.NoError(t, fetches.Err(), "after %d of %d records", len(read), n)
		fetches.EachRecord(func(r *kgo.Record) { read = append(read, Placed{r.Partition, r.Offset}) })
	}
	require.NoError(t, client.CommitUncommittedOffsets(ctx))
	return read
}

func TestGroupConsumerThroughRestartSplitAndReset(t *testing.T) {
	for name, secure := range map[string]bool{"plaintext": false, "TLS": true} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s, topic := startTopic(t, TopicOptions{})
			e := s.Endpoint(secure)

			first := publish(t, topic, 0, 3)
			assert.Equal(t, first, consume(t, e, 3))

			second := publish(t, topic, 0, 2)
			assert.Equal(t, second, consume(t, e, 2), "resumes from the commit")

			require.NoError(t, topic.Split(0))
			third := publish(t, topic, ByKey, 10)
			assert.ElementsMatch(t, slices.Concat(first, second, third), consume(t, e, 15), "starts over after a split")

			require.NoError(t, topic.Reset(t.Context()))
			fourth := publish(t, topic, ByKey, 20)
			assert.ElementsMatch(t, fourth, consume(t, e, 20), "starts over after a reset")
		})
	}
}
