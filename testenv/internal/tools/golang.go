package tools

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"verifydocs/testenv/internal/proc"
)

// GoModule is a directory with a go.mod and a go.sum. The modules themselves are in Go's own cache.
type GoModule string

// Command runs go in the module, for this machine, with the user's proxy and caches but not their workspace.
func (m GoModule) Command(args ...string) *exec.Cmd {
	cmd := Go.Command(args...)
	cmd.Dir = string(m)
	cmd.Env = append(cmd.Env, "GOWORK=off", "GO111MODULE=on", "GOFLAGS=-buildvcs=false",
		"GOOS="+runtime.GOOS, "GOARCH="+runtime.GOARCH)
	return cmd
}

// GoModule returns a module that requires these, each PATH@VERSION, and can build those packages of theirs.
func (b Box) GoModule(ctx context.Context, modules, packages []string) (GoModule, error) {
	version, err := Go.Check(ctx)
	if err != nil {
		return "", err
	}
	dir, err := Cached(ctx, "go", slices.Concat([]string{version}, modules, packages), func(dir string) error {
		m := GoModule(dir)
		if err := run(ctx, "go", m.Command("mod", "init", "example")); err != nil || len(modules) == 0 {
			return err
		}
		return b.Announce("downloading and compiling the Go modules "+strings.Join(modules, ", "), func() error {
			if err := run(ctx, "go", m.Command(append([]string{"get", "--"}, modules...)...)); err != nil {
				return err
			}
			return m.compile(ctx, packages)
		})
	})
	return GoModule(dir), err
}

// compile fetches what the packages import, and fills Go's build cache. It passes over
// a package that its module lacks, so that the compiler can name the line that imports it.
func (m GoModule) compile(ctx context.Context, packages []string) error {
	modules, err := proc.Run(ctx, "go", m.Command("list", "-m", "-e", "-f", "{{.Path}} {{.Version}} {{.Dir}}", "all"))
	if err != nil {
		return err
	}
	var found, pinned []string
	for line := range strings.Lines(modules) {
		module, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		version, dir, _ := strings.Cut(rest, " ")
		for _, name := range packages {
			inner, inside := strings.CutPrefix(name+"/", module+"/")
			if inside && dir != "" && exists(filepath.Join(dir, inner)) {
				found, pinned = append(found, name), append(pinned, name+"@"+version)
			}
		}
	}
	if len(found) == 0 {
		return nil
	}
	if err := run(ctx, "go", m.Command(append([]string{"get", "--"}, pinned...)...)); err != nil {
		return err
	}
	return run(ctx, "go", m.Command(append([]string{"build", "-o", os.DevNull, "--"}, found...)...))
}
