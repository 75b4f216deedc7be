package lists_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"verifydocs/internal/lists"
)

func TestInParallelVisitsEachItemOnce(t *testing.T) {
	for count := range 300 {
		visits := make([]int, count)
		lists.InParallel(slices.Repeat([]int{1}, count), func(i, item int) { visits[i] += item })
		require.Equal(t, slices.Repeat([]int{1}, count), visits)
	}
}
