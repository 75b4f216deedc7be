package broker

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"verifydocs/testenv/blame"

	"github.com/docker/docker/api/types/container"
	"github.com/docker/docker/client"
	"github.com/testcontainers/testcontainers-go"

	"verifydocs/testenv/internal/proc"
	"verifydocs/testenv/internal/wait"
)

const (
	loopback = "127.0.0.1"
	// noReaper is the variable that turns off testcontainers' reaper.
	noReaper = "TESTCONTAINERS_RYUK_DISABLED"
	// engineTimeout is how long the engine has to answer a request that needs no download.
	engineTimeout = 10 * time.Second
)

var silent = log.New(io.Discard, "", 0)

// Docker returns the Docker engine's version, or a *blame.Unavailable.
func Docker(ctx context.Context) (version string, err error) {
	missing := &blame.Unavailable{Reason: "no Docker engine answers", Remedy: "start Docker, or use --kafka local"}
	// testcontainers panics when it finds no engine.
	defer func() {
		if recover() != nil {
			err = missing
		}
	}()
	ctx, cancel := context.WithTimeout(ctx, engineTimeout)
	defer cancel()
	// A guard removes our containers, in place of testcontainers' reaper. The reaper holds the engine's socket,
	// and takes orders from anyone on a port that it publishes on every interface. testcontainers reads the
	// variable once, so a test binary that has already used it keeps the reaper that it chose.
	if err := errors.Join(os.Setenv(noReaper, "true"), followContext(ctx)); err != nil {
		return "", err
	}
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

// followContext points testcontainers, which reads no Docker contexts, at the engine that the docker command uses.
func followContext(ctx context.Context) error {
	if os.Getenv("DOCKER_HOST") != "" {
		return nil
	}
	// With no docker command there is no context, and testcontainers tries the usual sockets.
	host, _ := exec.CommandContext(ctx, "docker", "context", "inspect", "--format", "{{.Endpoints.docker.Host}}").Output()
	return os.Setenv("DOCKER_HOST", strings.TrimSpace(string(host)))
}

// localEngine connects to the engine, and makes the module advertise the one address that the port is published on.
// Its own choice is localhost, which a client may first try as ::1, or for an engine that is
// remote or outside this container an address on which nothing would ever answer.
func localEngine(ctx context.Context) (client.APIClient, error) {
	const override = "TESTCONTAINERS_HOST_OVERRIDE"
	if _, err := Docker(ctx); err != nil {
		return nil, err
	}
	provider, err := testcontainers.NewDockerProvider(testcontainers.WithLogger(silent))
	if err != nil {
		return nil, engineFailed("take a connection", err)
	}
	defer provider.Close() // This closes only idle connections, and the client can make new ones.
	host, err := provider.DaemonHost(ctx)
	if err != nil {
		return nil, engineFailed("give its address", err)
	}
	if host != "localhost" && host != loopback {
		return nil, &blame.Unavailable{
			Reason: fmt.Sprintf("the Docker engine is at %s, and Kafka's port is published on loopback only", host),
			Remedy: fmt.Sprintf("use --kafka local, or set %s=%s if the engine shares this loopback", override, loopback),
		}
	}
	return provider.Client(), os.Setenv(override, loopback)
}

// engineFailed blames the engine for a request that it did not carry out.
func engineFailed(request string, err error) error {
	return &blame.Unavailable{
		Reason: fmt.Sprintf("the Docker engine did not %s: %v", request, err),
		Remedy: "get docker run to work on this machine, or use --kafka local",
	}
}

// guardName is the name under which this program, or a test that holds this package, is started as a guard.
const guardName = "verify-docs-container-guard"

func init() {
	if len(os.Args) == 2 && os.Args[0] == guardName {
		removeWhenReleased(os.Args[1])
		os.Exit(0)
	}
}

// guardContainer starts the guard of a container that need not exist yet, in a session of its own.
// It is a copy of this program and no shell, since there may be no docker command.
func guardContainer(name string) (*proc.Guard, error) {
	return proc.StartGuard(&exec.Cmd{
		Path: proc.Executable(), Args: []string{guardName, name}, SysProcAttr: &syscall.SysProcAttr{Setsid: true},
	})
}

// removeWhenReleased is all that a guard does.
func removeWhenReleased(name string) {
	signal.Ignore(os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	_, _ = io.Copy(io.Discard, os.Stdin)
	ctx, cancel := context.WithTimeout(context.Background(), engineTimeout)
	defer cancel()
	engine, err := testcontainers.NewDockerClientWithOpts(ctx)
	if err != nil {
		return
	}
	defer engine.Close()
	// The engine may still be creating the container.
	_ = wait.Poll(ctx, func() error {
		return engine.ContainerRemove(ctx, name, container.RemoveOptions{Force: true, RemoveVolumes: true})
	})
}
