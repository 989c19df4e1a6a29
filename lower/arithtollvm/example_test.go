package arithtollvm_test

import (
	"fmt"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/lower/arithtollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
)

func Example() {
	module, err := asm.Parse(mlir.NewContext(arithtollvm.Plugin), "example", `%x = ub.poison : i8
		%y = arith.shli %x, %x : i8`)
	if err == nil {
		err = pass.Apply(module, arithtollvm.Pass)
	}
	if err != nil {
		panic(err)
	}
	for op := range module.Region(0).Ops() {
		fmt.Println(op.Name())
	}
	// Output:
	// ub.poison
	// llvm.shl
}
