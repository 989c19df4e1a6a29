package math_test

import (
	"fmt"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/math"
	"github.com/gomlir/gomlir/mlir"
)

func Example() {
	b := mlir.NewBuilder(mlir.NewContext(math.Dialect))
	module := mlir.NewModule(b)
	b.Point = mlir.AtEnd(module.Body())

	math.Exp(b, math.Sin(b, arith.ConstantFloat(b, mlir.F64, 2)))

	fmt.Println(module.Op())
	// Output:
	// module {
	//   %cst = arith.constant 2.000000e+00 : f64
	//   %0 = math.sin %cst : f64
	//   %1 = math.exp %0 : f64
	// }
}
