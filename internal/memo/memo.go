// Package memo remembers the answers of pure functions, in memory that stays bounded however long the process runs.
package memo

import "sync"

// Of gives a function that answers as a pure one does, and remembers up to size answers. When it is full it forgets
// them all. It is safe for concurrent use. Callers share each answer, so they must not change it.
func Of[K comparable, V any](size int, pure func(K) V) func(K) V {
	var mu sync.RWMutex
	answers := map[K]V{}
	return func(key K) V {
		mu.RLock()
		answer, known := answers[key]
		mu.RUnlock()
		if known {
			return answer
		}
		answer = pure(key)
		mu.Lock()
		defer mu.Unlock()
		if len(answers) >= size {
			clear(answers)
		}
		answers[key] = answer
		return answer
	}
}
