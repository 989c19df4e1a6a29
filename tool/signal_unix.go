//go:build unix

package tool

import (
	"os"
	"os/signal"
	"syscall"
	"time"
)

var fatalSignals = []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGPIPE}

// dieOf ends the process by the signal itself, which is how a shell knows to leave a loop on an interrupt.
func dieOf(s os.Signal) {
	number := s.(syscall.Signal)
	if number != syscall.SIGPIPE { // which Go ignores unless a write caused it
		signal.Reset(s)
		_ = syscall.Kill(os.Getpid(), number)
		time.Sleep(time.Second)
	}
	os.Exit(128 + int(number))
}
