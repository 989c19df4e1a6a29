//go:build unix

package tool

import (
	"os"

	"golang.org/x/sys/unix"
)

// inForeground reports false for a job that the shell runs in the background.
func inForeground(terminal *os.File) bool {
	front, frontErr := unix.IoctlGetInt(int(terminal.Fd()), unix.TIOCGPGRP)
	own, ownErr := unix.Getpgid(0)
	return frontErr != nil || ownErr != nil || front == own
}
