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

	"github.com/docker/docker/api/types/container"
	"github.com/docker/docker/client"
	"github.com/testcontainers/testcontainers-go"

	"verifydocs/testenv/internal/proc"
	"verifydocs/testenv/internal/wait"
)

const (
	loopback   = "127.0.0.1"
	dockerHost = "DOCKER_HOST"
	// noReaper is the variable that turns off testcontainers' reaper.
	noReaper = "TESTCONTAINERS_RYUK_DISABLED"
	// engineTimeout is how long the engine has to answer a request that needs no download.
	engineTimeout = 10 * time.Second
)

var (
	silent   = log.New(io.Discard, "", 0)
	forcibly = container.RemoveOptions{Force: true, RemoveVolumes: true}
)

// Docker returns the Docker engine's version, or a *blame.Unavailable.
func Docker(ctx context.Context) (string, error) {
	// A guard removes our containers, in place of testcontainers' reaper. The reaper holds the engine's socket,
	// and takes orders from anyone on a port that it publishes on every interface. testcontainers reads the
	// variable once, so a test binary that has already used it keeps the reaper that it chose.
	if err := os.Setenv(noReaper, "true"); err != nil {
		return "", err
	}
	ctx, cancel := context.WithTimeout(ctx, engineTimeout)
	defer cancel()
	version, err := engineVersion(ctx)
	why := NeedsLocal("no Docker engine answers").Or("start Docker")
	switch {
	case err == nil:
		return version, nil
	case errors.Is(err, os.ErrPermission):
		why = NeedsLocal("this user may not open the Docker engine's socket").
			Or("join the group that owns the socket, usually docker, and log in again")
	case errors.Is(err, context.DeadlineExceeded):
		why = NeedsLocal(fmt.Sprintf("the Docker engine did not answer within %s", engineTimeout)).
			Or("try again once docker version answers")
	case !client.IsErrConnectionFailed(err) && !errors.Is(err, errNoEngine):
		return "", engineFailed("describe itself", err)
	}
	return "", why
}

var errNoEngine = errors.New("testcontainers found no engine")

// engineVersion asks the engine that testcontainers will use.
func engineVersion(ctx context.Context) (string, error) {
	if err := checkNamedEngine(ctx); err != nil {
		return "", err
	}
	engine, err := findEngine(ctx)
	if err != nil {
		return "", err
	}
	defer engine.Close()
	server, err := engine.ServerVersion(ctx)
	return server.Version, err
}

// checkNamedEngine tries the engine in DOCKER_HOST, if any. When that one fails, testcontainers would go on to
// another, and hide the cause. An engine that testcontainers' own properties file sets up is left to it.
func checkNamedEngine(ctx context.Context) error {
	properties := testcontainers.ReadConfig().Config
	if os.Getenv(dockerHost) == "" || properties.TestcontainersHost != "" || properties.TLSVerify != 0 {
		return nil
	}
	engine, err := client.NewClientWithOpts(client.FromEnv, client.WithAPIVersionNegotiation())
	if err != nil {
		return err
	}
	defer engine.Close()
	_, err = engine.Info(ctx)
	return err
}

// findEngine has testcontainers try the engine that the docker command uses, and then the usual sockets.
// It leaves the one that answers in DOCKER_HOST, for the guard and for later calls.
func findEngine(ctx context.Context) (_ client.APIClient, err error) {
	// testcontainers panics when none answers, with the error of each that it tried.
	defer func() {
		if failure := recover(); failure != nil {
			cause, _ := failure.(error)
			err = errors.Join(errNoEngine, cause)
		}
	}()
	if os.Getenv(dockerHost) == "" {
		// testcontainers reads no Docker contexts. With no docker command there is none.
		inspect := exec.CommandContext(ctx, "docker", "context", "inspect", "--format", "{{.Endpoints.docker.Host}}")
		host, _ := inspect.Output()
		if err := os.Setenv(dockerHost, strings.TrimSpace(string(host))); err != nil {
			return nil, err
		}
	}
	engine, err := testcontainers.NewDockerClientWithOpts(ctx)
	if err != nil {
		return nil, err
	}
	return engine, os.Setenv(dockerHost, engine.DaemonHost())
}

// localEngine connects to the engine, and refuses one whose published ports are not on this machine's loopback. It
// makes the module advertise 127.0.0.1, where the port is published. The module would choose localhost, which a client
// may first try as ::1.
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
		return nil, NeedsLocal(fmt.Sprintf("the Docker engine is at %s, and Kafka's port is published on loopback only", host)).
			Or(fmt.Sprintf("set %s=%s if the engine shares this loopback", override, loopback))
	}
	return provider.Client(), os.Setenv(override, loopback)
}

// engineFailed blames the engine for a request that it did not carry out.
func engineFailed(request string, err error) error {
	return NeedsLocal(fmt.Sprintf("the Docker engine did not %s: %v", request, err)).Or("get docker run to work on this machine")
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

// removeWhenReleased is the guard's main function. It waits for its standard input to close, and removes the container.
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
	_ = wait.Poll(ctx, func() error { return engine.ContainerRemove(ctx, name, forcibly) })
}
