package render

func share(part, whole int) float64 { return float64(part) / float64(max(whole, 1)) }

func head[T any](items []T, n int) []T { return items[:min(n, len(items))] }

func filter[T any](items []T, keep func(T) bool) (kept []T) {
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}
