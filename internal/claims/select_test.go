package claims

import (
	"path/filepath"
	"testing"

	"verifydocs/internal/lists"
	"verifydocs/internal/testkit/sample"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// linesWhere gives the lines of the scenarios that a filter keeps.
func linesWhere(guide *Guide, keep func(*Binding) bool) []int {
	var lines []int
	for _, s := range lists.Filter(guide.Bindings(), keep) {
		lines = append(lines, s.Line)
	}
	return lines
}

func TestSelect(t *testing.T) {
	sample.Files{"docs/a.md": samplePage, "features/a.feature": full, "features/a/b.feature": header + rule + scenario}.Write(t)
	guide := loadDisk(t)
	absolute, err := filepath.Abs("features/a")
	require.NoError(t, err)
	outline, file, all := []int{26, 27, 32}, []int{26, 27, 32, 42}, []int{26, 27, 32, 42, 5}

	for path, want := range map[string][]int{
		".": all, "features/": all, "docs": all, "./docs/a.md": all, "a.md": all, "a.md#reset-policy": all,
		"features/a": {5}, absolute: {5}, "a/b.feature": {5}, "./features//a.feature": file,
		"features/a.feature:2": file, "features/a.feature:8": file,
		"features/a.feature:10": outline, "features/a.feature:13": outline, "features/a.feature:15": outline, "features/a.feature:20": outline,
		"features/a.feature:24": {26, 27}, "features/a.feature:27": {27}, "features/a.feature:47": {42},
		"docs/a.md:18": {42}, "docs/a.md#offsets": nil, "features/a.feature:57": nil,
	} {
		selected, err := guide.Select([]string{path})
		require.NoError(t, err, path)
		assert.Equal(t, want, linesWhere(guide, func(s *Binding) bool { return selected[s] }), path)
	}

	selected, err := guide.Select([]string{"features/a.feature:26", "features/a.feature:32"})
	require.NoError(t, err)
	assert.Len(t, selected, 2)
	selected, err = guide.Select(nil)
	require.NoError(t, err)
	assert.Len(t, selected, 5)

	for path, want := range map[string]string{
		"features/a.featur":     "did you mean: features/a.feature",
		"features/a.feature:9":  "line 9 is no Rule",
		"features/a.feature:0":  "line 0 is no Rule",
		"features/a.feature:99": "line 99 is no Rule",
		"a.md#ofsets":           "nearest heading: a.md#offsets",
		"a.md:2":                "no claim is about it",
		"#offsets":              "no feature under features",
		"":                      "empty",
	} {
		_, err := guide.Select([]string{"features", path})
		assert.ErrorContains(t, err, `"`+path+`" matches nothing`)
		assert.ErrorContains(t, err, want)
	}
}

func TestTagged(t *testing.T) {
	guide := load(samplePage, full)
	for expr, want := range map[string][]int{
		"":                                   {26, 27, 32, 42},
		"@kafka":                             {26, 27, 32, 42},
		"slow":                               {32, 42},
		"~@slow":                             {26, 27},
		"@live":                              nil,
		"@slow and not @known-wrong":         {32},
		"@slow&&~@real-kafka":                {42},
		"@known-wrong,@kafka && ~@slow":      {26, 27, 42},
		"not (@real-kafka or @known-wrong)":  {26, 27},
		"not @slow or @real-kafka and @slow": {26, 27, 32},
	} {
		keep, err := guide.Tagged(expr)
		require.NoError(t, err, expr)
		assert.Equal(t, want, linesWhere(guide, keep), expr)
	}
	for expr, want := range map[string]string{
		"~@slwo":         "no feature has the tag @slwo; the nearest is @slow",
		"@slow,":         "missing at the end",
		"and @slow":      `missing before "and"`,
		"()":             `missing before ")"`,
		"(@slow":         "not closed",
		"@slow @kafka":   `unexpected "@kafka"`,
		"@slow & @kafka": `unexpected "&"`,
	} {
		_, err := guide.Tagged(expr)
		assert.ErrorContains(t, err, want, expr)
	}
}
