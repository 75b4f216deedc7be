package broker

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/docker/docker/api/types/container"
	"github.com/docker/go-connections/nat"
	"github.com/testcontainers/testcontainers-go"
	"github.com/testcontainers/testcontainers-go/modules/kafka"

	"verifydocs/testenv/internal/driver"
	"verifydocs/testenv/internal/proc"
	"verifydocs/testenv/internal/tools"
)

// DefaultImage holds the release that the local broker is pinned to.
const DefaultImage = "apache/kafka:4.4.0"

// otherImage is the remedy for an image that does not start.
const otherImage = "give --kafka-image one of apache/kafka (3.7 or later), confluentinc/cp-kafka or " +
	"confluentinc/confluent-local (7.4 or later), or an image built on one"

// entryScripts are how Apache's and Confluent's images start. Each makes a broker of the KAFKA_* variables.
var entryScripts = []string{"/etc/kafka/docker/run", "/etc/confluent/docker/run"}

// startCommand runs the first of its arguments that the image has. The module's own script suits only Confluent's
// images, so this takes from it just the address to advertise, which is not known until the container runs.
const startCommand = `script=/usr/sbin/testcontainers_start.sh
unset KAFKA_ADVERTISED_LISTENERS
until [ "$KAFKA_ADVERTISED_LISTENERS" ]; do
  sleep 0.1
  [ -f $script ] && while read -r line; do
    case $line in "export KAFKA_ADVERTISED_LISTENERS="*) $line ;; esac
  done <$script
done
for entry; do [ -f "$entry" ] && exec "$entry"; done`

// runModule is kafka.Run, except that an interruption waits for the engine's answer to the
// request that creates the container. Without that answer there is no id to remove it by.
func runModule(
	ctx context.Context, image string, options ...testcontainers.ContainerCustomizer,
) (*kafka.KafkaContainer, error) {
	var creating atomic.Bool
	created := make(chan struct{})
	run, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	defer context.AfterFunc(ctx, func() {
		if creating.Load() {
			select {
			case <-created:
			case <-time.After(10 * time.Second):
			}
		}
		cancel()
	})()
	c, err := kafka.Run(run, image, append(options, testcontainers.WithAdditionalLifecycleHooks(testcontainers.ContainerLifecycleHooks{
		PreCreates: []testcontainers.ContainerRequestHook{func(context.Context, testcontainers.ContainerRequest) error {
			creating.Store(true)
			return ctx.Err()
		}},
		PostCreates: []testcontainers.ContainerHook{func(context.Context, testcontainers.Container) error {
			close(created)
			return nil
		}},
	}))...)
	if err != nil && ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	return c, err
}

// Container is an image's container that has not started yet.
type Container struct {
	image   string
	created *kafka.KafkaContainer
}

// CreateContainer pulls the image if the engine lacks it, and makes a container of it with its port on loopback.
// That takes as long as the download does. The caller must start the container.
func CreateContainer(ctx context.Context, image string) (*Container, error) {
	if err := advertiseLoopback(ctx); err != nil {
		return nil, err
	}
	// Kafka 3.9.0 refuses the module's 0.0.0.0 as the controller's host.
	env := map[string]string{"KAFKA_LISTENERS": "PLAINTEXT://:9093,BROKER://:9092,CONTROLLER://:9094"}
	for name, value := range settings() {
		env["KAFKA_"+strings.ToUpper(strings.ReplaceAll(name, ".", "_"))] = value
	}
	created, err := runModule(ctx, image,
		testcontainers.WithNoStart(),
		testcontainers.WithLogger(silent),
		testcontainers.WithEnv(env),
		kafka.WithClusterID("dmVyaWZ5LWRvY3MtdGVzdA"), // any 16 bytes, in base64
		testcontainers.WithCmd(append([]string{"-c", startCommand, "start"}, entryScripts...)...),
		testcontainers.WithHostConfigModifier(func(host *container.HostConfig) {
			host.PortBindings = nat.PortMap{"9093/tcp": {{HostIP: loopback}}}
		}))
	c := &Container{image, created}
	if err == nil && !slices.ContainsFunc(entryScripts, func(path string) bool { return c.has(ctx, path) }) {
		err = fmt.Errorf("it has neither %s", strings.Join(entryScripts, " nor "))
	}
	if err != nil {
		c.remove(ctx)
		return nil, c.unfit(ctx, err)
	}
	return c, nil
}

func (c *Container) has(ctx context.Context, path string) bool {
	file, err := c.created.CopyFileFromContainer(ctx, path)
	return err == nil && file.Close() == nil
}

// unfit blames the image for an error, unless the run was cut short.
func (c *Container) unfit(ctx context.Context, err error) error {
	if errors.Is(ctx.Err(), context.Canceled) {
		return context.Cause(ctx)
	}
	return &tools.Missing{Reason: fmt.Sprintf("the image %s does not start: %v", c.image, err), Remedy: otherImage}
}

// remove ends the container at once, whether or not it has started.
func (c *Container) remove(context.Context) {
	_ = testcontainers.TerminateContainer(c.created, testcontainers.StopTimeout(0))
}

// Start runs Kafka in the container. When that fails, it removes the container.
func (c *Container) Start(ctx context.Context) (*Broker, error) {
	tail := func() string { return proc.Tail("the Kafka container", containerLog(c.created)) }
	var addresses []string
	err := c.created.Start(ctx)
	if err == nil {
		addresses, err = c.created.Brokers(ctx)
	}
	if err != nil {
		defer c.remove(ctx)
		return nil, c.unfit(ctx, fmt.Errorf("%w%s", err, tail()))
	}
	b := newBroker(ApacheKafka, driver.Endpoint{Bootstrap: addresses[0]}, c.remove)
	b.Version, b.tail = versionIn(containerLog(c.created)), tail
	if _, err := b.connect(ctx); err != nil {
		return nil, err
	}
	go b.watch(c.created)
	return b, nil
}

// watch marks the broker dead when its container stops.
func (b *Broker) watch(c *kafka.KafkaContainer) {
	client, err := testcontainers.NewDockerClientWithOpts(b.life)
	if err != nil {
		return
	}
	defer client.Close()
	stopped, failed := client.ContainerWait(b.life, c.GetContainerID(), container.WaitConditionNotRunning)
	select {
	case end := <-stopped:
		b.die(fmt.Errorf("the Kafka container ended (exit status %d)%s", end.StatusCode, b.tail()))
	case <-failed:
	}
}

func containerLog(c *kafka.KafkaContainer) string {
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	logs, err := c.Logs(ctx)
	if err != nil {
		return ""
	}
	defer logs.Close()
	text, _ := io.ReadAll(logs)
	return string(text)
}
