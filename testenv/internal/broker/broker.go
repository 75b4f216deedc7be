// Package broker starts, or connects to, the Kafka broker that scenarios run on.
package broker

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"

	"verifydocs/internal/model"
	"verifydocs/testenv/internal/driver"
	"verifydocs/testenv/internal/proc"
	"verifydocs/testenv/internal/wait"
)

// Broker is a Kafka broker that is ready for groups.
type Broker struct {
	Name, Version string
	// AtLeast says that Version is only a lower bound, because the broker's APIs match those of no release.
	AtLeast  bool
	Endpoint driver.Endpoint
	// Client produces to a chosen partition, and makes admin requests.
	Client *kgo.Client

	// presets are the settings that we gave it. noGroups says that a scenario's settings leave it with no coordinator.
	presets  map[string]string
	noGroups bool
	// running ends, with the cause, when the broker is known to be dead.
	running context.Context
	die     context.CancelCauseFunc
	stop    func(context.Context)
	// log reads the broker's log, and is nil unless it is an Apache Kafka that we started. Messages call the broker by
	// logName.
	log     func() string
	logName string
	// discarded are the topics that wait to be deleted.
	discarding sync.Mutex
	discarded  []string
}

func newBroker(name string, endpoint driver.Endpoint, stop func(context.Context)) *Broker {
	b := &Broker{Name: name, Version: unknownVersion, Endpoint: endpoint, stop: stop}
	if name == model.ApacheKafka {
		b.presets = settings()
	}
	b.running, b.die = context.WithCancelCause(context.Background())
	return b
}

// tail is the end of the broker's log, if we have it, ready to append to a message.
func (b *Broker) tail() string {
	if b.log == nil {
		return ""
	}
	return proc.Tail(b.logName, b.log())
}

// ProducerOptions are the options of every client that publishes a scenario's records. Each client needs a fresh set,
// since the options hold state.
func ProducerOptions() []kgo.Opt {
	return []kgo.Opt{
		kgo.RecordPartitioner(kgo.ManualPartitioner()), kgo.ProducerLinger(0),
		kgo.ProducerBatchCompression(kgo.NoCompression()),
	}
}

// connect makes the client and waits until the broker is ready. When that fails, it stops the broker.
func (b *Broker) connect(ctx context.Context) (_ *Broker, err error) {
	ctx, unbind := b.Bind(ctx)
	defer unbind()
	if b.Client, err = b.Endpoint.Client(ProducerOptions()...); err == nil {
		err = b.awaitReady(ctx)
	}
	if err != nil {
		if b.Alive() {
			err = fmt.Errorf("%w%s", err, b.tail())
		}
		b.Close(ctx)
		return nil, err
	}
	return b, nil
}

// awaitReady waits until the group coordinator answers, so that the first consumer does not back off.
func (b *Broker) awaitReady(ctx context.Context) error {
	if b.Name == model.ExternalBroker {
		return b.Client.Ping(ctx)
	}
	err := wait.Poll(ctx, func() error {
		if b.noGroups {
			return b.Client.Ping(ctx)
		}
		_, err := b.commits(ctx, "warm-up")
		return err
	})
	if err != nil || b.log == nil {
		return err
	}
	return b.awaitVersion(ctx)
}

// Bind returns a context that also ends, with the cause, when the broker dies.
func (b *Broker) Bind(ctx context.Context) (context.Context, func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	unbind := context.AfterFunc(b.running, func() { cancel(context.Cause(b.running)) })
	return ctx, func() { unbind(); cancel(nil) }
}

// Alive is false once the broker is known to be dead.
func (b *Broker) Alive() bool { return b.running.Err() == nil }

// Check asks the broker for a sign of life. One that gives none counts as dead from then on.
func (b *Broker) Check(ctx context.Context) error {
	ctx, unbind := b.Bind(ctx)
	defer unbind()
	ping, cancel := context.WithTimeout(ctx, 20*time.Second)
	defer cancel()
	if err := b.Client.Ping(ping); err != nil && !errors.Is(ctx.Err(), context.Canceled) {
		b.die(fmt.Errorf("the Kafka broker does not answer: %w%s", err, b.tail()))
	}
	return cmp.Or(context.Cause(b.running), context.Cause(ctx))
}

// Close stops the broker, unless it is external.
func (b *Broker) Close(ctx context.Context) {
	b.stop(ctx)
	if b.Client != nil {
		b.Client.Close()
	}
}

// Admin is an admin client on Client.
func (b *Broker) Admin() *kadm.Client { return kadm.NewClient(b.Client) }

// prefix begins the name of all that a run makes on a broker.
const prefix = "verify-docs-"

// PrivateName is a name that nothing else has, on any broker.
func PrivateName() string { return prefix + strings.ToLower(rand.Text()[:12]) }

// unknownVersion has no number, so no limit on the broker's release can be judged against it.
const unknownVersion = "unknown"

// versionTimeout is how long a broker that answers requests may take to log its version.
const versionTimeout = 10 * time.Second

// versionLine ends in white space, so that it cannot match a line that is half written.
var versionLine = regexp.MustCompile(`Kafka version: (\S+)\s`)

// awaitVersion reads the version from the broker's log. Kafka logs it only after it has begun to serve.
func (b *Broker) awaitVersion(ctx context.Context) error {
	limited, cancel := context.WithTimeout(ctx, versionTimeout)
	defer cancel()
	_ = wait.Poll(limited, func() error {
		found := versionLine.FindStringSubmatch(b.log())
		if found == nil {
			return errors.New("the log has no version")
		}
		b.Version = found[1]
		return nil
	})
	return context.Cause(ctx)
}

// Release is the release of Apache Kafka that the broker is, or seems to be.
func (b *Broker) Release() string {
	// Confluent's 7.5 is Kafka 3.5, and its 8.0 is Kafka 4.0.
	var major, minor int
	confluents := strings.HasSuffix(b.Version, "-ccs") || strings.HasSuffix(b.Version, "-ce")
	if _, err := fmt.Sscanf(b.Version, "%d.%d", &major, &minor); err == nil && confluents && major >= 7 {
		return fmt.Sprintf("%d.%d", major-4, minor)
	}
	return b.Version
}

func (b *Broker) apiVersions(ctx context.Context) (*kmsg.ApiVersionsResponse, error) {
	request := kmsg.NewPtrApiVersionsRequest()
	request.ClientSoftwareName, request.ClientSoftwareVersion = "verify-docs", "1"
	return request.RequestWith(ctx, b.Client)
}

// HasConsumerProtocol reports whether the broker has turned on the group protocol of KIP-848.
// Kafka 3.9 lists its requests and then refuses them, so only the feature tells.
func (b *Broker) HasConsumerProtocol(ctx context.Context) (bool, error) {
	if b.Name == model.EmbeddedBroker {
		return true, nil
	}
	reply, err := b.apiVersions(ctx)
	turnedOn := func(f kmsg.ApiVersionsResponseFinalizedFeature) bool {
		return f.Name == "group.version" && f.MaxVersionLevel >= 1
	}
	return err == nil && slices.ContainsFunc(reply.FinalizedFeatures, turnedOn), err
}
