package broker

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net"
	"os"
	"path/filepath"

	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kmsg"
	"github.com/twmb/franz-go/pkg/kversion"

	"verifydocs/internal/model"
	"verifydocs/testenv/internal/driver"
	"verifydocs/testenv/internal/proc"
	"verifydocs/testenv/internal/tools"
)

// App is Apache Kafka as a child JVM.
var App = tools.JavaApp{
	Name: "Apache Kafka", Dir: "kafka", Sources: []string{"kafka", "logging"},
	Main: "verifydocs.Broker", Flags: []string{"-Xms128m", "-Xmx512m"},
}

const localProperties = `process.roles=broker,controller
node.id=1
listeners=PLAINTEXT://%[1]s,CONTROLLER://%[2]s
advertised.listeners=PLAINTEXT://%[1]s
controller.listener.names=CONTROLLER
controller.quorum.voters=1@%[2]s
log.dirs=data
`

// StartLocal runs Apache Kafka in KRaft mode, with its data in the directory scratch.
func StartLocal(ctx context.Context, app tools.Built, scratch string) (*Broker, error) {
	addresses, err := freeAddresses(2)
	if err != nil {
		return nil, err
	}
	b, err := startJVM(app, scratch, addresses[0], fmt.Appendf(nil, localProperties, addresses[0], addresses[1]))
	if err != nil {
		return nil, err
	}
	return b.connect(ctx)
}

// startJVM runs Kafka on these properties and our settings. address is where they make it listen, with no security.
func startJVM(app tools.Built, scratch, address string, properties []byte) (*Broker, error) {
	for name, value := range settings() { // of two lines for a name, the later counts
		properties = append(fmt.Appendf(nil, "%s=%s\n", name, value), properties...)
	}
	if err := os.WriteFile(filepath.Join(scratch, "kafka.properties"), properties, 0o644); err != nil {
		return nil, err
	}
	jvm := app.Launch(scratch, "kafka.properties")
	stdin, err := jvm.Cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	process, err := proc.Start("the Kafka broker", jvm.Cmd)
	if err != nil {
		return nil, err
	}
	b := newBroker(model.ApacheKafka, driver.Endpoint{Bootstrap: address}, func(ctx context.Context) {
		jvm.Stop(ctx, process, func() { _ = stdin.Close() })
	})
	b.log, b.logName = process.Log.String, process.Name
	go func() {
		<-process.Done()
		b.die(process.Death())
	}()
	return b, nil
}

// freeAddresses picks ports below the range that the kernel hands out by itself,
// since those can be taken again in the seconds before Kafka binds them.
func freeAddresses(n int) (addresses []string, err error) {
	const first, count = 20000, 12000
	for _, i := range rand.Perm(count)[:200] {
		var listener net.Listener
		if listener, err = net.Listen("tcp", fmt.Sprint("127.0.0.1:", first+i)); err != nil {
			continue
		}
		addresses = append(addresses, listener.Addr().String())
		if err = listener.Close(); err != nil || len(addresses) == n {
			return addresses, err
		}
	}
	return nil, fmt.Errorf("no free port for Kafka: %w", err)
}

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
	endpoint := driver.Endpoint{Bootstrap: cluster.ListenAddrs()[0]}
	b := newBroker(model.EmbeddedBroker, endpoint, func(context.Context) { cluster.Close() })
	b.Version = "kfake " + driver.ModuleVersion("github.com/twmb/franz-go/pkg/kfake")
	return b.connect(ctx)
}
