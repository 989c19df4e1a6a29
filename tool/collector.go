package tool

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"strings"
	"sync/atomic"
)

// A collector holds garbage collection back until the heap is large. Nearly all that a command allocates
// is IR that lives to the end, so Go's early cycles would find nothing to free.
type collector struct{ floor atomic.Int64 }

const (
	smallestFloor = 48 << 20 // below what mlir-opt needs to start
	runtimeFloor  = 4 << 20  // the runtime's own, which it scales by GOGC/100
)

// startCollector returns nil if the user has set GOGC.
func startCollector() *collector {
	if os.Getenv("GOGC") != "" {
		return nil
	}
	c := new(collector)
	c.floor.Store(smallestFloor)
	c.pace(0)
	c.afterNextCycle()
	return c
}

// expectInput makes room for the IR of a text.
func (c *collector) expectInput(text string) {
	const maxHugePages = 1 << 30
	size := int64(len(text))
	// Short ops take over twenty times their text, and large files are mostly data or locations.
	if floor := min(24*size, max(160<<20+3*size, 6*size)); c != nil && floor > c.floor.Load() {
		c.floor.Store(floor)
		c.pace(liveHeap())
		useHugePages(min(floor, maxHugePages), func() int64 { return leastMemory(text) })
	}
}

// leastMemory returns what the IR of a text is nearly sure to take.
func leastMemory(text string) int64 {
	const perLine, perByte = 250, 3
	return min(perLine*int64(strings.Count(text, "\n")), perByte*int64(len(text)))
}

// pace starts the next cycle when the heap reaches the floor, or twice what is live if that is more.
func (c *collector) pace(live int64) {
	floor := c.floor.Load()
	percent := 100 * floor / runtimeFloor
	if live > 0 {
		percent = min(percent, 100*(floor-live)/live)
	}
	debug.SetGCPercent(int(max(percent, 100)))
}

func (c *collector) afterNextCycle() {
	runtime.AddCleanup(new([32]byte), func(c *collector) {
		c.pace(liveHeap())
		c.afterNextCycle()
	}, c)
}

func liveHeap() int64 { return readMetric("/gc/heap/live:bytes") }

func readMetric(name string) int64 {
	sample := []metrics.Sample{{Name: name}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
}
