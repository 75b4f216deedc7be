package tools

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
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
			file(0, dir, e.proof)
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

	survey, err := b.Survey(t.Context(), []JavaApp{pinned})
	require.NoError(t, err)
	assert.InDelta(t, 230*kB, survey.Size, 2*kB)
	assert.InDelta(t, 30*kB, survey.Unused, 2*kB)
	require.NoError(t, survey.Prune(t.Context()))
	for _, e := range kept {
		assert.True(t, e.complete(), e.name)
	}
	for _, e := range unused {
		dir, _ := e.dir()
		assert.NoDirExists(t, dir)
	}
	assert.FileExists(t, plugin)
	assert.FileExists(t, foreign)
	assert.NoFileExists(t, spare)
	assert.NoDirExists(t, filepath.Join(root, repositories, "flink"))

	require.NoError(t, os.Remove(shared))
	assert.False(t, b.HasJars(pinned), "one of its jars is gone")
}
