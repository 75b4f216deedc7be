// Package lists has the functions on slices that the standard library lacks.
package lists

import "slices"

// Filter gives a new list of the items to keep.
func Filter[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}

// Map gives what a function makes of each item.
func Map[T, U any](items []T, convert func(T) U) (all []U) {
	for _, item := range items {
		all = append(all, convert(item))
	}
	return all
}

// Groups collects the items that have the same key. The groups are in the order of their first items.
func Groups[T any, K comparable](items []T, key func(T) K) (groups [][]T) {
	index := map[K]int{}
	for _, item := range items {
		i, seen := index[key(item)]
		if !seen {
			i, index[key(item)] = len(groups), len(groups)
			groups = append(groups, nil)
		}
		groups[i] = append(groups[i], item)
	}
	return groups
}
