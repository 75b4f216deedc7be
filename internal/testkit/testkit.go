// Package testkit has what the tests of several packages share.
package testkit

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"

	"github.com/gofrs/flock"

	"verifydocs/internal/blame"
)

// Lacks skips the test for want of something, except under CI=true, where it fails.
func Lacks(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatal("CI must run everything, but", what)
	}
	t.Skip(what)
}

// Need is Lacks for a missing tool, and fails the test for any other error.
func Need(t testing.TB, err error) {
	t.Helper()
	if missing, ok := errors.AsType[*blame.Unavailable](err); ok && missing.Remedy != "" {
		Lacks(t, missing.Reason+": "+missing.Remedy)
	} else if errors.Is(err, exec.ErrNotFound) {
		Lacks(t, err.Error())
	} else if err != nil {
		t.Fatal(err)
	}
}

// Root is the checkout's top directory.
var Root = func() string {
	dir, _ := os.Getwd()
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			break
		}
	}
	return dir
}()

// Release is the commit that this checkout must stay compatible with. FirstRelease is an older one, whose stored
// features and results must still open.
const (
	Release      = "31dfeff2e620da6cf190af0d8b1b110e4da2b30c"
	FirstRelease = "f81b4ad3ad661043893fa6eaa3d3c29c17374d5e"
)

// History gives an error for Need unless the checkout's history has the release.
func History() error {
	if exec.Command("git", "-C", Root, "cat-file", "-e", FirstRelease+"^{commit}").Run() != nil {
		return &blame.Unavailable{
			Reason: "this is not a git checkout whose history has the release " + FirstRelease[:7],
			Remedy: "git fetch --unshallow, or fetch-depth: 0 for actions/checkout",
		}
	}
	return nil
}

var build = sync.OnceValues(func() (string, error) {
	if other := os.Getenv("VERIFY_DOCS_TEST_BINARY"); other != "" {
		return filepath.Abs(other)
	}
	path := filepath.Join(Root, "bin", "test", "verify-docs")
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return "", err
	}
	// The tests of several packages build it at once.
	lock := flock.New(path + ".lock")
	if err := lock.Lock(); err != nil {
		return "", err
	}
	defer lock.Close()
	cmd := exec.Command("go", "build", "-o", path, "./cmd/verify-docs")
	cmd.Dir = Root
	if out, err := cmd.CombinedOutput(); err != nil {
		return "", errors.Join(err, errors.New(string(out)))
	}
	return path, nil
})

// Binary is the path of verify-docs, built from this checkout unless VERIFY_DOCS_TEST_BINARY names another.
func Binary(t testing.TB) string {
	t.Helper()
	path, err := build()
	if err != nil {
		t.Fatal(err)
	}
	return path
}
