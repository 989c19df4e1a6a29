package deriv_test

import (
	"fmt"
	"log"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/llvm/deriv"
	"github.com/gomlir/gomlir/mlir"
)

func Example() {
	module, err := asm.Parse(mlir.NewContext(deriv.Plugin), "in.mlir", `
		llvm.func @f(%x: f64) -> f64 {
		  %y = llvm.intr.sin(%x) : (f64) -> f64
		  llvm.return %y : f64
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
	// llvm.func internal @gradient_f(%arg0: f64, %arg1: f64) -> f64 {
	//   %0 = llvm.intr.cos(%arg0) {fastmathFlags = #llvm.fastmath<nsz, arcp, contract, reassoc>} : (f64) -> f64
	//   %1 = llvm.fmul %arg1, %0 {fastmathFlags = #llvm.fastmath<nsz, arcp, contract, reassoc>} : f64
	//   llvm.return %1 : f64
	// }
}
