//go:build linux || darwin || freebsd || netbsd

package tool

import (
	"cmp"
	"os"
	"syscall"
	"unsafe"
)

// terminalWidth returns the columns of a terminal, and 0 for any other file.
func terminalWidth(file *os.File) int {
	var size struct{ rows, columns, _, _ uint16 }
	if !ioctl(file, syscall.TIOCGWINSZ, unsafe.Pointer(&size)) {
		return 0
	}
	return cmp.Or(int(size.columns), 80)
}

// inForeground reports false for a job that the shell runs in the background.
func inForeground(terminal *os.File) bool {
	var group int32
	return !ioctl(terminal, syscall.TIOCGPGRP, unsafe.Pointer(&group)) || int(group) == syscall.Getpgrp()
}

func ioctl(file *os.File, request uintptr, result unsafe.Pointer) bool {
	_, _, errno := syscall.Syscall(syscall.SYS_IOCTL, file.Fd(), request, uintptr(result))
	return errno == 0
}
