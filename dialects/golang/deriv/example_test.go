package deriv_test

import (
	"fmt"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/golang/deriv"
	"github.com/gomlir/gomlir/mlir"
)

func Example() {
	module, _ := asm.Parse(mlir.NewContext(deriv.Plugin), "in.mlir", `
		func.func @deref(%p: !go.ref<"*float64", true>) -> f64 {
		  %x = go.load %p : (!go.ref<"*float64", true>) -> f64
		  return %x : f64
		}`)
	derivative, _ := autodiff.Differentiate(module.Region(0).Entry().First(), autodiff.Request{Mode: autodiff.Reverse})
	for op := range derivative.Func.Region(0).Walk() {
		fmt.Print(op.Name(), " ")
	}
	// Output: go.load go.load arith.addf go.store func.return
}
