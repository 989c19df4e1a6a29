package gradcheck_test

import (
	"fmt"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/autodiff/gradcheck"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/tool/standard"
)

func function(text string) *mlir.Op {
	module, err := asm.Parse(mlir.NewContext(standard.Plugins()), "f.mlir", text)
	if err != nil {
		panic(err)
	}
	return mlir.NewSymbolTable(module).Lookup("f")
}

func ExampleConfig_Gradient() {
	f := function(`func.func @f(%scale: f64, %xs: memref<?xf64>, %i: index) -> f64 {
		%x = memref.load %xs[%i] : memref<?xf64>
		%r = arith.mulf %scale, %x : f64
		return %r : f64
	}`)
	result, err := gradcheck.Config{}.Gradient(f, 2.0, []float64{3, 4, 5}, 1)
	if err != nil {
		panic(err)
	}
	fmt.Println(result.Values, result.Gradient)
	// Output: [8.0] [4.0 [0.0, 2.0, 0.0]]
}

// A derivative that is ignored is one that finite differences still see.
func ExampleConfig_Check() {
	f := function(`func.func @f(%x: f64) -> f64 {
		%fixed = enzyme.ignore_derivatives %x : f64 -> f64
		%r = arith.mulf %x, %fixed : f64
		return %r : f64
	}`)
	fmt.Println(gradcheck.Config{}.Check(f, 3.0))
	// Output:
	// f.mlir:1:1: error: in forward mode, the derivative of result #0 by %arg0 is 3, but finite differences give 6
	// f.mlir:1:1: error: in reverse mode, the derivative of result #0 by %arg0 is 3, but finite differences give 6
}
