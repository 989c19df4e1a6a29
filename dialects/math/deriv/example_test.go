package deriv_test

import (
	"fmt"
	"log"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/autodiff"
	funcsderiv "github.com/gomlir/gomlir/dialects/funcs/deriv"
	"github.com/gomlir/gomlir/dialects/math/deriv"
	"github.com/gomlir/gomlir/mlir"
)

func Example() {
	module, err := asm.Parse(mlir.NewContext(deriv.Plugin, funcsderiv.Plugin), "in.mlir", `
		func.func @f(%x: f64) -> f64 {
		  %y = math.log1p %x : f64
		  return %y : f64
		}`)
	if err != nil {
		log.Fatal(err)
	}
	request := autodiff.Request{Mode: autodiff.Reverse, Results: []autodiff.Activity{autodiff.ActiveNoNeed}}
	derivative, err := autodiff.Differentiate(module.Region(0).Entry().First(), request)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(derivative.Func)
	// Output:
	// func.func private @gradient_f(%arg0: f64, %arg1: f64) -> f64 {
	//   %cst = arith.constant 1.000000e+00 : f64
	//   %0 = arith.addf %arg0, %cst fastmath<reassoc,nsz,arcp,contract> : f64
	//   %1 = arith.divf %arg1, %0 fastmath<contract> : f64
	//   return %1 : f64
	// }
}
