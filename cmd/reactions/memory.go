package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

// How far the heap may grow between collections, in percent.
const (
	// A corpus is large and lives for the whole run, so the default of doubling
	// wastes much memory for little time.
	usualHeapGrowth = 40
	// Nearly all that reading allocates stays in use, so collecting often is wasted work.
	readingHeapGrowth = 200
	defaultHeapGrowth = 100
)

// smallHeap is the size in bytes below which a corpus leaves no memory worth saving.
const smallHeap = 32 << 20

// endReading sets the growth for the rest of the run.
func endReading() {
	var stats runtime.MemStats
	if runtime.ReadMemStats(&stats); stats.HeapAlloc < smallHeap {
		setHeapGrowth(defaultHeapGrowth)
	} else {
		setHeapGrowth(usualHeapGrowth)
	}
}

// setHeapGrowth defers to a user's GOGC.
func setHeapGrowth(percent int) {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(percent)
	}
}
