package native_test

import (
	"context"
	"fmt"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/lower/native"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/tool/standard"
)

func Example() {
	ctx := context.Background()
	module, err := asm.Parse(mlir.NewContext(standard.Plugins()), "example.mlir", `
		func.func @square(%x: i8) -> i8 {
		  %y = arith.muli %x, %x : i8
		  return %y : i8
		}`)
	if err != nil {
		panic(err)
	}
	program, err := native.Build(ctx, module, "square")
	if err != nil {
		panic(err)
	}
	fmt.Println(program.Call(ctx, interp.New(module), "square", 12))
	// Output: [-112] <nil>
}
