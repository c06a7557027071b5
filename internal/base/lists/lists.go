// Package lists has the few operations on slices that the standard library lacks.
package lists

// Head returns at most the first n items.
func Head[T any](items []T, n int) []T { return items[:min(n, len(items))] }

// Filter returns the items to keep, in a new slice.
func Filter[T any](items []T, keep func(T) bool) (kept []T) {
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// Count returns how many items match.
func Count[T any](items []T, matches func(T) bool) (n int) {
	for _, item := range items {
		if matches(item) {
			n++
		}
	}
	return n
}

// Map returns the result of change for each item.
func Map[T, U any](items []T, change func(T) U) []U {
	changed := make([]U, len(items))
	for i, item := range items {
		changed[i] = change(item)
	}
	return changed
}

// Indexes returns 0 to n−1.
func Indexes(n int) []int {
	indexes := make([]int, n)
	for i := range indexes {
		indexes[i] = i
	}
	return indexes
}

// First returns a new list of the first n items that pass, or all if they are fewer.
func First[T any](items []T, n int, passes func(T) bool) (first []T) {
	for i := 0; i < len(items) && len(first) < n; i++ {
		if passes(items[i]) {
			first = append(first, items[i])
		}
	}
	return first
}
