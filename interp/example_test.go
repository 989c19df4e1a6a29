package interp_test

import (
	"fmt"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/tool/standard"
)

func Example() {
	module, err := asm.Parse(mlir.NewContext(standard.Plugins()), "example.mlir", `
		func.func private @weight(index) -> f64
		func.func @weigh(%m: memref<3xf64>) -> f64 {
		  %zero = arith.constant 0.0 : f64
		  %total = affine.for %i = 0 to 3 iter_args(%sum = %zero) -> f64 {
		    %x = affine.load %m[%i] : memref<3xf64>
		    %w = func.call @weight(%i) : (index) -> f64
		    %y = arith.mulf %x, %w : f64
		    affine.store %y, %m[%i] : memref<3xf64>
		    %next = arith.addf %sum, %y : f64
		    affine.yield %next : f64
		  }
		  return %total : f64
		}`)
	if err != nil {
		panic(err)
	}
	m := interp.New(module)
	m.Register("weight", func(i int) float64 { return float64(i + 1) })

	numbers := []float64{1, 2, 3}
	results, err := m.Call("weigh", numbers)
	fmt.Println(results[0].Float(), numbers, err)
	// Output: 14 [1 4 9] <nil>
}
