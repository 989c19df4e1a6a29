package deriv_test

import (
	"fmt"
	"log"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/autodiff"
	funcsderiv "github.com/gomlir/gomlir/dialects/funcs/deriv"
	"github.com/gomlir/gomlir/dialects/tensor/deriv"
	"github.com/gomlir/gomlir/mlir"
)

func Example() {
	module, err := asm.Parse(mlir.NewContext(deriv.Plugin, funcsderiv.Plugin), "example.mlir", `
		func.func @f(%x: f64) -> f64 {
			%c1 = arith.constant 1 : index
			%xs = tensor.splat %x : tensor<2xf64>
			%r = tensor.extract %xs[%c1] : tensor<2xf64>
			return %r : f64
		}`)
	if err != nil {
		log.Fatal(err)
	}
	derivative, err := autodiff.Differentiate(module.Region(0).Entry().First(), autodiff.Request{Mode: autodiff.Forward})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(derivative.Func.Prop("function_type"))
	// Output: (f64, f64) -> (f64, f64)
}
