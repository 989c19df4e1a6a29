package facts_test

import (
	"fmt"
	"log"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/funcs/facts"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/pass/inline"
)

func Example_inlining() {
	module, err := asm.Parse(mlir.NewContext(facts.Plugin), "in.mlir", `
		func.func private @first(%x: i8, %y: i8) -> i8 {
		  return %x : i8
		}
		func.func @f(%x: i8) -> i8 {
		  %y = call @first(%x, %x) : (i8, i8) -> i8
		  %z = call @first(%y, %y) {no_inline} : (i8, i8) -> i8
		  return %z : i8
		}`)
	if err == nil {
		err = pass.Apply(module, inline.Pass)
	}
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(module)
	// Output:
	// module {
	//   func.func private @first(%arg0: i8, %arg1: i8) -> i8 {
	//     return %arg0 : i8
	//   }
	//   func.func @f(%arg0: i8) -> i8 {
	//     %0 = call @first(%arg0, %arg0) {no_inline} : (i8, i8) -> i8
	//     return %0 : i8
	//   }
	// }
}
