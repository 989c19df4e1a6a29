package tool

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"strings"
	"sync"

	"github.com/gomlir/gomlir/asm"
)

// A collector holds garbage collection back until the heap is large. Nearly all that a command allocates
// is IR that lives to the end, so Go's early cycles would find nothing to free.
type collector struct {
	mutex sync.Mutex
	floor int64 // the memory below which nothing is collected
	// twice says that the command holds about two times what the IR of one input takes.
	twice bool
}

const (
	smallestFloor      = 60 << 20 // below what mlir-opt needs to start
	smallestLargeInput = 512 << 10
	smallestHugeInput  = 4 << 20 // two huge pages
	// The kernel has only so many huge pages at hand. Further ones can cost more than small pages do.
	largestHugeInput = 48 << 20
)

// startCollector returns nil if the user has tuned the collector.
func startCollector() *collector {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return nil
	}
	c := new(collector)
	c.pace(smallestFloor)
	c.afterNextCycle()
	return c
}

// expectInput prepares a command that reads a text once and ends.
func (c *collector) expectInput(text string) {
	if room := c.makeRoom(text); room > 0 && len(text) <= largestHugeInput {
		useHugePages(room)
	}
}

// makeRoom makes room for the IR of a text, and returns how much. Garbage may fill it, so it stays well below a cap on memory.
func (c *collector) makeRoom(text string) int64 {
	const mostPerLine = 2 << 10
	size := int64(len(text))
	// Short ops take over twenty times their text, and large files are mostly locations, or data on few lines.
	floor := min(smallestFloor+40*size, 118<<20+10*size, max(160<<20+3*size, 6*size))
	if c == nil || size < smallestLargeInput {
		return 0
	}
	if !asm.IsBytecode(text) {
		floor = min(floor, smallestFloor+4*size+mostPerLine*int64(strings.Count(text, "\n")))
	}
	if c.twice {
		floor *= 2
	}
	floor = min(floor, memoryCap()/8)
	c.pace(floor)
	return floor - size
}

// expectTwice doubles the room for the inputs that follow.
func (c *collector) expectTwice() {
	if c != nil {
		c.twice = true
	}
}

// useHugePages asks for the next size bytes of the heap to come in huge pages, since page faults take a fifth of the time
// otherwise. Go has no setting for that, but the advice outlives an object, whose place is used again. No page is touched.
func useHugePages(size int64) {
	if adviseHugePages(make([]byte, size)) {
		runtime.GC()
	}
}

// pace raises the floor, and starts the next cycle when memory reaches it, or twice what is live if that is more.
func (c *collector) pace(floor int64) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.floor = max(c.floor, floor)
	if 2*liveMemory() < c.floor {
		debug.SetMemoryLimit(c.floor)
		debug.SetGCPercent(-1)
	} else {
		debug.SetGCPercent(100)
		debug.SetMemoryLimit(math.MaxInt64)
	}
}

func (c *collector) afterNextCycle() {
	runtime.AddCleanup(new([32]byte), func(c *collector) {
		c.pace(0)
		c.afterNextCycle()
	}, c)
}

// liveMemory includes stacks, which count against the limit too, and which deep recursion makes large.
func liveMemory() int64 {
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/memory/classes/heap/stacks:bytes"}}
	metrics.Read(samples)
	return int64(samples[0].Value.Uint64() + samples[1].Value.Uint64())
}
