//go:build amd64 || arm64

package earlyheap

import (
	"runtime"
	"unsafe"
)

const hugePage = 2 << 20

// A filler is large enough to get pages of its own, and has no pointers, so those stay untouched.
var filler *[40 << 10]byte

// nextPlace takes some of the heap, and returns the start of the huge page that holds its end.
func nextPlace() uintptr {
	filler = new([40 << 10]byte)
	return uintptr(unsafe.Pointer(&filler[len(filler)-1])) &^ (hugePage - 1)
}

// A huge page can only replace memory of which no part has been touched, so the heap skips to the next one.
func init() {
	first := nextPlace()
	// The collector may give the same fillers again, if the user has made it eager.
	for range 2 * hugePage / len(filler) {
		if place := nextPlace(); place != first {
			adviseHugePage(place)
			return
		}
	}
}

func adviseHugePage(place uintptr) {
	const wantHugePage = 14
	madvise := uintptr(28)
	if runtime.GOARCH == "arm64" {
		madvise = 233
	}
	rawSyscall(madvise, place, hugePage, wantHugePage) // only a hint, which may fail
}

// Importing syscall would put this package after several that allocate. Go keeps this name open for x/sys/unix.
//
//go:linkname rawSyscall syscall.RawSyscall
func rawSyscall(trap, a1, a2, a3 uintptr) (r1, r2, errno uintptr)
