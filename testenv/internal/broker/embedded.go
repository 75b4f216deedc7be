package broker

import (
	"context"

	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kmsg"
	"github.com/twmb/franz-go/pkg/kversion"

	"verifydocs/testenv/internal/driver"
)

// StartEmbedded starts franz-go's kfake in this process. It is a model of Kafka.
func StartEmbedded(ctx context.Context) (*Broker, error) {
	// Java clients cannot parse two of kfake's replies, and do without them when they are not offered:
	// DescribeTopicPartitions, and the feature ranges that come with version 3 of ApiVersions.
	versions := kversion.Stable()
	versions.SetMaxKeyVersion(kmsg.ApiVersions.Int16(), 2)
	versions.SetMaxKeyVersion(kmsg.DescribeTopicPartitions.Int16(), -1)
	cluster, err := kfake.NewCluster(kfake.NumBrokers(1), kfake.MaxVersions(versions))
	if err != nil {
		return nil, err
	}
	b := newBroker(Embedded, driver.Endpoint{Bootstrap: cluster.ListenAddrs()[0]}, func(context.Context) { cluster.Close() })
	b.Version = "kfake " + driver.ModuleVersion("github.com/twmb/franz-go/pkg/kfake")
	return b.connect(ctx)
}
