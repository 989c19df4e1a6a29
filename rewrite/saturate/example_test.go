package saturate_test

import (
	"context"
	"fmt"
	"log"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite/rules"
	"github.com/gomlir/gomlir/rewrite/saturate"
)

// An analysis finds the matrices that are diagonal, which makes a product with them cheap.
func Example() {
	diagonal := &saturate.Analysis[bool]{
		Leaf: func(v *mlir.Value) bool { return v.Op() != nil && v.Op().Name() == "m.diagonal" },
		Op:   func(_ *mlir.Op, operands []bool) bool { return operands[0] && operands[1] },
		Meet: func(a, b bool) bool { return a || b },
	}
	cost := func(op *mlir.Op) float64 {
		if diagonal.Of(op.Operand(0)) && diagonal.Of(op.Operand(1)) {
			return 1
		}
		return 100
	}

	ctx := mlir.NewContext(funcs.Dialect, mlir.AllowUnregistered)
	file, err := rules.Parse(ctx, "matrix.rules", `pure "m.mul"  associate: "m.mul"("m.mul"(a, b), c) <=> "m.mul"(a, "m.mul"(b, c))`)
	if err != nil {
		log.Fatal(err)
	}
	module, _ := asm.Parse(ctx, "in.mlir", `
		func.func @f(%a: !m.t) -> !m.t {
		  %d = "m.diagonal"() : () -> !m.t
		  %ad = "m.mul"(%a, %d) : (!m.t, !m.t) -> !m.t
		  %add = "m.mul"(%ad, %d) : (!m.t, !m.t) -> !m.t
		  return %add : !m.t
		}`)

	config := saturate.Config{Rules: file, Cost: cost, Analyses: []saturate.AnyAnalysis{diagonal}}
	reports, err := saturate.New(config).Run(context.Background(), module)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(reports[0].Before, reports[0].After, module)
	// Output:
	// 200 101 module {
	//   func.func @f(%arg0: !m.t) -> !m.t {
	//     %0 = "m.diagonal"() : () -> !m.t
	//     %1 = "m.mul"(%0, %0) : (!m.t, !m.t) -> !m.t
	//     %2 = "m.mul"(%arg0, %1) : (!m.t, !m.t) -> !m.t
	//     return %2 : !m.t
	//   }
	// }
}
