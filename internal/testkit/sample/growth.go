package sample

import (
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
)

// GrowsLinearly asserts that some work allocates about ten times as often, and as much, at ten times the size.
// Unlike its time, that does not depend on the machine. What prepare does before it returns the work is not counted.
func GrowsLinearly(t *testing.T, size int, prepare func(size int) (work func())) {
	t.Helper()
	measure := func(size int) (count, bytes float64) {
		var before, after runtime.MemStats
		work := prepare(size)
		runtime.ReadMemStats(&before)
		work()
		runtime.ReadMemStats(&after)
		return float64(after.Mallocs - before.Mallocs), float64(after.TotalAlloc - before.TotalAlloc)
	}
	count, bytes := measure(size)
	moreCount, moreBytes := measure(10 * size)
	t.Logf("%.1f times the allocations, %.1f times the bytes", moreCount/count, moreBytes/bytes)
	assert.LessOrEqual(t, moreCount/count, 11.0, "allocations")
	assert.LessOrEqual(t, moreBytes/bytes, 13.0, "bytes allocated") // a map may have just doubled
}
