package main

import (
	"os"
	"runtime/debug"
)

// How far the heap may grow between collections, in percent.
const (
	// A corpus is large and lives for the whole run, so the default of doubling
	// wastes much memory for little time.
	usualHeapGrowth = 40
	// Nearly all that reading allocates stays in use, so collecting often is wasted work.
	readingHeapGrowth = 200
)

// setHeapGrowth defers to a user's GOGC.
func setHeapGrowth(percent int) {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(percent)
	}
}
