package broker

import (
	"context"
	"fmt"
	"io"
	"log"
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

// StartContainer runs image through testcontainers' Kafka module, with its port on loopback.
func StartContainer(ctx context.Context, image string) (*Broker, error) {
	c, err := kafka.Run(ctx, image,
		testcontainers.WithLogger(log.New(io.Discard, "", 0)),
		testcontainers.WithEnv(map[string]string{
			"KAFKA_AUTO_CREATE_TOPICS_ENABLE":            "false",
			"KAFKA_TRANSACTION_STATE_LOG_NUM_PARTITIONS": "1",
		}),
		testcontainers.WithHostConfigModifier(func(host *container.HostConfig) {
			host.PortBindings = nat.PortMap{"9093/tcp": {{HostIP: "127.0.0.1"}}}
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
