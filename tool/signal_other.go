//go:build !unix

package tool

import "os"

var fatalSignals = []os.Signal{os.Interrupt}

func dieOf(os.Signal) { os.Exit(130) }
