package passes_test

import (
	"fmt"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/affine/facts"
	"github.com/gomlir/gomlir/dialects/affine/passes"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
)

func Example() {
	module, _ := asm.Parse(mlir.NewContext(funcs.Dialect, facts.Plugin), "in.mlir", `
		func.func @f(%m: memref<8xf32>, %x: f32) {
			affine.for %i = 0 to 8 {
				affine.store %x, %m[%i] : memref<8xf32>
			}
			return
		}`)
	if err := pass.Apply(module, passes.Parallelize); err != nil {
		fmt.Println(err)
	}
	fmt.Println(module)
	// Output:
	// module {
	//   func.func @f(%arg0: memref<8xf32>, %arg1: f32) {
	//     affine.parallel (%arg2) = (0) to (8) {
	//       affine.store %arg1, %arg0[%arg2] : memref<8xf32>
	//     }
	//     return
	//   }
	// }
}
