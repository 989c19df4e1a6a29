//go:build amd64 || arm64

package earlyheap

import (
	"runtime"
	_ "unsafe" // for linkname
)

const (
	wantHugePages = 14 // MADV_HUGEPAGE
	aboutToWrite  = 23 // MADV_POPULATE_WRITE
)

// advise gives the kernel a hint, which changes no contents and may fail.
func advise(start, length, advice uintptr) {
	madvise := uintptr(28)
	if runtime.GOARCH == "arm64" {
		madvise = 233
	}
	rawSyscall(madvise, start, length, advice)
}

// Importing syscall would put this package after several that allocate. Go keeps this name open for x/sys/unix.
//
//go:linkname rawSyscall syscall.RawSyscall
func rawSyscall(trap, a1, a2, a3 uintptr) (r1, r2, errno uintptr)
