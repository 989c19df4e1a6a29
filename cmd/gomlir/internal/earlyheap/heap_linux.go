package earlyheap

import (
	"syscall"
	"unsafe"
)

const (
	hugePage     = 2 << 20
	madvCollapse = 25
)

// frontier is large enough to get pages of its own, so the heap's unused part comes right after it.
var frontier = make([]byte, 40<<10)

// Both calls are hints that change no contents, so their errors do not matter.
func init() {
	start := uintptr(unsafe.Pointer(&frontier[0])) &^ (hugePage - 1)
	_, _, _ = syscall.RawSyscall(syscall.SYS_MADVISE, start, 2*hugePage, syscall.MADV_HUGEPAGE)
	_, _, _ = syscall.RawSyscall(syscall.SYS_MADVISE, start, hugePage, madvCollapse)
}
