package smt

import (
	"os/exec"
	"syscall"
)

// endWithParent keeps a busy solver from running on after this program is killed.
func endWithParent(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL} }
