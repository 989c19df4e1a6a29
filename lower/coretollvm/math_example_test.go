package coretollvm_test

import (
	"fmt"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/lower/coretollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
)

func Example_math() {
	module, err := asm.Parse(mlir.NewContext(coretollvm.Math), "example", `%x = arith.constant 2.0 : f32
		%y = math.rsqrt %x : f32`)
	if err == nil {
		err = pass.Apply(module, coretollvm.MathPass)
	}
	if err != nil {
		panic(err)
	}
	for op := range module.Region(0).Ops() {
		fmt.Println(op.Name())
	}
	// Output:
	// arith.constant
	// llvm.mlir.constant
	// llvm.intr.sqrt
	// llvm.fdiv
}
