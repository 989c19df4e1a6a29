//go:build amd64 || arm64

package earlyheap

import "unsafe"

// The linker sorts initialized variables with pointers by size, so the dialects' definitions lie between these.
var (
	target byte
	small  = [5]*byte{&target}
	large  = [128]*byte{&target}
)

// The dialects write to nearly every page of their definitions. Having the kernel copy them all in one call
// takes half as long as a fault for each.
func init() {
	const page = 4 << 10
	start, end := uintptr(unsafe.Pointer(&small))&^(page-1), uintptr(unsafe.Pointer(&large))
	if start < end {
		advise(start, end-start, aboutToWrite)
	}
}
