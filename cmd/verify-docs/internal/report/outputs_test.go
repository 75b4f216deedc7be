package report

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/internal/model"
)

// tree lists everything under the working directory.
func tree(t *testing.T) []string {
	t.Helper()
	var paths []string
	require.NoError(t, filepath.WalkDir(".", func(path string, _ fs.DirEntry, err error) error {
		paths = append(paths, path)
		return err
	}))
	return paths[1:]
}

func TestCheckRefusesUnusablePathsAndLeavesNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	put(t, "file", "")
	put(t, "theirs/index.html", "")
	require.NoError(t, errors.Join(os.Symlink("later", "dangling"), os.Symlink("loop", "loop")))
	before := tree(t)
	for outputs, want := range map[*Outputs]string{
		{JSON: "theirs"}:                        "cannot write --json theirs: it is a directory",
		{JSON: "new/"}:                          "cannot write --json new/: it is a directory",
		{JUnit: "file/a/b.xml"}:                 "file is not a directory",
		{Site: "file"}:                          "file is not a directory",
		{Site: "theirs"}:                        "cannot write --site theirs: it holds index.html, which verify-docs did not write",
		{JSON: "out", JUnit: "./out"}:           "cannot write --junit ./out: --json writes there too",
		{JSON: "out/index.html", Site: "out/"}:  "--json writes there too",
		{JSON: "out/pages/a.html", Site: "out"}: "--json writes there too",
		{JUnit: "out/" + manifest, Site: "out"}: "--junit writes there too",
		{JSON: "out", JUnit: "out/r.xml"}:       "--json writes there too",
		{JSON: "out", Site: "out/site"}:         "--json writes there too",
		{JSON: "dangling", JUnit: "later"}:      "--json writes there too",
		{JSON: "loop"}:                          "too many levels of symbolic links",
	} {
		assert.ErrorContains(t, outputs.Check(), want)
	}
	assert.NoError(t, Outputs{JSON: "a/b/r.json", JUnit: "file", Site: "c/d"}.Check())
	assert.Equal(t, before, tree(t))
}

func TestCheckRefusesAReadOnlyDirectory(t *testing.T) {
	if os.Geteuid() == 0 {
		t.Skip("root can write anywhere")
	}
	dir := filepath.Join(t.TempDir(), "locked")
	require.NoError(t, os.Mkdir(dir, 0o555))
	assert.ErrorContains(t, Outputs{JSON: filepath.Join(dir, "a/r.json")}.Check(), "locked: permission denied")
}

func TestOneFailingOutputDoesNotLoseTheOthers(t *testing.T) {
	t.Chdir(t.TempDir())
	put(t, "file", "")
	err := Outputs{JSON: "file/r.json", JUnit: "a/b/r.xml", Site: "c/site"}.write(runOf())
	assert.ErrorContains(t, err, "cannot write --json file/r.json")
	assert.FileExists(t, "a/b/r.xml")
	assert.FileExists(t, "c/site/index.html")
}

func TestJSONHasListsWhereTheFormatPromisesThem(t *testing.T) {
	data, err := encodeJSON(runOf(claimAt(1), claimAt(2, unable(1))))
	require.NoError(t, err)
	assert.NotContains(t, string(data), "null")
}

func TestWriteKeepsALinkAndReplacesItsTarget(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.Symlink(put(t, "kept/r.json", `{"version":1,"claims":[]}`), "link.json"))
	require.NoError(t, Outputs{JSON: "link.json"}.write(runOf()))
	assert.Contains(t, contents(t, "kept/r.json"), `"version": 1`)
}

func TestWriteStreamsIntoAPipe(t *testing.T) {
	pipe := filepath.Join(t.TempDir(), "pipe")
	require.NoError(t, syscall.Mkfifo(pipe, 0o666))
	reader, err := os.OpenFile(pipe, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	require.NoError(t, err)
	defer reader.Close()
	require.NoError(t, Outputs{JSON: pipe}.write(runOf()))
	data, err := io.ReadAll(reader)
	require.NoError(t, err)
	assert.Contains(t, string(data), `"version": 1`)
}

func TestSiteReplacesOnlyItsOwnFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	outputs := Outputs{JSON: "site/results.json", Site: "site"}
	first := runOf()
	first.Pages = append(first.Pages, model.LinkedPage{Page: "old/gone.md"})
	require.NoError(t, outputs.write(first))
	put(t, "site/pages/guide/notes.txt", "mine")

	second := runOf()
	second.Pages[0].Page = "index.md"
	require.NoError(t, outputs.Check())
	require.NoError(t, outputs.write(second))
	assert.Equal(t, []string{
		"site", "site/.verify-docs-site", "site/index.html", "site/pages", "site/pages/guide",
		"site/pages/guide/notes.txt", "site/pages/index.html", "site/results.html", "site/results.json",
		"site/search.html",
	}, tree(t))
}

func TestSiteStaysWholeWhenAFileIsInTheWay(t *testing.T) {
	t.Chdir(t.TempDir())
	outputs, run := Outputs{Site: "site"}, runOf()
	require.NoError(t, outputs.write(run))
	put(t, "site/pages/new.html", "mine")
	before, overview := tree(t), contents(t, "site/index.html")

	run.Pages = append(run.Pages, model.LinkedPage{Page: "new.md"})
	assert.ErrorContains(t, outputs.write(run), "it holds pages/new.html")
	assert.Equal(t, before, tree(t))
	assert.Equal(t, overview, contents(t, "site/index.html"))
	assert.Equal(t, "mine", contents(t, "site/pages/new.html"))
}

func TestSiteNeverReachesOutsideItsDirectory(t *testing.T) {
	t.Chdir(t.TempDir())
	put(t, "precious", "mine")
	put(t, "site/"+manifest, `["../precious"]`)
	run := runOf()
	run.Pages[0].Page = "../../escaped.md"
	require.NoError(t, Outputs{Site: "site"}.write(run))
	assert.FileExists(t, "precious")
	assert.NoFileExists(t, "escaped.html")
}

func TestAFileThatAppearsDuringTheRunIsKept(t *testing.T) {
	t.Chdir(t.TempDir())
	outputs := Outputs{JSON: "r.json", JUnit: "r.xml"}
	require.NoError(t, outputs.Check())
	put(t, "r.json", "mine")
	assert.ErrorContains(t, outputs.write(runOf()), "--json r.json: it holds something other than JSON results")
	assert.Equal(t, "mine", contents(t, "r.json"))
	assert.FileExists(t, "r.xml")
}
