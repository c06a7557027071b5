// Package parallel spreads a loop over every core.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Chunks calls do on runs of up to size items, each with its place among the runs.
func Chunks[T any](items []T, size int, do func(chunk int, items []T)) {
	chunks := (len(items) + size - 1) / size
	var next atomic.Int64
	work := func() {
		for i := int(next.Add(1)) - 1; i < chunks; i = int(next.Add(1)) - 1 {
			do(i, items[i*size:min((i+1)*size, len(items))])
		}
	}
	var others sync.WaitGroup
	for range min(chunks, runtime.GOMAXPROCS(0)) - 1 {
		others.Go(work)
	}
	work()
	others.Wait()
}

// Map is like [Chunks], and returns what do made of each run, in order.
func Map[T, R any](items []T, size int, do func(items []T) R) []R {
	results := make([]R, (len(items)+size-1)/size)
	Chunks(items, size, func(chunk int, items []T) { results[chunk] = do(items) })
	return results
}

// Do runs steps that do not depend on each other, and waits for them all.
func Do(steps ...func()) { Chunks(steps, 1, func(i int, _ []func()) { steps[i]() }) }
