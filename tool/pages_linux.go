package tool

import (
	"runtime"
	"syscall"
)

// useHugePages asks for the next size bytes of the heap to come in huge pages, which saves most page
// faults. Go has no setting for that, but the advice outlives an object, whose place is used again.
func useHugePages(size int64) {
	_ = syscall.Madvise(make([]byte, size), syscall.MADV_HUGEPAGE) // only a hint
	runtime.GC()
}
