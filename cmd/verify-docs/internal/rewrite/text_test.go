package rewrite

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"verifydocs/internal/feature"
	"verifydocs/internal/page"
	"verifydocs/internal/testkit/seed"
)

func TestMain(m *testing.M) { seed.Main(m) }

func TestNewLinesTakeThePlacesAndEndingsOfTheOld(t *testing.T) {
	const saved = "a\n# comment\r\nb\rc"
	for want, c := range map[string]struct {
		at    []int
		texts []string
	}{
		"x\n# comment\r\ny\rc":    {[]int{1, 3}, []string{"x", "y"}},
		"x\n# comment\r\nc":       {[]int{1, 3}, []string{"x"}},
		"x\n# comment\r\ny\rz\rc": {[]int{1, 3}, []string{"x", "y", "z"}},
		"a\n# comment\r\nb\rx\ny": {[]int{4}, []string{"x", "y"}},
		"a\n# comment\r\nx":       {[]int{3, 4}, []string{"x"}},
	} {
		changes := Changes{}
		changes.Replace(c.at, c.texts)
		assert.Equal(t, want, WithEndings(Split("a\n# comment\nb\nc").Apply(changes), saved))
	}
}

func TestATextWithNoChangesStaysAsItWasSaved(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"a", " ", "é", "\n", "\r\n", "\r"})
	rapid.Check(t, func(t *rapid.T) {
		saved := strings.Join(rapid.SliceOfN(pieces, 1, 12).Draw(t, "pieces"), "")
		source, err := page.Decode([]byte(saved))
		require.NoError(t, err)
		assert.Equal(t, saved, WithEndings(Split(source).Apply(nil), saved))
	})
}

func TestGherkinReadsBackAnyTable(t *testing.T) {
	cell := rapid.StringMatching(`([aé|\\]([ \n]?[an|\\])*)?`)
	rapid.Check(t, func(t *rapid.T) {
		cells := rapid.SliceOfN(rapid.SliceOfN(cell, 2, 2), 1, 4).Draw(t, "cells")
		lines := Table("  ", cells)
		f := feature.Parse("", "Feature: F\nScenario: S\nGiven this:\n"+strings.Join(lines, "\n"), feature.NewBook(nil), nil)
		var rows []Row
		for i, row := range f.Node.Children[0].Scenario.Steps[0].DataTable.Rows {
			assert.Equal(t, cells[i], feature.CellsOf(row))
			assert.Len(t, []rune(lines[i]), len([]rune(lines[0])))
			rows = append(rows, ReadRow(lines[i]))
		}
		assert.Equal(t, lines, Align(rows))
	})
}
