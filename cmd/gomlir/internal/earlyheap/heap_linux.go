//go:build amd64 || arm64

package earlyheap

import "unsafe"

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
			advise(place, hugePage, wantHugePages)
			return
		}
	}
}
