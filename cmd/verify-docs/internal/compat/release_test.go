// Package compat_test holds this checkout to what its releases promised: the last one's commands, flags and step
// phrases, and the pages, features and JSON results of each. The releases come from git history.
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

// unpacked has each release's files, with its binary.
var unpacked = map[string]func() (string, error){
	testkit.FirstRelease: sync.OnceValues(func() (string, error) { return unpack(testkit.FirstRelease) }),
	testkit.Release:      sync.OnceValues(func() (string, error) { return unpack(testkit.Release) }),
}

// unpack uses a fixed path, so that the build cache serves it.
func unpack(commit string) (string, error) {
	if err := testkit.History(); err != nil {
		return "", err
	}
	dir := filepath.Join(testkit.Root, "bin", "_release", commit[:7])
	const script = `rm -rf "$2"; mkdir -p "$2"; git archive "$1" | tar -x -C "$2"
		cd "$2"; go build -buildvcs=false -o verify-docs ./cmd/verify-docs`
	cmd := exec.Command("sh", "-ec", script, "unpack", commit, dir)
	cmd.Dir = testkit.Root
	if out, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("cannot build the release %s: %w\n%s", commit[:7], err, out)
	}
	return dir, nil
}

func releaseDir(t *testing.T, commit string) string {
	dir, err := unpacked[commit]()
	testkit.Need(t, err)
	return dir
}

// runInside builds a command of testdata with the last release's packages, and gives its output.
func runInside(t *testing.T, command string, args ...string) []byte {
	dir := filepath.Join(releaseDir(t, testkit.Release), "internal", "compat", "testdata", command)
	require.NoError(t, os.RemoveAll(dir))
	require.NoError(t, os.CopyFS(dir, os.DirFS(filepath.Join("testdata", command))))
	cmd := exec.CommandContext(t.Context(), "go", append([]string{"run", "."}, args...)...)
	cmd.Dir, cmd.Stderr = dir, t.Output()
	out, err := cmd.Output()
	require.NoError(t, err)
	return out
}

func forEachRelease(t *testing.T, test func(t *testing.T, commit string)) {
	for commit := range unpacked {
		t.Run(commit[:7], func(t *testing.T) { test(t, commit) })
	}
}

// program is a verify-docs, with the directory and the further variables that it runs with.
type program struct {
	path, dir string
	env       []string
}

// programs gives a release's binary and this checkout's, both in a new copy of that release's guide.
func programs(t *testing.T, commit string) (released, current program) {
	release, dir := releaseDir(t, commit), t.TempDir()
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
