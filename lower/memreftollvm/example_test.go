package memreftollvm_test

import (
	"fmt"
	"log"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/lower/memreftollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
)

func Example() {
	module, err := asm.Parse(mlir.NewContext(funcs.Dialect, memreftollvm.Plugin), "example.mlir", `
		func.func @get(%cell: memref<f32>) -> f32 {
			%x = memref.load %cell[] : memref<f32>
			return %x : f32
		}`)
	if err == nil {
		err = pass.Apply(module, memreftollvm.Pass)
	}
	if err != nil {
		log.Fatal(err)
	}
	for op := range module.WalkPost() {
		fmt.Print(op.Name(), " ")
	}
	// Output: builtin.unrealized_conversion_cast llvm.extractvalue llvm.load func.return func.func builtin.module
}
