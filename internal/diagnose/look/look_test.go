package look

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"

	"verifydocs/internal/diagnose"
	"verifydocs/internal/lists"
	"verifydocs/internal/testkit/seed"
)

func TestMain(m *testing.M) { seed.Main(m) }

// cluster is three brokers of kfake, with the topic "orders".
type cluster struct {
	*kfake.Cluster
	t *testing.T
}

func newCluster(t *testing.T, partitions int32, options ...kfake.Opt) cluster {
	t.Parallel()
	fake, err := kfake.NewCluster(append(options, kfake.SeedTopics(partitions, "orders"))...)
	require.NoError(t, err)
	t.Cleanup(fake.Close)
	return cluster{fake, t}
}

func (c cluster) client(options ...kgo.Opt) *kgo.Client {
	client, err := kgo.NewClient(append(options, kgo.SeedBrokers(c.ListenAddrs()...), kgo.DefaultProduceTopic("orders"),
		kgo.RecordPartitioner(kgo.ManualPartitioner()), kgo.DisableClientMetrics())...)
	require.NoError(c.t, err)
	c.t.Cleanup(client.Close)
	return client
}

// numbered gives records whose keys count from 0.
func numbered(partition int32, count int, value string) (all []*kgo.Record) {
	for i := range count {
		all = append(all, &kgo.Record{Partition: partition, Key: fmt.Append(nil, i), Value: []byte(value)})
	}
	return all
}

func (c cluster) publish(records []*kgo.Record, options ...kgo.Opt) {
	require.NoError(c.t, c.client(options...).ProduceSync(c.t.Context(), records...).FirstErr())
}

func (c cluster) commit(offset int64) {
	var offsets kadm.Offsets
	offsets.AddOffset("orders", 0, offset, -1)
	require.NoError(c.t, kadm.NewClient(c.client()).CommitAllOffsets(c.t.Context(), "billing", offsets))
}

func (c cluster) look(ctx context.Context, options Options) *diagnose.Seen {
	options.Brokers, options.Topic = c.ListenAddrs(), "orders"
	run, err := Start(ctx, options)
	require.NoError(c.t, err)
	defer run.Close()
	return run.Finish(ctx)
}

// requests records all that the cluster is sent from now on.
func (c cluster) requests() func() []kmsg.Request {
	var mu sync.Mutex
	var all []kmsg.Request
	c.Control(func(req kmsg.Request) (kmsg.Response, error, bool) {
		mu.Lock()
		defer mu.Unlock()
		all = append(all, req)
		return nil, nil, false
	})
	return func() []kmsg.Request { mu.Lock(); defer mu.Unlock(); return all }
}

func kinds(requests []kmsg.Request) []string {
	name := func(req kmsg.Request) string { return kmsg.NameForKey(req.Key()) }
	return lists.Map(lists.Groups(requests, name), func(same []kmsg.Request) string { return name(same[0]) })
}

func finding(s *diagnose.Seen, id string) diagnose.Finding {
	return append(lists.Filter(s.Findings(), func(f diagnose.Finding) bool { return f.ID == id }), diagnose.Finding{})[0]
}

func TestEveryRequestOnlyReads(t *testing.T) {
	c := newCluster(t, 3, kfake.AllowAutoTopicCreation())
	c.publish(numbered(0, 5, "v"))
	producer := c.client(kgo.TransactionalID("checkout-7"))
	require.NoError(t, producer.BeginTransaction())
	require.NoError(t, producer.ProduceSync(t.Context(), numbered(0, 1, "v")...).FirstErr())
	var offsets kadm.Offsets
	offsets.AddOffset("orders", 0, 2, 0)
	require.NoError(t, kadm.NewClient(c.client()).CommitAllOffsets(t.Context(), "billing", offsets))
	c.ShufflePartitionLeaders()

	sent := c.requests()
	seen := c.look(t.Context(), Options{Group: "billing", Key: "3", Since: time.Now().Add(-time.Hour), Watch: time.Second})
	assert.Contains(t, finding(seen, "open-transaction").Evidence, `"checkout-7" has had a transaction open at offset 5`)
	assert.Contains(t, finding(c.look(t.Context(), Options{Group: "biling"}), "no-such-group").Evidence, "names: billing.")
	_, err := Start(t.Context(), Options{Connection: Connection{Brokers: c.ListenAddrs()}, Topic: "order"})
	assert.EqualError(t, err, "there is no topic order; the nearest names: orders")

	assert.ElementsMatch(t, []string{
		"ApiVersions", "Metadata", "ListOffsets", "Fetch", "FindCoordinator", "OffsetFetch", "DescribeGroups",
		"ConsumerGroupDescribe", "ListGroups", "DescribeConfigs", "OffsetForLeaderEpoch", "DescribeProducers",
		"ListTransactions", "DescribeTransactions",
	}, kinds(sent()))
	for _, req := range sent() {
		if metadata, ok := req.(*kmsg.MetadataRequest); ok {
			assert.True(t, metadata.Version >= 4 && !metadata.AllowAutoTopicCreation)
		}
	}
	assert.Nil(t, c.TopicInfo("order"))
	assert.Nil(t, c.GroupInfo("biling"))
}

func TestDekafIsSentOnlyWhatItAnswers(t *testing.T) {
	c := newCluster(t, 2, kfake.NumBrokers(1), kfake.ClusterID(dekafClusterID))
	c.publish(numbered(0, 50, "v"))
	c.commit(49)
	sent := c.requests()
	require.True(t, c.look(t.Context(), Options{Group: "billing", Key: "3", Watch: time.Second}).Dekaf)
	assert.ElementsMatch(t, []string{"ApiVersions", "Metadata", "ListOffsets", "Fetch", "FindCoordinator", "OffsetFetch"},
		kinds(sent()))
	for _, req := range sent() {
		assert.False(t, req.Key() == kmsg.ApiVersions.Int16() && req.GetVersion() > 4)
	}
}

func TestASearchGetsThroughLargeBatchesInEveryCodec(t *testing.T) {
	c := newCluster(t, 300)
	for i, codec := range []kgo.CompressionCodec{
		kgo.NoCompression(), kgo.GzipCompression(), kgo.SnappyCompression(), kgo.Lz4Compression(), kgo.ZstdCompression(),
	} {
		c.publish(numbered(int32(60*i), 3000, strings.Repeat("v", 500)), kgo.ProducerBatchCompression(codec))
	}
	seen := c.look(t.Context(), Options{Key: "2999"})
	assert.True(t, seen.Complete())
	assert.EqualValues(t, 15000, seen.Records())
	assert.Equal(
		t,
		[]int32{0, 60, 120, 180, 240},
		lists.Map(seen.Search.Matches, func(m diagnose.Match) int32 { return m.Partition }),
	)
}

func TestASampleDescribesTheRecordAtACommitFarFromBothEnds(t *testing.T) {
	c := newCluster(t, 100)
	records := numbered(0, 5000, "value")
	records[3000].Value, records[3000].Headers = []byte(
		"\x00\x00\x00\x00\x07secret",
	), []kgo.RecordHeader{
		{Key: "trace", Value: []byte("secret")},
	}
	c.publish(records, kgo.ProducerBatchCompression(kgo.SnappyCompression()), kgo.ProducerBatchMaxBytes(2000))
	c.commit(3000)
	seen := c.look(t.Context(), Options{Group: "billing"})
	assert.Less(t, seen.Records(), int64(1500))
	assert.False(t, seen.Whole())
	log := seen.Logs[0]
	assert.True(t, log.Ended)
	assert.EqualValues(t, 4999, log.Last)
	log.Waiting.Time, log.Waiting.BatchSize = time.Time{}, 0
	assert.Equal(
		t,
		&diagnose.Record{Offset: 3000, Size: 15, Codec: "snappy", Headers: []string{"trace"}, Schema: 7},
		log.Waiting,
	)
}

func TestASearchFollowsALeaderAndRetention(t *testing.T) {
	c := newCluster(t, 1)
	c.publish(numbered(0, 10, "v"))
	c.ControlKey(kmsg.Fetch.Int16(), func(kmsg.Request) (kmsg.Response, error, bool) {
		c.DropControl()
		c.SleepControl(func() {
			assert.NoError(t, c.MoveTopicPartition("orders", 0, (c.LeaderFor("orders", 0)+1)%3))
			assert.NoError(t, c.DeleteRecords("orders", 0, 4))
		})
		return nil, nil, false
	})
	seen := c.look(t.Context(), Options{Key: "7"})
	assert.True(t, seen.Complete())
	assert.EqualValues(t, 1, seen.Search.Total)
	assert.EqualValues(t, 6, seen.Records())
}

func TestASearchThatIsCutShortSaysSo(t *testing.T) {
	c := newCluster(t, 2)
	old := numbered(0, 3, "v")
	for _, r := range old {
		r.Timestamp = time.Now().Add(-time.Hour)
	}
	c.publish(old)
	incomplete := func(seen *diagnose.Seen, what, why string, needed bool) {
		t.Helper()
		assert.False(t, seen.Complete(), why)
		assert.Zero(t, seen.Search.Total, why)
		assert.Empty(t, finding(seen, "key-not-found"), why)
		assert.Contains(t, seen.Unchecked, diagnose.Unchecked{What: what, Why: why, Needed: needed})
	}
	incomplete(c.look(t.Context(), Options{Key: "1", Partitions: []int32{1}}), "1 other partition", "left out by -p", false)
	incomplete(
		c.look(t.Context(), Options{Key: "1", Since: time.Now().Add(-time.Minute)}),
		"records of partition 0",
		"before --since",
		false,
	)
	incomplete(
		c.look(t.Context(), Options{Key: "1", Timeout: 1}),
		"records of partition 0",
		"--timeout ended the search",
		false,
	)

	ctx, interrupt := context.WithCancel(t.Context())
	c.ControlKey(kmsg.Fetch.Int16(), func(kmsg.Request) (kmsg.Response, error, bool) { interrupt(); return nil, nil, true })
	incomplete(c.look(ctx, Options{Key: "1", Watch: time.Hour}), "records of partition 0", "interrupted", false)

	c.ControlKey(kmsg.Fetch.Int16(), func(req kmsg.Request) (kmsg.Response, error, bool) {
		reply := req.ResponseKind().(*kmsg.FetchResponse)
		reply.Topics = []kmsg.FetchResponseTopic{{Topic: "orders", Partitions: []kmsg.FetchResponseTopicPartition{
			{ErrorCode: kerr.TopicAuthorizationFailed.Code},
		}}}
		return reply, nil, true
	})
	incomplete(
		c.look(t.Context(), Options{Key: "1"}),
		"records of partition 0",
		"denied, with TOPIC_AUTHORIZATION_FAILED",
		true,
	)
}

func TestOnlyTheNewestRecordsOfABusyKeyAreKept(t *testing.T) {
	c := newCluster(t, 100)
	records := numbered(7, 500, "v")
	for _, r := range records {
		r.Key = []byte("busy")
	}
	c.publish(records)
	search := c.look(t.Context(), Options{Key: "busy"}).Search
	assert.EqualValues(t, 500, search.Total)
	require.Len(t, search.Matches, 100)
	assert.EqualValues(t, 499, search.Matches[99].Offset)
}

func TestOnlyARegistryCanSayThatASchemaIsUnknown(t *testing.T) {
	c := newCluster(t, 1)
	c.publish(numbered(0, 1, "\x00\x00\x00\x00\x07\x02"))
	const field = `{"schema": "{\"type\":\"record\",\"name\":\"r\",\"fields\":[{\"name\":\"n\",\"type\":%s}]}"}`
	for _, test := range []struct {
		status            int
		body, found, lack string
	}{
		{404, `{"error_code": 40403}`, "problem unknown-schema", ""},
		{404, "<html>", "", "no schema registry answers at that address"},
		{401, "", "", "it refused the login, with status 401"},
		{302, "", "", "it answered with status 302 and no schema"},
		{200, `{"schema": "message M {}", "schemaType": "PROTOBUF"}`, "", "not Avro"},
		{200, `{"schema": "{"}`, "problem bad-schema", ""},
		{200, fmt.Sprintf(field, `\"long\"`), "", ""},
		{200, fmt.Sprintf(field, `\"string\"`), "problem undecodable", ""},
		{200, fmt.Sprintf(field, `[\"long\",\"null\"],\"default\":null`), "note bad-schema", ""},
		{200, fmt.Sprintf(field, `[\"long\",\"null\"],\"default\":\"x\"`), "problem bad-schema", ""},
	} {
		registry := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.WriteHeader(test.status)
			fmt.Fprint(w, test.body)
		}))
		seen := c.look(t.Context(), Options{Connection: Connection{Registry: Registry{URL: registry.URL}}})
		registry.Close()
		found := lists.Map(seen.Findings(), func(f diagnose.Finding) string { return fmt.Sprint(f.Level, " ", f.ID) })
		assert.Equal(t, test.found, strings.Join(found, ", "), test.body)
		assert.Equal(
			t,
			test.lack,
			strings.Join(lists.Map(seen.Unchecked, func(u diagnose.Unchecked) string { return u.Why }), ", "),
		)
	}
}
