package compat_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// lost lists the places where got lacks or changes what want has. It may have more fields.
func lost(place string, want, got any) (places []string) {
	switch want := want.(type) {
	case map[string]any:
		object, _ := got.(map[string]any)
		for key := range want {
			places = append(places, lost(place+"."+key, want[key], object[key])...)
		}
	case []any:
		list, isList := got.([]any)
		if !isList || len(list) != len(want) {
			return []string{fmt.Sprintf("%s has %d items, not %d", place, len(list), len(want))}
		}
		for i := range want {
			places = append(places, lost(fmt.Sprintf("%s[%d]", place, i), want[i], list[i])...)
		}
	default:
		if want != got {
			return []string{fmt.Sprintf("%s is %v, not %v", place, got, want)}
		}
	}
	return places
}

// opensWhole requires that report gives the files this verdict, and writes all that the file want has.
func opensWhole(t *testing.T, current program, verdict int, want string, files ...string) {
	t.Helper()
	outputs := []string{"--json", "again.json", "--junit", "junit.xml", "--site", t.TempDir()}
	current.exits(t, verdict, slices.Concat([]string{"report"}, files, outputs)...)
	var before, after any
	require.NoError(t, json.Unmarshal(current.read(t, want), &before))
	require.NoError(t, json.Unmarshal(current.read(t, "again.json"), &after))
	assert.Empty(t, lost("", before, after))
	current.exits(t, verdict, "report", "again.json")
}

func TestItsResultsOpenWhole(t *testing.T) { forEachRelease(t, itsResultsOpenWhole) }

func itsResultsOpenWhole(t *testing.T, commit string) {
	for name, c := range map[string]struct {
		file, old, replacement string
		args                   []string
		verdict                int
	}{
		"passed":     {args: []string{"--client", "franz-go", "guide/byte-offsets.md"}},
		"incomplete": {verdict: 3},
		"failed": {
			file: "features/reset-policies/where-a-new-group-starts.feature",
			old:  "records 21-30 are", replacement: "records 21-31 are",
			args: []string{"guide/reset-policies.md"}, verdict: 1,
		},
		"drifted": {file: "docs/guide/reset-policies.md", old: " group ", replacement: " crowd ", verdict: 1},
	} {
		t.Run(name, func(t *testing.T) {
			released, current := programs(t, commit)
			if c.file != "" {
				text := bytes.ReplaceAll(released.read(t, c.file), []byte(c.old), []byte(c.replacement))
				require.NoError(t, os.WriteFile(filepath.Join(released.dir, c.file), text, 0o644))
			}
			// With no other program, only the scenarios on franz-go and on the wire run.
			released.env = []string{"PATH=", "JAVA_HOME=", "VERIFY_DOCS_CACHE=" + t.TempDir()}
			released.exits(t, c.verdict, append(c.args, "--kafka", "embedded", "--json", "released.json")...)
			opensWhole(t, current, c.verdict, "released.json", "released.json")
		})
	}
}

func TestItsShardsMerge(t *testing.T) { forEachRelease(t, itsShardsMerge) }

func itsShardsMerge(t *testing.T, commit string) {
	released, current := programs(t, commit)
	for _, shard := range []string{"1", "2"} {
		released.exits(t, 0, "--kafka", "embedded", "--client", "franz-go", "guide/byte-offsets.md",
			"--shard", shard+"/2", "--json", shard+".json")
	}
	released.exits(t, 0, "report", "1.json", "2.json", "--json", "merged.json")
	opensWhole(t, current, 0, "merged.json", "1.json", "2.json")
	current.exits(t, 3, "report", "1.json")
}

func TestItsExamplesOfTheFormatOpenWhole(t *testing.T) {
	forEachRelease(t, itsExamplesOfTheFormatOpenWhole)
}

func itsExamplesOfTheFormatOpenWhole(t *testing.T, commit string) {
	released, current := programs(t, commit)
	for _, name := range []string{"v1.json", "minimal.json"} {
		file := filepath.Join(releaseDir(t, commit), "internal/report/testdata", name)
		verdict, _ := released.run(t, "report", file, "--json", name)
		opensWhole(t, current, verdict, name, file)
	}
}
