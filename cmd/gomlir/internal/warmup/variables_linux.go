//go:build amd64 || arm64

package warmup

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// A segment is a program header of 64-bit ELF. Package debug/elf would cost more to start than this saves.
type segment struct {
	kind, flags                     uint32
	_, address, _, sizeInFile, _, _ uintptr
}

// copyVariables has the kernel copy the pages of the program's variables in one call. The dialects write
// to nearly all of them, and a fault for each takes twice as long. It changes no contents.
func copyVariables() {
	const loaded, table, writable = 1, 6, 2
	var offset uintptr
	all := segments()
	for _, s := range all {
		if s.kind == table {
			offset = uintptr(unsafe.Pointer(&all[0])) - s.address
		}
		if start := (offset + s.address) &^ uintptr(unix.Getpagesize()-1); s.kind == loaded && s.flags&writable != 0 {
			_, _, _ = unix.RawSyscall(unix.SYS_MADVISE, start, s.sizeInFile, unix.MADV_POPULATE_WRITE)
		}
	}
}

func segments() []segment {
	const tableAddress, tableLength = 3, 5
	var first *segment
	var length uintptr
	pairs, _ := unix.Auxv()
	for i := range pairs {
		switch pairs[i][0] {
		case tableAddress:
			first = *(**segment)(unsafe.Pointer(&pairs[i][1]))
		case tableLength:
			length = pairs[i][1]
		}
	}
	if first == nil {
		return nil
	}
	return unsafe.Slice(first, length)
}
