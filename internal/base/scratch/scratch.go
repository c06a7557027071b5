// Package scratch has a map for loops that fill and empty one many times.
// Emptying a built-in map costs as much as the most that it ever held, and
// making a new one each time feeds the garbage collector.
package scratch

import (
	"math/bits"
	"slices"
)

// A Key is a number, so that one multiplication hashes it.
type Key interface{ ~int32 | ~uint32 | ~uint64 }

// A Map holds up to as many keys as its last Reset allowed.
type Map[K Key, V any] struct{ slots []slot[K, V] }

type slot[K Key, V any] struct {
	key   K
	value V
	used  bool
}

// Reset empties the map, and makes room for the given number of keys.
func (m *Map[K, V]) Reset(keys int) {
	size := 2 << bits.Len(uint(keys))
	m.slots = slices.Grow(m.slots[:0], size)[:size]
	clear(m.slots)
}

// At returns the key's value, which starts as zero.
func (m *Map[K, V]) At(key K) *V {
	const golden = 0x9e3779b97f4a7c15 // Knuth's multiplier, which spreads every bit of the key to the top
	for i, _ := bits.Mul64(uint64(key)*golden, uint64(len(m.slots))); ; i++ {
		if s := &m.slots[i&uint64(len(m.slots)-1)]; !s.used || s.key == key {
			s.key, s.used = key, true
			return &s.value
		}
	}
}
