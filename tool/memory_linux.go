package tool

import (
	"math"
	"syscall"
)

// memoryCap returns the lower of the limits that ulimit -v and ulimit -d set, in bytes.
func memoryCap() int64 {
	lowest := uint64(math.MaxInt64)
	for _, resource := range []int{syscall.RLIMIT_AS, syscall.RLIMIT_DATA} {
		var limit syscall.Rlimit
		if syscall.Getrlimit(resource, &limit) == nil {
			lowest = min(lowest, limit.Cur)
		}
	}
	return int64(lowest)
}

// adviseHugePages asks for memory that is yet untouched to come in huge pages, and reports whether it may.
func adviseHugePages(memory []byte) bool {
	return syscall.Madvise(memory, syscall.MADV_HUGEPAGE) == nil
}
