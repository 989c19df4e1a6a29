//go:build unix

package tool

import (
	"os"
	"syscall"
)

var fatalSignals = []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGPIPE}
