package lowering_test

import (
	"fmt"
	"log"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/dialects/affine/lowering"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
)

func Example() {
	module, err := asm.Parse(mlir.NewContext(funcs.Dialect, affine.Dialect, lowering.Plugin), "example.mlir", `
		func.func @next(%m: memref<8xf32>, %i: index) -> f32 {
			%x = affine.load %m[%i + 1] : memref<8xf32>
			return %x : f32
		}`)
	if err == nil {
		err = pass.Apply(module, lowering.Pass)
	}
	if err != nil {
		log.Fatal(err)
	}
	for op := range module.WalkPost() {
		fmt.Print(op.Name(), " ")
	}
	// Output: arith.constant arith.addi memref.load func.return func.func builtin.module
}
