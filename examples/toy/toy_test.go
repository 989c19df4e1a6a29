package toy_test

import (
	"fmt"
	"testing"

	"github.com/gomlir/gomlir/examples/toy"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlirtest"
)

func TestDefinitions(t *testing.T) {
	mlirtest.CheckDialect(t, toy.Dialect)
}

func Example() {
	ctx := mlir.NewContext(toy.Dialect)
	b := mlir.NewBuilder(ctx)
	module := mlir.NewModule(b)
	b.Point = mlir.AtEnd(module.Body())

	die := toy.Start(b, toy.NewCounterType(ctx, toy.NewRangeAttr(ctx, 1, 6)))
	toy.Scale(b, toy.Read(b, toy.Next(b, die, toy.OverflowSaturate)), 10)

	fmt.Println(module.Op())
	// Output:
	// module {
	//   %0 = toy.start : !toy.counter<1 to 6>
	//   %1 = toy.next %0 saturate : !toy.counter<1 to 6>
	//   %2 = toy.read %1 : !toy.counter<1 to 6>
	//   %3 = toy.scale %2 by 10 : i32
	// }
}
