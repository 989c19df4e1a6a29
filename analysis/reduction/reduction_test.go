package reduction_test

import (
	"fmt"

	"github.com/gomlir/gomlir/analysis/reduction"
	"github.com/gomlir/gomlir/asm"
	llvmfacts "github.com/gomlir/gomlir/dialects/llvm/facts"
	"github.com/gomlir/gomlir/mlir"
)

func ExampleMatch() {
	module, _ := asm.Parse(mlir.NewContext(llvmfacts.Plugin), "sum.mlir", `
		llvm.func @sum(%v: vector<4xi32>, %zero: i32) -> i32 {
			%lane = llvm.mlir.constant(0 : i32) : i32
			%0 = llvm.shufflevector %v, %v [2, 3, -1, -1] : vector<4xi32>
			%1 = llvm.add %v, %0 : vector<4xi32>
			%2 = llvm.shufflevector %1, %1 [1, -1, -1, -1] : vector<4xi32>
			%3 = llvm.add %2, %1 : vector<4xi32>
			%4 = llvm.extractelement %3[%lane : i32] : vector<4xi32>
			llvm.return %4 : i32
		}`)
	for op := range module.Walk() {
		if ladder, ok := reduction.Match(op); ok {
			fmt.Println(ladder.Code, "of", ladder.Input, "in", len(ladder.Ops), "ops")
		}
	}
	// Output: add of block argument #0 of type vector<4xi32> in 4 ops
}
