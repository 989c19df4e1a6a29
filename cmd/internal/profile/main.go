// Command profile runs gomlir and writes a CPU profile of the run:
//
//	go run ./cmd/internal/profile cpu.pprof opt --canonicalize input.mlir
package main

import (
	"context"
	"log"
	"os"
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
	os.Exit(code)
}
