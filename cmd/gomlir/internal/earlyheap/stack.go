package earlyheap

import "runtime"

// Files are initialized in the order of their names, so the new stack is a part of the prepared heap.
func init() { GrowStack() }

// GrowStack gives the calling goroutine a large stack while it has few frames. Moving a frame reads its
// function's tables, which costs a page fault for most.
//
//go:noinline
func GrowStack() {
	var room [40 << 10]byte
	runtime.KeepAlive(&room)
}
