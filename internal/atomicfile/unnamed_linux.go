package atomicfile

import (
	"os"
	"strconv"
	"syscall"
	"unsafe"
)

// openUnnamed returns a file in dir that has no name, and so vanishes however the process ends.
// It returns nil if the system cannot do that, or could not name the file later.
func openUnnamed(dir string) *os.File {
	const tmpfile = 0x400000 | syscall.O_DIRECTORY
	fd, err := syscall.Open(dir+".", tmpfile|syscall.O_WRONLY|syscall.O_CLOEXEC, 0o666)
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
	const followLink = 0x400
	workingDir := -100
	from, _ := syscall.BytePtrFromString(file.Name())
	to, err := syscall.BytePtrFromString(name)
	if err != nil {
		return err
	}
	_, _, errno := syscall.Syscall6(syscall.SYS_LINKAT, uintptr(workingDir), uintptr(unsafe.Pointer(from)),
		uintptr(workingDir), uintptr(unsafe.Pointer(to)), followLink, 0)
	if errno != 0 {
		return errno
	}
	return nil
}
