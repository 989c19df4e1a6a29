// Command gomlir-gen is "gomlir gen" on its own, for go generate. It imports no dialect, so it builds even
// while a dialect's generated files are stale or missing:
//
//	//go:generate go run github.com/gomlir/gomlir/cmd/gomlir-gen
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"

	"github.com/gomlir/gomlir/internal/gen"
)

func main() {
	check := flag.Bool("check", false, "change nothing, and fail if a generated file is out of date")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "Usage: gomlir-gen [--check] [PACKAGE...]\n\nWrites typed views for the definitions in *_def.go files.")
		flag.PrintDefaults()
	}
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := gen.Run(ctx, ".", flag.Args(), *check)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}
