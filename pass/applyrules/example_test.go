package applyrules_test

import (
	"fmt"
	"log"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/pass/applyrules"
)

func Example() {
	module, err := asm.Parse(mlir.NewContext(arith.Dialect, funcs.Dialect), "in.mlir", `
		func.func @f(%x: i32) -> i32 {
		  %a = arith.subi %x, %x : i32
		  return %a : i32
		}`)
	if err == nil {
		err = pass.Apply(module, applyrules.Pass.With(applyrules.File("testdata/sub.rules")))
	}
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(module)
	// Output:
	// module {
	//   func.func @f(%arg0: i32) -> i32 {
	//     %c0_i32 = arith.constant 0 : i32
	//     return %c0_i32 : i32
	//   }
	// }
}
