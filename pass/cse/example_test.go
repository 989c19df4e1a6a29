package cse_test

import (
	"fmt"
	"log"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/pass/cse"
)

func Example() {
	module, err := asm.Parse(mlir.NewContext(arith.Dialect, funcs.Dialect), "in.mlir", `
		func.func @f(%x: i32, %y: i32) -> (i32, i32) {
		  %a = arith.addi %x, %y : i32
		  %b = arith.addi %y, %x : i32
		  return %a, %b : i32, i32
		}`)
	if err == nil {
		err = pass.Apply(module, cse.Pass)
	}
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(module)
	// Output:
	// module {
	//   func.func @f(%arg0: i32, %arg1: i32) -> (i32, i32) {
	//     %0 = arith.addi %arg0, %arg1 : i32
	//     return %0, %0 : i32, i32
	//   }
	// }
}
