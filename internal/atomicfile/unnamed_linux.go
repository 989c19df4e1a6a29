package atomicfile

import (
	"os"
	"strconv"

	"golang.org/x/sys/unix"
)

// openUnnamed returns a file in dir that has no name, and so vanishes however the process ends.
// It returns nil if the system cannot do that, or could not name the file later.
func openUnnamed(dir string) *os.File {
	fd, err := unix.Open(dir+".", unix.O_TMPFILE|unix.O_WRONLY|unix.O_CLOEXEC, 0o666)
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

// swapIn is [os.Rename] without the writing to disk that some file systems start when one file replaces
// another, which takes a tenth of a short run. It reports false if it changed nothing.
func swapIn(from, to string) bool {
	exchange := func() error { return unix.Renameat2(unix.AT_FDCWD, from, unix.AT_FDCWD, to, unix.RENAME_EXCHANGE) }
	if exchange() != nil {
		return false
	}
	return unix.Unlink(from) == nil || exchange() != nil // a directory may have taken the target's place
}
