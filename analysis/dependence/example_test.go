package dependence_test

import (
	"fmt"

	"github.com/gomlir/gomlir/analysis/dependence"
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/dialects/affine/facts"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/mlir"
)

func Example() {
	module, _ := asm.Parse(mlir.NewContext(funcs.Dialect, facts.Plugin), "in.mlir", `
		func.func @f(%m: memref<9x8xf32>) {
			affine.for %i = 0 to 8 {
				affine.for %j = 0 to 8 {
					%x = affine.load %m[%i, %j] : memref<9x8xf32>
					affine.store %x, %m[%i + 1, %j] : memref<9x8xf32>
				}
			}
			return
		}`)
	var info dependence.Info
	for op := range module.Walk() {
		if loop, ok := op.View().(*affine.ForOp); ok {
			fmt.Println(info.Set(dependence.Touches(loop)).Carries(loop.Counter()))
		}
	}
	// Output:
	// true
	// false
}
