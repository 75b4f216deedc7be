package broker

import (
	"context"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"syscall"
	"time"

	"github.com/docker/docker/api/types/container"
	"github.com/testcontainers/testcontainers-go"

	"verifydocs/testenv/internal/wait"
)

// guardName is the name under which this program, or a test that holds this package, is started as a guard.
const guardName = "verify-docs-container-guard"

// guardPatience is how long a guard looks for a container that the engine may still be creating.
const guardPatience = 10 * time.Second

func init() {
	if len(os.Args) == 2 && os.Args[0] == guardName {
		removeWhenReleased(os.Args[1])
		os.Exit(0)
	}
}

// containerGuard is a process that removes a container once its standard input closes. The kernel closes that even
// when the runner gets SIGKILL. It is a copy of this program and no shell, since there may be no docker command.
type containerGuard struct {
	cmd  *exec.Cmd
	hold io.Closer
}

// guardContainer starts the guard of a container that need not exist yet, in a session of its own.
func guardContainer(name string) (*containerGuard, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	cmd := &exec.Cmd{Path: self, Args: []string{guardName, name}, SysProcAttr: &syscall.SysProcAttr{Setsid: true}}
	hold, err := cmd.StdinPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return nil, err
	}
	return &containerGuard{cmd, hold}, nil
}

// release has the guard remove the container, and waits for that.
func (g *containerGuard) release() {
	_ = g.hold.Close()
	_ = g.cmd.Wait()
}

// dismiss ends the guard of a container that is gone.
func (g *containerGuard) dismiss() {
	_ = g.cmd.Process.Kill()
	_ = g.cmd.Wait()
}

// removeWhenReleased is all that a guard does.
func removeWhenReleased(name string) {
	signal.Ignore(os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	_, _ = io.Copy(io.Discard, os.Stdin)
	ctx, cancel := context.WithTimeout(context.Background(), guardPatience)
	defer cancel()
	engine, err := testcontainers.NewDockerClientWithOpts(ctx)
	if err != nil {
		return
	}
	defer engine.Close()
	_ = wait.Poll(ctx, func() error {
		return engine.ContainerRemove(ctx, name, container.RemoveOptions{Force: true, RemoveVolumes: true})
	})
}
