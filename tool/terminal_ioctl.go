//go:build linux || darwin || freebsd || netbsd

package tool

import (
	"cmp"
	"os"

	"golang.org/x/sys/unix"
)

// terminalWidth returns the columns of a terminal, and 0 for any other file.
func terminalWidth(file *os.File) int {
	size, err := unix.IoctlGetWinsize(int(file.Fd()), unix.TIOCGWINSZ)
	if err != nil {
		return 0
	}
	return cmp.Or(int(size.Col), 80)
}

// inForeground reports false for a job that the shell runs in the background.
func inForeground(terminal *os.File) bool {
	group, err := unix.IoctlGetInt(int(terminal.Fd()), unix.TIOCGPGRP)
	return err != nil || group == unix.Getpgrp()
}
