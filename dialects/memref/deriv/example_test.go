package deriv_test

import (
	"fmt"
	"log"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/autodiff"
	funcsderiv "github.com/gomlir/gomlir/dialects/funcs/deriv"
	"github.com/gomlir/gomlir/dialects/memref/deriv"
	"github.com/gomlir/gomlir/mlir"
)

func Example() {
	module, err := asm.Parse(mlir.NewContext(deriv.Plugin, funcsderiv.Plugin), "in.mlir", `
		func.func @f(%m: memref<f64>) -> f64 {
		  %y = memref.load %m[] : memref<f64>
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
	// func.func private @gradient_f(%arg0: memref<f64>, %arg1: memref<f64>, %arg2: f64) {
	//   %0 = memref.load %arg1[] : memref<f64>
	//   %1 = arith.addf %0, %arg2 fastmath<reassoc,nsz,arcp,contract> : f64
	//   memref.store %1, %arg1[] : memref<f64>
	//   return
	// }
}
