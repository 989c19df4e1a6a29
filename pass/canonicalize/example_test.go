package canonicalize_test

import (
	"fmt"
	"log"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/pass/canonicalize"
)

func Example() {
	module, err := asm.Parse(mlir.NewContext(arith.Dialect, funcs.Dialect), "in.mlir", `
		func.func @f(%x: i32) -> i32 {
		  %one = arith.constant 1 : i32
		  %a = arith.addi %one, %x : i32
		  %b = arith.addi %a, %one : i32
		  return %b : i32
		}`)
	if err == nil {
		err = pass.Apply(module, canonicalize.Pass)
	}
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(module)
	// Output:
	// module {
	//   func.func @f(%arg0: i32) -> i32 {
	//     %c2_i32 = arith.constant 2 : i32
	//     %0 = arith.addi %arg0, %c2_i32 : i32
	//     return %0 : i32
	//   }
	// }
}
