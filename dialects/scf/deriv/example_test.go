package deriv_test

import (
	"fmt"
	"log"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/autodiff"
	funcsderiv "github.com/gomlir/gomlir/dialects/funcs/deriv"
	"github.com/gomlir/gomlir/dialects/scf/deriv"
	"github.com/gomlir/gomlir/mlir"
)

func Example() {
	module, err := asm.Parse(mlir.NewContext(deriv.Plugin, funcsderiv.Plugin), "in.mlir", `
		func.func @f(%c: i1, %x: f64) -> f64 {
		  %y = scf.if %c -> f64 {
		    %sine = math.sin %x : f64
		    scf.yield %sine : f64
		  } else {
		    scf.yield %x : f64
		  }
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
	// func.func private @gradient_f(%arg0: i1, %arg1: f64, %arg2: f64) -> f64 {
	//   %0 = scf.if %arg0 -> (f64) {
	//     %1 = math.cos %arg1 fastmath<reassoc,nsz,arcp,contract> : f64
	//     %2 = arith.mulf %arg2, %1 fastmath<reassoc,nsz,arcp,contract> : f64
	//     scf.yield %2 : f64
	//   } else {
	//     scf.yield %arg2 : f64
	//   }
	//   return %0 : f64
	// }
}
