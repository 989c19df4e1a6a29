// Command toyc compiles a program in the Toy language, and runs it or prints it after some stage.
package main

import (
	"flag"
	"fmt"
	"io"
	"os"

	"github.com/gomlir/gomlir/dialects/llvm/llvmir"
	"github.com/gomlir/gomlir/examples/toy/lang"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/interp/libc"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/tool/standard"
)

func main() {
	emit := flag.String("emit", "", "only print the program, at this `stage`: parsed, inlined, shaped, tensors, affine, fused, llvm or ll")
	rows := flag.Int("rows", 0, "cut each running sum into tiles of so many rows")
	flag.Parse()
	if flag.NArg() != 1 || *rows < 0 {
		fmt.Fprintln(os.Stderr, "usage: toyc [-emit STAGE] [-rows N] FILE")
		os.Exit(2)
	}
	if err := compile(os.Stdout, flag.Arg(0), *emit, *rows); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func compile(out io.Writer, file, emit string, rows int) error {
	source, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	module, err := lang.Parse(mlir.NewContext(standard.Plugins(), lang.Plugin), file, string(source))
	if err != nil {
		return err
	}
	for _, stage := range append([]lang.Stage{{Name: "parsed"}}, lang.Stages(rows)...) {
		if err := pass.Apply(module, stage.Passes...); err != nil {
			return err
		}
		if stage.Name == emit {
			_, err := fmt.Fprintln(out, module)
			return err
		}
	}
	switch emit {
	case "ll":
		return llvmir.Export(out, module)
	case "":
		machine := interp.New(module, libc.Library())
		machine.Stdout = out
		_, err := machine.Call("main")
		return err
	}
	return fmt.Errorf("there is no stage %q", emit)
}
