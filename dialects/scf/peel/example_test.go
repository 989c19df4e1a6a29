package peel_test

import (
	"fmt"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/dialects/scf/peel"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

func ExampleLast() {
	ctx := mlir.NewContext(arith.Dialect, scf.Dialect)
	module, _ := asm.Parse(ctx, "in.mlir", `
		%start = arith.constant 0 : index
		%end = arith.constant 10 : index
		%step = arith.constant 4 : index
		scf.for %i = %start to %end step %step {}`)
	loop, _ := mlir.As[*scf.ForOp](module.Region(0).Entry().Last())
	rest := peel.Last(rewrite.NewRewriter(ctx), loop)
	fmt.Println(mlir.ConstantOf(loop.UpperBound()), mlir.ConstantOf(rest.UpperBound()))
	// Output: 8 : index 10 : index
}
