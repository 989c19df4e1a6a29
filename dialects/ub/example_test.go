package ub_test

import (
	"fmt"

	"github.com/gomlir/gomlir/dialects/ub"
	"github.com/gomlir/gomlir/mlir"
)

func Example() {
	b := mlir.NewBuilder(mlir.NewContext(ub.Dialect))
	module := mlir.NewModule(b)
	b.Point = mlir.AtEnd(module.Body())

	ub.Poison(b, mlir.I32)

	fmt.Println(module.Op())
	// Output:
	// module {
	//   %0 = ub.poison : i32
	// }
}
