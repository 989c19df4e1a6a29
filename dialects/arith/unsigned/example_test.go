package unsigned_test

import (
	"fmt"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/arith/unsigned"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
)

func Example() {
	module, _ := asm.Parse(mlir.NewContext(funcs.Dialect, arith.Dialect), "in.mlir", `
		func.func @f(%x: i8, %y: i32) -> (i1, i1) {
			%wide = arith.extui %x : i8 to i32
			%three = arith.constant 3 : i32
			%third = arith.divsi %wide, %three exact : i32
			%small = arith.cmpi slt, %third, %three : i32
			%less = arith.cmpi slt, %third, %y : i32
			return %small, %less : i1, i1
		}`)
	if err := pass.Apply(module, unsigned.Pass); err != nil {
		fmt.Println(err)
	}
	fmt.Println(module)
	// Output:
	// module {
	//   func.func @f(%arg0: i8, %arg1: i32) -> (i1, i1) {
	//     %0 = arith.extui %arg0 : i8 to i32
	//     %c3_i32 = arith.constant 3 : i32
	//     %1 = arith.divui %0, %c3_i32 exact : i32
	//     %2 = arith.cmpi ult, %1, %c3_i32 : i32
	//     %3 = arith.cmpi slt, %1, %arg1 : i32
	//     return %2, %3 : i1, i1
	//   }
	// }
}
