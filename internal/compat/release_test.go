// Package compat_test holds this checkout to what the release, testkit.Release, promised: its pages and features,
// its JSON results, its Go API, and its commands, flags and step phrases. The release comes from git history.
package compat_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"verifydocs/internal/testkit"
	"verifydocs/internal/testkit/seed"
)

func TestMain(m *testing.M) { seed.Main(m) }

// unpacked is the release's files, with its binary. The path is fixed, so that the build cache serves it.
var unpacked = sync.OnceValues(func() (string, error) {
	if err := testkit.History(); err != nil {
		return "", err
	}
	dir := filepath.Join(testkit.Root, "bin", "_release")
	const script = `rm -rf "$2"; mkdir -p "$2"; git archive "$1" | tar -x -C "$2"
		cd "$2"; go build -buildvcs=false -o verify-docs ./cmd/verify-docs`
	cmd := exec.Command("sh", "-ec", script, "unpack", testkit.Release, dir)
	cmd.Dir = testkit.Root
	if out, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("cannot build the release: %w\n%s", err, out)
	}
	return dir, nil
})

func releaseDir(t *testing.T) string {
	dir, err := unpacked()
	testkit.Need(t, err)
	return dir
}

// program is a verify-docs, with the directory and the further variables that it runs with.
type program struct {
	path, dir string
	env       []string
}

// programs gives the release's binary and this checkout's, both in a new copy of the release's guide.
func programs(t *testing.T) (released, current program) {
	release, dir := releaseDir(t), t.TempDir()
	for _, root := range []string{"docs", "features"} {
		require.NoError(t, os.CopyFS(filepath.Join(dir, root), os.DirFS(filepath.Join(release, root))))
	}
	return program{path: filepath.Join(release, "verify-docs"), dir: dir}, program{path: testkit.Binary(t), dir: dir}
}

// run gives the exit code and all that was printed.
func (p program) run(t *testing.T, args ...string) (int, string) {
	cmd := exec.CommandContext(t.Context(), p.path, args...)
	cmd.Dir, cmd.Env = p.dir, append(append(os.Environ(), "GITHUB_ACTIONS="), p.env...)
	out, err := cmd.CombinedOutput()
	if _, exited := errors.AsType[*exec.ExitError](err); !exited {
		require.NoError(t, err)
	}
	return cmd.ProcessState.ExitCode(), string(out)
}

func (p program) exits(t *testing.T, want int, args ...string) string {
	t.Helper()
	code, out := p.run(t, args...)
	require.Equal(t, want, code, "%s %s\n%s", p.path, strings.Join(args, " "), out)
	return out
}

func (p program) read(t *testing.T, name string) []byte {
	data, err := os.ReadFile(filepath.Join(p.dir, name))
	require.NoError(t, err)
	return data
}
