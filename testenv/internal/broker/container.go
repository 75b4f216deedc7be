package broker

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/containerd/errdefs"
	"github.com/docker/docker/api/types/container"
	"github.com/docker/docker/client"
	"github.com/docker/go-connections/nat"
	"github.com/testcontainers/testcontainers-go"
	"github.com/testcontainers/testcontainers-go/modules/kafka"

	"verifydocs/internal/blame"
	"verifydocs/internal/model"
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

// createTimeout is how long the engine has to make a container, not counting the download of its image.
const createTimeout = 3 * time.Minute

// Container is an image's container that has not started yet.
type Container struct {
	image   string
	engine  client.APIClient
	created *kafka.KafkaContainer
	guard   *proc.Guard
}

// PrepareContainer pulls an image, by default ours, if the engine lacks it, and makes a container of it with its port
// on loopback. The caller must start the container.
func PrepareContainer(ctx context.Context, box tools.Box, image string) (*Container, error) {
	engine, err := localEngine(ctx)
	if err != nil {
		return nil, err
	}
	c := &Container{image: cmp.Or(image, DefaultImage), engine: engine}
	box.Notify("Kafka: starting the image %s", c.image)
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	overdue := time.AfterFunc(createTimeout, func() {
		cancel(engineFailed("create a container", fmt.Errorf("no answer after %s", createTimeout)))
	})
	defer overdue.Stop()
	if err = c.create(ctx, box, overdue); err == nil {
		err = c.checkEntryScript(ctx)
	}
	if err != nil {
		return nil, c.abandon(ctx, err)
	}
	return c, nil
}

// create calls testcontainers' Kafka module, which checks the image's name, applies our options and then creates the
// container. The pull is one of those options, so an image that the module refuses is not downloaded. The module's
// errors have no types, so we tell their cause from how far it got.
func (c *Container) create(ctx context.Context, box tools.Box, overdue *time.Timer) error {
	// Kafka 3.9.0 refuses the module's 0.0.0.0 as the controller's host.
	env := map[string]string{"KAFKA_LISTENERS": "PLAINTEXT://:9093,BROKER://:9092,CONTROLLER://:9094"}
	for name, value := range settings() {
		env["KAFKA_"+strings.ToUpper(strings.ReplaceAll(name, ".", "_"))] = value
	}
	name := PrivateName()
	var ourErr, err error
	pullAndGuard := func(*testcontainers.GenericContainerRequest) error {
		if ourErr = pull(ctx, box, c.engine, c.image, overdue); ourErr == nil {
			c.guard, ourErr = guardContainer(name)
		}
		return ourErr
	}
	c.created, err = kafka.Run(ctx, c.image,
		testcontainers.CustomizeRequestOption(pullAndGuard),
		testcontainers.WithName(name),
		testcontainers.WithNoStart(),
		testcontainers.WithLogger(silent),
		testcontainers.WithEnv(env),
		kafka.WithClusterID("dmVyaWZ5LWRvY3MtdGVzdA"), // any 16 bytes, in base64
		testcontainers.WithCmd(append([]string{"-c", startCommand, "start"}, entryScripts...)...),
		testcontainers.WithHostConfigModifier(func(host *container.HostConfig) {
			host.PortBindings = nat.PortMap{"9093/tcp": {{HostIP: loopback}}}
		}))
	switch {
	case err == nil || ourErr != nil:
		return ourErr
	case c.guard == nil:
		return c.badImage(err)
	case c.created != nil && !testcontainers.ReadConfig().Config.RyukDisabled:
		return NeedsLocal(fmt.Sprintf("this program has turned on testcontainers' reaper, which does not start: %v", err)).
			Or("set " + noReaper + "=true")
	}
	return engineFailed("create a container", err)
}

func (c *Container) checkEntryScript(ctx context.Context) error {
	for _, path := range entryScripts {
		if _, err := c.engine.ContainerStatPath(ctx, c.created.GetContainerID(), path); err == nil {
			return nil
		} else if !errdefs.IsNotFound(err) {
			return engineFailed("look into the container", err)
		}
	}
	return c.badImage(fmt.Errorf("it has neither %s", strings.Join(entryScripts, " nor ")))
}

func (c *Container) badImage(err error) error {
	return &blame.Unavailable{Reason: fmt.Sprintf("the image %s does not start: %v", c.image, err), Remedy: otherImage}
}

// abandon removes the container after an error. If ctx was cancelled, it returns the cause of that in place of err.
func (c *Container) abandon(ctx context.Context, err error) error {
	c.remove(ctx)
	if errors.Is(ctx.Err(), context.Canceled) {
		return context.Cause(ctx)
	}
	return err
}

// remove ends the container at once, whether or not it has started.
func (c *Container) remove(ctx context.Context) {
	defer c.engine.Close()
	if c.guard == nil {
		return
	}
	// If the container may be left, the guard goes on trying to remove it. That includes one whose creation was cut
	// short, since the engine may still finish it.
	left := c.created == nil && ctx.Err() != nil
	if c.created != nil {
		// testcontainers' own removal has no deadline.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), engineTimeout)
		defer cancel()
		err := c.engine.ContainerRemove(ctx, c.created.GetContainerID(), forcibly)
		left = err != nil && !errdefs.IsNotFound(err)
	}
	if left {
		c.guard.Release()
	} else {
		c.guard.Dismiss()
	}
}

// Start runs Kafka in the container. When that fails, it removes the container.
func (c *Container) Start(ctx context.Context) (*Broker, error) {
	b := newBroker(model.ApacheKafka, driver.Endpoint{}, c.remove)
	b.log, b.logName = c.log, "the Kafka container"
	var addresses []string
	err := c.created.Start(ctx)
	if err == nil {
		addresses, err = c.created.Brokers(ctx)
	}
	if err != nil {
		return nil, c.abandon(ctx, c.whyNotStarted(err, b.tail()))
	}
	b.Endpoint.Bootstrap = addresses[0]
	go func() {
		stopped, failed := c.engine.ContainerWait(b.running, c.created.GetContainerID(), container.WaitConditionNotRunning)
		select {
		case end := <-stopped:
			b.die(fmt.Errorf("the Kafka container ended (exit status %d)%s", end.StatusCode, b.tail()))
		case <-failed:
		}
	}()
	return b.connect(ctx)
}

// whyNotStarted tells the cause of an error in starting from the state in which it left the container.
func (c *Container) whyNotStarted(err error, logTail string) error {
	ctx, cancel := context.WithTimeout(context.Background(), engineTimeout)
	defer cancel()
	const cannotRun, notFound = 126, 127 // The engine gives these exit codes if the image has no usable sh.
	const killed, terminated = 137, 143  // These stand for SIGKILL and SIGTERM.
	blameMachine := func(what, remedy string) error {
		return NeedsLocal("the Kafka container " + what + logTail).Or(remedy)
	}
	switch state, noState := c.created.State(ctx); {
	case noState != nil,
		state.Status == container.StateCreated && state.ExitCode != cannotRun && state.ExitCode != notFound:
		return engineFailed("start the container", err)
	case state.OOMKilled, strings.Contains(logTail, "insufficient memory for the Java Runtime"):
		return blameMachine("ran out of memory", "give the Docker engine more memory")
	case strings.Contains(logTail, "No space left on device"):
		return blameMachine("ran out of disk space", "free some of the Docker engine's disk")
	case state.Running:
		return blameMachine("runs, but did not become ready: "+err.Error(), "run again when the machine is less busy")
	case state.ExitCode == killed, state.ExitCode == terminated:
		// The kernel of an engine's virtual machine can kill for memory without the engine's setting OOMKilled.
		return blameMachine(fmt.Sprintf("was killed (exit status %d)", state.ExitCode),
			"see that nothing stops the container and that the Docker engine has enough memory")
	}
	return c.badImage(fmt.Errorf("%w%s", err, logTail))
}

func (c *Container) log() string {
	ctx, cancel := context.WithTimeout(context.Background(), engineTimeout)
	defer cancel()
	logs, err := c.created.Logs(ctx)
	if err != nil {
		return ""
	}
	defer logs.Close()
	text, _ := io.ReadAll(logs)
	return string(text)
}
