package inline_test

import (
	"fmt"
	"log"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/funcs/facts"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/pass/inline"
)

func Example() {
	module, err := asm.Parse(mlir.NewContext(inline.Rules{}.For(arith.Dialect), facts.Plugin), "in.mlir", `
		func.func private @square(%x: i32) -> i32 {
		  %y = arith.muli %x, %x : i32
		  return %y : i32
		}
		func.func @f(%x: i32) -> i32 {
		  %y = call @square(%x) : (i32) -> i32
		  return %y : i32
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
	//   func.func @f(%arg0: i32) -> i32 {
	//     %0 = arith.muli %arg0, %arg0 : i32
	//     return %0 : i32
	//   }
	// }
}
