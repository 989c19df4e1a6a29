// Command profile runs gomlir and writes a CPU profile of the run, and beside it one of its allocations with the suffix .allocs:
//
//	go run ./cmd/internal/profile cpu.pprof opt --canonicalize input.mlir
package main

import (
	"bytes"
	"context"
	"log"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/pprof"

	"github.com/gomlir/gomlir/tool"
	"github.com/gomlir/gomlir/tool/standard"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) < 3 {
		log.Fatal("usage: profile OUTPUT COMMAND [ARG...]")
	}
	out, err := os.Create(os.Args[1])
	if err == nil {
		err = pprof.StartCPUProfile(out)
	}
	if err != nil {
		log.Fatal(err)
	}
	debug.SetGCPercent(-1) // Tool.Main seldom collects either
	code := standard.New("gomlir").Run(context.Background(), tool.Streams{Stdin: os.Stdin, Stderr: os.Stderr}, os.Args[2:]...)
	pprof.StopCPUProfile()
	if err := out.Close(); err != nil {
		log.Fatal(err)
	}
	writeAllocations(os.Args[1] + ".allocs")
	os.Exit(code)
}

func writeAllocations(name string) {
	runtime.GC() // The profile ends at the last collection.
	var profile bytes.Buffer
	err := pprof.Lookup("allocs").WriteTo(&profile, 0)
	if err == nil {
		err = os.WriteFile(name, profile.Bytes(), 0o666)
	}
	if err != nil {
		log.Fatal(err)
	}
}
