package tools

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gofrs/flock"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/testenv/internal/wait"
)

func TestPruningKeepsWhatThePinsUse(t *testing.T) {
	root := t.TempDir()
	t.Setenv("VERIFY_DOCS_CACHE", root)
	b := Box{Files: os.DirFS("../../drivers")}
	file := func(size int, name ...string) string {
		path := filepath.Join(name...)
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
		require.NoError(t, os.WriteFile(path, make([]byte, size), 0o644))
		return path
	}
	jar := func(size int, repository, name string) string {
		file(0, root, repositories, repository+".lock")
		return file(size, root, repositories, repository, name)
	}
	made := func(e entry, jars ...string) entry {
		_, err := e.ensure(t.Context(), func(dir string) error {
			file(0, dir, e.mustExist)
			return os.WriteFile(filepath.Join(dir, classpathFile), []byte(strings.Join(jars, ":")), 0o644)
		})
		require.NoError(t, err)
		return e
	}
	const kB = 1000
	pinned, other := JavaApp{Dir: "java"}, JavaApp{Dir: "java", Extra: []string{"a:b:1"}}
	shared, plugin := jar(100*kB, "java", "shared.jar"), jar(100*kB, "java", "plugin.jar")
	spare, foreign := jar(10*kB, "java", "spare.jar"), file(kB, t.TempDir(), "foreign.jar")
	kept := []entry{made(b.jarsEntry(pinned), shared), made(b.venvEntry(nil)), made(b.venvEntry(b.PySpark()))}
	unused := []entry{
		made(b.jarsEntry(other), shared, spare, foreign), made(b.venvEntry([]string{"x==1"})),
		made(b.jarsEntry(JavaApp{Dir: "flink"}), jar(20*kB, "flink", "flink.jar")),
	}

	// While this process uses them, all stay, with their jars.
	survey, err := b.Prune(t.Context(), []JavaApp{pinned})
	require.NoError(t, err)
	assert.Equal(t, len(unused), survey.Busy)
	assert.Zero(t, survey.Unused)
	for _, e := range unused {
		assert.True(t, e.complete(), e.name)
	}

	endRun(t)
	survey, err = b.Prune(t.Context(), []JavaApp{pinned})
	require.NoError(t, err)
	assert.InDelta(t, 230*kB, survey.Size, 2*kB)
	assert.InDelta(t, 30*kB, survey.Unused, 2*kB)
	for _, e := range kept {
		assert.True(t, e.complete(), e.name)
	}
	for _, e := range unused {
		assert.NoDirExists(t, e.dir())
	}
	assert.FileExists(t, plugin)
	assert.FileExists(t, foreign)
	assert.NoFileExists(t, spare)
	assert.NoDirExists(t, filepath.Join(root, repositories, "flink"))

	require.NoError(t, os.Remove(shared))
	assert.False(t, b.HasJars(pinned), "one of its jars is gone")
}

// endRun lets go of the entries that this process has used, as its end would.
func endRun(t *testing.T) {
	for _, lock := range used.Range {
		require.NoError(t, lock.(*flock.Flock).Close())
	}
}

// blocked requires that a call is still waiting for a lock after it has tried several times.
func blocked(t *testing.T, call func(context.Context) error) {
	ctx, cancel := context.WithTimeout(t.Context(), 4*lockPoll)
	defer cancel()
	require.ErrorIs(t, call(ctx), context.DeadlineExceeded)
}

func TestARunThatStartsDuringAPruneWaitsAndBuildsAgain(t *testing.T) {
	root := t.TempDir()
	t.Setenv("VERIFY_DOCS_CACHE", root)
	b, e := Box{Files: os.DirFS("../../drivers")}, entry{name: "example", mustExist: "whole"}
	dir, err := e.ensure(t.Context(), fill)
	require.NoError(t, err)
	endRun(t)

	// This stops the prune after it has chosen the entry, and before it removes it.
	stop := flock.New(dir + ".lock")
	require.NoError(t, stop.Lock())
	pruned := make(chan error)
	go func() { _, err := b.Prune(t.Context(), nil); pruned <- err }()
	require.NoError(t, wait.Poll(t.Context(), func() error {
		probe := flock.New(filepath.Join(root, pruneLock))
		defer probe.Close()
		if free, _ := probe.TryRLock(); free {
			return errors.New("the prune has not begun")
		}
		return nil
	}))
	blocked(t, func(ctx context.Context) error { _, err := e.ensure(ctx, fill); return err })
	require.NoError(t, stop.Close())
	require.NoError(t, <-pruned)
	assert.NoDirExists(t, dir)

	_, err = e.ensure(t.Context(), fill)
	require.NoError(t, err)
	assert.True(t, e.complete())
}

func TestAPruneWaitsForADownload(t *testing.T) {
	t.Setenv("VERIFY_DOCS_CACHE", t.TempDir())
	b := Box{Files: os.DirFS("../../drivers")}
	_, err := entry{name: "example"}.ensure(t.Context(), func(dir string) error {
		blocked(t, func(ctx context.Context) error { _, err := b.Prune(ctx, nil); return err })
		return fill(dir)
	})
	require.NoError(t, err)
}
