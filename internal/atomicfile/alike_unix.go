//go:build unix

package atomicfile

import (
	"maps"
	"os"
	"syscall"
)

// makeAlike gives file the owner and mode of old, and reports whether a rename would then change only the content.
func makeAlike(file, old *os.File) bool {
	info, err := old.Stat()
	if err != nil {
		return false
	}
	status := info.Sys().(*syscall.Stat_t)
	if status.Nlink > 1 || file.Chown(int(status.Uid), int(status.Gid)) != nil || file.Chmod(info.Mode()) != nil {
		return false
	}
	want, oldErr := extendedAttributes(old)
	got, newErr := extendedAttributes(file)
	return oldErr == nil && newErr == nil && maps.Equal(want, got)
}
