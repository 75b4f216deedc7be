package broker

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/testcontainers/testcontainers-go"

	"verifydocs/testenv/internal/tools"
)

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
	// A guard removes our containers, in place of testcontainers' reaper. The reaper holds the engine's socket,
	// and takes orders from anyone on a port that it publishes on every interface.
	if err := errors.Join(os.Setenv("TESTCONTAINERS_RYUK_DISABLED", "true"), followContext(ctx)); err != nil {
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
