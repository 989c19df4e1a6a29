package expandmemref_test

import (
	"fmt"
	"log"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/lower/expandmemref"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
)

func Example() {
	module, err := asm.Parse(mlir.NewContext(funcs.Dialect, expandmemref.Plugin), "example.mlir", `
		func.func @flat(%m: memref<2x4xf32>) -> memref<8xf32> {
			%flat = memref.collapse_shape %m [[0, 1]] : memref<2x4xf32> into memref<8xf32>
			return %flat : memref<8xf32>
		}`)
	if err == nil {
		err = pass.Apply(module, expandmemref.StridedMetadata)
	}
	if err != nil {
		log.Fatal(err)
	}
	for op := range module.WalkPost() {
		fmt.Print(op.Name(), " ")
	}
	// Output: memref.extract_strided_metadata memref.reinterpret_cast func.return func.func builtin.module
}
