package rewrite_test

import (
	"fmt"
	"log"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

var double = rewrite.On("double", func(r *rewrite.Rewriter, op *arith.MulIOp) {
	if mlir.IsInt(op.RHS(), 2) {
		r.Replace(op, arith.AddI(r, op.LHS(), op.LHS()))
	}
})

func Example() {
	module, err := asm.Parse(mlir.NewContext(arith.Dialect, funcs.Dialect), "in.mlir", `
		func.func @f(%x: i32) -> i32 {
		  %two = arith.constant 2 : i32
		  %y = arith.muli %two, %x : i32
		  return %y : i32
		}`)
	if err == nil {
		err = rewrite.Apply(module, double)
	}
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(module)
	// Output:
	// module {
	//   func.func @f(%arg0: i32) -> i32 {
	//     %0 = arith.addi %arg0, %arg0 : i32
	//     return %0 : i32
	//   }
	// }
}
