package index_test

import (
	"fmt"

	"github.com/gomlir/gomlir/dialects/index"
	"github.com/gomlir/gomlir/mlir"
)

func Example() {
	b := mlir.NewBuilder(mlir.NewContext(index.Dialect))
	module := mlir.NewModule(b)
	b.Point = mlir.AtEnd(module.Body())

	index.Cmp(b, index.SizeOf(b), index.Constant(b, 64), index.EQ)

	fmt.Println(module.Op())
	// Output:
	// module {
	//   %0 = index.sizeof
	//   %idx64 = index.constant 64
	//   %1 = index.cmp eq(%0, %idx64)
	// }
}
