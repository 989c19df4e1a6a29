package tool

import (
	"math"
	"os"
	"runtime"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// useHugePages asks for the next size bytes of the heap to come in huge pages, which saves most page
// faults. Go has no setting for that, but the advice outlives an object, whose place is used again.
// Needed says how much of it is sure to be used.
func useHugePages(size int64, needed func() int64) {
	room := make([]byte, size)
	start := uintptr(unsafe.Pointer(&room[0]))
	err := unix.Madvise(room, unix.MADV_HUGEPAGE)
	if runtime.GC(); err == nil && runtime.GOMAXPROCS(0) > 1 {
		before := readMetric(allocatedBytes)
		go func() { populateAhead(start, size, needed(), before) }()
	}
}

// populateAhead has the kernel supply the needed pages, and others just before the allocator reaches them,
// so that a spare core does the clearing. That changes no contents. It ends when the heap stops growing.
// Before is how much had been allocated when the allocator stood at start.
func populateAhead(start uintptr, size, needed, before int64) {
	const step, lead, maxIdle = 2 << 20, 8 << 20, 200
	for done, idle := int64(0), 0; done+step <= size && idle < maxIdle; {
		reached := readMetric(allocatedBytes) - before
		if idle++; done >= max(reached+lead, needed) {
			time.Sleep(time.Millisecond)
			continue
		}
		// Two cores that want the same page both clear one.
		done = min(max(done, (reached+step+step/2)&^(step-1)), size-step)
		if _, _, errno := unix.Syscall(unix.SYS_MADVISE, start+uintptr(done), step, unix.MADV_POPULATE_WRITE); errno != 0 {
			return
		}
		done, idle = done+step, 0
	}
}

const allocatedBytes = "/gc/heap/allocs:bytes"

// mapFile returns the contents of a file without copying them, or nil. They stay mapped until the process ends.
func mapFile(name string) []byte {
	file, err := os.Open(name)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }() // it was only read
	info, err := file.Stat()
	if err != nil || info.Size() > math.MaxInt {
		return nil
	}
	data, _ := unix.Mmap(int(file.Fd()), 0, int(info.Size()), unix.PROT_READ, unix.MAP_PRIVATE|unix.MAP_POPULATE)
	return data
}
