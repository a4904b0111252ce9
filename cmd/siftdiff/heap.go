package main

import (
	"runtime"
	"runtime/debug"
)

// delayCollection lets the heap reach 40 MiB before the first collection, which most runs then never need.
func delayCollection() {
	const firstPercent = 1000
	usual := debug.SetGCPercent(firstPercent)
	runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
}
