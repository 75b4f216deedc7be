package broker

import (
	"context"
	"fmt"
	"io"
	"log"
	"os"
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

// DefaultImage is the image that testcontainers' Kafka module uses by default. It holds Kafka 3.5.
const DefaultImage = "confluentinc/confluent-local:7.5.0"

const loopback = "127.0.0.1"

var silent = log.New(io.Discard, "", 0)

// Docker returns the Docker engine's version, or a *tools.Missing.
func Docker(ctx context.Context) (version string, err error) {
	missing := &tools.Missing{Reason: "no Docker engine answers", Remedy: "start Docker, or use --kafka local"}
	// testcontainers panics when it finds no engine.
	defer func() {
		if recover() != nil {
			err = missing
		}
	}()
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	client, err := testcontainers.NewDockerClientWithOpts(ctx)
	if err != nil {
		return "", missing
	}
	defer client.Close()
	server, err := client.ServerVersion(ctx)
	if err != nil {
		return "", missing
	}
	return server.Version, nil
}

// advertiseLoopback makes the module advertise the one address that the port is published on.
// Its own choice is localhost, which a client may first try as ::1, or for an engine that is
// remote or outside this container an address on which nothing would ever answer.
func advertiseLoopback(ctx context.Context) error {
	const override = "TESTCONTAINERS_HOST_OVERRIDE"
	provider, err := testcontainers.NewDockerProvider(testcontainers.WithLogger(silent))
	if err != nil {
		return err
	}
	defer provider.Close()
	host, err := provider.DaemonHost(ctx)
	if err != nil {
		return err
	}
	if host != "localhost" && host != loopback {
		return &tools.Missing{
			Reason: fmt.Sprintf("the Docker engine is at %s, and Kafka's port is published on loopback only", host),
			Remedy: fmt.Sprintf("use --kafka local, or set %s=%s if the engine shares this loopback", override, loopback),
		}
	}
	return os.Setenv(override, loopback)
}

// runModule is kafka.Run, except that an interruption waits for the engine's answer to the
// request that creates the container. Without that answer there is no id to remove it by.
func runModule(ctx context.Context, image string, options ...testcontainers.ContainerCustomizer) (*kafka.KafkaContainer, error) {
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

// StartContainer runs image through testcontainers' Kafka module, with its port on loopback.
func StartContainer(ctx context.Context, image string) (*Broker, error) {
	if err := advertiseLoopback(ctx); err != nil {
		return nil, err
	}
	c, err := runModule(ctx, image,
		testcontainers.WithLogger(silent),
		testcontainers.WithEnv(map[string]string{
			"KAFKA_AUTO_CREATE_TOPICS_ENABLE":            "false",
			"KAFKA_TRANSACTION_STATE_LOG_NUM_PARTITIONS": "1",
		}),
		testcontainers.WithHostConfigModifier(func(host *container.HostConfig) {
			host.PortBindings = nat.PortMap{"9093/tcp": {{HostIP: loopback}}}
		}))
	remove := func(context.Context) { _ = testcontainers.TerminateContainer(c, testcontainers.StopTimeout(0)) }
	var addresses []string
	if err == nil {
		addresses, err = c.Brokers(ctx)
	}
	tail := func() string { return proc.Tail("the Kafka container", containerLog(c)) }
	if err != nil {
		defer remove(ctx)
		if c == nil {
			return nil, err
		}
		return nil, fmt.Errorf("%w%s", err, tail())
	}
	b := newBroker(ApacheKafka, driver.Endpoint{Bootstrap: addresses[0]}, remove)
	b.Version, b.tail = versionIn(containerLog(c)), tail
	if _, err := b.connect(ctx); err != nil {
		return nil, err
	}
	go b.watch(c)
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
