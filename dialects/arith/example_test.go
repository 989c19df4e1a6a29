package arith_test

import (
	"fmt"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/mlir"
)

func Example() {
	b := mlir.NewBuilder(mlir.NewContext(arith.Dialect))
	module := mlir.NewModule(b)
	b.Point = mlir.AtEnd(module.Body())

	x := arith.ConstantFloat(b, mlir.F32, 1.5)
	arith.CmpF(b, arith.MulF(b, x, x, arith.FastMathFast), x, arith.FloatOGT)

	fmt.Println(module.Op())
	// Output:
	// module {
	//   %cst = arith.constant 1.500000e+00 : f32
	//   %0 = arith.mulf %cst, %cst fastmath<fast> : f32
	//   %1 = arith.cmpf ogt, %0, %cst : f32
	// }
}
