package complex_test

import (
	"fmt"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/complex"
	"github.com/gomlir/gomlir/mlir"
)

func Example() {
	b := mlir.NewBuilder(mlir.NewContext(complex.Dialect))
	module := mlir.NewModule(b)
	b.Point = mlir.AtEnd(module.Body())

	x := arith.ConstantFloat(b, mlir.F32, 1)
	complex.Abs(b, complex.Create(b, x, x))

	fmt.Println(module.Op())
	// Output:
	// module {
	//   %cst = arith.constant 1.000000e+00 : f32
	//   %0 = complex.create %cst, %cst : complex<f32>
	//   %1 = complex.abs %0 : complex<f32>
	// }
}
