package ranges_test

import (
	"fmt"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/analysis/ranges"
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/mlir"
)

func ExampleOf() {
	module, _ := asm.Parse(mlir.NewContext(funcs.Dialect, scf.Dialect), "loop.mlir", `
		func.func @f() {
			%zero = arith.constant 0 : i8
			%four = arith.constant 4 : i8
			%end = arith.constant 30 : i8
			scf.for %i = %zero to %end step %four : i8 {
				%twice = arith.addi %i, %i : i8
			}
			return
		}`)
	for op := range module.Walk() {
		if opcode.Of(op).Code == opcode.Add {
			fmt.Println(ranges.Of(op.Result(0)))
		}
	}
	// Output: [0, 56] bits 00????00
}

func ExampleTransfer() {
	x, y := ranges.Signed(8, 0, 100), ranges.Signed(8, 1, 100)
	fmt.Println(ranges.Transfer(opcode.Operation{Code: opcode.Add}, 8, x, y))
	fmt.Println(ranges.Transfer(opcode.Operation{Code: opcode.Add, Flags: opcode.NoSignedWrap}, 8, x, y))
	// Output:
	// [-128, 127] unsigned [1, 200]
	// [1, 127]
}
