// Package pick has the few operations on lists that the standard library lacks.
package pick

import (
	"cmp"
	"slices"
)

// At returns the items at the given places.
func At[List ~[]T, T any](items List, places []int) List {
	picked := make(List, len(places))
	for k, i := range places {
		picked[k] = items[i]
	}
	return picked
}

// Repeats reports whether any value comes twice.
func Repeats[T cmp.Ordered](values []T) bool {
	return len(slices.Compact(slices.Sorted(slices.Values(values)))) < len(values)
}
