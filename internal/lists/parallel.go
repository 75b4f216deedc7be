package lists

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// InParallel calls a function for each item, on all processors. A worker takes a run of neighbouring items at a time.
// Neighbouring features share a page, so workers that took turns would wait for each other to parse it.
func InParallel[T any](items []T, do func(int, T)) {
	const runsPerWorker = 16
	var (
		group   sync.WaitGroup
		taken   atomic.Int64
		workers = min(runtime.GOMAXPROCS(0), len(items))
	)
	for range workers {
		length := max(1, len(items)/(workers*runsPerWorker))
		group.Go(func() {
			for {
				end := int(taken.Add(int64(length)))
				for i := end - length; i < min(end, len(items)); i++ {
					do(i, items[i])
				}
				if end >= len(items) {
					return
				}
			}
		})
	}
	group.Wait()
}
