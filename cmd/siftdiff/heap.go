package main

// heapFloor is never touched, so it takes no memory. It makes the collector wait
// until there is as much garbage, which most runs never have.
var heapFloor []byte //nolint:unused // Holding it is its use.

func delayCollection() { heapFloor = make([]byte, 12<<20) }
