package broker

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/base64"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kmsg"
	"github.com/twmb/franz-go/pkg/kversion"

	"verifydocs/internal/blame"
	"verifydocs/internal/model"
	"verifydocs/internal/shell"
	"verifydocs/testenv/internal/driver"
	"verifydocs/testenv/internal/proc"
	"verifydocs/testenv/internal/tools"
)

// App is Apache Kafka as a child JVM.
var App = tools.JavaApp{
	Name: "Apache Kafka", Dir: "kafka", Sources: []string{"kafka", "logging"},
	Main: "verifydocs.Broker", Flags: append([]string{"-Xms128m", "-Xmx512m"}, tools.BusyJVM...),
}

// smallHeap is for a broker that serves one scenario at a time.
var smallHeap = []string{"-Xms32m", "-Xmx256m"}

const propertiesFile = "kafka.properties"

const localProperties = `process.roles=broker,controller
node.id=%[3]d
listeners=PLAINTEXT://%[1]s,CONTROLLER://%[2]s
advertised.listeners=PLAINTEXT://%[1]s
controller.listener.names=CONTROLLER
controller.quorum.voters=%[3]d@%[2]s
log.dirs=data
`

// StartLocal runs Apache Kafka in KRaft mode, with its data in the directory scratch.
func StartLocal(ctx context.Context, app tools.Built, scratch string) (*Broker, error) {
	return startAlone(ctx, app.Launch(scratch, propertiesFile, newClusterID()), nil)
}

// StartWith is StartLocal for one scenario, whose settings win over ours. See [MaySet].
func StartWith(ctx context.Context, app tools.Built, scratch string, given map[string]string) (*Broker, error) {
	app.Flags = smallHeap
	b, err := startAlone(ctx, app.LaunchBriefly(scratch, propertiesFile, newClusterID()), given)
	if err != nil {
		return nil, err
	}
	for name := range given {
		if _, err := b.config(ctx, name); err != nil { // Kafka starts on a setting that it does not know
			b.Close(ctx)
			return nil, err
		}
	}
	return b, nil
}

// ownAffair matches the settings that say where a broker listens and writes, and which cluster it is in.
var ownAffair = regexp.MustCompile(`listener|^controller\.quorum\.(voters|bootstrap)|\.dirs?$|^(node|broker)\.id$|^process\.`)

// MaySet reports whether a scenario may give a broker this setting.
func MaySet(name string) bool { return !ownAffair.MatchString(name) }

func startAlone(ctx context.Context, jvm *tools.JVM, given map[string]string) (*Broker, error) {
	free, err := reservePorts(2)
	if err != nil {
		return nil, err
	}
	defer free.release() // by then the broker has bound them
	addresses := free.addresses
	properties := fmt.Appendf(nil, localProperties, addresses[0], addresses[1], 1)
	if err := writeProperties(jvm.Cmd.Dir, given, properties); err != nil {
		return nil, err
	}
	b, err := startJVM(jvm, addresses[0])
	if err != nil {
		return nil, err
	}
	maps.DeleteFunc(b.presets, func(name, _ string) bool { return given[name] != "" })
	b.noGroups = cmp.Or(given[offsetsReplicas], "1") != "1"
	return b.connect(ctx)
}

func newClusterID() string { return base64.RawURLEncoding.EncodeToString([]byte(rand.Text()[:16])) }

// writeProperties writes our settings, those given in their place, and then the properties. Of two lines for a name,
// the later counts.
func writeProperties(dir string, given map[string]string, properties []byte) error {
	all := settings()
	maps.Copy(all, given)
	var lines []byte
	for name, value := range model.WithoutDefaults(all) {
		lines = fmt.Appendf(lines, "%s=%s\n", name, strings.NewReplacer(`\`, `\\`, "\n", `\n`, "\r", `\r`).Replace(value))
	}
	return os.WriteFile(filepath.Join(dir, propertiesFile), append(lines, properties...), 0o644)
}

// startJVM runs Kafka. address is where its properties make it listen, with no security.
func startJVM(jvm *tools.JVM, address string) (*Broker, error) {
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

// StartEmbedded starts franz-go's kfake in this process. It is a model of Kafka.
func StartEmbedded(ctx context.Context) (*Broker, error) {
	// Java clients cannot parse two of kfake's replies, and do without them when they are not offered:
	// DescribeTopicPartitions, and the feature ranges that come with version 3 of ApiVersions.
	versions := kversion.Stable()
	versions.SetMaxKeyVersion(kmsg.ApiVersions.Int16(), 2)
	versions.SetMaxKeyVersion(kmsg.DescribeTopicPartitions.Int16(), -1)
	// Kafka offers telemetry only if a plug-in collects it. librdkafka logs a line when it takes up the offer.
	versions.SetMaxKeyVersion(kmsg.GetTelemetrySubscriptions.Int16(), -1)
	versions.SetMaxKeyVersion(kmsg.PushTelemetry.Int16(), -1)
	cluster, err := kfake.NewCluster(kfake.NumBrokers(1), kfake.MaxVersions(versions))
	if err != nil {
		return nil, err
	}
	endpoint := driver.Endpoint{Bootstrap: cluster.ListenAddrs()[0]}
	b := newBroker(model.EmbeddedBroker, endpoint, func(context.Context) { cluster.Close() })
	b.Version = "kfake " + driver.ModuleVersion("github.com/twmb/franz-go/pkg/kfake")
	return b.connect(ctx)
}

// NeedsLocal says why a scenario could not run, when it could on a local broker.
func NeedsLocal(reason string) *blame.Unavailable {
	return blame.Needs(reason, shell.Again("kafka", "local"))
}
