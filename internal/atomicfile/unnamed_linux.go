package atomicfile

import (
	"os"
	"strconv"

	"golang.org/x/sys/unix"
)

// openUnnamed returns a file in folder that has no name, and so vanishes however the process ends.
// It returns nil if the system cannot do that, or could not name the file later.
func openUnnamed(folder string, mode os.FileMode) *os.File {
	fd, err := unix.Open(folder+".", unix.O_TMPFILE|unix.O_WRONLY|unix.O_CLOEXEC, uint32(mode))
	if err != nil {
		return nil
	}
	file := os.NewFile(uintptr(fd), "/proc/self/fd/"+strconv.Itoa(fd))
	if _, err := os.Stat(file.Name()); err != nil {
		_ = file.Close()
		return nil
	}
	return file
}

// giveName links a file from openUnnamed.
func giveName(file *os.File, name string) error {
	return unix.Linkat(unix.AT_FDCWD, file.Name(), unix.AT_FDCWD, name, unix.AT_SYMLINK_FOLLOW)
}
