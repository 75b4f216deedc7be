package tools

import (
	"errors"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func fill(dir string) error { return os.WriteFile(filepath.Join(dir, "whole"), nil, 0o644) }

func TestABuildThatWasCutShortIsDoneAgain(t *testing.T) {
	t.Setenv("VERIFY_DOCS_CACHE", t.TempDir())
	e := entry{name: "jars", mustExist: "whole"}
	dir, err := e.ensure(t.Context(), func(string) error { return errors.New("connection reset") })
	require.ErrorContains(t, err, "connection reset")
	assert.NoDirExists(t, dir)

	// This is what SIGKILL leaves.
	require.NoError(t, os.Mkdir(dir, 0o755))
	require.NoError(t, errors.Join(fill(dir), os.WriteFile(filepath.Join(dir, "half"), nil, 0o644)))
	assert.False(t, e.complete())
	_, err = e.ensure(t.Context(), fill)
	require.NoError(t, err)
	assert.True(t, e.complete())
	assert.NoFileExists(t, filepath.Join(dir, "half"))

	require.NoError(t, os.Remove(filepath.Join(dir, "whole")))
	assert.False(t, e.complete(), "what it relied on is gone")
}

func TestConcurrentFirstRunsBuildOnce(t *testing.T) {
	t.Setenv("VERIFY_DOCS_CACHE", t.TempDir())
	var (
		builds atomic.Int32
		runs   sync.WaitGroup
	)
	for range 8 {
		runs.Go(func() {
			dir, err := entry{name: "jars"}.ensure(t.Context(), func(dir string) error { builds.Add(1); return fill(dir) })
			assert.NoError(t, err)
			assert.FileExists(t, filepath.Join(dir, "whole"))
		})
	}
	runs.Wait()
	assert.EqualValues(t, 1, builds.Load())
}
