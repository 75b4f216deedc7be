package model

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"pgregory.net/rapid"

	"verifydocs/internal/testkit/seed"
)

func TestMain(m *testing.M) { seed.Main(m) }

// Two files are built side by side, from stretches that both have and stretches in which they differ.
func TestALineIsFoundOnTheHeadCommit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var file HeadFile
		here, there, want := 1, 1, map[int]int{}
		for range rapid.IntRange(0, 5).Draw(t, "hunks") {
			length := rapid.IntRange(0, 3)
			h := Hunk{Lines{here, here + length.Draw(t, "here")}, Lines{there, there + length.Draw(t, "there")}}
			file.Hunks, here, there = append(file.Hunks, h), h.Here.End, h.There.End
			for range rapid.IntRange(1, 3).Draw(t, "shared") {
				want[here], here, there = there, here+1, there+1
			}
		}
		last := 1
		for line := 1; line < here; line++ {
			got, exact := file.Line(line)
			if assert.Equal(t, want[line] > 0, exact); exact {
				assert.Equal(t, want[line], got)
			}
			assert.True(t, last <= got && got < there, "lines keep their order, and stay in the file")
			last = got
		}
	})
}
