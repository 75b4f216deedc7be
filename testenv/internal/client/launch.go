package client

import (
	"cmp"
	"context"
	"errors"
	"os/exec"
	"slices"
	"strings"

	"verifydocs/internal/blame"
	"verifydocs/internal/model"
	"verifydocs/testenv/internal/driver"
	"verifydocs/testenv/internal/host"
	"verifydocs/testenv/internal/proc"
	"verifydocs/testenv/internal/tools"
)

// Start gives the client's driver, which it starts if it is not running.
func Start(ctx context.Context, h *host.Host, c Client, repo Repository) (driver.Driver, error) {
	listed, known := Named(c.Word)
	if !known {
		return nil, blame.Misused("there is no client %q", c.Word)
	}
	return host.Once(ctx, h, listed.driverName, func(ctx context.Context) (driver.Driver, error) {
		return StartAlone(ctx, h, listed, repo)
	})
}

// StartAlone starts a driver that nothing shares, so that it may be killed. The caller closes it.
func StartAlone(ctx context.Context, h *host.Host, c Client, repo Repository) (driver.Driver, error) {
	if c.IsOwn() {
		return c.startOwn(ctx, h, repo)
	}
	d, err := c.start(ctx, h)
	if err != nil {
		return nil, blame.AsUnavailable(err)
	}
	return d, nil
}

// JavaApps lists the drivers on the JVM, each once.
func JavaApps() (apps []tools.JavaApp) {
	for _, c := range All() {
		if c.app != nil && !slices.ContainsFunc(apps, func(app tools.JavaApp) bool { return app.Name == c.JVM }) {
			apps = append(apps, *c.app)
		}
	}
	return apps
}

// onJVM completes the descriptor of a client whose driver is a Java program.
func onJVM(app tools.JavaApp, c Client) Client {
	c.JVM, c.driverName, c.app = app.Name, app.Name, &app
	c.pace = cmp.Or(c.pace, Pace{Queue: app.Name, Workers: 4, StartCost: 80, Cost: 6, Patience: 2})
	c.Download = Download{app.Name + " jars", func(h *host.Host) bool { return h.HasJars(app) }}
	c.start = func(ctx context.Context, h *host.Host) (driver.Driver, error) {
		built, err := h.Driver(ctx, app)
		if err != nil {
			return nil, err
		}
		return host.Launch(ctx, h, app.Name, func(ctx context.Context, dir string) (driver.Driver, error) {
			jvm := built.Launch(dir, model.Presets{Settings: c.process.of(Use{})}.Pairs()...)
			return driver.Spawn(ctx, app.Name, jvm.Cmd, jvm.Stop)
		})
	}
	return c
}

// inPython completes the descriptor of a client whose driver is drivers/python/SCRIPT.py. The driver gets the packages
// of requirements.txt. pins names a file with further packages, or is empty. modules are the other files of
// drivers/python that it imports, beside protocol.py.
func inPython(script, pins string, c Client, modules ...string) Client {
	c.driverName = strings.ReplaceAll(script, "_", "-")
	c.Download.Name = cmp.Or(strings.TrimSuffix(pins, ".txt"), "confluent-kafka")
	c.Download.Cached = func(h *host.Host) bool { return h.HasVenv(h.Pins(pins)...) }
	c.start = func(ctx context.Context, h *host.Host) (driver.Driver, error) {
		venv, err := h.Venv(ctx, h.Pins(pins)...)
		if err != nil {
			return nil, err
		}
		install := func(dir string) error {
			for _, module := range append([]string{"protocol.py"}, modules...) {
				if _, err := h.Unpack("python/"+module, dir); err != nil {
					return err
				}
			}
			return nil
		}
		return startScript(ctx, h, c.driverName, "python/"+script+".py", exec.Command(venv.Python()), install)
	}
	return c
}

// startScript starts a driver that an interpreter runs. install puts what the script imports into its directory.
func startScript(
	ctx context.Context, h *host.Host, name, script string, interpreter *exec.Cmd, install func(dir string) error,
) (driver.Driver, error) {
	return host.Launch(ctx, h, name, func(ctx context.Context, dir string) (driver.Driver, error) {
		path, err := h.Unpack(script, dir)
		if err := errors.Join(err, install(dir)); err != nil {
			return nil, err
		}
		interpreter.Args, interpreter.Env = append(interpreter.Args, path), proc.Environ()
		return driver.Spawn(ctx, name, interpreter, nil)
	})
}

// inProcess completes the descriptor of a Go library, which runs at the version that is linked into this program.
func inProcess(module string, library driver.Library, c Client) Client {
	c.Module, c.driverName, c.reportsDefaults = module, c.Word, library.Defaults != nil
	c.start = func(context.Context, *host.Host) (driver.Driver, error) {
		release := model.Software{Name: c.Name, Version: driver.ModuleVersion(module)}
		return &driver.Local{Library: library, Software: []model.Software{release}}, nil
	}
	return c
}
