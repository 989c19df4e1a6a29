package vectorize_test

import (
	"fmt"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/dialects/linalg/vectorize"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

func Example() {
	ctx := mlir.NewContext(linalg.Dialect, vector.Dialect)
	body, err := asm.ParseFragment(ctx, "example.mlir", `linalg.exp {operands_apart} ins(%a : memref<3xf32>) outs(%b : memref<3xf32>)`)
	if err != nil {
		panic(err)
	}
	op, _ := mlir.As[linalg.Structured](body.Entry().Last())
	fmt.Println(vectorize.Op(rewrite.NewRewriter(ctx), op, []int64{4}))
	for op := range body.Ops() {
		if !op.Has(mlir.ConstantLike) {
			fmt.Println(op.Name(), mlir.TypesOf(op.Results()))
		}
	}
	// Output:
	// <nil>
	// vector.transfer_read [vector<4xf32>]
	// math.exp [vector<4xf32>]
	// vector.transfer_write []
}
