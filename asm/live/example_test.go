package live_test

import (
	"context"
	"fmt"

	"github.com/gomlir/gomlir/asm/live"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/mlir"
)

func Example() {
	const text = `
func.func @twice(%x: i32) -> i32 {
  %sum = arith.addi %x, %y : i32
  return %sum : i32
}`
	ctx, file := context.Background(), live.New(mlir.NewContext(funcs.Dialect, arith.Dialect, mlir.AllowUnregistered))
	if err := file.Read(ctx, text); err != nil {
		panic(err)
	}
	problem := file.Problems()[0]
	fmt.Println(problem.Message)
	if file.Edit(ctx, problem.Range, "%x") {
		fmt.Println(len(file.Problems()), "problems")
	}
	// Output:
	// the value '%y' is not defined
	// 0 problems
}
