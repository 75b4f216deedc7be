package broker

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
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

// Container is an image's container that has not started yet.
type Container struct {
	image   string
	created *kafka.KafkaContainer
	guard   *containerGuard
}

// create is kafka.Run under a guard, which starts between the pull and the request that creates the container.
func (c *Container) create(ctx context.Context, options ...testcontainers.ContainerCustomizer) (err error) {
	name := PrivateName()
	guard := func(context.Context, testcontainers.ContainerRequest) (err error) {
		c.guard, err = guardContainer(name)
		return err
	}
	hooks := testcontainers.ContainerLifecycleHooks{PreCreates: []testcontainers.ContainerRequestHook{guard}}
	options = append(options, testcontainers.WithName(name), testcontainers.WithAdditionalLifecycleHooks(hooks))
	c.created, err = kafka.Run(ctx, c.image, options...)
	return err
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
	c := &Container{image: image}
	err := c.create(ctx,
		testcontainers.WithNoStart(),
		testcontainers.WithLogger(silent),
		testcontainers.WithEnv(env),
		kafka.WithClusterID("dmVyaWZ5LWRvY3MtdGVzdA"), // any 16 bytes, in base64
		testcontainers.WithCmd(append([]string{"-c", startCommand, "start"}, entryScripts...)...),
		testcontainers.WithHostConfigModifier(func(host *container.HostConfig) {
			host.PortBindings = nat.PortMap{"9093/tcp": {{HostIP: loopback}}}
		}))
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
func (c *Container) remove(ctx context.Context) {
	if c.guard == nil {
		return
	}
	// The engine may yet carry out a request to create it that was cut short.
	pending := c.created == nil && ctx.Err() != nil
	if pending || testcontainers.TerminateContainer(c.created, testcontainers.StopTimeout(0)) != nil {
		c.guard.release()
	} else {
		c.guard.dismiss()
	}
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
	b.tail = tail
	if _, err := b.connect(ctx); err != nil {
		return nil, err
	}
	b.Version = versionIn(containerLog(c.created))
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
